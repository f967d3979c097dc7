import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest
from newsroom import SITE, posix_only, snapshot


def test_each_article_gets_the_first_reason_that_applies(site):
    cases = {
        "listed": {},
        "unreadable": {"date": "soon", "status": "draft"},
        "skipped": {"status": "skip"},
        "draft": {"status": "draft", "date": "2020-01-01"},
        "hidden": {"status": "hidden", "date": "2099-01-01"},
        "future": {"date": "2026-07-11 09:15", "save_as": ""},
        "too_old": {"date": "2026-07-08 09:05", "news_sitemap": "no"},
        "not_written": {"save_as": "", "news_sitemap": "no"},
        "opted_out": {"news_sitemap": "no", "private": "true"},
        "noindex": {"robots": "noindex", "canonical": "https://example.org/"},
        "canonical": {"canonical": "https://example.org/", "tags": "ad"},
        "filtered": {"tags": "ad", "url": "https://example.org/"},
        "off_site": {"url": "https://example.org/", "lang": "jp"},
        "invalid": {"lang": "jp", "url": "listed.html"},
        "duplicate": {"url": "listed.html", "date": "2026-07-10 08:00"},
    }
    for reason, fields in cases.items():
        site.post(reason, **fields)
    articles = site.explain("--all", exclude_tags="ad")
    assert {name: each["reason"] for name, each in articles.items()} == {x: x for x in cases}
    assert articles["listed"] == {
        "source": "content/listed.md",
        "url": f"{SITE}/listed.html",
        "date": "2026-07-10T09:00:00+00:00",
        "reason": "listed",
        "detail": "listed until Sunday at 09:00",
        "problems": [],
    }
    assert articles["too_old"]["detail"] == "3 h too old; it left the window today at 09:05"
    assert "rebuild on Saturday at 09:00" in articles["future"]["detail"]
    assert "NEWS_SITEMAP_EXCLUDE_TAGS" in articles["filtered"]["detail"]
    assert "content/listed.md" in articles["duplicate"]["detail"]
    assert '"jp"' in articles["invalid"]["problems"][0]
    site.build(warns=True)
    assert site.paths() == ["/listed.html"]


def test_a_draft_by_its_date_alone_says_so(site):
    site.post("a", date="2999-01-01 10:00")
    site.post("b", date="9999-12-31", status="draft")
    site.post("c", status="draft")
    site.post("d", date="9999-12-31 23:00")
    articles = site.explain(WITH_FUTURE_DATES=False, DEFAULT_DATE=None)
    assert {each["reason"] for each in articles.values()} == {"draft"}
    assert [name for name in "abcd" if "embargoed until" in articles[name]["detail"]] == [
        "a",
        "d",
    ]
    assert articles["c"]["date"] is None


def test_it_shows_recent_articles_or_all_or_those_named(site):
    site.post("new")
    site.post("week", date="2026-07-04 09:00")
    site.post("past/old", date="2020-01-01")
    assert list(site.explain()) == ["new", "week"]
    assert list(site.explain("--all")) == ["new", "week", "old"]
    assert list(site.explain("content/past/old.md", "new.md")) == ["new", "old"]
    assert list(site.explain("-e", "NEWS_SITEMAP_MAX_URLS=5", "content/past")) == ["old"]


def test_it_says_when_a_name_leads_to_no_story(site):
    site.post("pages/about")
    site.configure()
    result = site.command("explain", "content/pages/about.md")
    assert result.status == 0
    assert "content/pages/about.md: Pelican made no article" in result.out
    result = site.command("explain", "typo.md")
    assert result.status == 2
    assert "typo.md: no such file" in result.out


def test_it_takes_an_address_or_a_slug_and_shows_the_whole_entry(site):
    site.post("file", slug="café", image="https://example.org/a.png")
    site.post("file-fr", slug="café", lang="fr")
    site.post("other")
    patterns = {"ARTICLE_URL": "{slug}/", "ARTICLE_SAVE_AS": "{slug}/index.html"}
    assert list(site.explain(f"{SITE}/caf%C3%A9/?utm=1", **patterns)) == ["file", "file-fr"]
    article, _ = site.explain("-e", "X=1", "/café-fr.html").values()
    assert article["entry"] == {
        "loc": f"{SITE}/caf%C3%A9-fr.html",
        "date": "2026-07-10T09:00:00+00:00",
        "name": "The Example Times",
        "language": "fr",
        "title": "file-fr",
        "alternates": {"en": f"{SITE}/caf%C3%A9/", "fr": f"{SITE}/caf%C3%A9-fr.html"},
    }
    shown = " ".join(site.command("explain", "café").out.split())
    for line in ("language en", "image https://example.org/a.png", f"alternate fr {SITE}/"):
        assert line in shown
    assert "other" not in shown


