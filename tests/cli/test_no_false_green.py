"""If `explain --check` passes, Pelican builds the site. A real build is the judge."""

import random
import re
import shutil

import pelican
import pytest
from newsroom import EMBARGO, FUTURE, INDEX, snapshot
from packaging.version import Version
from pictures import picture

# Pelican embargoes by the real clock, so the build at the due time lifts the embargo itself.
WHEN_DUE = {"WITH_FUTURE_DATES": True, "LOAD_CONTENT_CACHE": False, "now": "2999-01-01 10:01"}
FEEDS = {
    "FEED_ALL_ATOM": "feeds/all.xml",
    "CATEGORY_FEED_ATOM": "feeds/{slug}.xml",
    "AUTHOR_FEED_ATOM": "feeds/{slug}.xml",
}

SOUND_FIELDS = [
    {},
    {},
    {"lang": "fr"},
    {"status": "draft"},
    {"status": "hidden"},
    {"tags": "a"},
    {"template": "brief"},
]
# Each slip, and the settings under which it may matter.
SLIPS = [
    ({"slug": "one"}, {}),
    ({"slug": "one", "status": "hidden"}, {}),
    ({"slug": "tags"}, {"DIRECT_TEMPLATES": ["tags"]}),
    ({"slug": "index2"}, {"DEFAULT_PAGINATION": 1}),
    ({"slug": "one/two"}, dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{slug}")),
    ({"slug": "x" * 300}, {}),
    ({"slug": "../out"}, {}),
    ({"save_as": "own.html"}, {}),
    ({"save_as": INDEX}, {}),
    ({"slug": INDEX}, dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{slug}")),
    ({"status": "private"}, {}),
    ({"status": "Skip"}, {}),
    ({"status": "draft"}, {"CATEGORY_SAVE_AS": ""}),
    ({"template": "gone"}, {}),
    ({"template": "page"}, {}),
    ({"byline": "only on its page"}, {}),
    ({"kicker": "only in a list"}, {}),
    ({"title": "Bell \x07"}, FEEDS),
    ({"category": "All"}, FEEDS),
    ({"category": "Wire", "author": "Wire"}, FEEDS),
    ({"category": "one"}, {"CATEGORY_SAVE_AS": "{slug}.html"}),
    ({"modified": "soon"}, {}),
    ({"timezone": "Mars/Olympus"}, {}),
    ({"lang": "jp"}, {}),
    ({"news_access": "paid"}, {}),
    ({"news_image": "images/left-over.png"}, {"DELETE_OUTPUT_DIRECTORY": True}),
    ({"body": "![A]({static}/images/left-over.png)"}, {"STATIC_CHECK_IF_MODIFIED": True}),
    ({"summary": "One\ntwo\nNews_sitemap: false"}, {}),
]
SETTINGS = [
    {},
    FEEDS,
    {"DEFAULT_PAGINATION": 2},
    {"DELETE_OUTPUT_DIRECTORY": True},
    {"PAGE_SAVE_AS": "{slug}.html"},
    {"CACHE_CONTENT": True, "LOAD_CONTENT_CACHE": True, "CONTENT_CACHING_LAYER": "generator"},
    {"PLUGINS": ["i18n_subsites", "news_sitemap"], "I18N_SUBSITES": {"fr": {}}},
]
# It fails on a story that has a Byline or a Kicker, and without a value that a plugin gives.
THEME = {
    "article.html": "{{ article.reading.minutes }}\n{{ article.byline and article.photo.credit }}",
    "brief.html": "{{ article.title }}",
    "index.html": "{% for story in articles_page.object_list %}\n"
    "{{ story.kicker and story.photo.credit }}{% endfor %}",
}
GIVES_A_VALUE = """
def give(generator, content):
    content.reading = {"minutes": 3}
pelican.signals.article_generator_write_article.connect(give, weak=False)
"""


def use_own_theme(site, *, needs_a_plugin=True):
    (site.root / "own").mkdir()
    for name, text in THEME.items():
        (site.root / "own" / name).write_text(text)
    site.configure(THEME_TEMPLATES_OVERRIDES=["own"], DIRECT_TEMPLATES=["index"])
    if needs_a_plugin:
        site.always = GIVES_A_VALUE
    else:
        site.configure(DEFAULT_METADATA={"reading": {"minutes": 3}})


def is_faulty(build):
    ours = r"^content/\S+: \w+: |^NEWS_SITEMAP"
    has_our_warning = any(re.match(ours, line) for line in build.warnings)
    return bool(build.status or " ERROR " in build.log or has_our_warning)


@pytest.mark.parametrize("seed", range(2 * len(SLIPS) + len(SETTINGS)))
def test_it_fails_exactly_when_a_build_does_now_or_when_a_story_is_due(site, seed):
    """Each slip comes once in today's story and once in a waiting one. The last sites have none."""
    dice = random.Random(seed)
    slip, its_settings = SLIPS[seed // 2] if seed < 2 * len(SLIPS) else ({}, {})
    # A waiting story is rendered only where no other plugin has to be shut out.
    is_in_theme = bool(slip.keys() & {"byline", "kicker"}) or slip.get("template") == "page"
    use_own_theme(site, needs_a_plugin=not (is_in_theme and seed % 2))
    site.post("first", slug="one")
    site.post("slip", **({"date": FUTURE} if seed % 2 else {}) | slip)
    for number in range(dice.randint(1, 2)):
        date = dice.choice([{}, {"date": FUTURE}, {"date": "2020-01-01"}])
        site.post(
            f"{dice.choice(['', '', 'pages/'])}s{number}", **date, **dice.choice(SOUND_FIELDS)
        )
    embargo = EMBARGO if seed % 2 else dice.choice([{}, EMBARGO, {"WITH_FUTURE_DATES": False}])
    site.configure(**(embargo | SETTINGS[seed % len(SETTINGS)] | its_settings))

    def leave_an_earlier_output():
        shutil.rmtree(site.output, ignore_errors=True)
        (site.output / "images").mkdir(parents=True)
        (site.output / "images/left-over.png").write_bytes(picture())

    leave_an_earlier_output()
    builds = [site.run()]
    leave_an_earlier_output()
    check = site.command("explain", "--check")
    if not is_faulty(builds[0]):
        builds.append(site.run(**WHEN_DUE))
    assert check.status == any(map(is_faulty, builds)), check.log + "".join(b.log for b in builds)


@pytest.mark.parametrize(
    ("fields", "settings", "words"),
    [
        ({"slug": "a"}, {}, "content/a.md and content/b.md are both saved as a.html"),
        ({"slug": "a", "date": FUTURE}, EMBARGO, "content/a.md and content/b.md are both"),
        ({"slug": "tags"}, {"DIRECT_TEMPLATES": ["tags"]}, "b.md and the template tags.html"),
        (
            {"category": "a", "date": FUTURE},
            EMBARGO | {"CATEGORY_SAVE_AS": "{slug}.html"},
            'a.md and the page of the category "a"',
        ),
        ({"template": "gone"}, {}, '"gone", the Template of content/b.md'),
        ({"status": "Skip"}, {}, "content/b.md"),
        ({"title": "\x07 B"}, {"FEED_ALL_ATOM": "f.xml"}, "content/b.md in a feed"),
        ({"title": "\x07 B", "date": FUTURE}, EMBARGO | {"FEED_ALL_ATOM": "f.xml"}, "in a feed"),
        ({}, {"FEED_ALL_ATOM": "news-sitemap-2.xml", "max_urls": 1}, "NEWS_SITEMAP_SAVE_AS"),
        ({"body": "![x]({static}/gone.png)"}, {"STATIC_CREATE_LINKS": True}, "content/gone.png"),
        ({"body": "![x]({static}/gone.png)"}, {"DEFAULT_DATE": "fs"}, "gone.png"),
        ({}, {"PLUGINS": ["no_such_plugin", "news_sitemap"]}, "Cannot load plugin"),
        ({"template": "page"}, {}, "cannot render content/b.md, which stops the build: Undefined"),
        (
            {"slug": "index2"},
            {"DIRECT_TEMPLATES": ["index"], "DEFAULT_PAGINATION": 1},
            "content/b.md and the template index.html are both saved as index2.html",
        ),
    ],
)
def test_it_names_what_would_stop_the_build(site, fields, settings, words):
    site.post("a")
    site.post("b", **fields)
    site.configure(**settings)
    check = site.command("explain", "--check")
    assert (check.status, check.out.count(words), check.err) == (1, 1, ""), check.log
    assert is_faulty(site.run(**(WHEN_DUE if "date" in fields else {})))


@pytest.mark.parametrize(
    ("settings", "is_kept"),
    [
        ({}, True),
        ({"DELETE_OUTPUT_DIRECTORY": True}, False),
        ({"DELETE_OUTPUT_DIRECTORY": True, "OUTPUT_RETENTION": ["old", "b.html"]}, True),
    ],
)
def test_it_trusts_only_the_files_that_a_build_would_keep(site, settings, is_kept):
    site.post("a", news_image="old/p.png")
    site.post("b")
    for folder in ("old", "b.html"):
        (site.output / folder).mkdir(parents=True)
    (site.output / "old/p.png").write_bytes(picture())
    site.configure(**settings)
    out = site.command("explain", "--check").out
    assert ("old/p.png" in out, "output/b.html is a folder" in out) == (not is_kept, is_kept)
    assert site.run().status == is_kept


def test_a_tag_with_no_slug_stops_a_build_only_before_pelican_4_12(site):
    site.post("a", tags="?, !")
    site.configure(TAG_SAVE_AS="{slug}index.html", DIRECT_TEMPLATES=["index"])
    stops = Version(pelican.__version__) < Version("4.12")
    assert (site.run().status, site.command("explain", "--check").status) == (stops, stops)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"categories": "Nwes"}, "NEWS_SITEMAP_TAGS; set news_sitemap: true to list it. Also, no"),
        (
            {"DEFAULT_METADATA": {"robots": "noindex"}},
            "DEFAULT_METADATA gives them the field robots",
        ),
        ({"ARTICLE_SAVE_AS": ""}, "ARTICLE_SAVE_AS is empty"),
        ({"DEFAULT_DATE": "fs"}, 'is undated: DEFAULT_DATE: "fs"'),
        ({"DEFAULT_LANG": "jp"}, 'is invalid: DEFAULT_LANG: "jp"'),
    ],
)
def test_a_site_that_can_list_nothing_is_told_so_in_one_message(site, settings, words):
    site.post("a")
    site.post("b")
    site.configure(**settings)
    for flags in ((), ("--record", "told.json")):
        result = site.command("explain", "--check", *flags)
        [line] = [line for line in result.out.splitlines() if "older" not in line]
        assert (result.status, words in line, "for 2 articles" in line) == (1, True, True)


