import sys

import pytest
from newsroom import INDEX, NOW, SITE, python


def test_addresses_are_encoded_once(site):
    site.post("a", slug="a café")
    mark, encoded = ("", "") if sys.platform == "win32" else ("?", "%3F")  # No file there has one.
    site.post("b", slug=f"b-100%{mark}#%20")
    site.post("c", url="/c/", save_as="c/index.html")
    site.post("d", url="d%20x y?id=1&p=50%#top")
    site.post("e", url="HTTPS://Example.com/e[1]", save_as="e[1].html")
    site.post("f", url="./x/../f.html")
    site.post("price-index")
    site.build()
    assert site.paths() == [
        "/a%20caf%C3%A9.html",
        f"/b-100%25{encoded}%23%2520.html",
        "/c/",
        "/d%20x%20y?id=1&p=50%25",
        "/e%5B1%5D",
        "/f.html",
        "/price-index.html",
    ]


@pytest.mark.parametrize(
    ("siteurl", "base"),
    [
        ("https://example.com/paper", "https://example.com/paper"),
        ("https://faß.example/mein blätt", "https://xn--fa-hia.example/mein%20bl%C3%A4tt"),
        (" HTTP://Example.com:8000/a%20b// ", "http://example.com:8000/a%20b"),
    ],
)
def test_addresses_begin_with_siteurl(site, siteurl, base):
    site.post("a")
    result = site.build(SITEURL=siteurl, RELATIVE_URLS=True, ARTICLE_URL="/{slug}")
    assert site.entries()[0]["loc"] == f"{base}/a"
    assert f"{base}/{INDEX}" in result.summary


def test_an_address_too_long_for_google_costs_its_article(site):
    site.post("a", url="a" * (2047 - len(f"{SITE}/")))
    site.post("b", url="b" * (2048 - len(f"{SITE}/")))
    assert site.build(warns=True).warned("b.md", "url", "2,048 characters")
    assert [len(entry["loc"]) for entry in site.entries()] == [2047]


@pytest.mark.parametrize(
    ("url", "save_as", "more", "folder"),
    [
        ("news/{date:%Y}/{slug}/", "news/{date:%Y}/{slug}/index.html", {}, "news/"),
        ("/a/b/{slug}", "a/b/{slug}.html", {}, "a/b/"),
        ("a/b/{slug}.html", "a/c/{slug}.html", {}, "a/"),
        ("{category}/{slug}.html", "{category}/{slug}.html", {}, ""),
        ("news-{slug}.html", "news-{slug}.html", {}, ""),
        ("a/en/{slug}", "a/en/{slug}", {"URL": "a/{lang}/x", "SAVE_AS": "a/{lang}/x"}, "a/"),
    ],
)
def test_the_files_go_in_the_highest_folder_with_articles(site, url, save_as, more, folder):
    site.post("a")
    more = {f"ARTICLE_LANG_{name}": value for name, value in more.items()}
    site.build(ARTICLE_URL=url, ARTICLE_SAVE_AS=save_as, **more)
    assert list(site.output.rglob(INDEX)) == [site.output / folder / INDEX]


def test_an_article_outside_the_folder_stays_with_a_warning(site):
    site.post("a", url="top.html", save_as="top.html")
    result = site.build(ARTICLE_URL="news/{slug}", ARTICLE_SAVE_AS="news/{slug}.html", warns=True)
    assert result.warned("a.md", "NEWS_SITEMAP_SAVE_AS")
    assert site.paths(f"news/{INDEX}") == ["/top.html"]
    site.build(save_as="g news.xml")
    assert site.paths("g news-index.xml") == ["/top.html"]


@pytest.mark.parametrize("siteurl", ["", "/", "//example.com", "example.com"])
def test_a_development_build_writes_and_removes_nothing(site, siteurl):
    site.post("a", news_access="paid")
    site.output.mkdir()
    (site.output / "news-sitemap.xml").write_text("earlier")
    site.settings["LOG_FILTER"] = [(30, "Removed extraneous trailing slash from SITEURL.")]
    summary = site.build(SITEURL=siteurl, robots_txt=True, stylesheet=True).summary
    assert "SITEURL" in summary
    assert "1 article would be listed, with 1 problem" in summary
    assert [path.read_text() for path in site.output.glob("[nr]*")] == ["earlier"]