def test_with_no_siteurl_it_suggests_the_publishing_settings(site):
    site.configure(SITEURL="")
    assert "-s " not in site.command("explain").out
    (site.root / "publishconf.py").touch()
    assert "add -s publishconf.py" in site.command("explain").out


def test_a_live_blog_is_shown_with_what_google_allows(site):
    site.post("live", date="2026-06-01 09:00", modified="2026-07-10 11:00")
    site.post("old", date="2026-06-01 09:00")
    [article] = site.explain().values()
    assert article["reason"] == "too_old"
    assert "Modified is recent" in article["detail"]
    assert "changed substantially" in article["detail"]
    assert list(site.explain(DEFAULT_DATE="fs")) == ["live"]


def test_it_says_where_a_draft_or_an_embargoed_story_is_public(site):
    site.post("a", date="2999-01-01 10:00")
    site.post("draft", status="draft", url="elsewhere.html")
    site.post("fr", status="draft", lang="fr")
    site.post("own", status="draft", url="own/", save_as="own/index.html")
    assert f"public already, at {SITE}/a.html; to hold" in site.explain()["a"]["detail"]
    details = {name: each["detail"] for name, each in site.explain(WITH_FUTURE_DATES=False).items()}
    assert f'public anyway, at {SITE}/drafts/a.html; DRAFT_SAVE_AS = ""' in details["a"]
    assert f"at {SITE}/drafts/draft.html;" in details["draft"]
    assert f"at {SITE}/drafts/fr-fr.html; DRAFT_LANG_SAVE_AS" in details["fr"]
    articles = site.explain(DRAFT_SAVE_AS="", DRAFT_LANG_SAVE_AS="")
    assert [name for name, each in articles.items() if "public" in each["detail"]] == ["own"]
    assert (
        f"at {SITE}/own/; to keep it off the site, remove its Save_as" in articles["own"]["detail"]
    )


@pytest.mark.parametrize("drafts", ["", "drafts/{slug}.html"])
def test_an_embargoed_story_is_judged_by_the_address_that_it_will_have(site, drafts):
    site.post("a", date="2999-01-01 10:00")
    site.post("never", date="2999-01-01 09:30", news_sitemap="no")
    result = site.build(WITH_FUTURE_DATES=False, DRAFT_SAVE_AS=drafts, now="2999-01-01 09:00")
    assert "the window next changes 2999-01-01 10:00" in result.summary
    assert site.explain(f"{SITE}/a.html")["a"]["entry"]["loc"] == f"{SITE}/a.html"


def test_it_takes_part_of_a_title_or_a_slug_or_suggests_the_nearest(site):
    site.post("one", title="Café <em>floods</em> again", slug="quay-under-water")
    site.post("two", title="Ferry floods", slug="quay")
    assert list(site.explain("CAFE floods")) == list(site.explain("under-wa")) == ["one"]
    assert set(site.explain("flood")) == {"one", "two"}
    assert list(site.explain("quay")) == ["two"]
    for name in ("fery flods", f"{SITE}/qauy.html"):
        result = site.command("explain", name)
        assert (result.status, 'Did you mean "quay"?' in result.out) == (2, True)
    for name in ("zebra crossing", "?"):
        result = site.command("explain", name)
        assert (result.status, "Did you mean" in result.out) == (2, False)


def test_past_an_embargo_it_shows_what_a_build_would_do_then(site):
    site.post("a", date="2999-01-01 10:00")
    site.post("b", date="2026-07-10 09:00")
    article = site.explain("--now", "2999-01-01 10:00", WITH_FUTURE_DATES=False)["a"]
    assert (article["reason"], article["url"]) == ("listed", f"{SITE}/a.html")
    assert site.explain("--now", "2026-07-10 08:59")["b"]["reason"] == "draft"


def test_without_a_path_it_reads_what_pelican_content_would(site):
    del site.settings["PATH"]
    site.post("a")
    (site.root / "notes.md").write_text("Title: Notes\n\nText.")
    site.build("content")
    assert site.paths() == ["/a.html"]
    assert list(site.explain()) == ["a"]
    assert "no PATH, so content is read" in site.command("explain").err
    assert {"a", "notes"} <= set(site.explain("-e", 'PATH="."'))


