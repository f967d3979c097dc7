"""NEWS_SITEMAP_MARKUP in real builds. extruct reads the pages back."""

import gzip

import extruct
import pytest
from newsroom import NOW, SITE, posix_only, python, snapshot

from pelican_news_sitemap.sitemap import lock


@pytest.fixture
def site(site):
    site.configure(markup=True, DIRECT_TEMPLATES=["index"])
    return site


def markup(site, name):
    page = (site.output / name).read_bytes()
    return extruct.extract(page, syntaxes=["json-ld"])["json-ld"]


@pytest.mark.parametrize("theme", ["simple", "notmyidea"])
def test_a_page_says_what_its_entry_says_and_keeps_its_bytes(site, cli, theme):
    site.write("images/p.png", "png")
    site.post(
        "a",
        title="R&D &lt;/script&gt; <em>cuts</em> é",
        modified="2026-07-10 11:30",
        authors="City Desk, The Example Times",
        news_access="Registration",
        news_image="{static}/images/p.png",
    )
    base = f"{SITE}/paper"
    site.build(THEME=theme, SITEURL=base, RELATIVE_URLS=True, STATIC_PATHS=["images"], markup=False)
    plain = (site.output / "a.html").read_text("utf-8")
    assert "markup added to 1 page" in site.build(markup=True).summary
    assert markup(site, "a.html") == [
        {
            "@context": "https://schema.org",
            "@type": "NewsArticle",
            "url": f"{base}/a.html",
            "mainEntityOfPage": f"{base}/a.html",
            "headline": "R&D </script> cuts é",
            "datePublished": "2026-07-10T09:00:00+00:00",
            "dateModified": "2026-07-10T11:30:00+00:00",
            "inLanguage": "en",
            "image": [f"{base}/images/p.png"],
            "author": [
                {"@type": "Person", "name": "City Desk", "url": f"{base}/author/city-desk.html"},
                {
                    "@type": "Organization",
                    "name": "The Example Times",
                    "url": f"{base}/author/the-example-times.html",
                },
            ],
            "publisher": {"@type": "Organization", "name": "The Example Times", "url": f"{base}/"},
            "isAccessibleForFree": False,
        }
    ]
    [home] = markup(site, "index.html")
    assert (home["@type"], home["name"], home["url"]) == (
        "WebSite",
        "The Example Times",
        f"{base}/",
    )
    before, _, after = plain.partition("</head>")
    page = (site.output / "a.html").read_text("utf-8")
    assert page.startswith(f'{before}<meta name="robots" content="max-image-preview:large"')
    assert page.endswith(f"</script></head>{after}")
    assert cli("check", "--pages", "--strict", "--now", NOW, site.output).status == 0


def test_only_the_clock_may_keep_a_story_with_markup_out(site):
    site.post("old", date="2020-01-02", news_genres="bad", author="Desk")
    site.post("future", date="2999-01-01 10:00", modified="2999-01-02")
    site.post("winner", url="loser.html", save_as="loser.html", date="2019-01-01")
    site.post("loser", **{"googlebot-news": "noindex"})
    out = {
        "hidden": {"status": "hidden"},
        "off": {"news_sitemap": "no"},
        "copy": {"canonical": "https://example.org/"},
        "twin": {"url": "old.html", "date": "2021-01-01"},
        "barred": {"googlebot-news": "None"},
    }
    for name, fields in out.items():
        site.post(name, **fields)
    site.post("draft", status="draft")
    site.build("--fatal", "warnings", AUTHOR_SAVE_AS="")
    [old] = markup(site, "old.html")
    assert (old["datePublished"], old["author"]) == (
        "2020-01-02T00:00:00+00:00",
        [{"@type": "Person", "name": "Desk"}],
    )
    assert markup(site, "future.html")[0].keys().isdisjoint({"dateModified", "image", "author"})
    assert markup(site, "loser.html")[0]["headline"] == "winner"
    for name in (*out, "drafts/draft"):
        assert markup(site, f"{name}.html") == []
    tagged = [
        p.stem for p in site.output.glob("*.html") if "googlebot-news" in p.read_text("utf-8")
    ]
    assert tagged == ["barred"]