def test_an_own_address_that_misses_its_page_warns_and_stays(site):
    usual = [
        ("a", "a.html"),
        ("b", "b/index.html"),
        ("/c/", "c/index.php"),
        ("show?id=4", "d.html"),
        (f"{SITE}/é f.html", "./é f.html"),
    ]
    for number, (url, save_as) in enumerate(usual):
        site.post(f"fine{number}", url=url, save_as=save_as)
    site.post("moved", save_as="special/ferry.html")
    site.post("renamed", url="ferry.html")
    site.post("slash", url="slash/")
    result = site.build(warns=True)
    assert (len(result.warnings), len(site.entries())) == (3, 8)
    assert result.warned("moved.md", f"{SITE}/moved.html", "special/ferry.html")
    assert result.warned("renamed.md", f"{SITE}/ferry.html", "renamed.html")


def test_patterns_that_disagree_get_one_remark(site):
    site.post("a")
    site.post("b")
    assert "1 remark" in site.build(ARTICLE_SAVE_AS="{slug}/index.html").summary
    for names in ((), ("a",), ("b",)):
        assert site.command("explain", *names).out.count("ARTICLE_URL") == 1
    site.post("c", url="x.html", save_as="x/index.html")  # The same rewrite may serve it.
    assert "2 remarks" in site.build().summary


def test_of_two_sources_for_one_file_the_written_one_is_listed(site):
    site.post("a", title="Written", date="2026-07-10 08:00", url="y.html", save_as="y.html")
    site.post("y", title="Overwritten")
    site.post("pages/p", save_as="z.html")
    site.post("z")
    site.post("old", date="2020-01-01", url="w.html", save_as="w.html")
    site.post("w")
    site.post("stray", url="v.html", date="2026-07-10 11:00")
    site.post("v")
    site.build()
    assert site.values("title") == {"v": "v", "y": "Written"}
    assert "Written" in (site.output / "y.html").read_text()
    articles = site.explain()
    for name, winner in {"y": "a.md", "z": "p.md", "w": "old.md", "stray": "v.md"}.items():
        assert (articles[name]["reason"], winner in articles[name]["detail"]) == ("duplicate", True)


def test_the_canonical_spelling_of_the_same_page_is_listed(site):
    site.post("a", canonical=f"{SITE}/a/")
    site.post("b", canonical="/b", url="b.html", save_as="b.html")
    site.post("c", canonical="/c/", url="c.html", save_as="c.html")
    site.build(ARTICLE_URL="{slug}/index.html", ARTICLE_SAVE_AS="{slug}/index.html")
    assert site.paths() == ["/a/", "/b"]


@pytest.mark.parametrize(
    "settings", [{"STATIC_PATHS": ["robots.txt"]}, {"TEMPLATE_PAGES": {"t.txt": "robots.txt"}}]
)
def test_a_story_that_robots_txt_bars_gets_a_remark(site, settings):
    site.post("a")
    site.post("b")
    site.write("robots.txt", "User-agent: Googlebot/2.1\nDisallow: /a")
    site.write("t.txt", "User-agent: *\nDisallow: /{{ 'A' | lower }}")
    assert "robots.txt bars" in site.explain(**settings)["a"]["problems"][0]
    assert "1 remark" in site.build().summary
    assert "remark" not in site.build(SITEURL=f"{SITE}/a").summary  # No crawler reads it there.


