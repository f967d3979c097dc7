"""The one reader of sitemaps and indexes: the way back from `render`."""

from collections.abc import Iterable
from datetime import tzinfo
from typing import NamedTuple

from lxml.etree import _Element as Element

from ..values import rules
from ..values.errors import Unreadable
from ..values.problems import quoted
from ..values.window import FIRST_ZONE, PublicationDate, read_w3c
from .entry import BareAddress, Entry, NewsEntry, news_in
from .tags import IMAGE, NEWS, SITEMAP, XHTML
from .xml_elements import elements

_PLAIN_TAGS = [name for name in rules.NEWS_TAGS if name in NewsEntry._fields]


class Contents(NamedTuple):
    """An index has only rows, and a sitemap only entries."""

    rows: dict[str, str]  # The lastmod of each part, by its address.
    entries: list[Entry]


def read(data: bytes) -> Contents:
    """Read anyone's file, or raise Unreadable."""
    children = elements(data)
    root = next(children)
    if root.tag == f"{SITEMAP}sitemapindex":
        contents = Contents(rows_among(children), [])
        if not contents.rows:
            raise Unreadable("empty", "The index names no file")
    elif root.tag == f"{SITEMAP}urlset":
        # The site's zone is unknown. In this one, a day with no time is the first to age out.
        contents = Contents({}, entries_among(children, FIRST_ZONE))
    else:
        raise Unreadable("namespace", f"Its root is not in {rules.SITEMAP_NS}")
    for loc in (*contents.rows, *(entry.loc for entry in news_in(contents.entries))):
        if fault := rules.address_fault(loc):
            raise Unreadable("invalid-address", f"{quoted(loc)} {fault}")
    return contents


def read_if_sound(data: bytes) -> Contents:
    """Read a file that an earlier build left. A damaged one holds nothing."""
    try:
        return read(data)
    except Unreadable:
        return Contents({}, [])


def rows_among(children: Iterable[Element]) -> dict[str, str]:
    rows = (_texts(child) for child in children if child.tag == f"{SITEMAP}sitemap")
    return {row.get(f"{SITEMAP}loc", ""): row.get(f"{SITEMAP}lastmod", "") for row in rows}


def entries_among(children: Iterable[Element], zone: tzinfo) -> list[Entry]:
    """Pass over what an entry cannot hold. The zone is for dates with no time."""
    return [_entry(child, zone) for child in children if child.tag == f"{SITEMAP}url"]


def _entry(url: Element, zone: tzinfo) -> Entry:
    texts = _texts(url)
    loc = texts.get(f"{SITEMAP}loc", "")
    if f"{NEWS}news" not in texts:
        if url.find("{*}news") is not None:
            raise Unreadable("namespace", f"<news> is not in {rules.NEWS_NS}")
        return BareAddress(loc)
    links = url.iterchildren(f"{XHTML}link")
    return NewsEntry(
        loc=loc,
        date=_date(texts.get(f"{NEWS}publication_date", ""), zone, url.sourceline),
        name=texts.get(f"{NEWS}name", ""),
        language=texts.get(f"{NEWS}language", ""),
        images=_images(url) if f"{IMAGE}loc" in texts else (),
        alternates=tuple((link.get("hreflang", ""), link.get("href", "")) for link in links),
        lastmod=texts.get(f"{SITEMAP}lastmod", ""),
        **{name: texts.get(NEWS + name, "") for name in _PLAIN_TAGS},
    )


def _images(url: Element) -> tuple[str, ...]:
    locs = ((loc.text or "").strip() for loc in url.iterdescendants(f"{IMAGE}loc"))
    return tuple(filter(None, locs))


def _texts(parent: Element) -> dict[object, str]:
    """Return the text of the first tag of each name, at any depth."""
    texts: dict[object, str] = {}
    for element in parent.iterdescendants():
        texts.setdefault(element.tag, (element.text or "").strip())
    return texts


def _date(text: str, zone: tzinfo, line: int | None) -> PublicationDate:
    try:
        return read_w3c(text, zone)
    except ValueError:
        raise Unreadable("invalid-date", f"{quoted(text)} is not a date", line) from None
