"""The tags of a page that matter to a search engine, found as an HTML parser would find them.

This is a scanner of our own because html.parser was 28 times slower, and put markup inside PHP
code.
"""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from ..values import html_text
from ..values.prolog import after_bom

# Each kind also matches unclosed, so that no bytes are searched twice.
_TOKEN = re.compile(
    rb"""<!--(?:-?>|.*?(?:--!?>|(?P<open_comment>\Z)))
    |<\?(?:php|=).*?(?:\?>|(?P<open_code>\Z))
    |(?:<(?P<name>/?[a-z][^\s/>]*+)
        (?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+)
        |<[!?/][^>]*+
    )(?:>|(?P<open_tag>\Z))""",
    re.S | re.X,
)
_UNCLOSED = ("open_comment", "open_code", "open_tag")
_SCRIPT_MARK = re.compile(rb"<!(?=--)|-->|</?script(?=[\s/>])")

_HEAD_TAGS = {b"html", b"head", b"base", b"basefont", b"bgsound", b"link", b"meta", b"title"}
_HEAD_TAGS |= {b"noscript", b"noframes", b"style", b"script", b"template"}
# What these hold is text. Google runs scripts, so that goes for <noscript> too.
_TEXT_TAGS = {b"script", b"style", b"title", b"textarea", b"noscript", b"noframes", b"noembed"}
_TEXT_TAGS |= {b"iframe", b"xmp"}
_END_TAGS = {name: re.compile(rb"</%b[\s/>]" % name) for name in _TEXT_TAGS}
# Reading a tag's attributes is slow, so only a tag with one of these words is kept.
# "bot" stands for robots and googlebot.
_TELLING_WORDS = re.compile(rb"charset|bot|http-equiv|canonical|icon|json|itemtype|<base")
# Past the last of these, the rest of a page is passed over, which is most of it.
_TELLING_IN_BODY = (b"<meta", b"<base", b"json", b"itemtype")
_NEVER = sys.maxsize


class Tag(NamedTuple):
    name: str
    attributes: dict[str, str]
    content: bytes  # Only a script has any.
    start: int
    end: int  # After any content and end tag.
    in_head: bool


class Scan(NamedTuple):
    tags: list[Tag]
    head_end: int  # Where one more tag would be the head's last.

    def named(self, name: str) -> Iterator[Tag]:
        return (tag for tag in self.tags if tag.name == name)


class _Token(NamedTuple):
    """A tag, a comment or a doctype, by its places in the page."""

    name: bytes  # With a slash for an end tag, and empty for no tag.
    start: int
    attributes: slice
    content: slice  # Any text inside.
    end: int  # _NEVER if it is not closed, and would swallow all that followed.


def scan(page: bytes) -> Scan:
    lowered = page.lower()  # Each byte keeps its place.
    last_telling = max(map(lowered.rfind, _TELLING_IN_BODY))
    tags = []
    head_end = None
    in_head = True  # A parser moves tags into the head even after </head>.
    position = after_bom(page)
    for token in _tokens(lowered):
        if in_head:
            follows_text = bool(page[position : token.start].strip())
            in_head = not follows_text and token.end != _NEVER and _may_be_in_head(token.name)
            if head_end is None and (not in_head or token.name == b"/head"):
                head_end = position if follows_text else token.start
            position = token.end
        elif token.start > last_telling:
            break
        if token.name and _TELLING_WORDS.search(lowered, token.start, token.attributes.stop):
            tags.append(_tag(token, page, in_head))
    return Scan(tags, position if head_end is None else head_end)


def _tag(token: _Token, page: bytes, in_head: bool) -> Tag:
    return Tag(
        name=token.name.decode("latin-1"),
        attributes=html_text.attributes(page[token.attributes].decode(errors="replace")),
        content=page[token.content],
        start=token.start,
        end=min(token.end, len(page)),
        in_head=in_head,
    )


def _may_be_in_head(name: bytes) -> bool:
    if name.startswith(b"/"):
        return name not in (b"/body", b"/html", b"/br")
    return not name or name in _HEAD_TAGS


def _tokens(page: bytes) -> Iterator[_Token]:
    """Yield the tokens of a page in lower case. A <template> is inert, so it counts as one."""
    tokens = _all_tokens(page)
    for token in tokens:
        if token.name == b"template":
            yield token._replace(end=_end_of_template(tokens))
        else:
            yield token


def _end_of_template(tokens: Iterator[_Token]) -> int:
    depth = 1
    for token in tokens:
        depth += (token.name == b"template") - (token.name == b"/template")
        if not depth:
            return token.end
    return _NEVER


def _all_tokens(page: bytes) -> Iterator[_Token]:
    end = 0
    while end != _NEVER and (match := _TOKEN.search(page, end)):
        name = match["name"] or b""
        end = content_end = match.end()
        if match.lastgroup in _UNCLOSED:
            end = _NEVER
        elif name in _TEXT_TAGS and not _is_svgs_own(name, match["attributes"]):
            content_end = _end_of_text(page, end, name)
            bracket = page.find(b">", content_end)
            end = _NEVER if bracket < 0 else bracket + 1
        attributes = slice(*match.span("attributes"))
        yield _Token(name, match.start(), attributes, slice(match.end(), content_end), end)


def _is_svgs_own(name: bytes, attributes: bytes) -> bool:
    return name in (b"title", b"style") and attributes.endswith(b"/")


def _end_of_text(page: bytes, start: int, name: bytes) -> int:
    if name == b"script":
        return _end_of_script(page, start)
    end_tag = _END_TAGS[name].search(page, start)
    return end_tag.start() if end_tag else len(page)


def _end_of_script(page: bytes, start: int) -> int:
    """After `<!--` and `<script`, the next end tag closes only that inner script."""
    in_comment = in_inner_script = False
    for match in _SCRIPT_MARK.finditer(page, start):
        mark = match[0]
        if mark == b"<!":
            in_comment = True
        elif mark == b"-->":
            in_comment = in_inner_script = False
        elif mark == b"<script":
            in_inner_script = in_comment
        elif in_inner_script:
            in_inner_script = False
        else:
            return match.start()
    return len(page)
