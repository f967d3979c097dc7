"""Entries as XML: the parts and their index."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache, partial
from typing import NamedTuple

from lxml import etree
from lxml.etree import SubElement
from lxml.etree import _Element as Element

from ..values import rules
from . import signature
from .entry import Entry, NewsEntry, news_in
from .tags import IMAGE, NEWS, SITEMAP, XHTML

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'


class IndexRow(NamedTuple):
    loc: str
    lastmod: str
    checksum: str = ""


def render_parts(entries: Sequence[Entry], max_urls: int, stylesheet: str) -> Iterator[bytes]:
    """Pack the entries, in their order, into at least one file."""
    start = 0
    number = 1
    while start < len(entries) or number == 1:
        part, count = _fill_part(entries[start : start + max_urls], number, stylesheet)
        yield part
        start += count
        number += 1


def render_index(rows: Sequence[IndexRow], stylesheet: str) -> bytes:
    comment = signature.for_index(row.checksum for row in rows)
    return _document(sitemapindex(rows), comment, stylesheet)


def sitemapindex(rows: Sequence[IndexRow]) -> Element:
    root = etree.Element(f"{SITEMAP}sitemapindex", nsmap={None: rules.SITEMAP_NS})
    for row in rows:
        sitemap = SubElement(root, f"{SITEMAP}sitemap")
        SubElement(sitemap, f"{SITEMAP}loc").text = row.loc
        SubElement(sitemap, f"{SITEMAP}lastmod").text = row.lastmod
    return root


def urlset(entries: Sequence[Entry]) -> Element:
    news = news_in(entries)
    is_used = {
        rules.NEWS_NS: True,
        rules.IMAGE_NS: any(entry.images for entry in news),
        rules.XHTML_NS: any(entry.alternates for entry in news),
    }
    namespaces: dict[str | None, str] = {None: rules.SITEMAP_NS}
    namespaces |= {prefix: name for prefix, name in rules.USUAL_PREFIXES.items() if is_used[name]}
    root = etree.Element(f"{SITEMAP}urlset", nsmap=namespaces)
    # To copy a blank <url> and fill it in takes half as long as to make each of its tags.
    blank_url = cache(partial(_blank_url, namespaces))
    for entry in entries:
        values = _values_of(entry)
        url = copy(blank_url(*values))
        root.append(url)
        innermost = [tag for tag in url.iter() if len(tag) == 0]
        for tag, value in zip(innermost, values.values(), strict=True):
            tag.text = value
        if isinstance(entry, NewsEntry):
            _add_extensions(url, entry)
    return root


def _fill_part(entries: Sequence[Entry], number: int, stylesheet: str) -> tuple[bytes, int]:
    """Render as many of the entries as fit in a file, and tell how many that is."""
    while True:
        part = _document(urlset(entries), signature.for_part(number), stylesheet)
        if len(part) < rules.MAX_BYTES or len(entries) == 1:
            return part, len(entries)
        likely_to_fit = len(entries) * rules.MAX_BYTES // (len(part) + 1)
        entries = entries[: max(1, likely_to_fit)]


def _values_of(entry: Entry) -> dict[str, str]:
    """Return the text of each tag, in the schema's order."""
    values = {"loc": entry.loc}
    if isinstance(entry, NewsEntry):
        if entry.lastmod:
            values["lastmod"] = entry.lastmod
        values["name"] = entry.name
        values["language"] = entry.language
        for name in rules.NEWS_TAGS[1:]:  # The first, <publication>, holds the two above.
            if value := entry.date.text if name == "publication_date" else getattr(entry, name):
                values[name] = value
    return values


def _blank_url(namespaces: dict[str | None, str], *names: str) -> Element:
    url = etree.Element(f"{SITEMAP}url", nsmap=namespaces)
    SubElement(url, f"{SITEMAP}loc")
    if "lastmod" in names:
        SubElement(url, f"{SITEMAP}lastmod")
    if "name" in names:
        news = SubElement(url, f"{NEWS}news")
        publication = SubElement(news, f"{NEWS}publication")
        for name in names[names.index("name") :]:
            SubElement(publication if name in rules.PUBLICATION_TAGS else news, f"{NEWS}{name}")
    return url


def _add_extensions(url: Element, entry: NewsEntry) -> None:
    for address in entry.images:
        image = SubElement(url, f"{IMAGE}image")
        SubElement(image, f"{IMAGE}loc").text = address
    for code, href in entry.alternates:
        SubElement(url, f"{XHTML}link", rel="alternate", hreflang=code, href=href)


def _document(root: Element, comment: str, stylesheet: str) -> bytes:
    if stylesheet:
        root.addprevious(etree.ProcessingInstruction("xml-stylesheet", stylesheet))
    root.addprevious(etree.Comment(comment))
    return _DECLARATION + etree.tostring(root.getroottree(), encoding="UTF-8", pretty_print=True)