def test_a_subsite_has_its_own_name_address_and_language(site):
    site.post("a", lang="en", author="Desk")
    site.post("a-de", slug="a", lang="de", author="Desk")
    site.post("b", lang="en")
    site.build(
        PLUGINS=["i18n_subsites", "news_sitemap"],
        I18N_SUBSITES={"de": {"SITENAME": "Zeitung"}},
        I18N_UNTRANSLATED_ARTICLES="keep",
    )
    [story], [home] = markup(site, "de/a.html"), markup(site, "de/index.html")
    assert (story["url"], story["inLanguage"]) == (f"{SITE}/de/a.html", "de")
    assert story["author"][0]["url"] == f"{SITE}/de/author/desk.html"
    assert (story["publisher"]["name"], home["name"], home["url"]) == (
        "Zeitung",
        "Zeitung",
        f"{SITE}/de/",
    )
    assert markup(site, "de/b-en.html") == []


def test_pages_are_left_alone_without_an_address_or_by_default(site):
    site.post("a")
    for settings in ({"SITEURL": ""}, {"SITEURL": SITE, "markup": None}):
        assert "markup" not in site.build(**settings).summary
        assert markup(site, "a.html") == markup(site, "index.html") == []


def test_a_home_page_that_the_build_did_not_make_is_left_alone(site):
    site.output.mkdir()
    (site.output / "index.html").write_text("<p>Mine.")
    site.build(DIRECT_TEMPLATES=[])
    assert (site.output / "index.html").read_text() == "<p>Mine."


@pytest.mark.parametrize("layer", ["reader", "generator"])
def test_no_stale_markup_survives_a_cached_build(site, layer):
    site.post("a")
    site.build(CACHE_CONTENT=True, LOAD_CONTENT_CACHE=True, CONTENT_CACHING_LAYER=layer)
    site.build(SITENAME="New", SITEURL="https://example.org")
    [story] = markup(site, "a.html")
    assert (story["publisher"]["name"], story["url"]) == ("New", "https://example.org/a.html")
    site.build(exclude_categories="misc")
    assert markup(site, "a.html") == []


@pytest.mark.parametrize("order", [1, -1])
def test_pelican_seo_keeps_its_markup_and_the_summary_counts_it(site, order):
    site.post("a", author="Desk")
    plugins = ["seo", "news_sitemap"][::order]
    result = site.build(PLUGINS=plugins, SEO_REPORT=False, SEO_ENHANCER=True, AUTHOR="Desk")
    assert "1 page already had its own markup" in result.summary
    assert [each["@type"] for each in markup(site, "a.html")] == ["BreadcrumbList", "Article"]


@pytest.mark.parametrize("order", [1, -1])
def test_minifying_and_compressing_come_after_in_any_order(site, order):
    pytest.importorskip("minify_html")
    site.post("a")
    assert site.run(PLUGINS=["minify", "precompress", "news_sitemap"][::order]).status == 0
    page = (site.output / "a.html").read_bytes()
    assert b"name=robots" in page  # Minified, without its quotes.
    assert markup(site, "a.html")[0]["headline"] == "a"
    assert gzip.decompress((site.output / "a.html.gz").read_bytes()) == page


@posix_only
def test_a_full_disk_leaves_the_page_whole_and_is_an_error(site):
    site.post("a", date="2020-01-01", news_title="x" * 50_000)
    code = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))"
    assert site.fail(code=code).warned("output/a.html", "1 page whole")
    assert (site.output / "a.html").read_text("utf-8").rstrip().endswith("</html>")
    assert not snapshot(site.output, ".*")


def test_a_kill_leaves_the_page_whole_and_the_next_build_no_stray_file(site):
    site.post("a", url="news/a.html", save_as="news/a.html")
    script = """
import os, sys, pelican
sys.addaudithook(lambda event, args: event == "os.rename" and "a.html" in args[1] and os._exit(9))
pelican.main([])
"""
    assert python("-c", script, cwd=site.root).status == 9
    assert (site.output / "news/a.html").read_text("utf-8").rstrip().endswith("</html>")
    site.build()
    assert [path.name for path in (site.output / "news").iterdir()] == ["a.html"]


PAGE = "<!DOCTYPE html><html><head></head>"


