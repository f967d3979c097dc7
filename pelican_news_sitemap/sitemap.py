"""Entries as XML and back: the parts and their index."""

import zlib
from collections.abc import Iterator, Sequence
from datetime import tzinfo
from typing import Any

from lxml import etree
from lxml.etree import SubElement

from . import rules
from .records import Entry
from .window import read_w3c

SITEMAP, NEWS, IMAGE, XHTML = (
    f"{{{name}}}" for name in (rules.SITEMAP_NS, rules.NEWS_NS, rules.IMAGE_NS, rules.XHTML_NS)
)
SIGNATURE = "Written by pelican-news-sitemap:"
INDEX_SIGNATURE = f"{SIGNATURE} index"


def part_signature(number: int) -> str:
    """The comment by which a later build knows a leftover part from a file of the user's."""
    return f" {SIGNATURE} part {number} "


def is_signed_index(index: bytes) -> bool:
    return INDEX_SIGNATURE.encode() in index


def index_checksums(index: bytes) -> set[str]:
    comment = index.partition(INDEX_SIGNATURE.encode())[2].partition(b"-->")[0]
    return set(comment.decode(errors="replace").split())


def checksum(part: bytes) -> str:
    return f"{zlib.crc32(part):08x}"


def render_parts(entries: Sequence[Entry], max_urls: int, stylesheet: str) -> Iterator[bytes]:
    """Pack the entries, in their order, into at least one file."""
    start, number = 0, 1
    while start < len(entries) or number == 1:
        batch = entries[start : start + max_urls]
        while True:
            part = _document(urlset(batch), part_signature(number), stylesheet)
            if len(part) < rules.MAX_BYTES or len(batch) == 1:
                break
            batch = batch[: max(1, len(batch) * rules.MAX_BYTES // (len(part) + 1))]
        yield part
        start, number = start + len(batch), number + 1


def render_index(parts: Sequence[tuple[str, str, str]], stylesheet: str) -> bytes:
    """List each part's address and lastmod. The checksums say which bytes the dates are for."""
    index = etree.Element(f"{SITEMAP}sitemapindex", nsmap={None: rules.SITEMAP_NS})
    for loc, lastmod, _ in parts:
        sitemap = SubElement(index, f"{SITEMAP}sitemap")
        SubElement(sitemap, f"{SITEMAP}loc").text = loc
        SubElement(sitemap, f"{SITEMAP}lastmod").text = lastmod
    checksums = " ".join(part[2] for part in parts)
    return _document(index, f" {INDEX_SIGNATURE} of {checksums} ", stylesheet)


def read_index(index: bytes) -> dict[str, str]:
    """Return the lastmod of each address in an earlier index. A damaged one has none."""
    try:
        root = etree.fromstring(index, etree.XMLParser(resolve_entities=False, huge_tree=True))
    except etree.XMLSyntaxError:
        return {}
    return {
        each.findtext(f"{SITEMAP}loc", "").strip(): each.findtext(f"{SITEMAP}lastmod", "").strip()
        for each in root.iterfind(f"{SITEMAP}sitemap")
    }


def urlset(entries: Sequence[Entry]) -> etree._Element:
    namespaces = {None: rules.SITEMAP_NS, "news": rules.NEWS_NS}
    if any(entry.image for entry in entries):
        namespaces["image"] = rules.IMAGE_NS
    if any(entry.alternates for entry in entries):
        namespaces["xhtml"] = rules.XHTML_NS
    root = etree.Element(f"{SITEMAP}urlset", nsmap=namespaces)
    for entry in entries:
        _fill_url(SubElement(root, f"{SITEMAP}url"), entry)
    return root


def _fill_url(url: etree._Element, entry: Entry) -> None:
    SubElement(url, f"{SITEMAP}loc").text = entry.loc
    if entry.date:
        news = SubElement(url, f"{NEWS}news")
        publication = SubElement(news, f"{NEWS}publication")
        for tag in rules.PUBLICATION_TAGS:
            SubElement(publication, NEWS + tag).text = getattr(entry, tag)
        for tag in rules.NEWS_TAGS[1:]:
            if value := entry.date.text if tag == "publication_date" else getattr(entry, tag):
                SubElement(news, NEWS + tag).text = value
    if entry.image:
        SubElement(SubElement(url, f"{IMAGE}image"), f"{IMAGE}loc").text = entry.image
    for code, href in entry.alternates:
        SubElement(url, f"{XHTML}link", rel="alternate", hreflang=code, href=href)


def read_url(url: etree._Element, zone: tzinfo) -> Entry:
    """Undo `_fill_url`. A bad date raises ValueError; what an entry cannot hold is passed over."""
    values: dict[str, Any] = {}
    for element in url.iterfind(f"{NEWS}news//{NEWS}*"):
        tag, value = etree.QName(element).localname, (element.text or "").strip()
        if tag == "publication_date":
            values["date"] = read_w3c(value, zone)
        elif tag in (*rules.PUBLICATION_TAGS, *rules.NEWS_TAGS[1:]):
            values[tag] = value
    links = url.iterfind(f"{XHTML}link")
    return Entry(
        url.findtext(f"{SITEMAP}loc", "").strip(),
        image=url.findtext(f"{IMAGE}image/{IMAGE}loc", "").strip(),
        alternates=tuple((link.get("hreflang", ""), link.get("href", "")) for link in links),
        **values,
    )


def _document(root: etree._Element, signature: str, stylesheet: str) -> bytes:
    if stylesheet:
        root.addprevious(etree.ProcessingInstruction("xml-stylesheet", stylesheet))
    root.addprevious(etree.Comment(signature))
    body = etree.tostring(root.getroottree(), encoding="UTF-8", pretty_print=True)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + body
