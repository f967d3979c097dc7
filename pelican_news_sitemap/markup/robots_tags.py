"""A page's meta tags for crawlers."""

from collections.abc import Iterator

from .scan import Scan

GOOGLE_NEWS_NAMES = ("robots", "googlebot", "googlebot-news")


def robots_tags(page: Scan) -> Iterator[tuple[str, str]]:
    """Yield the name and content of each meta tag that Google News obeys."""
    for tag in page.named("meta"):
        name = tag.attributes.get("name", "").lower()
        if name in GOOGLE_NEWS_NAMES:
            yield name, tag.attributes.get("content", "")
