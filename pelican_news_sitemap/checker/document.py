"""The rules that one file must obey as a whole."""

from dataclasses import dataclass, field

from lxml.etree import _Element as Element

from ..sitemap import signature, xml_elements
from ..sitemap.tags import SITEMAP
from ..sitemap.xml_elements import local_name
from ..values import rules
from ..values.errors import Unreadable
from ..values.window import Window
from .entries import CheckedEntry, check_entry
from .findings import MAX_FINDINGS, Findings
from .structure import Children

_EXPIRE = "Rebuild on a schedule, or run `pelican-news-sitemap expire`."


@dataclass
class Document:
    findings: Findings
    url: str = ""
    is_index: bool = False
    is_whole: bool = False  # It was read to its end.
    news_count: int = 0
    listed: list[CheckedEntry] = field(default_factory=list)  # The entries with a valid address.


def check_document(data: bytes, name: str, window: Window, fix_if_stale: str = "") -> Document:
    if not fix_if_stale and signature.is_in(data):  # `expire` refuses another tool's file.
        fix_if_stale = _EXPIRE
    document = Document(Findings(name, fix_if_stale))
    try:
        _check_root(data, document, window)
        document.is_whole = True
    except Unreadable as error:
        document.findings.add_unreadable(error)
    return document


def unread_document(name: str, error: Unreadable) -> Document:
    document = Document(Findings(name))
    document.findings.add_unreadable(error)
    return document


def _check_root(data: bytes, document: Document, window: Window) -> None:
    add = document.findings.add
    children = xml_elements.elements(data)
    root = next(children)
    if encoding := xml_elements.foreign_encoding(data):
        add("encoding", 1, f"The file declares {encoding}")
    if not str(root.tag).startswith(SITEMAP):
        fault = f"<{local_name(root)}> is not in {rules.SITEMAP_NS}"
        raise Unreadable("namespace", fault, root.sourceline)
    document.is_index = local_name(root) == "sitemapindex"

    has_entry = False
    entries = Children(root, document.findings)
    for position, child in enumerate(children):
        _stop_at_limits(position, child, document.findings)
        if entries.take(child):
            has_entry = True
            _add_entry(child, document, window)
    entries.finish()
    if not has_entry:
        add(
            "empty",
            root.sourceline,
            f"The file has no <{'sitemap' if document.is_index else 'url'}>",
        )


def _stop_at_limits(position: int, child: Element, findings: Findings) -> None:
    if position == rules.MAX_LOCS:
        fault = f"The file has over {rules.MAX_LOCS:,} entries, and the rest is not read"
        raise Unreadable("too-many-entries", fault, child.sourceline)
    if findings.is_flooded():
        fault = f"The file has over {MAX_FINDINGS:,} findings, and the rest is not read"
        raise Unreadable("not-checked", fault, child.sourceline, "Mend these, then check again.")


def _add_entry(element: Element, document: Document, window: Window) -> None:
    entry = check_entry(element, window, document.findings)
    if entry.loc:
        document.listed.append(entry)
    if entry.is_news:
        document.news_count += 1
        if document.news_count == rules.MAX_ENTRIES + 1:
            fault = f"This is news entry {document.news_count:,} of one file"
            document.findings.add("too-many-entries", element.sourceline, fault)
