"""An HTML fragment, such as a title, as the text that a reader sees.

Only whole tags count as markup. HTML parsers drop all that follows a lone "<b", and
html.parser treats such text differently from one Python release to the next.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from . import text

# A tag that lacks its ">" still matches, so that no text is searched twice.
_OPENING = re.compile(
    r"""<!--
    |</?(?P<name>[a-z][\w:-]*+)
    (?:[\s/](?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>])*+)?
    (?P<bracket>>)?""",
    re.A | re.I | re.X,
)
# What ends each stretch that a reader does not see.
_CLOSINGS = {
    "!--": re.compile("-->"),
    "script": re.compile(r"</script\s*+>", re.A | re.I),
    "style": re.compile(r"</style\s*+>", re.A | re.I),
}
_ATTRIBUTE = re.compile(r"""([^\s/=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""", re.A)
_BREAKING_TAGS = {"br", "hr", "p", "div", "li", "td", "h1", "h2", "h3", "h4", "h5", "h6"}
_ENDLESS_REFERENCE = r"&(?=#\d{100})"  # int() refuses thousands of digits.


class Markup(NamedTuple):
    """A tag with its name; or, with no name, a whole comment, script or style."""

    name: str
    start: int
    end: int


def plain_text(value: object) -> str:
    """Return what a reader sees of an HTML fragment."""
    fragment = text.as_text(value)
    if text.is_plain(fragment):
        return fragment
    fragment = _without_markup(fragment)
    return text.tidy(html.unescape(re.sub(_ENDLESS_REFERENCE, "&amp;", fragment)))


def find_markup(fragment: str) -> Iterator[Markup]:
    closings = dict(_CLOSINGS)
    position = 0
    while opening := _OPENING.search(fragment, position):
        position = opening.end()
        name = (opening["name"] or "!--").lower()
        is_tag = bool(opening["bracket"])
        may_hide_text = name == "!--" or (is_tag and not opening[0].startswith("</"))
        if may_hide_text and name in closings:
            if closing := closings[name].search(fragment, position):
                position = closing.end()
                yield Markup("", opening.start(), position)
                continue
            del closings[name]  # No later one is closed either.
        if is_tag:
            yield Markup(name, opening.start(), position)


def attributes(inside_tag: str) -> dict[str, str]:
    """Read what stands between a tag's name and its ">". Of two alike, the first counts."""
    found: dict[str, str] = {}
    for name, *spellings in _ATTRIBUTE.findall(inside_tag):
        found.setdefault(name.lower(), text.decode_entities("".join(spellings).strip()))
    return found


def attributes_of(tag: Markup, fragment: str) -> dict[str, str]:
    return attributes(fragment[tag.start + len(f"<{tag.name}") : tag.end - 1])


def _without_markup(fragment: str) -> str:
    pieces = []
    position = 0
    for markup in find_markup(fragment):
        pieces.append(fragment[position : markup.start])
        if markup.name in _BREAKING_TAGS:
            pieces.append(" ")
        position = markup.end
    pieces.append(fragment[position:])
    return "".join(pieces)
