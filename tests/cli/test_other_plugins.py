"""No other plugin is shown a story as published before the real clock says that it is."""

import json

import pytest
from newsroom import EMBARGO, FUTURE, SITE
from pictures import picture

WHEN_DUE = ("--now", "2999-01-01 10:01")
SUBSITES = {"PLUGINS": ["i18n_subsites", "spy", "news_sitemap"], "I18N_SUBSITES": {"fr": {}}}
# It notes each story that is published, or that lies among the published, in all that it is given.
SPY = """
import blinker
from pelican import signals
from pelican.contents import Article
from pelican.generators import ArticlesGenerator, Generator
from pelican.readers import Readers

kept = []

def note(stories):
    with open("heard.txt", "a") as heard:
        print(*(each.title for each in stories), file=heard)

def look_at(thing):
    if isinstance(thing, Article) and thing.status == "published":
        note([thing])
    elif isinstance(thing, ArticlesGenerator):
        note(thing.articles + thing.translations)
    elif isinstance(thing, list | tuple):
        for each in thing:
            look_at(each)
    elif isinstance(thing, dict):
        note(thing.get("articles", []))
        look_at([thing.get("article"), list(thing.get("generated_content", {}).values())])
    if isinstance(thing, Generator):
        look_at(thing.context)

def listen(sender, **more):
    if isinstance(sender, Readers):  # Another run, or another part of one, begins.
        kept.clear()
    # Pelican sends content_object_init before it looks at the date, in a build too.
    is_unfinished = isinstance(sender, Article)
    look_at(kept if is_unfinished else [kept, sender, *more.values()])
    kept.extend([sender, *more.values()])

class Announcer(Generator):
    def generate_context(self):
        look_at(self)

    def generate_output(self, writer):
        look_at(self)

def add_generator(sender):
    return Announcer

def register():
    for signal in vars(signals).values():
        if isinstance(signal, blinker.Signal):
            signal.connect(listen)
    signals.get_generators.connect(add_generator)
"""


def add_plugin(site, name, code):
    (site.root / "plugins").mkdir(exist_ok=True)
    (site.root / f"plugins/{name}.py").write_text(code)
    site.configure(PLUGIN_PATHS=["plugins"], PLUGINS=[name, "news_sitemap"])


@pytest.mark.parametrize("settings", [{}, SUBSITES], ids=["one site", "subsites"])
@pytest.mark.parametrize(
    "flags",
    [("--check",), ("--check", "--record", "told.json"), WHEN_DUE, ("--check", *WHEN_DUE)],
    ids=["check", "record", "now", "check now"],
)
def test_a_plugin_that_listens_to_everything_hears_of_no_waiting_story(site, settings, flags):
    add_plugin(site, "spy", SPY)
    site.post("a", title="Ferry", lang="en")
    site.post("b", title="Merger", lang="en", date=FUTURE)
    site.post("b-fr", title="Fusion", lang="fr", slug="b", date=FUTURE)
    site.post("c", title="Takeover", lang="en", date="2999-06-01")
    site.post("d", title="Flood", lang="en")
    site.configure(**EMBARGO, **settings, FEED_ALL_ATOM="all.xml")
    result = site.command("explain", *flags)
    assert result.status == 0, result.log
    assert set((site.root / "heard.txt").read_text().split()) == {"Ferry", "Flood"}


def test_the_search_for_a_crash_shows_it_none_either(site):
    add_plugin(site, "spy", SPY)
    site.post("a", title="Ferry", desk="town")
    site.post("b", title="Merger", date=FUTURE)
    site.post("c", title="Takeover", date=FUTURE, desk="town")
    site.post("d", title="Flood", desk="town")
    site.configure(**EMBARGO, ARTICLE_URL="{desk}/{slug}", ARTICLE_SAVE_AS="{desk}/{slug}.html")
    assert "When content/b.md is due" in site.command("explain", "--check").out
    assert set((site.root / "heard.txt").read_text().split()) == {"Ferry", "Flood"}


SETTLES_CLASHES = """
from pelican import signals

def settle(generator):
    taken = set()
    for story in sorted(generator.articles, key=lambda each: each.source_path):
        if story.save_as in taken:
            story.override_save_as = story.override_url = f"2-{story.save_as}"
        taken.add(story.save_as)

def register():
    signals.article_generator_finalized.connect(settle)
"""


def test_only_what_a_waiting_story_causes_is_counted(site):
    add_plugin(site, "settler", SETTLES_CLASHES)
    site.post("a", slug="one")
    site.post("b", slug="one")
    site.post("c", date=FUTURE)
    site.run(**EMBARGO)
    assert (site.output / "2-one.html").exists()
    assert site.command("explain", "--check").log == ""

    site.post("c", date=FUTURE, template="page", save_as="x" * 300, url="x")
    assert "x" * 300 in site.command("explain", "--check").out


READS_AND_RENAMES = """
from pelican import signals

def give_genre(generator, metadata):
    metadata["news_genres"] = "Blog"

def rename(generator):
    for story in generator.articles:
        story.title = story.title.upper()

def register():
    signals.article_generator_context.connect(give_genre)
    signals.article_generator_finalized.connect(rename)
"""


def test_now_shows_a_waiting_story_as_it_will_be_and_the_others_as_plugins_make_them(site):
    add_plugin(site, "reader", READS_AND_RENAMES)
    site.write("news/quay.png", picture())
    site.post("b-de", title="Fusion", slug="b", lang="de", date=FUTURE)
    site.post("kept", title="Flood")
    site.post("news/b", "![A]({attach}quay.png)", title="Merger", date=FUTURE)
    paths = dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{date:%Y}/{slug}.html")
    site.configure(**EMBARGO, **paths)
    shown = site.explain(*WHEN_DUE, "news/b.md", "kept")
    assert shown["kept"]["entry"]["title"] == "FLOOD"

    site.build(WITH_FUTURE_DATES=True, now=WHEN_DUE[1])
    [built] = [each for each in site.entries() if each["language"] == "en"]
    entry = shown["b"]["entry"]
    assert (shown["b"]["reason"], entry["loc"], entry["genres"]) == ("listed", built["loc"], "Blog")
    assert built["image"] == f"{SITE}/2999/quay.png"
    assert all(each in json.dumps(entry) for each in (built["image"], *built["hreflang"].values()))


def test_now_puts_no_waiting_story_in_the_record(site):
    site.post("a")
    site.post("secret", date=FUTURE)
    site.configure(**EMBARGO)
    assert site.command("explain", "--check", "--record", "told.json", *WHEN_DUE).log == ""
    assert "secret" not in (site.root / "told.json").read_text()
