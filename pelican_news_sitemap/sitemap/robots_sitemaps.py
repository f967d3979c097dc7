"""The sitemaps to which a site's own address leads, by the lines of its robots.txt."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ..values import urls
from ..values.errors import CannotRun
from ..values.problems import quoted
from .robots_rules import sitemaps_in

MOST_FILES = 50  # In a longer list, the files with "news" in their address come first.
_NEWS = re.compile("news(?:(?![a-z])|sitemap|map|index|feed)", re.I)  # But not "newsletter".

Read = TypeVar("Read")


class Outline(NamedTuple):
    """Enough of a sitemap or an index to tell whether it is for news."""

    urls: Sequence[str]  # Its address as it was named, and the same after any redirects.
    part_urls: Sequence[str]
    has_news: bool
    is_only_ordinary: bool  # All of it was read, and each file lists pages with no news.


def robots_url(url: str) -> str:
    return f"{urls.root(url)}robots.txt"


def means_no_robots_txt(status: int) -> bool:
    """Google takes every 4xx status but 429 to mean that a host has no robots.txt."""
    return 400 <= status < 500 and status != 429


def site_meant_by(url: str) -> str:
    """The address of robots.txt stands for its site."""
    return urls.root(url) if url == robots_url(url) else url


def named_sitemaps(site_url: str, robots_txt: bytes) -> list[str]:
    """Return those that robots.txt names, but none in another folder of the host."""
    whole = (urls.comparable(url) for url in sitemaps_in(robots_txt) if urls.is_web(url))
    is_whole_host = site_url == urls.root(site_url)
    named = [url for url in dict.fromkeys(whole) if is_whole_host or _is_below(url, site_url)]
    if len(named) > MOST_FILES:
        return sorted(named, key=is_named_for_news, reverse=True)[:MOST_FILES]
    return named


def news_among(sitemaps: Sequence[tuple[Read, Outline]]) -> list[Read]:
    """Return the news sitemaps, less those that are a part of another."""
    news = [(each, outline) for each, outline in sitemaps if _is_for_news(outline)]
    parts = {url for _, outline in news for url in outline.part_urls}
    return [each for each, outline in news if parts.isdisjoint(outline.urls)]


def _is_for_news(outline: Outline) -> bool:
    """A news sitemap may be broken, or hold an empty window. Then only its name tells."""
    has_the_name = any(map(is_named_for_news, (*outline.urls, *outline.part_urls)))
    return outline.has_news or (has_the_name and not outline.is_only_ordinary)


def worth_reading(part_urls: list[str], most: int | None) -> list[str]:
    """Of an index longer than `most`, only the parts that are named for news are read."""
    if most is None or len(part_urls) <= most:
        return part_urls
    return list(filter(is_named_for_news, part_urls))


def is_named_for_news(url: str) -> bool:
    return bool(_NEWS.search(url.removeprefix(urls.origin(url))))


def relative_line_advice(site_url: str, robots_txt: bytes) -> str:
    """Say how to mend a `Sitemap:` line that Google ignores, if there is one."""
    relative = [url for url in sitemaps_in(robots_txt) if not urls.is_web(url)]
    if not relative:
        return ""
    typed = max(relative, key=is_named_for_news)
    root = urls.root(site_url)
    scheme, _, host = root.partition("//")
    whole = f"{root}{typed.lstrip('/').removeprefix(host).removeprefix('./')}"
    if typed.startswith("//"):
        whole = scheme + typed
    fault = f"Google ignores the line for {quoted(typed)}, which is not a whole address"
    return f'{fault}. Write "Sitemap: {whole}".'


def none_named(site_url: str, robots_txt: bytes) -> CannotRun:
    fix = relative_line_advice(site_url, robots_txt)
    fix = fix or "Add a Sitemap: line to it, or give the sitemap's own address."
    return CannotRun(
        f"{site_url} has no news sitemap that can be found, as {robots_url(site_url)} names no "
        f"sitemap. {fix}"
    )


def _is_below(url: str, site_url: str) -> bool:
    return url.startswith(site_url) or urls.is_insecure_twin(url, site_url)
