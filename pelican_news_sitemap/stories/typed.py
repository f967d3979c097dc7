"""A field as it was typed, which Pelican does not keep.

No format is parsed here. Any line that looks like the field is a candidate, and a candidate
counts if its value is the one that Pelican read. Only a field that Pelican may have ignored is
known by its place.
"""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ..values import html_text, text
from .records import Article

_HEAD = 16 * 1024  # Bytes.
# What people type between a field's name and its value: any space, then a colon of any width.
COLON = r"(?:[^\S\n]|[\u200b\u2060\ufeff])*+[:：﹕=]"
# What a format may put before a value: YAML's block signs, anchors and tags, and reST's roles.
_BEFORE_VALUE = r"^(?:(?:[>|][-+\d]*+|[&!]\S++)\s++|:[\w-]++:)*"
# What it may put after one: a comment, or the rest of a mapping in braces.
_AFTER_VALUE = r"\s#|,\s*+[\w\"'-]++:\s|\}$"
_AROUND_VALUE = "\"'*`<> "
# How far the front matter goes in each format.
_TO_CLOSING_FENCE = r"\s*+---(?s:.*?)\n(?=---|\.\.\.)"
_TO_END_OF_FIELD_LIST = r"(?:(?!:[\w -]++:\s).*\n)*+(?:(?:[: \t].*)?\n)*+"
_TO_BODY_TAG = r"(?is).*?(?=<body)"
_TO_BLANK_LINE = r"\s*+(?:[ \t]*+\S.*\n)*+"


class TypedField(NamedTuple):
    line: int
    lines: list[str]  # What follows the field's name, and any further lines of its value.
    column: int = 0

    @property
    def value(self) -> str:
        return text.unquoted(" ".join(self.lines))

    def spellings(self) -> Iterator[str]:
        """Yield the texts that a reader may have taken for the value, the likeliest first."""
        for typed in dict.fromkeys((" ".join(self.lines).strip(), self.lines[0])):
            yield text.unquoted(typed)
            bare = re.split(_AFTER_VALUE, re.sub(_BEFORE_VALUE, "", typed))[0]
            yield bare.strip(_AROUND_VALUE)

    def states(self, value: object) -> bool:
        return words_of(value) in map(words_of, self.spellings())

    def holds(self, value: object) -> bool:
        """Tell whether this is the field's value, or one item of it."""
        return f" {words_of(value)} " in f" {words_of(self.lines)} "


def words_of(value: object) -> str:
    """Reduce a value to what no reader and no filter changes in it."""
    return text.bare_words(html_text.plain_text(value))


def read_head(source: str) -> str:
    """Return the start of a source, or nothing if the article has no file."""
    try:
        file = os.open(source, os.O_RDONLY)  # For so small a read, open() takes twice as long.
        try:
            head = os.read(file, _HEAD).decode(errors="replace")
        finally:
            os.close(file)
    except OSError:
        return ""
    head = head.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return head.removesuffix("\n") + "\n"


def read_text(source: str) -> str:
    """Return a whole source, or nothing if the article has no file."""
    try:
        return Path(source).read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return ""


def candidates(head: str, name: str) -> Iterator[TypedField]:
    """Yield each place in the start of a source that looks like this field."""
    for match in _pattern_for(name).finditer(head):
        further = _further_lines(head, match.end(), len(match["indent"]))
        column = match.end("indent") - head.rfind("\n", 0, match.start()) - 1
        yield TypedField(_line_at(match.start(), head), [match["value"].strip(), *further], column)
    if "<" in head:
        yield from _html_candidates(head, name)


def in_front_matter(source: str, head: str, name: str) -> list[TypedField]:
    """Return each line that is this field by its place alone, whether Pelican read it or not."""
    if source.endswith(".rst"):
        extent = _TO_END_OF_FIELD_LIST
    elif source.endswith((".html", ".htm")):
        extent = _TO_BODY_TAG
    elif re.match(_TO_CLOSING_FENCE, head):
        extent = _TO_CLOSING_FENCE
    else:
        extent = _TO_BLANK_LINE
        head = re.sub(r"(?m)^ {1,3}(?=\S)", "", head)  # To Markdown, that is no indent.
    front_matter = re.match(extent, head)
    typed = candidates(front_matter[0] if front_matter else "", name)
    return [each for each in typed if not each.column]  # Any other is part of a value.


def setting_behind(article: Article, name: str) -> str:
    """Return the setting that gave the article this field's value, if one did."""
    value = article.fields.get(name)
    for setting, fields in article.defaults:
        if any(text.field_name(key) == name and fields[key] == value for key in fields):
            typed = candidates(article.content.head(), name)
            return "" if any(each.states(value) for each in typed) else setting
    return ""


def line_of(source: str, name: str, value: object) -> int | None:
    """Return the first line on which a field holds this value. One with no words is in any."""
    typed = candidates(read_head(source), name)
    return next((each.line for each in typed if each.holds(value) or not words_of(value)), None)


@cache
def _pattern_for(name: str) -> re.Pattern[str]:
    """Match `Name: value`, with the marks that YAML, reST, AsciiDoc, Org or TOML add to it."""
    spelled = "[-_ ]".join(map(re.escape, name.split("_")))
    start = r"""(?:^|[{,])(?P<indent>[ \t]*+)(?::|\#\+)?["']?"""
    return re.compile(rf"""{start}{spelled}["']?{COLON}(?P<value>.*)\n""", re.I | re.M)


def _further_lines(head: str, start: int, indent: int) -> list[str]:
    """A value goes on in the lines that are indented more than its name, or are a list."""

    def goes_on(line: str) -> bool:
        words = line.lstrip()
        return bool(words) and (len(line) - len(words) > indent or words.startswith("- "))

    if not head.startswith((" ", "\t", "- "), start):
        return []
    return [line.strip() for line in takewhile(goes_on, head[start:].split("\n"))]


def _html_candidates(head: str, name: str) -> Iterator[TypedField]:
    for tag in html_text.find_markup(head):
        if tag.name == name == "title":
            yield TypedField(_line_at(tag.start, head), [head[tag.end :].partition("</")[0]])
        elif tag.name == "meta":
            given = html_text.attributes_of(tag, head)
            if text.field_name(given.get("name", "")) == name:
                yield TypedField(_line_at(tag.start, head), [given.get("content", "")])


def _line_at(position: int, head: str) -> int:
    return head.count("\n", 0, position) + 1
