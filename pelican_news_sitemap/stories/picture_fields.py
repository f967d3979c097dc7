"""The links in a picture field, however they were typed."""

import re
from collections.abc import Callable, Iterator, Mapping

from ..values import text

_PATH_KEYS = ("path", "url", "src")
_PAIR = re.compile(r"""\s*+["']?(\w++)["']?\s*+:(?:\s++(.*)|$)""")
_NEXT_PAIR = r""",\s*+(?=["']?\w++["']?\s*+:\s)"""
_BULLET = r"(?m)^[ \t]*+[-*•][ \t]++"
# Only a comma before a space parts two items, since an address may hold "w_1200,h_675".
_ITEM = r"""\s*+((?:"[^"]*+"|'[^']*+'(?=,\s|\s*+$)|\{[^{}]*+\}|[^,]|,(?!\s|$))++)"""


def means_none(value: object) -> bool:
    return text.word(value).lower() == "none" or text.flag(value) is False


def link_in(value: object) -> str:
    """Return the first line, or a mapping's path. Without YAML, a mapping arrives as text."""
    lines = text.as_text(value or "").strip().splitlines() or [""]
    first = text.unquoted(lines[0])
    if first.startswith("{") and first.endswith("}"):
        lines = re.split(_NEXT_PAIR, first[1:-1])
    if not _PAIR.match(lines[0]):
        return first
    pairs = {pair[1].lower(): pair[2] for pair in map(_PAIR.match, reversed(lines)) if pair}
    return next((text.unquoted(pairs[key]) for key in _PATH_KEYS if pairs.get(key)), first)


def links_in(value: object, is_file: Callable[[str], bool]) -> Iterator[str]:
    """Yield each link of a list. A file whose name has a comma stays whole."""
    for row in _rows(value):
        is_line = isinstance(row, str) and not (_PAIR.match(row) or row.startswith("data:"))
        if not is_line or ("," in str(row) and is_file(str(row))):
            yield link_in(row)
        else:
            yield from map(link_in, re.findall(_ITEM, str(row)))


def _rows(value: object) -> list[object]:
    """Split a value into its mappings and lines."""
    items = text.as_list(value)
    if any(isinstance(item, Mapping) for item in items):
        return items
    typed = text.as_text(value).strip()
    if typed.startswith("[") and typed.endswith("]"):
        typed = typed[1:-1]
    rows: list[object] = []
    for item in re.split(_BULLET, typed):
        rows += [item] if _PAIR.match(item) else map(str.strip, item.splitlines())
    return rows
