"""A story that was withdrawn is off the site, or someone is told. The output is the judge."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from newsroom import EMBARGO, HAS_SKIP, SITE

WORDS = b"zebra"
AGES = ["2026-07-10 09:00", "2026-07-08 09:00", "2026-07-05 09:00", "2021-02-03"]
IN_ONE_SOURCE = ["second", "second above", "below", "end", "glued", "misspelled"]
FORMATS = ["markdown", "yaml", "rest"]
# Each reader meets a slip in the source in its own way. For the others, the dice choose a format.
CASES = [(slip, form) for slip in IN_ONE_SOURCE for form in FORMATS] + [("cut off", "markdown")]
CASES += [(slip, "") for slip in ("none", "original", "translation", "deleted", "own page", "skip")]
# The words of each fix that is about a story's Status.
STATUS_FIXES = "the right line|mean .Status|on one line|Move |the blank line|each of its languages"


@dataclass
class Story:
    path: Path
    form: str
    fields: dict
    slip: str = ""

    def save(self):
        line = ":{}: {}".format if self.form == "rest" else "{}: {}".format
        draft = line("status", "draft")
        head = [
            line(*each) for each in self.fields.items() if each[0] != "title" or self.form != "rest"
        ]
        text = ["A zebra crossed.", "", "It left."]
        match self.slip:
            case "second":
                head.append(draft)
            case "second above":
                head.insert(0, draft)
            case "misspelled":
                head.append(line("staus", "draft"))
            case "cut off":
                head += ["summary: One", "two", draft]
            case "below" if self.form == "rest":
                text[:0] = [".. image:: https://example.org/a.jpg", "   :alt: A", "", draft, ""]
            case "below":
                text[:0] = [draft, ""]
            case "end":
                text += ["", draft]
            case "glued":
                text.append(draft)
        if self.form == "yaml":
            head = ["---", *head, "---"]
        if self.form == "rest":
            head[:0] = [self.fields["title"], "=" * 20, ""]
        self.path.write_text("\n".join([*head, "", *text, ""]))

    def withdraw(self):
        self.fields["status"], self.slip = "draft", ""


def tell(site):
    """Return the words on each source."""
    result = site.command("explain", "--check", "--record", "told.json", "--json")
    articles = json.loads(result.out)["articles"]
    assert result.status == bool(articles), result.log
    return {each["source"]: " ".join([each["detail"], *each["problems"]]) for each in articles}


def holders(site):
    assert site.run().status == 0
    return [
        path for path in site.output.rglob("*") if path.is_file() and WORDS in path.read_bytes()
    ]


def follow(words, story, site):
    if re.search(STATUS_FIXES, words):
        story.withdraw()
    if "remove its Save_as" in words:
        del story.fields["save_as"]
    for names in re.findall(r"set IGNORE_FILES = (\[.*?\])", words):
        site.configure(
            IGNORE_FILES=sorted({*json.loads(names), *site.settings.get("IGNORE_FILES", ())})
        )
    story.save()


@pytest.mark.parametrize("seed", range(len(CASES)))
def test_a_withdrawn_story_is_gone_or_is_named_once_with_a_fix_that_works(site, seed):
    dice = random.Random(seed)
    slip, form = CASES[seed]
    form = form or dice.choice(FORMATS)
    site.post("news/other")
    site.configure(
        PLUGINS=["yaml_metadata", "news_sitemap"],
        DELETE_OUTPUT_DIRECTORY=True,
        DIRECT_TEMPLATES=["index"],
        FEED_ALL_ATOM="all.xml",
        STATIC_PATHS=["news"] if slip == "skip" else dice.choice([[], ["news"]]),
        **EMBARGO,
    )
    is_bilingual = slip in ("original", "translation", "deleted") or dice.random() < 0.3
    shared = {"title": "Big zebra", "slug": "crossing", "date": dice.choice(AGES)}
    shared |= dice.choice([{}, {}, {"news_sitemap": "false"}])
    if slip.startswith("second") or dice.random() < 0.5:
        shared["status"] = "published"
    stories = []
    for lang in ("en", "fr") if is_bilingual else ("en",):
        path = site.root / f"content/news/{lang}.{'rst' if form == 'rest' else 'md'}"
        own = {"save_as": f"{lang}.html", "url": f"{lang}.html"} if slip == "own page" else {}
        stories.append(Story(path, form, shared | own | {"lang": lang}))
        stories[-1].save()
    assert tell(site) == {}

    meant = {"original": stories[:1], "deleted": stories[:1], "translation": stories[1:]}
    for story in meant.get(slip, stories):
        if slip in (*IN_ONE_SOURCE, "cut off"):
            story.slip = slip
        else:
            story.fields["status"] = "skip" if slip == "skip" and HAS_SKIP else "draft"
        story.save()
    if slip == "deleted":
        stories.pop(0).path.unlink()

    is_public = holders(site)
    if slip == "none":
        assert (is_public, tell(site)) == ([], {})
    elif is_public:
        told = tell(site)
        assert told
        assert tell(site) == {}
        by_name = {each.path.relative_to(site.root).as_posix(): each for each in stories}
        for name, words in told.items():
            follow(words, by_name[name], site)
        assert holders(site) == []


def test_a_public_file_is_told_at_any_age_but_no_page_among_the_drafts(site):
    old = {"date": "2020-01-01", "status": "draft"}
    site.post("other")
    site.post("meant", **old)
    site.post("own", save_as="own/index.html", url="own/", **old)
    site.post("given", **old)
    site.post("waiting", date="2999-01-01", save_as="w.html", url="w.html")
    site.post("static/copied", **old)
    site.configure(
        WITH_FUTURE_DATES=False,
        EXTRA_PATH_METADATA={"given.md": {"save_as": "g.html"}},
        STATIC_PATHS=["static"],
        STATIC_EXCLUDE_SOURCES=False,
    )
    assert site.command("explain", "--check").log == ""
    told = tell(site)
    expected = {
        "content/own.md": f"{SITE}/own/; to keep it off the site, remove its Save_as and set DRAFT",
        "content/given.md": f"{SITE}/g.html; to keep it off the site, remove its Save_as from the",
        "content/waiting.md": "remove its Save_as until it is due",
        "content/static/copied.md": f"{SITE}/static/copied.md; set STATIC_EXCLUDE_SOURCES = True",
    }
    assert told.keys() == expected.keys()
    assert [name for name in told if expected[name] not in told[name]] == []
    assert tell(site) == {}


@pytest.mark.parametrize("status", ["private", "Skip"])
@pytest.mark.parametrize("place", ["among stories", "alone in a static folder", "linked"])
def test_no_advice_makes_a_private_source_public(site, place, status):
    site.post("news/other", "[It]({static}secret.md)" if place == "linked" else "Text.")
    folder = "old" if place == "alone in a static folder" else "news"
    site.post(f"{folder}/secret", "A zebra.", status=status)
    site.configure(STATIC_PATHS=[] if place == "linked" else [folder], **EMBARGO)
    said = site.command("explain", "--check").out
    assert not re.search("write Status: skip|ARTICLE_EXCLUDES", said)
    if place == "linked":
        assert "move it out of the content folder" in said
    else:
        site.configure(IGNORE_FILES=json.loads(re.search(r"IGNORE_FILES = (\[.*?\])", said)[1]))
        assert holders(site) == []


def test_a_waiting_story_that_lacks_a_field_of_its_address_stops_no_build_of_today(site):
    site.post("a", desk="town")
    site.post("b", date="2999-01-01")
    paths = dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{desk}/{slug}.html")
    site.build(**paths, **EMBARGO)
    assert site.paths() == ["/town/a.html"]
    check = site.command("explain", "--check")
    assert (check.status, "When content/b.md is due" in check.out, "desk" in check.out) == (
        1,
        True,
        True,
    )