def test_the_table_is_plain_in_a_pipe_and_text_stays_text(site):
    site.post("[b]a", news_genres="[red]Blogg:smile:\x1b[2J")
    site.post("b", date="2026-07-08 09:05")
    site.configure()
    lines = site.command("explain", env={"NO_COLOR": "", "COLUMNS": "40"}).out.splitlines()
    assert lines[1].split()[:4] == ["in", "content/[b]a.md", "2026-07-10", "09:00"]
    assert '! news_genres: "[red]Blogg:smile:[2J" is not a genre' in lines[2]
    assert lines[3].split()[:2] == ["out", "content/b.md"]
    assert lines[3].endswith("3 h too old; it left the window today at 09:05")
    assert "Done:" not in site.command("explain").log


@posix_only
def test_no_control_character_reaches_the_terminal(site):
    """These places keep the character, unlike a list, whose items are tidied."""
    escape = "\x1b[2J"
    site.post(f"name{escape}")
    site.post("value", news_unknown=escape)
    site.post("cause", status=escape)
    site.post(f"pages/page{escape}", modified="soon")
    site.configure()
    for flags in ((), ("--github",)):
        shown = site.command("explain", *flags, "name", "value", "content").log
        assert ("\x1b" in shown, shown.count("\\x1b[2J") >= 4) == (False, True)


def test_a_folder_with_no_story_does_not_hide_a_titles_word(site):
    site.post("a", title="Factory output falls")
    site.build()
    assert list(site.explain("output")) == ["a"]
    assert site.explain("./output") == {}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_and_progress_unless_told_otherwise(site, no_color):
    site.post("a")
    site.configure()
    ours, theirs = os.openpty()
    command = [sys.executable, "-B", "-m", "pelican_news_sitemap", "explain"]
    env = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    shown = b""
    with subprocess.Popen(command, cwd=site.root, stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        with open(ours, "rb", buffering=0) as screen, suppress(OSError):
            while chunk := screen.read(4096):
                shown += chunk
    assert b"content/a.md" in shown
    assert (b"\x1b[" in shown, b"Reading the site: 1" in shown) == (not no_color, not no_color)


def test_a_title_with_author_publication_or_date_gets_a_remark_and_stays(site):
    remarked = {
        "Flood | The Example Times": "publication",
        "Flood – by News Desk": "author",
        "Flood - July 10, 2026": "date",
        "Flood (10/07/2026)": "date",
    }
    fine = ["Budget - 2026", "The Example Times wins prize", "Flood - what we know", "Score - 10"]
    for number, title in enumerate([*remarked, *fine]):
        site.post(f"a{number}", title=title, author="News Desk")
    problems = [each["problems"] for each in site.explain().values()]
    assert all(word in found for word, [found] in zip(remarked.values(), problems, strict=False))
    assert problems[len(remarked) :] == [[]] * len(fine)
    site.build()
    assert list(site.values("title").values()) == [*remarked, *fine]


def test_it_writes_nothing_and_lets_no_plugin_deploy(site):
    site.post("a", lang="en", news_image="{static}/images/p.png")
    site.post("a-de", slug="a", lang="de", news_image="images/p.png")
    site.post("b")
    site.write("images/p.png", "png")
    site.output.mkdir()
    (site.output / "keep.txt").write_text("x")
    site.configure(
        "import pelican; print('noise')\n"
        "import blinker\n"
        "for signal in (pelican.signals.finalized, blinker.signal('deploy')):\n"
        "    signal.connect(lambda _: open('deployed', 'w').close(), weak=False)",
        PLUGINS=["i18n_subsites", "sitemap", "seo", "precompress", "news_sitemap"],
        I18N_SUBSITES={"de": {"OUTPUT_PATH": str(site.root / "german")}},
        STATIC_PATHS=["images"],
        DELETE_OUTPUT_DIRECTORY=True,
        CACHE_CONTENT=True,
        SEO_REPORT=False,
        SEO_ENHANCER=True,
    )
    before = snapshot(site.root)
    articles = json.loads(site.command("explain", "--json").out)["articles"]
    assert snapshot(site.root) == before
    assert sorted((each["url"], each["reason"], each["problems"]) for each in articles) == [
        (f"{SITE}/a.html", "listed", []),
        (f"{SITE}/b.html", "listed", []),
        (f"{SITE}/de/a.html", "listed", []),
        (f"{SITE}/de/b.html", "duplicate", []),
    ]


def test_it_takes_pelicans_flags_and_a_clock(site):
    site.post("a")
    site.configure()
    (site.root / "pelicanconf.py").rename(site.root / "other.py")
    args = ("-s", "other.py", "-e", 'SITEURL="https://example.org"', "--now", "2026-07-13")
    [article] = json.loads(site.command("explain", "--json", *args).out)["articles"]
    assert (article["url"], article["reason"]) == ("https://example.org/a.html", "too_old")


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"SITEURL": ""}, "SITEURL"), ({"PLUGINS": []}, "PLUGINS"), ({"save_as": ""}, "SAVE_AS")],
)
def test_it_says_when_nothing_would_be_written(site, settings, words):
    site.post("a", canonical=f"{SITE}/a.html")
    site.configure(**settings)
    result = site.command("explain")
    assert result.status == 0
    assert "content/a.md" in result.out
    assert "canonical" not in result.out
    assert "nothing" in result.out.splitlines()[-1]
    assert words in result.out.splitlines()[-1]


