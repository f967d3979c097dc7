"""Files that this plugin wrote, read back into entries, provided that nothing would be lost."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo
from itertools import zip_longest
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

from .. import output, rules, sitemap, urls
from ..checker import reading
from ..checker.findings import Refusal
from ..layout import Layout
from ..problems import quoted, short_path
from ..records import Entry
from ..sitemap import SITEMAP
from .terminal import CannotRun


def read_back(index: Path, zone: tzinfo) -> tuple[Layout, list[Entry]]:
    with _refusing(index):
        root, stylesheet = _parse(index)
        stem = index.stem.removesuffix("-index")
        if root.tag != f"{SITEMAP}sitemapindex" or stem in ("", index.stem):
            raise _refusal("This is not an index of this plugin's. Name that, or the output folder")
        listing = sitemap.read_index(etree.tostring(root))
        _compare(
            root, etree.fromstring(sitemap.render_index([(*x, "") for x in listing.items()], ""))
        )
        first, folder_url = index.with_stem(stem), urls.folder(next(iter(listing), ""))
        layout = Layout(first, folder_url, rules.MAX_ENTRIES)
        for number, loc in enumerate(listing or [""], 1):
            if loc != layout.url(layout.part(number)):
                raise _refusal(f"It lists {quoted(loc)}, which is not a part of this plugin's")

    parts = [_read_part(layout.part(n), n, stylesheet, zone) for n in range(1, len(listing) + 1)]
    # Several parts show the site's MAX_URLS.
    size = min(max(1, *map(len, parts)), rules.MAX_ENTRIES) if parts[1:] else rules.MAX_ENTRIES
    # A killed build can leave an entry in two parts.
    entries = {entry.loc: entry for part in parts for entry in part}
    return Layout(first, folder_url, size, stylesheet), list(entries.values())


def _read_part(path: Path, number: int, stylesheet: str, zone: tzinfo) -> list[Entry]:
    with _refusing(path):
        root, own_stylesheet = _parse(path)
        try:
            entries = [sitemap.read_url(url, zone) for url in root.iterfind(f"{SITEMAP}url")]
        except ValueError as date:
            raise _refusal(f"{quoted(str(date))} is not a date") from None
        _compare(root, sitemap.urlset(entries))
        if own_stylesheet != stylesheet:
            raise _refusal("Its stylesheet is not the index's, and rewriting would lose that")
        if output.is_unsigned_part(path):
            raise _refusal(
                "The comment by which this plugin knows its files is missing. Either this plugin "
                "did not write it, or a minifier stripped it: exempt these files and build again"
            )
        if not output.is_own_part(path, number):
            raise _refusal("This plugin did not write it")
    return entries


def _parse(path: Path) -> tuple[Element, str]:
    """Return the root, and what the stylesheet instruction says."""
    data = reading.read_file(path)
    if path.suffix.lower() != ".xml":
        raise _refusal("This is not an .xml file")
    root = reading.whole_tree(data)
    stylesheet = ""
    for node in (*root.itersiblings(preceding=True), *root.itersiblings()):
        if getattr(node, "target", "") == "xml-stylesheet" and not stylesheet:
            stylesheet = node.text or ""
        elif sitemap.SIGNATURE not in (node.text or ""):
            raise _loss(node)
    return root, stylesheet


def _compare(found: Element, rewritten: Element) -> None:
    for theirs, ours in zip_longest(found.iter(), rewritten.iter()):
        if theirs is None or ours is None or _essence(theirs) != _essence(ours):
            raise _loss(found if theirs is None else theirs)


def _essence(node: Element) -> tuple[object, ...]:
    return node.tag, dict(node.attrib), (node.text or "").strip(), (node.tail or "").strip()


def _loss(node: Element) -> Refusal:
    what = f"<{node.tag.rpartition('}')[2]}>" if isinstance(node.tag, str) else quoted(str(node))
    what += "".join(f" with {name}" for name in list(node.attrib)[:1])
    return _refusal(f"{what} is not as this plugin writes it, so rewriting would lose it", node)


def _refusal(fault: str, node: Element | None = None) -> Refusal:
    return Refusal("foreign", fault, None if node is None else node.sourceline)


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        place = short_path(path) + (f":{refusal.line}" if refusal.line else "")
        raise CannotRun(f"{place}: {refusal}. Nothing was changed.") from None