def test_an_archive_that_is_only_old_is_no_fault(site):
    site.post("a", date="2020-01-01")
    site.post("b", date="2020-01-01", news_sitemap="false")
    site.configure()
    assert site.command("explain", "--check").status == 0


def test_with_no_path_the_articles_folder_is_found_or_missed_aloud(site):
    del site.settings["PATH"]
    site.post("news/a", modified="soon")
    for folder, words in {"news": "a.md", "content/news": "a.md", "nwes": "ARTICLE_PATHS"}.items():
        site.configure(ARTICLE_PATHS=[folder])
        result = site.command("explain", "--check")
        assert (result.status, words in result.out) == (1, True)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"byline": "A"}, "render content/b.md, which stops the build: UndefinedError"),
        ({"kicker": "A"}, "at own/index.html, line 2"),
        ({"category": "All"}, 'a feed and the feed of "All" are both saved as'),
        ({"status": "hidden", "slug": "a"}, "content/a.md and content/b.md are both saved as"),
        ({"slug": "../out"}, "would be written outside"),
    ],
)
def test_a_later_failure_is_told_once_on_the_waiting_story_that_causes_it(site, fields, words):
    use_own_theme(site, needs_a_plugin=not fields.keys() & {"byline", "kicker"})
    site.post("a")
    site.post("b", date=FUTURE, **fields)
    site.post("c", date=FUTURE)
    site.configure(**EMBARGO, **FEEDS)
    command = ("explain", "--check", "--record", "told.json")
    [line] = site.command(*command, "--github").out.splitlines()
    assert line.startswith("::error file=content/b.md::When content/b.md is due: ")
    assert words in line
    assert site.command("explain").out.count("is due") == 0
    if "../out" not in fields.values():  # Then the story is unreadable, which is another fault.
        assert site.command(*command, "--now", FUTURE).log == ""