def test_only_what_is_surely_html_is_completed(site):
    others = {
        "results.csv": "ward,votes",
        "map.geojson": '{"a": "<html>"}',
        "odd.csv": PAGE,
        "bare": "ward,<body>",
        "chart": "<svg></svg>",
        "data.php": "<?php echo 1; ?>",
        "data.html": '{"a": 1}',
        "truncated.html": "",  # As a second build leaves it for a moment.
    }
    pages = {
        "a.HTM": "<p>Text.",
        "b.html": f"Stray text{PAGE}",
        "c": f"\ufeff<!-- a -->\n{PAGE}",
        "d.php": f"<?php echo 1; ?>{PAGE}",
        "version-1.2": PAGE,
    }
    for number, (name, text) in enumerate((others | pages).items()):
        site.write(f"t/t{number}.html", text)
        site.post(f"s{number}", template=f"t{number}", url=name, save_as=name)
    result = site.build(THEME_TEMPLATES_OVERRIDES=["content/t"], ARTICLE_EXCLUDES=["t"])
    assert f"markup added to {len(pages)} pages" in result.summary
    assert {name: (site.output / name).read_text() for name in others} == others
    assert all(markup(site, name) for name in pages)


def test_the_logo_organizations_and_a_storys_own_summary(site):
    site.write("images/logo.png", "png")
    site.post("summary", summary="Fish &amp; *chips*", authors="WIRE  service, City Desk")
    site.post("description", description="Its own.", news_publication="The Weekly")
    site.post("automatic", "A first paragraph.")
    site.build(
        logo="{static}/images/logo.png",
        organizations=["Wire Service"],
        STATIC_PATHS=["images"],
        DEFAULT_METADATA={"description": "The site's."},
    )
    names = ("summary", "description", "automatic")
    [first], [second], [third] = (markup(site, f"{name}.html") for name in names)
    assert (first["description"], second["description"]) == ("Fish & chips", "Its own.")
    assert "description" not in third
    assert [author["@type"] for author in first["author"]] == ["Organization", "Person"]
    assert first["publisher"]["logo"] == f"{SITE}/images/logo.png"
    assert second["publisher"] == {"@type": "Organization", "name": "The Weekly"}


def test_a_logo_that_is_not_there_is_one_warning_and_only_with_markup(site):
    site.post("a")
    result = site.build(logo="logo.png", warns=True)
    assert (len(result.warnings), result.warned("NEWS_SITEMAP_LOGO", "logo.png")) == (1, True)
    assert "logo" not in markup(site, "a.html")[0]["publisher"]
    site.build(markup=False)
    site.build(markup=True, logo="none")


def test_a_day_alone_gets_its_midnight_in_the_sites_zone(site):
    site.post("a", date="2026-01-09", modified="2026-07-10")
    site.build(TIMEZONE="America/St_Johns")
    [story] = markup(site, "a.html")
    assert story["datePublished"] == "2026-01-09T00:00:00-03:30"
    assert story["dateModified"] == "2026-07-10T00:00:00-02:30"


def test_a_story_that_is_the_home_page_gets_both(site):
    site.post("a", url="", save_as="index.html")
    site.build(DIRECT_TEMPLATES=[])
    assert [each["@type"] for each in markup(site, "index.html")] == ["NewsArticle", "WebSite"]


def test_every_page_of_a_long_archive_is_completed(site):
    for number in range(205):
        site.post(f"{number % 3}/s{number}", date="2020-01-01")
    pattern = "{category}/{slug}.html"
    result = site.build(ARTICLE_URL=pattern, ARTICLE_SAVE_AS=pattern)
    assert "markup added to 205 pages" in result.summary
    assert all(
        markup(site, f"{n % 3}/s{n}.html")[0]["headline"] == f"{n % 3}/s{n}" for n in range(205)
    )


def test_a_yaml_value_that_holds_itself_is_read_once(site):
    site.write("a.md", "---\ntitle: A\ngooglebot-news: &x [noindex, *x]\n---\nText.")
    site.build(PLUGINS=["yaml_metadata", "news_sitemap"])
    assert 'name="googlebot-news" content="noindex"' in (site.output / "a.html").read_text()


def test_a_bad_setting_leaves_the_pages_alone(site):
    site.post("a")
    site.build(max_urls=0, warns=True)
    assert markup(site, "a.html") == []


@posix_only
def test_a_folder_that_stays_locked_costs_its_pages_their_markup(site):
    site.post("a")
    site.post("b")
    site.output.mkdir()
    impatient = "from pelican_news_sitemap.sitemap import lock; lock.TIMEOUT = 0"
    with lock.locked(site.output):
        assert site.fail(code=impatient).warned("3 pages whole, but without markup")
