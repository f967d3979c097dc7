"""Values as Pelican's readers deliver them, turned into text, lists and flags."""

import html
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from html.entities import html5

# In characters. Common XML parsers refuse a text of 10 MB, and an entry must fit in a file.
LONGEST_VALUE = 2_000_000

_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True)
_FLAGS |= dict.fromkeys(("false", "no", "off", "0"), False)

_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Only whole tags count as markup. HTML parsers drop all that follows a lone "<b", and
# html.parser treats such text differently from one Python release to the next.
_MARKUP = re.compile(
    r"""<!--.*?-->|<(script|style)\b[^<>]*>.*?</\1\s*>
    |</?([a-z][\w:-]*+)(?:[\s/](?:=\s*"[^"]*"|=\s*'[^']*'|[^<>])*+)?>""",
    re.A | re.I | re.S | re.X,
)
_BREAKING_TAGS = {"br", "hr", "p", "div", "li", "td", "h1", "h2", "h3", "h4", "h5", "h6"}
_ENDLESS_REFERENCE = re.compile(r"&(?=#\d{100})")  # int() refuses thousands of digits.
_ENTITY = re.compile(r"&#?\w{1,32};")

_SEPARATOR = re.compile("[,;，、；\n\r]")
_LIST_SYNTAX = re.compile(r"""[&\[*•"'“‘]|-\s""")
_BRACKETS = re.compile(r"^[ \t]*\[([^\[\]]*)\][ \t]*$", re.M)
_BULLET = re.compile(r"^[ \t]*[-*•][ \t]+", re.M)
_QUOTED = re.compile(r"""(["'])((?:(?!\1).)*)\1|“([^”]*)”|‘([^’]*)’""")
_QUOTED_ITEM = re.compile(r"""(^|[,;，、；])[ \t]*["'“‘](.*?)["'”’](?=\s*(?:[,;，、；]|$))""", re.M)


def leaves(value: object) -> Iterator[str | bool]:
    """Flatten a value. Booleans stay, since YAML has lost the word that was typed."""
    if isinstance(value, str | bool):
        yield value
    elif isinstance(value, Mapping):  # YAML's reading of "NASDAQ: AMAT"
        for key, item in value.items():
            yield from (x if isinstance(x, bool) else f"{key}: {x}" for x in leaves(item))
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value if isinstance(value, list | tuple) else sorted(value, key=str):
            yield from leaves(item)
    elif value is not None:
        yield str(value)


def as_text(value: object) -> str:
    return value if isinstance(value, str) else "\n".join(map(str, leaves(value)))


def as_list(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple) else [value] if value else []


def tidy(text: str) -> str:
    """Collapse white space and remove what XML cannot hold. Invisible text is no text."""
    if text.isprintable():
        return " ".join(text.split())
    text = " ".join(_NOT_XML.sub("", text).split())
    return text if any(unicodedata.category(c) not in ("Cc", "Cf", "Zs") for c in text) else ""


def plain_text(value: object) -> str:
    """Return what a reader sees of an HTML fragment."""
    text = as_text(value)
    if "<" in text:
        text = _MARKUP.sub(
            lambda tag: " " if (tag[2] or "").lower() in _BREAKING_TAGS else "", text
        )
    if "&" in text:
        text = html.unescape(_ENDLESS_REFERENCE.sub("&amp;", text))
    return tidy(text)


def unquoted(text: str) -> str:
    """Remove YAML's quotes, which Pelican's own Markdown reader leaves on."""
    text = text.strip()
    return text[1:-1].strip() if _QUOTED.fullmatch(text) else text


def items(value: object) -> list[str]:
    """Split a list, however it was typed."""
    text = as_text(value)
    if _LIST_SYNTAX.search(text):
        text = _ENTITY.sub(_decoded, text).strip()
        text = _QUOTED_ITEM.sub(r"\1\2", _BULLET.sub("", _BRACKETS.sub(r"\1", text)))
    return [item for part in _SEPARATOR.split(text) if (item := tidy(part))]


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


def folded(text: str) -> str:
    """Return the form in which two names are compared."""
    return unicodedata.normalize("NFC", " ".join(text.split())).casefold()


@cache
def field_name(key: str) -> str:
    return re.sub(r"[-\s]", "_", key.strip().lower())
