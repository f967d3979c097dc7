import pytest
from newsroom import INDEX, SITE


def test_addresses_are_encoded_once(site):
    site.post("a", slug="a café")
    site.post("b", slug="b-100%?#%20")
    site.post("c", url="/c/", save_as="c/index.html")
    site.post("d", url="d%20x y?id=1&p=50%#top")
    site.post("e", url="HTTPS://Example.com/e[1]")
    site.post("f", url="./x/../f.html")
    site.post("price-index")
    site.build()
    assert site.paths() == [
        "/a%20caf%C3%A9.html",
        "/b-100%25%3F%23%2520.html",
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
    assert site.build(warns=True).warned("b.md", "url", "2,048")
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
