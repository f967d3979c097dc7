"""The tags of a page that matter to a search engine, found as an HTML parser would find them.

No parser at hand tells where in the bytes a tag lies, and markup has to be put in between.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..values import text

_BOM = b"\xef\xbb\xbf"
# Each kind also matches unclosed, so that no bytes are searched twice.
_TOKEN = re.compile(
    rb"""<!--(?:-?>|.*?(?:--!?>|(?P<open_comment>\Z)))
    |<\?(?:php|=).*?(?:\?>|(?P<open_code>\Z))
    |(?:</?(?P<name>[a-zA-Z][^\s/>]*+)
        (?P<attributes>(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+)
        |<[!?/][^>]*+
    )(?:>|(?P<open_tag>\Z))""",
    re.S | re.X,
)
_ATTRIBUTE = re.compile(rb"""([^\s/=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
_SCRIPT_MARK = re.compile(rb"<!(?=--)|-->|</?script(?=[\s/>])", re.I)

_HEAD_TAGS = {"html", "head", "base", "basefont", "bgsound", "link", "meta", "title"}
_HEAD_TAGS |= {"noscript", "noframes", "style", "script", "template"}
# What these hold is text. Google runs scripts, so that goes for <noscript> too.
_TEXT_TAGS = {"script", "style", "title", "textarea", "noscript", "noframes", "noembed"}
_TEXT_TAGS |= {"iframe", "xmp"}
_WANTED_TAGS = {"base", "link", "meta", "script"}
_WANTED_IN_BODY = (b"<meta", b"<base", b"ld+json", b"itemtype")


class Tag(NamedTuple):
    name: str
    attributes: dict[str, str]
    content: bytes  # A script's.
    start: int
    end: int  # After any content and end tag.
    in_head: bool


class Scan(NamedTuple):
    tags: list[Tag]
    head_end: int  # Where one more tag would be the head's last.

    def named(self, name: str) -> Iterator[Tag]:
        return (tag for tag in self.tags if tag.name == name)


class _Token(NamedTuple):
    name: str  # With a slash for an end tag; empty for a comment or a doctype.
    attributes: bytes
    content: bytes
    start: int
    end: int
    is_closed: bool  # One that is not would swallow all that followed it.


def scan(page: bytes) -> Scan:
    lowered = page.lower()
    last_wanted = max(lowered.rfind(sign) for sign in _WANTED_IN_BODY)
    tags = []
    head_end = None
    in_head = True  # A parser moves tags into the head even after </head>.
    position = len(_BOM) if page.startswith(_BOM) else 0
    for token in _tokens(page):
        if in_head:
            follows_text = bool(page[position : token.start].strip())
            in_head = not follows_text and _may_be_in_head(token)
            if head_end is None and (not in_head or token.name == "/head"):
                head_end = position if follows_text else token.start
            position = token.end
        elif token.start > last_wanted:
            break
        if token.name in _WANTED_TAGS or b"itemtype" in token.attributes.lower():
            attributes = _attributes(token.attributes)
            tags.append(Tag(token.name, attributes, token.content, token.start, token.end, in_head))
    return Scan(tags, position if head_end is None else head_end)


def _may_be_in_head(token: _Token) -> bool:
    if not token.is_closed:
        return False
    if token.name.startswith("/"):
        return token.name not in ("/body", "/html", "/br")
    return not token.name or token.name in _HEAD_TAGS


def _tokens(page: bytes) -> Iterator[_Token]:
    """Yield tags and comments. A <template> is inert, so it counts as one token."""
    template = None
    depth = 0
    for token in _all_tokens(page):
        if token.name == "template":
            template = template or token
            depth += 1
        elif not template:
            yield token
        elif token.name == "/template":
            depth -= 1
            if not depth:
                yield template._replace(end=token.end)
                template = None
    if template:
        yield template._replace(end=len(page), is_closed=False)


def _all_tokens(page: bytes) -> Iterator[_Token]:
    position = 0
    while match := _TOKEN.search(page, position):
        start, position = match.span()
        name = (match["name"] or b"").decode("latin-1").lower()
        if name and page.startswith(b"</", start):
            name = f"/{name}"
        attributes = match["attributes"] or b""
        content = b""
        is_closed = not (match.lastgroup or "").startswith("open_")
        is_svgs_own = name in ("title", "style") and attributes.endswith(b"/")
        if name in _TEXT_TAGS and not is_svgs_own:
            content_end = _end_of_text(page, position, name)
            content = page[position:content_end]
            bracket = page.find(b">", content_end)
            is_closed = bracket >= 0
            position = bracket + 1 if is_closed else len(page)
        yield _Token(name, attributes, content, start, position, is_closed)


def _end_of_text(page: bytes, start: int, name: str) -> int:
    if name == "script":
        return _end_of_script(page, start)
    end_tag = re.compile(rb"</%b[\s/>]" % name.encode(), re.I).search(page, start)
    return end_tag.start() if end_tag else len(page)


def _end_of_script(page: bytes, start: int) -> int:
    """After `<!--` and `<script`, the next end tag closes only that inner script."""
    in_comment = in_inner_script = False
    for match in _SCRIPT_MARK.finditer(page, start):
        mark = match[0].lower()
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


def _attributes(raw: bytes) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, *spellings in _ATTRIBUTE.findall(raw):
        value = b"".join(spellings).decode(errors="replace").strip()
        found.setdefault(name.decode("latin-1").lower(), text.decode_entities(value))
    return found
