"""Untrusted bytes as XML elements, in bounded time and memory."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from ..values import rules
from ..values.errors import Unreadable
from ..values.problems import shortened
from ..values.prolog import after_prolog

MAX_MARKUP = 200_000  # Tags and attributes in one entry.
_CHUNK = 64 * 1024
_HTML = re.compile(rb"<(?:!doctype\s+html|html|head|body|title|meta|script|h1)\b", re.I)
_ROOT = re.compile(rb"<(?:[\w.-]{1,99}:)?([\w.-]{1,99})")
_ENCODING = re.compile(rb"""<\?xml\s[^>]*encoding\s*=\s*["']([\w.-]+)""")


def root_name(data: bytes) -> str:
    """Return "urlset" or "sitemapindex", and refuse all else before a parser sees it."""
    if b"\0" in data[:4]:
        raise Unreadable("encoding", "The file is in UTF-16 or UTF-32, or is not text", 1)
    start = after_prolog(data)
    line = data.count(b"\n", 0, start) + 1
    if _HTML.match(data, start):
        raise Unreadable("html-page", "This is an HTML page, not XML", line)
    if data[start : start + 9].upper() == b"<!DOCTYPE":
        raise Unreadable("doctype", "The file has a DOCTYPE, so it is not read", line)
    if not (root := _ROOT.match(data, start)):
        raise Unreadable(
            "malformed", "The file is not XML" if data else "The file has no bytes", line
        )
    if root[1] not in (b"urlset", b"sitemapindex"):
        raise Unreadable("not-a-sitemap", f"The root is <{root[1].decode()}>", line)
    return root[1].decode()


def is_index(data: bytes) -> bool:
    root = _ROOT.match(data, after_prolog(data))
    return root is not None and root[1] == b"sitemapindex"


def other_format(data: bytes) -> str:
    """Name a format that Google also takes as a sitemap, if this is one."""
    start = after_prolog(data)
    if data.startswith((b"http://", b"https://"), start):
        return "a text sitemap"
    root = _ROOT.match(data, start)
    return "a feed" if root and root[1] in (b"rss", b"feed", b"RDF") else ""


def foreign_encoding(data: bytes) -> str:
    """Return the declared encoding, unless UTF-8 covers it."""
    name = declared[1].decode() if (declared := _ENCODING.search(data, 0, 200)) else ""
    return "" if name.lower() in ("utf-8", "utf8", "us-ascii", "ascii") else name


def local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def as_typed(element: etree._Element) -> str:
    """Name a tag of any length in a message."""
    prefix = f"{element.prefix}:" if element.prefix else ""
    return f"<{shortened(prefix + local_name(element))}>"


def whole_tree(data: bytes) -> etree._Element:
    """Return the root, with every comment and instruction in its place."""
    parser = _parser_for(data, keeps_comments=True)
    try:
        for offset in range(0, len(data), _CHUNK):
            parser.feed(data[offset : offset + _CHUNK])
        root: etree._Element = parser.close()
    except etree.XMLSyntaxError as error:
        raise _syntax_refusal(error) from error
    return root


def elements(data: bytes) -> Iterator[etree._Element]:
    """Yield the root, then each of its children, which leave the tree once they are seen."""
    parser = _parser_for(data, keeps_comments=False)
    root = None
    markup = 0  # Tags and attributes since the last whole child.
    for offset in range(0, len(data) + _CHUNK, _CHUNK):  # The last chunk is empty.
        chunk = data[offset : offset + _CHUNK]
        markup += chunk.count(b"<") - chunk.count(b"<!--") + chunk.count(b"=")
        if markup > MAX_MARKUP:
            limit = f"One entry has over {MAX_MARKUP:,} tags and attributes"
            raise Unreadable("not-checked", f"{limit}, so the rest is not read")
        fault = _feed(parser, chunk)
        for _, element in parser.read_events():
            if root is None:
                root = element
                yield root
        if root is not None:
            last_may_be_open = bool(chunk or fault)
            whole = len(root) - 1 if last_may_be_open else len(root)
            if whole > 0:
                yield from root[:whole]
                del root[:whole]
                markup = 0
        if fault:
            raise _syntax_refusal(fault)


def _parser_for(data: bytes, *, keeps_comments: bool) -> "etree.XMLPullParser[Any]":
    return etree.XMLPullParser(
        events=("start",),
        tag=f"{{*}}{root_name(data)}",
        encoding="utf-8",
        # With no DOCTYPE, every entity is undefined, and the error then names it.
        resolve_entities="internal",
        huge_tree=True,
        remove_comments=not keeps_comments,
        remove_pis=not keeps_comments,
    )


def _feed(parser: "etree.XMLPullParser[Any]", chunk: bytes) -> etree.XMLSyntaxError | None:
    """Return a fault, and do not raise it: the children before it are still worth reading."""
    try:
        if chunk:
            parser.feed(chunk)
        else:
            parser.close()
    except etree.XMLSyntaxError as error:
        return error
    return None


def _syntax_refusal(error: etree.XMLSyntaxError) -> Unreadable:
    if error.code == etree.ErrorTypes.ERR_INVALID_ENCODING or "proper UTF-8" in error.msg:
        return Unreadable("encoding", "The file holds bytes that are not UTF-8", error.lineno)
    if entity := re.match(r"Entity '(\w+)' not defined", error.msg):
        fault = f"&{shortened(entity[1])}; is an entity that XML does not have"
        fix = "Write the character itself, or &amp; for a plain &."
        return Unreadable("malformed", fault, error.lineno, fix)
    if prefix := re.match(r"Namespace prefix (\S+) ", error.msg):
        name = shortened(prefix[1])
        namespace = rules.USUAL_PREFIXES.get(name, "its namespace")
        fix = f'Add xmlns:{name}="{namespace}" to the root tag.'
        return Unreadable("malformed", f"The prefix {name} is not declared", error.lineno, fix)
    if error.code == etree.ErrorTypes.ERR_RESERVED_XML_NAME:
        fault = "The XML declaration is not at the very start of the file"
        fix = "Remove all that comes before it, even a blank line."
        return Unreadable("malformed", fault, error.lineno, fix)
    fault = f"The XML breaks off: {' '.join(map(shortened, error.msg.split()))}"
    return Unreadable("malformed", fault, error.lineno)