def test_addresses_are_pelicans_whatever_the_pattern_or_another_plugin_does(site):
    site.post("a", desk="city")
    site.post("b", desk="sport", category="World News", author="News Desk")
    site.build(**dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{desk}/{slug}.html"))
    assert site.paths() == ["/city/a.html", "/sport/b.html"]
    site.build(**dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{category}/{author}/{slug}"))
    assert site.paths() == ["/misc//a", "/world-news/news-desk/b"]
    code = "from pelican.contents import Article\n"
    code += "Article.url = property(lambda self: f'x?{self.slug}')"
    site.build(code=code)
    assert site.paths() == ["/x?a", "/x?b"]


def test_a_placeholder_inside_a_dates_form_is_pelicans_to_fill(site):
    site.post("a", section="city")
    pattern = "{date:%Y/{section}}/{slug}.html"
    site.build(ARTICLE_URL=pattern, ARTICLE_SAVE_AS=pattern)
    assert site.paths() == ["/2026/city/a.html"]


@pytest.mark.parametrize(
    "patch",
    [
        "Article.get_url_setting = moved",
        "def patch(each):\n"
        "    if each.slug == 'b': each.get_url_setting = moved.__get__(each)\n"
        "signals.content_object_init.connect(patch)",
    ],
    ids=["class", "article"],
)
def test_a_site_may_move_only_some_stories_with_code_of_its_own(site, patch):
    for name in "abc":
        site.post(name)
    code = f"""
from pelican import signals
from pelican.contents import Article, Content
def moved(self, key):
    return "live/" * (self.slug == "b") + Content.get_url_setting(self, key)
{patch}
"""
    site.build(code=code)
    assert site.paths() == ["/a.html", "/c.html", "/live/b.html"]
    assert (site.output / "live/b.html").is_file()


def test_the_usual_patterns_are_filled_in_without_pelicans_slow_way(site):
    for number in range(6):
        site.post(f"a{number}", category="City News", lang=("en", "fr")[number % 2])
    pattern = "{category}/{date:%Y}/{slug}.html"
    site.configure(ARTICLE_URL=pattern, ARTICLE_SAVE_AS=pattern)
    script = """
import pelican
from pelican_news_sitemap.plugin.reading import article_paths
ask = article_paths._from_pelican
article_paths._from_pelican = lambda article: print("asked") or ask(article)
pelican.main([])
"""
    assert python("-c", script, cwd=site.root).out.count("asked") == 2  # Once for each pattern.
    assert site.paths()[1::2] == [
        "/a3-fr.html",
        "/city-news/2026/a0.html",
        "/city-news/2026/a4.html",
    ]


def test_a_canonical_that_is_a_switch_or_has_a_query_is_no_other_spelling(site):
    site.post("switch", canonical="true")
    site.post("empty", canonical='""')
    site.post("query", canonical=f"{SITE}/?p=1")
    site.build()
    assert site.paths() == ["/empty.html", "/switch.html"]


def test_without_a_host_addresses_keep_the_sites_folder(site):
    site.post("a")
    for siteurl, wanted in {"/blog/": "/blog/a.html", "example.com": "/a.html"}.items():
        assert site.explain(SITEURL=siteurl)["a"]["url"] == wanted


@pytest.mark.parametrize(
    ("url", "save_as", "is_served"),
    [
        ("{slug}", "{slug}.php", True),
        ("{slug}", "{slug}.htm", True),
        ("{slug}", "{slug}/index.xhtml", True),
        ("{slug}/", "{slug}/index.php", True),
        ("{slug}/", "{slug}.html", False),
        ("{slug}", "{slug}.csv", False),
    ],
)
def test_a_build_and_check_agree_on_whether_a_page_is_there(site, cli, url, save_as, is_served):
    site.post("a")
    summary = site.build(ARTICLE_URL=url, ARTICLE_SAVE_AS=save_as).summary
    status = cli("check", "--pages", "--strict", "--now", NOW, site.output).status
    assert ("remark" not in summary, status == 0) == (is_served, is_served)


def test_an_ending_that_some_servers_supply_is_no_warning(site):
    site.post("a", url="results", save_as="results.csv")
    assert "1 remark" in site.build().summary


def test_any_kind_of_page_that_is_written_over_a_story_keeps_it_out(site):
    site.post("pages/about")
    kinds = {"hidden": {"status": "hidden"}, "draft": {"status": "draft"}}
    for name, fields in (kinds | {"french": {"slug": "about", "lang": "fr"}}).items():
        site.post(name)
        site.post(f"pages/over-{name}", save_as=f"{name}.html", **fields)
    assert [each["reason"] for each in site.explain().values()] == ["duplicate"] * 3
