"""Other plugins are shown the site only as a build at the real clock would show it."""

import json
from pathlib import Path

import pytest
from newsroom import EMBARGO, FUTURE, SITE, quick_python
from pelican.plugins import i18n_subsites
from pictures import picture

WHEN_DUE = ("--now", "2999-01-01 10:01")
EARLIER = ("--now", "2026-07-09 12:00")
SUBSITES = {"PLUGINS": ["i18n_subsites", "spy", "news_sitemap"], "I18N_SUBSITES": {"fr": {}}}
# It keeps all that it is given. At each signal, and at its end, it notes each story in all that.
SPY = """
import blinker
from pelican import signals
from pelican.contents import Article
from pelican.generators import ArticlesGenerator, Generator

kept = {}

def stories_in(thing):
    if isinstance(thing, Article):
        yield thing, "alone"
    elif isinstance(thing, ArticlesGenerator):
        yield from ((each, "listed") for each in thing.articles + thing.translations)
    elif isinstance(thing, list | tuple):
        for each in thing:
            yield from stories_in(each)
    elif isinstance(thing, dict):
        yield from ((each, "listed") for each in thing.get("articles", []))
        yield from stories_in([thing.get("article"), *thing.get("generated_content", {}).values()])
    if isinstance(thing, Generator):
        yield from stories_in(thing.context)

def note(things, when):
    with open("heard.txt", "a") as heard:
        for story, place in stories_in(things):
            print(story.title, story.status, story.date.year, place, when, file=heard)

def listen(sender, **more):
    # Pelican sends content_object_init before it looks at the date, in a build too.
    note([sender, *more.values()], "unfinished" if isinstance(sender, Article) else "finished")
    look_back()
    kept.update({id(each): each for each in (sender, *more.values())})

def look_back():
    note(list(kept.values()), "finished")

class Announcer(Generator):
    def generate_context(self):
        listen(self)

    def generate_output(self, writer):
        listen(self)

def add_generator(sender):
    return Announcer

def register():
    for signal in vars(signals).values():
        if isinstance(signal, blinker.Signal):
            signal.connect(listen)
    signals.get_generators.connect(add_generator)
"""
YAML = {"PLUGINS": ["yaml_metadata", "spy", "news_sitemap"]}
BY_WEIGHT = YAML | {"ARTICLE_ORDER_BY": "weight", "DEFAULT_METADATA": {"weight": "top"}}
LIGHT = {"a.md": {"weight": 1}, "d.md": {"weight": 1}}
# The settings of each site, and the fields of one more story.
SITES = {
    "sound": ({}, "status: hidden"),
    "subsites": (SUBSITES, "lang: en"),
    "crash": (YAML, "status: draft\ntranslation: true"),
    "crash of two": (BY_WEIGHT, "status: draft\nweight: 1"),
    "crash when due": (BY_WEIGHT | {"EXTRA_PATH_METADATA": LIGHT}, f"date: {FUTURE}"),
}


def add_plugin(site, name, code):
    (site.root / "plugins").mkdir(exist_ok=True)
    (site.root / f"plugins/{name}.py").write_text(code)
    site.configure(PLUGIN_PATHS=["plugins"], PLUGINS=[name, "news_sitemap"])


def heard_in(site, module, *args):
    """Run a command, and return its exit status and the spy's notes."""
    code = f"""import runpy, sys
try:
    runpy.run_module({module!r}, run_name="__main__")
finally:
    sys.modules["spy"].look_back()"""
    status = quick_python("-c", code, *args, cwd=site.root).status
    heard = set((site.root / "heard.txt").read_text().splitlines())
    (site.root / "heard.txt").unlink()
    return status, heard


