"""Values as Pelican's readers deliver them, turned into text, lists and flags."""

import html
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from html.entities import html5

from .patterns import lazy

# In characters. Common XML parsers refuse a text of 10 MB, and an entry must fit in a file.
LONGEST_VALUE = 2_000_000

_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True)
_FLAGS |= dict.fromkeys(("false", "no", "off", "0"), False)

_NOT_XML = lazy("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITY = lazy(r"&#?\w{1,32};")

_SEPARATORS = ";，、；\n\r"  # And the comma.
_LIST_SIGNS = frozenset("&[*•\"'“‘")
_BRACKETS = lazy(r"^[ \t]*\[([^\[\]]*)\][ \t]*$", re.M)
_BULLET = lazy(r"^[ \t]*[-*•][ \t]+", re.M)
_QUOTED = lazy(r"""(["'])((?:(?!\1).)*)\1|“([^”]*)”|‘([^’]*)’""")
_OPENING_QUOTE = lazy(r"""(^|[,;，、；])[ \t]*+["'“‘]""")
_CLOSING_QUOTE = lazy(r"""["'”’](?=\s*+(?:[,;，、；]|$))""")


def leaves(value: object) -> Iterator[str | bool]:
    """Flatten a value. Booleans stay, since YAML has lost the word that was typed."""
    if isinstance(value, str | bool):
        yield value
    elif isinstance(value, Mapping):  # YAML's reading of "NASDAQ: AMAT"
        for key, item in value.items():
            for leaf in leaves(item):
                yield leaf if isinstance(leaf, bool) else f"{key}: {leaf}"
    elif isinstance(value, set | frozenset):
        yield from leaves(sorted(value, key=str))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item)
    elif value is not None:
        yield str(value)


def as_text(value: object) -> str:
    return value if isinstance(value, str) else "\n".join(map(str, leaves(value)))


def as_list(value: object) -> list[object]:
    if isinstance(value, list | tuple):
        return list(value)
    return [value] if value else []


def tidy(text: str) -> str:
    """Collapse white space and remove what XML cannot hold. Invisible text is no text."""
    if text.isprintable():  # Then the plain space is its only white space.
        return " ".join(text.split()) if "  " in text else text.strip()
    text = " ".join(_NOT_XML().sub("", text).split())
    return text if any(unicodedata.category(c) not in ("Cc", "Cf", "Zs") for c in text) else ""


def unquoted(text: str) -> str:
    """Remove YAML's quotes, which Pelican's own Markdown reader leaves on."""
    text = text.strip()
    is_quoted = text.startswith(('"', "'", "“", "‘")) and _QUOTED().fullmatch(text)
    return text[1:-1].strip() if is_quoted else text


def items(value: object) -> list[str]:
    """Split a list, however it was typed."""
    text = as_text(value)
    if not _LIST_SIGNS.isdisjoint(text) or "- " in text or "-\t" in text:
        text = decode_entities(text).strip()
        text = _BRACKETS().sub(r"\1", text)
        text = _BULLET().sub("", text)
        text = "\n".join(map(_without_item_quotes, text.split("\n")))
    for separator in _SEPARATORS:
        text = text.replace(separator, ",")
    parts = text.split(",")
    is_tidy = text.isprintable() and "  " not in text
    return list(filter(None, map(str.strip if is_tidy else tidy, parts)))


def _without_item_quotes(line: str) -> str:
    pieces = []
    position = 0
    while opening := _OPENING_QUOTE().search(line, position):
        closing = _CLOSING_QUOTE().search(line, opening.end())
        if not closing:  # Then no later quote is closed either.
            break
        pieces += [line[position : opening.end(1)], line[opening.end() : closing.start()]]
        position = closing.end()
    return "".join(pieces) + line[position:]


def decode_entities(text: str) -> str:
    return _ENTITY().sub(_decoded, text) if "&" in text else text


def first_entity(text: str) -> str:
    return next((each[0] for each in _ENTITY().finditer(text) if _decoded(each) != each[0]), "")


def _decoded(entity: re.Match[str]) -> str:
    """Decode a real entity, whose semicolon is no separator. "Town&region;" holds none."""
    is_real = entity[0][1] == "#" or entity[0][1:] in html5
    return html.unescape(entity[0]) if is_real else entity[0]


def word(value: object) -> str:
    """Read a field that takes one word. Several stay together, so that none passes alone."""
    return ", ".join({item.lower(): item for item in items(value)}.values())


def flag(value: object) -> bool | None:
    """Read yes or no; anything else is None."""
    return _FLAGS.get(word(value).lower())


def number(value: object, lowest: float, highest: float, allowed: str = "") -> float:
    """Read a number in a range, or raise a ValueError that says what is allowed."""
    with suppress(ValueError):
        found = float(str(value))
        if lowest <= found <= highest:
            return found
    raise ValueError(allowed or f"a number from {lowest} to {highest}")


def folded(text: str) -> str:
    """Return the form in which two names are compared."""
    return unicodedata.normalize("NFC", " ".join(text.split())).casefold()


@cache
def field_name(key: str) -> str:
    return re.sub(r"[-\s]", "_", key.strip().lower())
