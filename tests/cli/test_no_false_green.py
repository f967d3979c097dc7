"""If `explain --check` passes, Pelican builds the site. A real build is the judge."""

import random
import re
import shutil

import pelican
import pytest
from newsroom import INDEX
from packaging.version import Version
from pictures import picture

FUTURE = "2999-01-01 10:00"
EMBARGO = {"WITH_FUTURE_DATES": False, "DRAFT_SAVE_AS": "", "DRAFT_LANG_SAVE_AS": ""}
# Pelican embargoes by the real clock, so the build at the due time lifts the embargo itself.
WHEN_DUE = {"WITH_FUTURE_DATES": True, "now": "2999-01-01 10:01"}

SOUND_FIELDS = [{}, {"lang": "fr"}, {"status": "draft"}, {"tags": "a"}, {"date": "2020-01-01"}]
SLIPS = [
    {"slug": "one"},
    {"slug": "one"},
    {"slug": "tags"},
    {"slug": "one/two"},
    {"slug": "x" * 300},
    {"save_as": "own.html"},
    {"save_as": "../out.html"},
    {"save_as": INDEX},
    {"status": "private"},
    {"status": "Skip"},
    {"status": "hidden", "slug": "one"},
    {"template": "gone"},
    {"title": "Bell \x07"},
    {"modified": "soon"},
    {"timezone": "Mars/Olympus"},
    {"category": "one"},
    {"lang": "jp"},
    {"news_access": "paid"},
    {"news_image": "images/left-over.png"},
    {"summary": "One\ntwo\nNews_sitemap: false"},
]
SETTINGS = [
    {},
    {},
    EMBARGO,
    {"WITH_FUTURE_DATES": False},
    {"DELETE_OUTPUT_DIRECTORY": True},
    {"DIRECT_TEMPLATES": ["tags"]},
    {"FEED_ALL_ATOM": "all.xml"},
    {"CATEGORY_SAVE_AS": ""},
    {"CATEGORY_SAVE_AS": "{slug}.html"},
    dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{slug}"),
    {"PAGE_SAVE_AS": "{slug}.html"},
    {"PLUGINS": ["i18n_subsites", "news_sitemap"], "I18N_SUBSITES": {"fr": {}}},
]


def is_faulty(build):
    ours = r"^content/\S+: \w+: |^NEWS_SITEMAP"
    has_our_warning = any(re.match(ours, line) for line in build.warnings)
    return bool(build.status or " ERROR " in build.log or has_our_warning)


@pytest.mark.parametrize("seed", range(60))
def test_it_fails_exactly_when_a_build_does_now_or_when_a_story_is_due(site, seed):
    dice = random.Random(seed)
    site.post("first", slug="one")
    for number in range(dice.randint(1, 3)):
        date = {"date": FUTURE} if dice.random() < 0.4 else {}
        fields = date | dice.choice(SOUND_FIELDS)
        fields |= dice.choice(SLIPS) if dice.random() < 0.5 else {}
        site.post(f"{dice.choice(['', '', '', 'pages/'])}s{number}", **fields)
    site.configure(**(dice.choice(SETTINGS) | dice.choice(SETTINGS)))

    def leave_an_earlier_output():
        shutil.rmtree(site.output, ignore_errors=True)
        (site.output / "images").mkdir(parents=True)
        (site.output / "images/left-over.png").write_bytes(picture())

    leave_an_earlier_output()
    check = site.command("explain", "--check")
    builds = [site.run()]
    leave_an_earlier_output()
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