@pytest.mark.parametrize("kind", SITES)
def test_a_plugin_that_listens_to_everything_is_shown_what_a_build_shows_it(site, kind):
    settings, fields = SITES[kind]
    add_plugin(site, "spy", SPY)
    site.post("a", title="Ferry", lang="en")
    site.post("b", title="Merger", lang="en", date=FUTURE)
    site.post("b-fr", title="Fusion", lang="fr", slug="b", date=FUTURE)
    site.post("c", title="Takeover", lang="en", date="2999-06-01")
    site.post("d", title="Flood", lang="en", date="2020-01-01 08:00")
    site.write("e.md", f"---\ntitle: Other\n{fields}\n---\nText.")
    site.configure(**EMBARGO, **settings, FEED_ALL_ATOM="all.xml")
    status, in_a_build = heard_in(site, "pelican")
    assert status == (kind in ("crash", "crash of two"))
    published = {each for each in in_a_build if " published " in each}
    assert "Ferry published 2026 alone finished" in published

    record = ("--check", "--record", "told.json")
    for flags in ((), record, WHEN_DUE, EARLIER, (*record, *EARLIER), ("--check", *WHEN_DUE)):
        _, heard = heard_in(site, "pelican_news_sitemap", "explain", *flags)
        assert published <= heard <= in_a_build, flags


def test_an_earlier_now_holds_stories_back_only_in_our_decisions(site):
    site.post("a", date="2026-07-09 09:00")
    site.post("later")
    site.post("hidden", status="hidden")
    site.configure(**EMBARGO)
    record = ("explain", "--check", "--record", "told.json")
    assert site.command(*record).log == site.command(*record, *EARLIER).log == ""
    assert site.command(*record).log == ""
    shown = site.explain(*EARLIER)
    assert {name: each["reason"] for name, each in shown.items()} == {
        "a": "listed",
        "later": "draft",
        "hidden": "draft",
    }
    assert shown["later"]["detail"].endswith("at 09:00; to publish it, rebuild then or later")
    shown = site.explain(*EARLIER, DRAFT_SAVE_AS="drafts/{slug}.html")
    assert f"public anyway, at {SITE}/drafts/later.html" in shown["later"]["detail"]


PREPARES = """
from pelican import signals

def prepare(generator):
    generator.desk = "town"

def use(generator, metadata):
    metadata["desk"] = generator.desk

def register():
    signals.article_generator_init.connect(prepare)
    signals.article_generator_context.connect(use)
"""
HAS_ITS_OWN_SIGNAL = """
from blinker import signal
from pelican import signals

own = signal("own")

@own.connect
def give_desk(content):
    content.metadata["desk"] = "town"

def pass_on(content):
    own.send(content)

def register():
    signals.content_object_init.connect(pass_on)
"""


