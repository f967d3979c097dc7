"""A field as it was typed, which Pelican does not keep.

This is the one grammar for a field's line. It is wider than any reader's, and says only what a
line looks like. Whether Pelican read that line is learnt from what Pelican made of the source.
"""

import json
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...values import html_text, text
from ...values.problems import quoted
from ..exclusions import SECRET_FIELD
from ..records import Article

HIDDEN_VALUE = "..."
_HEAD = 16 * 1024  # Bytes.

# What people type between a field's name and its value: any space, then a colon of any width.
_COLON = r"(?:[^\S\n]|[\u200b\u2060\ufeff])*+[:：﹕=]"
# A second word needs a value after it, which "He wrote:" has not.
_ANY_NAME = rf"(?:news )?[^\W\d_][\w.-]*+(?: [\w-]++(?={_COLON} *+\S))?"
_ITEM = r"[ \t]*+[-*] "
_BLOCK_SIGN = r"[>|][-+\d]*+"
# What a format may put before a value: YAML's block signs, anchors and tags, and reST's roles.
_BEFORE_VALUE = rf"^(?:(?:{_BLOCK_SIGN}|[&!]\S++)\s++|:[\w-]++:)*"
_COMMENT = r"(?:^|\s)#"
# What it may put after one: a comment, or the rest of a mapping in braces.
_AFTER_VALUE = r"\s#|,\s*+[\w\"'-]++:\s|\}$"
_AROUND_VALUE = "\"'*`<> "


class TypedField(NamedTuple):
    typed_name: str
    line: int
    lines: list[str]  # What follows the field's name, and any further lines of its value.
    column: int = 0
    colon: str = ":"  # As typed, with any space before it.

    @property
    def name(self) -> str:
        return text.field_name(self.typed_name)

    @property
    def last_line(self) -> int:
        return self.line + len(self.lines) - 1

    @property
    def whole(self) -> str:
        """Its value on one line, with every mark."""
        return " ".join(self.lines).strip()

    @property
    def value(self) -> str:
        return text.unquoted(self.whole)

    @property
    def is_block(self) -> bool:
        """Tell whether it has YAML's sign for a value in the lines below."""
        return bool(re.fullmatch(_BLOCK_SIGN, self.lines[0]))

    def meant_lines(self, *, is_yaml: bool) -> list[str]:
        """Return the lines of its value without a format's marks. A list becomes one line."""
        if self.is_block:
            return self.lines[1:]
        lines = [before_comment(each) if is_yaml else each for each in self.lines]
        if not lines[0] and any(re.match(_ITEM, each) for each in lines):
            return [", ".join(text.items(lines))]
        return [text.unquoted(each) for each in lines if each]

    def spellings(self) -> Iterator[str]:
        """Yield the texts that a reader may have taken for the value, the likeliest first."""
        for typed in dict.fromkeys((self.whole, self.lines[0])):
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


def before_comment(value: str) -> str:
    """Return a value up to what YAML would take for a comment. Quotes keep it whole."""
    return value if text.unquoted(value) != value else re.split(_COMMENT, value)[0].strip()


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
    yield from _matches(_pattern_for(name), head)
    if "<" in head:
        yield from _html_candidates(head, name)


def any_fields(lines: str) -> Iterator[TypedField]:
    """Yield each line that looks like a field of any name, but for those inside a value."""
    return (each for each in _matches(_pattern_for(None), lines) if not each.column)


def opens_with_a_field(lines: str) -> bool:
    return bool(_pattern_for(None).match(lines.lstrip()))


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


def quoted_line(line: str) -> str:
    """Quote a line of a source, but no password."""
    secret = re.search(rf"""(?i){SECRET_FIELD}["']?{_COLON}\s*+(?=\S)""", line)
    return quoted(line[: secret.end()] + HIDDEN_VALUE if secret else line)


def quoting_fix(field: TypedField) -> str:
    """Say how to keep YAML from reading a sign in a value."""
    fix = "put the value in quotes"
    mended = f"{field.typed_name}: {json.dumps(field.whole, ensure_ascii=False)}"
    can_be_shown_whole = mended in quoted_line(mended)
    return f"{fix}: {mended}" if can_be_shown_whole else fix


@cache
def _pattern_for(name: str | None) -> re.Pattern[str]:
    """Match `Name: value`, with the marks that YAML, reST, AsciiDoc, Org or TOML add to it."""
    spelled = _ANY_NAME if name is None else "[-_ ]".join(map(re.escape, name.split("_")))
    start = r"""(?:^|[{,])(?P<indent>[ \t]*+)(?::|\#\+)?["']?"""
    rest = rf"""["']?(?P<colon>{_COLON})(?P<value>.*)\n"""
    return re.compile(rf"{start}(?P<name>{spelled}){rest}", re.I | re.M)


def _matches(pattern: re.Pattern[str], head: str) -> Iterator[TypedField]:
    for match in pattern.finditer(head):
        lines = [match["value"].strip(), *_further_lines(match)]
        column = match.end("indent") - head.rfind("\n", 0, match.start()) - 1
        yield TypedField(
            match["name"], _line_at(match.start(), head), lines, column, match["colon"]
        )


def _further_lines(field: re.Match[str]) -> list[str]:
    """A value goes on in the lines that are indented more than its name, or in its list."""
    start = rf"[ \t]{{{len(field['indent']) + 1},}}+"
    if not before_comment(field["value"].strip()):
        start += f"|{_ITEM}"
    further = re.compile(rf"(?:(?:{start})\S.*\n)*+").match(field.string, field.end())
    return [line.strip() for line in further[0].split("\n")[:-1]] if further else []


def _html_candidates(head: str, name: str) -> Iterator[TypedField]:
    for tag in html_text.find_markup(head):
        if tag.name == name == "title" and not head.startswith("</", tag.start):
            title = head[tag.end :].partition("</")[0]
            yield TypedField(name, _line_at(tag.start, head), [title])
        elif tag.name == "meta":
            given = html_text.attributes_of(tag, head)
            if text.field_name(given.get("name", "")) == name:
                yield TypedField(name, _line_at(tag.start, head), [given.get("content", "")])


def _line_at(position: int, head: str) -> int:
    return head.count("\n", 0, position) + 1