def test_a_fault_of_the_theme_is_one_message_and_hides_no_other(site):
    use_own_theme(site)
    for number in range(8):
        site.post(f"s{number}", byline="A")
    site.post("twin", slug="s0")
    site.write("robots.txt", "\n{{ site.url }}")
    site.configure(TEMPLATE_PAGES={"robots.txt": "robots.txt"})
    clash, *in_theme = site.command("explain", "--check").out.splitlines()
    assert "both saved as s0.html" in clash
    assert [re.search("render (.*?),.* at (.*?)\\. ", line).groups() for line in in_theme] == [
        ("s0.html and 7 more pages", "own/article.html, line 2"),
        ("robots.txt", "content/robots.txt, line 2"),
    ]
    assert "own/article.html" not in site.command("explain").out


def test_a_draft_with_no_category_is_named_where_that_stops_pelican(site):
    site.post("a")
    site.post("b", status="draft")
    stops = site.run(CATEGORY_SAVE_AS="").status
    said = site.command("explain", "--check").out
    assert ("content/b.md is a draft with no category" in said, "DEFAULT_METADATA" in said) == (
        stops,
        stops,
    )
    site.build(DEFAULT_METADATA={"category": "News"})
    assert site.command("explain", "--check").log == ""


def test_every_page_of_a_list_is_known(site):
    for name in "abc":
        site.post(name)
    patterns = [(1, "{url}", "{save_as}"), (2, "{name}-{number}.xml", "{name}-{number}.xml")]
    site.configure(DIRECT_TEMPLATES=["index"], DEFAULT_PAGINATION=1, PAGINATION_PATTERNS=patterns)
    for flags in ((), ("--check",)):
        site.configure(save_as="index-2.xml")
        assert "The site itself makes output/index-2.xml" in site.command("explain", *flags).out


