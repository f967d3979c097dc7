"""Files that this plugin wrote, read back into entries, provided that nothing would be lost."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import tzinfo
from itertools import zip_longest
from pathlib import Path

from lxml.etree import _Element as Element

from ..values import rules
from ..values.errors import CannotRun, Unreadable
from ..values.problems import quoted, short_path
from . import folder, reader, render, signature, xml_elements
from .entry import Entry
from .file_bytes import read_file
from .layout import Layout, is_index_name, layout_of_index
from .tags import SITEMAP
from .walk import SitemapFile, walk


def read_back(index: Path, zone: tzinfo) -> tuple[Layout, list[Entry]]:
    with _refusing(index):
        layout, part_urls = _read_index(index)
    found = walk(layout.index_url, part_urls, lambda url: read_file(layout.path(url)))
    parts = [_read_part(part, layout, number, zone) for number, part in enumerate(found, 1)]
    # A killed build can leave an entry in two parts.
    entries = {entry.loc: entry for part in parts for entry in part}
    return replace(layout, max_urls=_part_size(parts)), list(entries.values())


def _read_index(index: Path) -> tuple[Layout, list[str]]:
    if index.suffix.lower() != ".xml":
        raise _foreign("This is not an .xml file")
    root, stylesheet = _parse(read_file(index))
    if root.tag != f"{SITEMAP}sitemapindex" or not is_index_name(index.name):
        raise _foreign("This is not an index of this plugin's. Name that, or the output folder")
    rows = [render.IndexRow(*row) for row in reader.rows_among(root).items()]
    _compare(root, render.sitemapindex(rows))

    first_loc = rows[0].loc if rows else ""
    layout = layout_of_index(index, first_loc)
    if not layout:
        raise _not_a_part(first_loc)
    for number, row in enumerate(rows, 1):
        if row.loc != layout.url(layout.part(number)):
            raise _not_a_part(row.loc)
    return replace(layout, stylesheet=stylesheet), [row.loc for row in rows]


def _read_part(part: SitemapFile, layout: Layout, number: int, zone: tzinfo) -> list[Entry]:
    path = layout.part(number)
    with _refusing(path):
        root, stylesheet = _parse(part.whole())
        entries = reader.entries_among(root, zone)
        _compare(root, render.urlset(entries))
        if stylesheet != layout.stylesheet:
            raise _foreign("Its stylesheet is not the index's, and rewriting would lose that")
        if folder.is_unsigned_part(path):
            raise _foreign(
                "The comment by which this plugin knows its files is missing. Either this plugin "
                "did not write it, or a minifier stripped it: exempt these files and build again"
            )
        if not folder.is_own_part(path, number):
            raise _foreign("This plugin did not write it")
    return entries


def _part_size(parts: Sequence[Sequence[Entry]]) -> int:
    """Infer the site's MAX_URLS from the fullest part, if there are several."""
    if len(parts) == 1:
        return rules.MAX_ENTRIES
    largest = max(1, *map(len, parts))
    return min(largest, rules.MAX_ENTRIES)


def _parse(data: bytes) -> tuple[Element, str]:
    """Return the root, and what the stylesheet instruction says."""
    root = xml_elements.whole_tree(data)
    stylesheet = ""
    for node in (*root.itersiblings(preceding=True), *root.itersiblings()):
        words = node.text or ""
        if getattr(node, "target", "") == "xml-stylesheet" and not stylesheet:
            stylesheet = words
        elif not signature.is_in(words.encode()):
            raise _loss(node)
    return root, stylesheet


def _compare(found: Element, rewritten: Element) -> None:
    for theirs, ours in zip_longest(found.iter(), rewritten.iter()):
        if theirs is None:
            raise _loss(found)
        if ours is None or _essence(theirs) != _essence(ours):
            raise _loss(theirs)


def _essence(node: Element) -> tuple[object, ...]:
    return node.tag, dict(node.attrib), (node.text or "").strip(), (node.tail or "").strip()


def _loss(node: Element) -> Unreadable:
    is_element = isinstance(node.tag, str)
    what = xml_elements.as_typed(node) if is_element else quoted(str(node))
    if node.attrib:
        what += f" with {next(iter(node.attrib))}"
    fault = f"{what} is not as this plugin writes it, so rewriting would lose it"
    return _foreign(fault, node.sourceline)


def _not_a_part(loc: str) -> Unreadable:
    return _foreign(f"It lists {quoted(loc)}, which is not a part of this plugin's")


def _foreign(fault: str, line: int | None = None) -> Unreadable:
    return Unreadable("foreign", fault, line)


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        place = short_path(path) + (f":{error.line}" if error.line else "")
        raise CannotRun(f"{place}: {error}. Nothing was changed.") from None