@pytest.mark.parametrize(
    ("args", "code", "words"),
    [
        (["-s", "none.py"], "", "none.py: no such file"),
        ([], "oops(", "SyntaxError"),
        ([], "PATH = 'nowhere'", "path containing the content"),
        ([], "NEWS_SITEMAP_MAX_URLS = 0", "NEWS_SITEMAP_MAX_URLS: 0"),
        (["-e", "SITEURL=bare"], "", "JSON"),
        (["--now", "soon"], "", '--now: "soon"'),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(site, args, code, words):
    site.configure(code)
    result = site.command("explain", *args)
    assert (result.status, result.out) == (2, "")
    assert words in result.err
    assert "Traceback" not in result.err


def test_the_words_around_the_table(site):
    site.configure()
    assert site.command("explain").out.startswith("No recent article; try --all.\n")
    assert site.command("explain", "--all").out.startswith("The site has no article.\n")
    site.post("a", title="A **big** win")
    site.post("b", date="2026-07-20 12:00")
    site.post("c", date="9999-12-31 12:00")
    site.post("d", date="0001-01-02 12:00")
    shown = site.command("explain", "a", "b", "c", "d").out
    assert shown.splitlines()[0].split() == ["Source", "Date", "Why"]
    for words in (
        '? title: "A **big** win" seems to hold Markdown',
        "dated 10 days ahead; rebuild on 2026-07-20 at 11:45 or later",
        "rebuild around the year 9999",
        "it left the window around the year ",
        "\n\nThe entry of content/a.md is:",
        "\n\nThe entry of content/b.md would be:",
    ):
        assert words in shown
    assert "No recent" not in shown


def test_a_scheduled_story_names_the_cache_only_if_that_would_hold_it(site):
    def detail(now, **settings):
        return site.explain("--all", "--now", now, **settings)["a"]["detail"]

    site.post("a", date="2999-01-01 10:00")
    assert "cache" not in detail("2999-01-01 09:00", WITH_FUTURE_DATES=False)
    cache = dict.fromkeys(("CACHE_CONTENT", "LOAD_CONTENT_CACHE"), True)
    site.run(CONTENT_CACHING_LAYER="generator", **cache)
    assert "or later, with --ignore-cache" in detail("2999-01-01 09:00")
    due, long_due = detail("2999-01-01 11:00"), detail("2999-02-01 11:00")
    assert "it was cached" in due
    assert ("--ignore-cache" in due, "--ignore-cache" in long_due) == (False, True)


def test_another_clock_moves_only_the_embargo_that_the_site_has(site):
    site.post("a", date="2026-07-20 09:00")
    site.post("undated", status="draft")
    site.post("pages/about")
    assert site.explain("--now", "2026-07-10", DEFAULT_DATE=None)["a"]["reason"] == "future"
    articles = site.explain("--now", "2026-07-10", WITH_FUTURE_DATES=False)
    assert [each["reason"] for each in articles.values()] == ["draft", "draft"]


@pytest.mark.parametrize(("is_emptied", "remarks"), [(False, 1), (True, 0)])
def test_it_reads_the_robots_txt_that_a_build_would_leave(site, is_emptied, remarks):
    site.post("a")
    site.output.mkdir()
    (site.output / "robots.txt").write_text("User-agent: *\nDisallow: /a")
    assert len(site.explain(DELETE_OUTPUT_DIRECTORY=is_emptied)["a"]["problems"]) == remarks
    site.write("robots.txt", "User-agent: *\nDisallow: /a # {% no template")
    assert len(site.explain(STATIC_PATHS=["robots.txt"])["a"]["problems"]) == 1