@pytest.mark.parametrize("code", [PREPARES, HAS_ITS_OWN_SIGNAL], ids=["prepares", "own signal"])
@pytest.mark.parametrize("is_cached", [False, True])
def test_a_waiting_story_is_tried_beside_a_plugin_that_needs_more_than_reading(
    site, code, is_cached
):
    add_plugin(site, "helper", code)
    site.post("a")
    site.post("b", date=FUTURE)
    site.configure(**EMBARGO, **dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{desk}/{slug}"))
    shown = site.explain(*WHEN_DUE)["b"]
    assert (shown["reason"], shown["url"]) == ("listed", f"{SITE}/town/b")
    assert site.command("explain", "--check", "--record", "told.json").log == ""

    site.post("b", date=FUTURE, slug="a", status="hidden")
    cache = dict.fromkeys(("CACHE_CONTENT", "LOAD_CONTENT_CACHE"), is_cached)
    assert site.run(**cache, CONTENT_CACHING_LAYER="generator").status == 0
    assert "content/b.md are both saved as town/a," in site.command("explain", "--check").out


def test_a_crash_that_a_waiting_story_brings_is_told_beside_any_plugin(site):
    add_plugin(site, "spy", SPY)
    site.write("a.md", "---\ntitle: A\nweight: 1\n---\nText.")
    site.write("b.md", f"---\ntitle: B\nweight: top\ndate: {FUTURE}\n---\nText.")
    site.build(**EMBARGO, **YAML, ARTICLE_ORDER_BY="weight")
    assert "When content/b.md is due: Pelican cannot" in site.command("explain", "--check").out
    assert site.run(WITH_FUTURE_DATES=True).status


MENDS_A_DATE = """
from pelican import signals

def mend(generator):
    for story in generator.articles:
        story.date = story.date.replace(tzinfo=story.timezone)

def spoil(content):
    if content.slug == "a":
        content.date = content.date.replace(tzinfo=None)

def register():
    signals.content_object_init.connect(spoil)
    signals.article_generator_pretaxonomy.connect(mend)
"""


def test_a_crash_for_want_of_a_plugin_is_no_storys_fault_and_is_not_kept_quiet(site):
    add_plugin(site, "mender", MENDS_A_DATE)
    site.post("a")
    site.post("c")
    site.post("b", date=FUTURE)
    site.build(**EMBARGO, ARTICLE_ORDER_BY="slug")
    assert site.command("explain", "--check").log == ""
    record = ("explain", "--check", "--record", "told.json")
    assert ("could not be tried" in site.command(*record).out, site.command(*record).log) == (
        True,
        "",
    )
    assert site.explain(*WHEN_DUE)["b"]["reason"] == "listed"


def test_a_story_that_a_plugin_withholds_is_never_due(site):
    site.post("a")
    site.post("b", date=FUTURE, slug="a", draft="true")
    site.configure(
        **EMBARGO,
        code="""
def withhold(content):
    if hasattr(content, "draft"):
        content.status = "draft"
pelican.signals.content_object_init.connect(withhold, weak=False)
""",
    )
    assert site.command("explain", "--check").log == ""
    assert site.command("explain", *WHEN_DUE).out.count("a draft;") == 1


@pytest.mark.parametrize("is_known", [True, False])
def test_now_works_with_a_copy_of_the_subsites_plugin(site, is_known):
    code = Path(i18n_subsites.create_next_subsite.__code__.co_filename).read_text()
    add_plugin(site, "languages", code if is_known else code.replace("create_next_", "next_"))
    site.post("a", lang="en")
    site.post("b", lang="en", date=FUTURE)
    site.post("b-fr", lang="fr", slug="b", date=FUTURE)
    site.configure(**EMBARGO, I18N_SUBSITES={"fr": {}})
    result = site.command("explain", "--json", *WHEN_DUE)
    listed = [each for each in json.loads(result.out)["articles"] if each["reason"] == "listed"]
    assert len(listed) == 2
    assert site.command("explain", "--check").log == ""
    if is_known:
        site.build(WITH_FUTURE_DATES=True, now=WHEN_DUE[1])
        assert {each["url"] for each in listed} == {each["loc"] for each in site.entries()}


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


def test_a_date_that_a_plugin_gives_is_no_trouble_on_subsites(site):
    """A subsite makes its draft of a story anew, from the fields alone."""
    site.post("a", lang="en")
    site.post("b", lang="en", date=FUTURE)
    site.always = """
def give_date(content):
    content.date = getattr(content, "date", datetime.datetime(2026, 7, 10, 9, tzinfo=datetime.UTC))
pelican.signals.content_object_init.connect(give_date, weak=False)
"""
    plugins = ["i18n_subsites", "news_sitemap"]
    site.build(**EMBARGO, DEFAULT_DATE=None, PLUGINS=plugins, I18N_SUBSITES={"fr": {}})
    assert site.command("explain", "--check").log == ""
    assert site.explain(*WHEN_DUE)["b"]["reason"] == "listed"


def test_no_story_is_run_as_due_if_blinker_goes_past_the_gate(site):
    add_plugin(site, "spy", SPY)
    site.post("a")
    site.post("b", title="Merger", date=FUTURE)
    site.always = """
import blinker
def send(signal, sender=None, _receivers=blinker.Signal.receivers_for, **more):
    receivers = [] if signal.is_muted else _receivers(signal, sender)
    return [(each, each(sender, **more)) for each in receivers]
blinker.Signal.send = send
"""
    site.configure(**EMBARGO)
    for flags in (("--check",), WHEN_DUE):
        _, heard = heard_in(site, "pelican_news_sitemap", "explain", *flags)
        assert "Merger published 2999 alone finished" not in heard
    check = site.command("explain", "--check")
    assert (check.status, "not tried as due" in check.out) == (1, True)
    assert site.explain(*WHEN_DUE)["b"]["reason"] == "listed"