def test_a_check_leaves_nothing_outside_its_scratch_folder(site):
    site.post("a", lang="en")
    site.post("b", date=FUTURE, lang="fr")
    site.always = """
import os
def write_a_card(generator, content):
    os.makedirs(content.settings["OUTPUT_PATH"], exist_ok=True)
    open(os.path.join(content.settings["OUTPUT_PATH"], content.slug + ".png"), "w").close()
def deploy(*args, **more):
    open("deployed", "w").close()
pelican.signals.article_generator_write_article.connect(write_a_card, weak=False)
for name in "finalized", "content_written", "feed_written", "article_writer_finalized":
    getattr(pelican.signals, name).connect(deploy, weak=False)
"""
    site.run(**EMBARGO, **FEEDS, **SETTINGS[-2], **SETTINGS[-1])
    (site.root / "deployed").unlink()
    before = snapshot(site.root)
    assert (site.command("explain", "--check").log, snapshot(site.root)) == ("", before)


def test_a_subsite_lies_in_scratch_as_it_does_in_the_output_and_no_message_shows_scratch(site):
    site.post("a", lang="fr")
    site.post("b")
    site.always = """
import os
def look_up(generator, content):
    if generator.settings["DEFAULT_LANG"] == "fr" and content.slug == "a":
        open(os.path.abspath(os.path.join(generator.output_path, "../theme/a.css")))
pelican.signals.article_generator_write_article.connect(look_up, weak=False)
"""
    site.configure(**EMBARGO, **SETTINGS[-1])
    said = site.command("explain", "--check").out
    assert re.search(r"No such file or directory: 'output[/\\]+theme[/\\]+a.css'", said), said


def test_a_day_that_offsets_part_is_told_with_its_stories_and_a_fix_that_works(site):
    site.post("early", date="2026-07-09 08:00")
    site.post("a", date="2026-07-09 20:00")
    site.post("abroad", date="2026-07-10 01:00+02:00")
    site.post("b", date="2026-07-09 23:30")
    assert site.run(DAY_ARCHIVE_SAVE_AS="{date:%Y-%m-%d}.html").status
    said = site.command("explain", "--check").out
    assert set(re.findall(r"content/(\w+)", said)) == {"a", "abroad", "b"}
    assert ("abroad.md (+02:00)" in said, "Rename" in said) == (True, False)
    site.post("abroad", date="2026-07-09 23:00+00:00")
    assert (site.run().status, site.command("explain", "--check").log) == (0, "")


@pytest.mark.parametrize(
    ("settings", "names", "is_of_labels"),
    [
        ({"TAG_SAVE_AS": "{slug}.html", "CATEGORY_SAVE_AS": "{slug}.html"}, {"a", "b"}, True),
        ({"FEED_ALL_ATOM": "sport.xml", "TAG_FEED_ATOM": "{slug}.xml"}, {"b"}, True),
        ({"DAY_ARCHIVE_SAVE_AS": "{date:%Y-%m}.html"}, {"a", "b"}, False),
        ({"DIRECT_TEMPLATES": ["index", "tags"], "TAGS_SAVE_AS": "index.html"}, set(), False),
    ],
)
def test_a_clash_of_lists_names_their_stories(site, settings, names, is_of_labels):
    site.post("a", category="Sport")
    site.post("b", tags="sport", date="2026-07-09 09:00")
    site.post("c", date="2020-01-01")
    assert site.run(**settings).status
    said = site.command("explain", "--check").out
    assert set(re.findall(r"content/(\w+)", said)) == names
    assert ("Rename the category" in said, "in the settings" in said) == (is_of_labels, True)
