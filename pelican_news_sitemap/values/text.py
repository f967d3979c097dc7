"""Values as Pelican's readers deliver them, turned into text, lists and flags."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import suppress
from functools import cache
from html.entities import html5

# In characters. Common XML parsers refuse a text of 10 MB, and an entry must fit in a file.
LONGEST_VALUE = 2_000_000

_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True)
_FLAGS |= dict.fromkeys(("false", "no", "off", "0"), False)

_NOT_XML = "[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
_ENTITY = r"&#?\w{1,32};"

_PLAIN = re.compile(r"[A-Za-z0-9,.]++(?: [A-Za-z0-9,.]++)*+")
_SEPARATOR = "[,;，、；\n\r]"
_BRACKETS = r"(?m)^[ \t]*\[([^\[\]]*)\][ \t]*$"
_BULLET = r"(?m)^[ \t]*[-*•][ \t]+"
_MARKS = ",;，、；"
# An item in quotes, from separator to separator. A quote before a letter is an apostrophe.
_IN_DOUBLE = r"""(?:"[^"]*+"|“[^“”]*+”)"""
_IN_SINGLE = r"""(?:'(?:[^'{0}]|'(?=\w))*'|‘(?:[^‘’{0}]|’(?=\w))*’)"""
_ITEM = rf"(?:^|(?<=[{_MARKS}]))[ \t]*+(?:{_IN_DOUBLE}|{{}})(?=\s*+(?:[{_MARKS}]|$))"
_QUOTED_ITEM = _ITEM.format(_IN_SINGLE.format(_MARKS))
_QUOTED_ITEMS = _ITEM.format(_IN_SINGLE.format(""))
_ALL_QUOTED = rf"(?:{_QUOTED_ITEMS}\s*+[{_MARKS}]?)+\s*+"
_QUOTED = r"""(["'])((?:(?!\1).)*)\1|“([^”]*)”|‘([^’]*)’"""


def is_plain(text: str) -> bool:
    """Tell whether text has only words, commas and full stops, with single spaces between.

    Most has, and passing it by all that parses lists, HTML and headlines speeds up a build.
    """
    return bool(_PLAIN.fullmatch(text))


def leaves(value: object, seen: set[int] | None = None) -> Iterator[str | bool]:
    """Flatten a value. Booleans stay, since YAML has lost the word that was typed."""
    if isinstance(value, (str, bool)):
        yield value
    elif isinstance(value, Mapping | Set | list | tuple):
        # With YAML's anchors, a list can hold itself, or one list millions of times.
        seen = set() if seen is None else seen
        if id(value) not in seen:
            seen.add(id(value))
            yield from _leaves_inside(value, seen)
    elif value is not None:
        yield str(value)


def _leaves_inside(value: Iterable[object], seen: set[int]) -> Iterator[str | bool]:
    if isinstance(value, Mapping):  # YAML's reading of "NASDAQ: AMAT"
        for key, item in value.items():
            for leaf in leaves(item, seen):
                yield leaf if isinstance(leaf, bool) else f"{key}: {leaf}"
    else:
        for item in sorted(value, key=str) if isinstance(value, Set) else value:
            yield from leaves(item, seen)


def as_text(value: object) -> str:
    return value if isinstance(value, str) else "\n".join(map(str, leaves(value)))


def as_list(value: object) -> list[object]:
    if isinstance(value, (list, tuple)):
        return list(value)
    return [value] if value else []


def tidy(text: str) -> str:
    """Collapse white space and remove what XML cannot hold. Invisible text is no text."""
    text = " ".join(re.sub(_NOT_XML, "", text).split())
    for character in text:
        if unicodedata.category(character) not in ("Cc", "Cf", "Zs"):
            return text
    return ""


def unquoted(text: str) -> str:
    """Remove YAML's quotes, which Pelican's own Markdown reader leaves on."""
    text = text.strip()
    return text[1:-1].strip() if re.fullmatch(_QUOTED, text) else text


def items(value: object) -> list[str]:
    """Split a list, however it was typed."""
    text = as_text(value)
    if is_plain(text):
        return list(filter(None, map(str.strip, text.split(","))))
    text = decode_entities(text).strip()
    text = re.sub(_BRACKETS, r"\1", text)
    text = re.sub(_BULLET, "", text)
    text = "\n".join(map(_without_item_quotes, text.split("\n")))
    return list(filter(None, map(tidy, re.split(_SEPARATOR, text))))


def _without_item_quotes(line: str) -> str:
    """Take the quotes off each quoted item.

    A single quote may be an apostrophe. So it quotes across a separator only in a line whose
    every item is quoted, which "'Tis the season, workers', pay" is not.
    """
    pattern = _QUOTED_ITEMS if re.fullmatch(_ALL_QUOTED, line) else _QUOTED_ITEM
    return re.sub(pattern, lambda item: item[0].strip()[1:-1], line)


def decode_entities(text: str) -> str:
    return re.sub(_ENTITY, _decoded, text)


def first_entity(text: str) -> str:
    return next((each[0] for each in re.finditer(_ENTITY, text) if _decoded(each) != each[0]), "")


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


def bare_words(text: str) -> str:
    """Return the form in which letter case, accents and punctuation make no difference."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", plain))


@cache  # Each article has the same few keys and language tags, so they are worked out once.
def field_name(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")
