import pytest

from pelican_news_sitemap.values import urls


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
