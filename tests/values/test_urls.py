import pytest

from pelican_news_sitemap.values import same_page, urls


@pytest.mark.parametrize(
    ("path", "normal"),
    [  # RFC 3986, section 5.2.4
        ("/a/b/..", "/a/"),
        ("/a/b/.", "/a/b/"),
        ("/a/b/../", "/a/"),
        ("/a/b/%2E%2e?x=/..", "/a/?x=/.."),
        ("/a/b/c/./../../g", "/a/g"),
        ("/..", "/"),
        ("", "/"),
    ],
)
def test_dots_resolve_as_in_a_browser(path, normal):
    assert urls.normalise(f"https://example.com{path}") == f"https://example.com{normal}"


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        ("HTTP://[::1]:80/a", "http://[::1]/a"),
        ("https://example.com:80/a", "https://example.com:80/a"),
        ("https://faß.example。com", "https://xn--fa-hia.example.com/"),
    ],
)
def test_a_host_is_spelled_in_one_way(typed, normal):
    assert urls.normalise(typed) == normal


def test_a_link_that_is_no_address_means_no_page():
    assert not same_page.may_mean("http://[", "https://example.com/")


def test_a_link_with_no_scheme_takes_the_sites():
    assert urls.address("http://example.com", "//example.org/a") == "http://example.org/a"
