"""What on a story's page keeps it out of Google News, or disagrees with its entry."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urljoin

from ..markup import structured_data
from ..markup.robots_tags import GOOGLE_NEWS_NAMES, robots_tags
from ..markup.scan import Scan, scan
from ..markup.structured_data import Node, text_of
from ..values import html_text, rules
from ..values.problems import quoted
from ..values.same_page import exact_key
from . import page_dates
from .entries import CheckedEntry
from .storage import Page

_CRAWLER = re.compile(r"\s*+([a-z][\w-]*+)\s*+:", re.I)
_LINK_IN_HEADER = re.compile(r"<([^<>]*+)>([^<]*+)")
_REFRESH = re.compile(r"""[\d.]++(?:\s*+[;,]|\s)\s*+(?:url\s*+=\s*+)?["']?([^"']*+)""", re.I)
_VOIDING_ATTRIBUTES = {"hreflang", "lang", "media", "type"}  # Google ignores such a canonical.


class PageFault(NamedTuple):
    code: str
    fault: str
    fix: str = ""


def page_faults(page: Page, entry: CheckedEntry, now: float) -> Iterator[PageFault]:
    tags = _tags_that_google_reads(page)
    own = {exact_key(entry.url), exact_key(page.url)}

    targets = [page.url, *_refreshes(page, tags)]
    if target := next((each for each in targets if exact_key(each) != exact_key(entry.url)), ""):
        yield PageFault("page-redirect", f"It redirects to {quoted(target)}")
    if cause := next(_noindex_causes(page, tags, now), ""):
        yield PageFault("page-noindex", f"{cause} keeps it out of Google News")
    canonicals = {exact_key(link): link for link in _canonicals(page, tags)}
    yield from _canonical_faults(canonicals, own)
    yield from _unreadable_blocks(tags)

    base = _base_of(page, tags)
    addresses = own | canonicals.keys()
    articles = structured_data.described(page.html, tags, structured_data.is_article)
    articles = structured_data.about(
        articles, lambda link: exact_key(_resolve(link, base)) in addresses
    )
    if fault := next(_date_faults(articles, entry), None):
        yield fault


def canonicals_of(page: Page) -> list[str]:
    return list(_canonicals(page, _tags_that_google_reads(page)))


def _tags_that_google_reads(page: Page) -> Scan:
    tags = scan(page.html)
    return tags._replace(tags=[tag for tag in tags.tags if tag.end <= rules.MAX_PAGE_BYTES])


def _noindex_causes(page: Page, tags: Scan, now: float) -> Iterator[str]:
    def bars(directives: str) -> bool:
        return rules.bars_indexing(directives) or page_dates.has_expired(directives, now)

    for name, content in robots_tags(tags):
        if bars(content):
            yield f'<meta name="{name}" content={quoted(content)}>'
    for header in page.robots_headers:
        if bars(",".join(_rules_for_google_news(header))):
            yield f"The header X-Robots-Tag: {quoted(header)}"


def _rules_for_google_news(header: str) -> Iterator[str]:
    """A crawler's name holds for the rules after it, up to the next name."""
    crawler = "robots"
    for rule in header.lower().split(","):
        name = _CRAWLER.match(rule)
        if name and name[1] not in rules.ROBOTS_RULES_WITH_A_VALUE:
            crawler = name[1]
        if crawler in GOOGLE_NEWS_NAMES:
            yield rule


def _canonicals(page: Page, tags: Scan) -> Iterator[str]:
    base = _base_of(page, tags)
    for link in tags.named("link"):
        # Google ignores one in the body.
        if link.in_head and _is_canonical(link.attributes) and link.attributes.get("href"):
            yield _resolve(link.attributes["href"], base)
    for header in page.link_headers:
        for href, parameters in _LINK_IN_HEADER.findall(header):
            if _is_canonical(html_text.attributes(re.sub("[;,]", " ", parameters))):
                yield _resolve(href, page.url)


def _is_canonical(attributes: dict[str, str]) -> bool:
    relations = attributes.get("rel", "").lower().split()
    return "canonical" in relations and _VOIDING_ATTRIBUTES.isdisjoint(attributes)


def _canonical_faults(by_key: dict[str, str], own: set[str]) -> Iterator[PageFault]:
    links = [quoted(link) for link in by_key.values()]
    if len(links) > 1:
        fault = f"Its page names both {links[0]} and {links[1]} as canonical"
        yield PageFault("page-canonical", fault, "Keep one, and list that address.")
    elif links and own.isdisjoint(by_key):
        yield PageFault("page-canonical", f"Its page names {links[0]} as canonical")


def _refreshes(page: Page, tags: Scan) -> Iterator[str]:
    """Yield where the page sends a reader by itself, at once or after a delay."""
    orders = [(header, page.url) for header in page.refresh_headers]
    for meta in tags.named("meta"):
        if meta.attributes.get("http-equiv", "").lower() == "refresh":
            orders.append((meta.attributes.get("content", ""), _base_of(page, tags)))
    for order, base in orders:
        refresh = _REFRESH.match(order)
        if refresh and refresh[1]:
            yield _resolve(refresh[1].strip(), base)


def _unreadable_blocks(tags: Scan) -> Iterator[PageFault]:
    for block in structured_data.json_ld_blocks(tags):
        try:
            structured_data.nodes_in(block)
        except ValueError as error:
            if _is_utf_8(block.content):  # Otherwise the fault may lie in our reading of it.
                yield PageFault("page-markup", f"A JSON-LD block is not JSON ({error})")


def _date_faults(articles: list[Node], entry: CheckedEntry) -> Iterator[PageFault]:
    on_page = {}
    for article in articles:
        typed = {name: text_of(article, name) for name in ("datePublished", "dateModified")}
        for name, date in typed.items():
            if date and not page_dates.read_iso(date):
                fault = f"Its markup's {name}, {quoted(date)}, is not ISO 8601"
                yield PageFault("page-date", fault, "Write it like 2026-07-10T14:00:00+02:00.")
        published, modified = map(page_dates.read_iso, typed.values())
        if published and modified and page_dates.is_surely_before(modified, published):
            first, last = map(quoted, typed.values())
            fault = f"Its markup says that it was modified at {last}, but published at {first}"
            yield PageFault("page-date", fault, "Correct dateModified, or leave it out.")
        if published:
            on_page[typed["datePublished"]] = published

    listed = page_dates.read_iso(entry.date)
    if listed and on_page and all(page_dates.differ(each, listed) for each in on_page.values()):
        fault = f"Its markup says {quoted(next(iter(on_page)))}, and its entry {quoted(entry.date)}"
        yield PageFault("page-date", fault)


def _base_of(page: Page, tags: Scan) -> str:
    hrefs = (tag.attributes["href"] for tag in tags.named("base") if "href" in tag.attributes)
    return _resolve(next(hrefs, ""), page.url)


def _resolve(link: str, base: str) -> str:
    with suppress(ValueError):
        return urljoin(base, link)
    return link


def _is_utf_8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data
