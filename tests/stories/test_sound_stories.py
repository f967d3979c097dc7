"""A story whose front matter was read whole is listed in silence, whatever words its text has."""

import random

import pytest
import yaml
from pictures import CDN

STORIES = 60
HEADLINES = [
    "Rovers win the league",
    "Status: draft",
    "Former mayor arrested in the inquiry into the harbour bridge is cleared of all charges",
    'Ferry: "fares rise" by #1 amount, says the board that the town council set up last year',
]
FIELDS = {
    "date": ["2026-07-10 08:00", "2026-07-10T08:00:00+02:00"],
    "modified": ["2026-07-10 11:00", None],
    "lang": ["en", "fr"],
    "status": ["published", None],
    "category": ["Town", "Sport"],
    "tags": [["sport"], ["farm", "breaking"], None],
    "summary": ["The ferry is back after two years in dock, with new engines and two bars"],
    "image": [f"{CDN}/a.jpg", {"path": f"{CDN}/a.jpg", "alt": "Status: draft"}, None],
    "news_sitemap": ["true"],
    "news_keywords": [["quay", "harbour"]],
    "news_access": ["Subscription"],
    "noindex": ["false"],
    "author": ["Town desk"],
}
# The ways in which a text may have a field's name and value.
ECHOES = [
    "{name}: {value}",
    "{Name}: {value}",
    "{value}",
    "{Name}:\nReuters",
    "Genetically {name} crops, {value}.",
    "Photo: Getty {Name}s",
    "**{Name}:** {value}",
    "- {value}",
    "## {Name}: {value}",
    "[{value}](https://example.org/a)",
    "[{Name}: {value}](https://example.org/a)",
    "> {name}: {value}",
    "The form says:\n\n    {name}: {value}",
    "```\n{name}: {value}\n```",
    "<!--\n{name}: {value}\n-->",
    "![{Name}](https://example.org/a.jpg)",
]
# These may also have a value that is not theirs, since they do not take it.
STRICT = ("title", "date", "modified", "lang", "status", "image", "news_access", "noindex")
BEGINNINGS_AT_ONCE = ["The fair is back.\n\tIt opens at nine.", "<p>\n    The quay\n</p>"]
SETTINGS = [
    {},
    {"TYPOGRIFY": True, "tags_as_keywords": True},
    {"exclude_tags": "paid", "DEFAULT_METADATA": {"image": f"{CDN}/logo.png"}},
]


def one_line(value):
    if isinstance(value, dict):
        return value["path"]
    return ", ".join(value) if isinstance(value, list) else value or ""


def story(dice, form):
    fields = {"title": dice.choice(HEADLINES)}
    fields |= {name: dice.choice(FIELDS[name]) for name in dice.sample(list(FIELDS), 6)}
    lines = []
    for name in dice.choices(list(fields), k=4):
        value = fields[name]
        echo = dice.choice(value) if isinstance(value, list) else one_line(value)
        # On its own first or last line, those words would withhold any story.
        echo = echo.replace("Status: draft", "A draft")
        echoes = ECHOES + ["{Name}: Reuters"] * 2 * (name in STRICT)
        lines.append(dice.choice(echoes).format(name=name, Name=name.title(), value=echo))
    text = dice.choice(["\n", "\n\n"]).join(lines) + dice.choice(["", "\n\nThe end."])
    if form == "yaml":
        style = dice.choice([False, False, None])
        dumped = yaml.safe_dump(fields, default_flow_style=style, sort_keys=dice.random() < 0.5)
        return f"---\n{dumped}---\n" + dice.choice(["", "\n"]) + text
    if not fields.get("modified"):  # Pelican's own reader fails on an empty date.
        fields.pop("modified", None)
    head = "".join(f"{name.title()}: {one_line(value)}\n" for name, value in fields.items())
    return head + dice.choice(["", "", *BEGINNINGS_AT_ONCE]) + "\n" + text


@pytest.mark.parametrize("form", ["markdown", "yaml"])
@pytest.mark.parametrize("seed", range(len(SETTINGS)))
def test_a_sound_story_is_listed_with_no_warning(site, form, seed):
    dice = random.Random(seed)
    for number in range(STORIES):
        site.write(f"s{number}.md", story(dice, form))
    plugins = ["yaml_metadata", "news_sitemap"] if form == "yaml" else ["news_sitemap"]
    site.build(PLUGINS=plugins, **SETTINGS[seed % len(SETTINGS)])
    assert len(site.paths()) == STORIES
    assert site.command("explain", "--check").log == ""
