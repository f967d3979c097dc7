"""What on a story's page keeps it out of Google News, or disagrees with its entry."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import unquote, urljoin

from dateutil.parser import isoparse

from ..markup import structured_data
from ..markup.robots_tags import GOOGLE_NEWS_NAMES, robots_tags
from ..markup.scan import Scan, scan
from ..markup.structured_data import Node
from ..values import rules, urls
from ..values.problems import quoted
from ..values.window import HOUR, read_w3c_anywhere
from .entries import Listed
from .host import Page

# In an X-Robots-Tag header, any other word before a colon is a crawler's name.
_RULES_WITH_A_VALUE = ("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview")
_CRAWLER = re.compile(r"\s*+([a-z][\w-]*+)\s*+:", re.I)
_CANONICAL_HEADER = re.compile(r"""<([^<>]*+)>[^<>]*?\brel\s*+=\s*+["']?canonical\b""", re.I)
_INSTANT_REFRESH = re.compile(r"""0\s*+[;,]\s*+url\s*+=\s*+["']?([^"']*+)""", re.I)
_SAME_MINUTE = 60  # A page may leave out the seconds.


class PageFault(NamedTuple):
    code: str
    fault: str
    fix: str = ""


def page_faults(page: Page, entry: Listed) -> Iterator[PageFault]:
    tags = scan(page.html)
    base = _base_of(page, tags)
    own = {_key(entry.url), _key(page.url)}

    target = page.url if _key(page.url) != _key(entry.url) else _refreshes_to(tags, base, own)
    if target:
        yield PageFault("page-redirect", f"It redirects to {quoted(target)}")
    if cause := next(_noindex_causes(page, tags), ""):
        yield PageFault("page-noindex", f"{cause} keeps it out of Google News")
    canonicals = list(_canonicals(page, tags, base))
    if canonicals and own.isdisjoint(map(_key, canonicals)):
        yield PageFault("page-canonical", f"Its page names {quoted(canonicals[0])} as canonical")

    nodes: list[Node] = []
    for block in structured_data.json_ld_blocks(tags):
        try:
            nodes += structured_data.nodes_in(block)
        except ValueError as error:
            if _is_utf_8(block.content):  # Else our reading of it may be at fault.
                yield PageFault("page-markup", f"A JSON-LD block is not JSON ({error})")
    dates = _own_dates(nodes, base, own | set(map(_key, canonicals)))
    if entry.date and dates and all(_differ(date, entry.date) for date in dates):
        fault = f"Its markup says {quoted(dates[0])}, and its entry {quoted(entry.date)}"
        yield PageFault("page-date", fault)


def _noindex_causes(page: Page, tags: Scan) -> Iterator[str]:
    for name, content in robots_tags(tags):
        if rules.bars_indexing(content):
            yield f'<meta name="{name}" content={quoted(content)}>'
    for header in page.robots_headers:
        if rules.bars_indexing(",".join(_rules_for_google_news(header))):
            yield f"The header X-Robots-Tag: {quoted(header)}"


def _rules_for_google_news(header: str) -> Iterator[str]:
    """A crawler's name holds for the rules after it, up to the next name."""
    crawler = "robots"
    for rule in header.lower().split(","):
        name = _CRAWLER.match(rule)
        if name and name[1] not in _RULES_WITH_A_VALUE:
            crawler = name[1]
        if crawler in GOOGLE_NEWS_NAMES:
            yield rule


def _canonicals(page: Page, tags: Scan, base: str) -> Iterator[str]:
    for link in tags.named("link"):
        is_canonical = "canonical" in link.attributes.get("rel", "").lower().split()
        # Google ignores one in the body.
        if is_canonical and link.in_head and link.attributes.get("href"):
            yield _resolve(link.attributes["href"], base)
    for header in page.link_headers:
        for href in _CANONICAL_HEADER.findall(header):
            yield _resolve(href, page.url)


def _refreshes_to(tags: Scan, base: str, own: set[str]) -> str:
    """Find the redirect that a static host can make."""
    for meta in tags.named("meta"):
        is_refresh = meta.attributes.get("http-equiv", "").lower() == "refresh"
        if is_refresh and (link := _INSTANT_REFRESH.match(meta.attributes.get("content", ""))):
            target = _resolve(link[1], base)
            return "" if _key(target) in own else target
    return ""


def _own_dates(nodes: list[Node], base: str, own: set[str]) -> list[str]:
    """Return the dates of the page's own article, and not those of related stories."""
    by_address = []
    unaddressed = []
    for node in nodes:
        if any(map(structured_data.is_article, structured_data.types_of(node))):
            addresses = {_key(_resolve(link, base)) for link in _links_of(node)}
            if not addresses:
                unaddressed.append(node.get("datePublished"))
            elif addresses & own:
                by_address.append(node.get("datePublished"))
    return [date.strip() for date in by_address or unaddressed if isinstance(date, str)]


def _links_of(node: Node) -> Iterator[str]:
    """Yield where an article says that it is. Its @id counts only if nothing else tells."""
    links = [node.get("url"), node.get("mainEntityOfPage")]
    links = [link.get("@id", link.get("url")) if isinstance(link, dict) else link for link in links]
    named = [link for link in links if isinstance(link, str) and link]
    identifier = node.get("@id")
    if not named and isinstance(identifier, str) and identifier.startswith(("http", "/")):
        named.append(identifier)
    yield from named


def _differ(on_page: str, in_entry: str) -> bool:
    """Tell whether two dates cannot be the same, whatever zone either leaves open."""
    if len(on_page) < len("20260710"):  # A year or a month is too vague to differ.
        return False
    has_time = len(on_page) > len("2026-07-10")
    try:
        moment = isoparse(on_page)
        earliest, latest = _extent(moment, has_time)
    except (ValueError, OverflowError):
        return False
    if not has_time and "T" not in in_entry:
        return moment.date().isoformat() != in_entry
    entry = read_w3c_anywhere(in_entry)
    return latest + _SAME_MINUTE <= entry.start or entry.end + _SAME_MINUTE <= earliest


def _extent(moment: datetime, has_time: bool) -> tuple[float, float]:
    if not has_time:
        day = read_w3c_anywhere(moment.date().isoformat())
        return day.start, day.end
    if moment.tzinfo:
        return moment.timestamp(), moment.timestamp()
    as_utc = moment.replace(tzinfo=UTC).timestamp()
    return as_utc - 14 * HOUR, as_utc + 12 * HOUR


def _base_of(page: Page, tags: Scan) -> str:
    hrefs = (tag.attributes["href"] for tag in tags.named("base") if "href" in tag.attributes)
    return _resolve(next(hrefs, ""), page.url)


def _resolve(link: str, base: str) -> str:
    with suppress(ValueError):
        return urljoin(base, link)
    return link


def _key(url: str) -> str:
    """Spell an address so that only a real difference shows."""
    return unquote(urls.comparable(url))


def _is_utf_8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data
