"""The links in a picture field, however they were typed."""

import re
from collections.abc import Callable, Iterator, Mapping

from ...values import text

_PATH_KEYS = ("path", "url", "src")
_PAIR = re.compile(r"""\s*+["']?(\w++)["']?\s*+:(?:\s++(.*)|$)""")
_NEXT_PAIR = r""",\s*+(?=["']?\w++["']?\s*+:\s)"""
_BULLET = r"(?m)^[ \t]*+[-*•][ \t]++"
# A comma or a semicolon parts two items only before a space, as an address may hold "w_12,h_6".
_ITEM = r"""\s*+((?:"[^"]*+"|'[^']*+'(?=[,;]\s|\s*+$)|\{[^{}]*+\}|[^,;]|[,;](?!\s|$))++)"""
_SEPARATORS = ",;|，、；"
_SPACE_BEFORE_ADDRESS = r"(?i)\s(?=https?://)"
_SEPARATOR_BEFORE_ADDRESS = rf"(?i)[{_SEPARATORS}](?=https?://)"


def means_none(value: object) -> bool:
    return text.word(value).lower() == "none" or text.flag(value) is False


def links_in(value: object, is_file: Callable[[str], bool]) -> Iterator[str]:
    """Yield each link of a field. A file whose name has a separator in it stays whole."""
    for row in _rows(value):
        has_separator = "," in row or ";" in row
        if _PAIR.match(row) or row.startswith("data:") or (has_separator and is_file(row)):
            yield _link_in(row)
        else:
            for item in re.findall(_ITEM, row):
                yield from _each_address(_link_in(item))


def _rows(value: object) -> list[str]:
    """Split a value into its mappings and lines."""
    items = text.as_list(value)
    if any(isinstance(item, Mapping) for item in items):
        return [text.decode_entities(text.as_text(item)) for item in items]
    typed = text.decode_entities(text.as_text(value)).strip()
    if typed.startswith("[") and typed.endswith("]"):
        typed = typed[1:-1]
    rows: list[str] = []
    for item in re.split(_BULLET, typed):
        rows += [item] if _PAIR.match(item) else map(str.strip, item.splitlines())
    return rows


def _link_in(item: str) -> str:
    """Return the item itself, or a mapping's path. Without YAML, a mapping arrives as text."""
    lines = item.strip().splitlines() or [""]
    first = text.unquoted(lines[0])
    if first.startswith("{") and first.endswith("}"):
        lines = re.split(_NEXT_PAIR, first[1:-1])
    if not _PAIR.match(lines[0]):
        return first
    pairs = {pair[1].lower(): pair[2] for pair in map(_PAIR.match, reversed(lines)) if pair}
    return next((text.unquoted(pairs[key]) for key in _PATH_KEYS if pairs.get(key)), first)


def _each_address(link: str) -> Iterator[str]:
    """A second address begins a new item, except in a query, where a proxy may take one."""
    for piece in re.split(_SPACE_BEFORE_ADDRESS, link):
        path, mark, query = piece.partition("?")
        *earlier, last = re.split(_SEPARATOR_BEFORE_ADDRESS, path)
        for address in (*earlier, last + mark + query):
            yield address.rstrip(f"{_SEPARATORS} \t")
