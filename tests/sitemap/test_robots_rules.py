"""Each verdict follows from RFC 9309 or from Google's page on how it reads robots.txt."""

import pytest

from pelican_news_sitemap.sitemap.robots_rules import Rules, sitemaps_in

ALL = "User-agent: *\n"
BARRED = [
    "User-agent: Googlebot/2.1\nDisallow: /news",
    "User-agent: *\nCrawl-delay: 10\n\nUser-agent: OtherBot\nDisallow: /news",
    "\ufeffUSER-AGENT : googlebot-news # ours\rdisallow\t/news\r",
    "User-agent: Googlebot-News\nDisallow: /x\nUser-agent: Googlebot-News\nDisallow: /n",
    "User-agent: Googlebot\nAllow: /\nUser-agent: Googlebot-News\nDisallow: /",
    f"{ALL}Allow: /news\nDisallow: /news/",
    f"{ALL}Disallow: /*/caf%c3%a9*?id=*$",
    f"{ALL}Disallow: /news/café",
    f"{ALL}Dissallow: /",
    f"{ALL}Disallow: {'/*' * 2}{'*' * 5000}1$",
]
ALLOWED = [
    "",
    "Disallow: /",
    "User-agent: Google\nDisallow: /",
    "User-agent: Googlebot-Image\nDisallow: /",
    f"{ALL}Disallow: /\nUser-agent: Googlebot",
    f"{ALL}Disallow:",
    f"{ALL}Disallow: /News",
    f"{ALL}Disallow: /news$",
    f"{ALL}Disallow: news",
    f"{ALL}Disallow: /news\nAllow: /news",
    f"{ALL}Disallow: /*1*1$",
    f"{ALL}Disallow: /*sport*html",
    f"{ALL}Disallow: /*.html$",
    f"{ALL}{'#' * 512_000}\nDisallow: /",
]


@pytest.mark.parametrize("text", BARRED + ALLOWED, ids=range(len(BARRED + ALLOWED)))
def test_verdicts_for_googlebot_news(text):
    allowed = Rules(text.encode()).allow("https://example.com/news/caf%C3%A9.html?id=1")
    assert allowed == (text in ALLOWED)


def test_an_index_page_allows_its_folder_and_a_bare_host_is_the_root():
    rules = Rules(f"{ALL}Disallow: /\nAllow: /a/index.html\nAllow: /b/c.html".encode())
    verdicts = [rules.allow(f"https://example.com{path}") for path in ("/a/", "/b/", "", "?a")]
    assert verdicts == [True, False, False, False]


def test_only_sitemap_lines_name_sitemaps():
    assert sitemaps_in(b"Disallow: /a\nSitemap:\nSitemap: /b") == ["/b"]
