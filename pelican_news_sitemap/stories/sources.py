"""A source's front matter as it was typed, which Pelican does not keep.

Each format ends where its reader in Pelican ends it, so a line of the text is never a field.
"""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..values import html_text, text

_HEAD = 16 * 1024  # Bytes.
_UNINDENTED_LIST = re.compile(r"^([\w-]++):\s*\n {0,3}[-*] ", re.M)

# In each pattern for a field, the groups are its name, and its value with any further lines.
_MARKDOWN_START = re.compile(r"(?:---.*\n)?")
_MARKDOWN_FIELD = re.compile(r" {0,3}([\w-]++):(.*\n(?:(?: {4}| {0,3}\t)[ \t]*+\S.*\n)*+)")
_YAML_BLOCK = r"(?s)\s*+---\n(.*?\n)(?:---|\.\.\.)\n"
_YAML_START = r"(?:[ \t]*+(?:#.*)?\n)*+( *+)"
_YAML_FIELD = r"""{0}["']?([\w -]++)["']? *+:(.*\n(?:(?:{0}[ \t-].*| *+(?:#.*)?)\n)*+)"""
_REST_START = r"""(?x)(?:[ \t]*+\n
    |\.\.(?![ ]++[\w-]++::)(?:[ ].*)?\n(?:[ \t].*\n|\n)*+  # A comment, but no directive.
    |(?:[!-/:-@[-`{-~]{2,}+[ ]*+\n)?.*\n[!-/:-@[-`{-~]++[ ]*+\n  # A title or a subtitle.
    )*+"""
_REST_FIELD = r":([^:\n]++):(.*\n(?:[ \t].*\n|\n)*+)"
_HEADER_FIELD = r"(?m)^(?:[ :]{0,3}|#\+)([\w-]++):(.*)"


class TypedField(NamedTuple):
    name: str
    value: str  # Its first line.
    line: int


def read_head(source: str) -> str:
    try:
        with open(source, "rb", buffering=0) as file:
            head = file.read(_HEAD)
    except OSError:  # Another plugin made the article.
        return ""
    return b"\n".join(head.splitlines()).decode("utf-8-sig", errors="replace") + "\n"


def typed_fields(source: str, name: str) -> Iterator[TypedField]:
    """Yield each place where the front matter has this field."""
    return (each for each in fields_in(read_head(source), source) if each.name == name)


def typed_value(source: str, name: str) -> str:
    return next((each.value for each in typed_fields(source, name)), "")


def line_of(source: str, name: str) -> int | None:
    return max((each.line for each in typed_fields(source, name)), default=None)


def fields_in(head: str, source: str) -> Iterator[TypedField]:
    """Read the start of a source. Its name tells the format."""
    match os.path.splitext(source)[1].lower():
        case ".md" | ".markdown" | ".mkd" | ".mdown":
            return _markdown_fields(head)
        case ".rst":
            return _in_a_row(head, _REST_START, _REST_FIELD)
        case ".html" | ".htm":
            return _html_fields(head)
    # Other plugins' formats, such as AsciiDoc and Org, have a header up to a blank line.
    return map(_field, re.finditer(_HEADER_FIELD, head.partition("\n\n")[0]))


def cut_off_fields(source: str) -> set[str]:
    """Return the fields that are empty only because their list ended Markdown's front matter."""
    front_matter = read_head(source).partition("\n\n")[0]
    return set(map(text.field_name, _UNINDENTED_LIST.findall(front_matter)))


def _markdown_fields(head: str) -> Iterator[TypedField]:
    return _yaml_fields(head) or _in_a_row(head, _MARKDOWN_START, _MARKDOWN_FIELD)


def _yaml_fields(head: str) -> Iterator[TypedField] | None:
    """Return None unless the source begins with a block that holds only YAML."""
    block = re.match(_YAML_BLOCK, head) if "---" in head else None
    start = block and re.compile(_YAML_START).match(head, block.start(1))
    if not (block and start):
        return None
    field = re.compile(_YAML_FIELD.format(start[1]))
    matches = list(field.finditer(head, start.start(1), block.end(1)))
    is_whole = sum(len(match[0]) for match in matches) == block.end(1) - start.start(1)
    return map(_field, matches) if is_whole else None


def _in_a_row(
    head: str, before: str | re.Pattern[str], field: str | re.Pattern[str]
) -> Iterator[TypedField]:
    """Yield the fields that follow one another, up to the first line of another kind."""
    match = re.match(before, head)
    while match and (match := re.compile(field).match(head, match.end())):
        yield _field(match)


def _field(match: re.Match[str]) -> TypedField:
    value = text.unquoted(match[2].strip().partition("\n")[0])
    return TypedField(text.field_name(match[1]), value, _line_at(match.start(), match.string))


def _html_fields(head: str) -> Iterator[TypedField]:
    for tag in html_text.find_markup(head):
        is_end_tag = head.startswith("</", tag.start)
        if tag.name == "body" or (tag.name == "head" and is_end_tag):
            return
        if tag.name == "title" and not is_end_tag:
            title = head[tag.end :].partition("<")[0].strip()
            yield TypedField("title", title, _line_at(tag.start, head))
        elif tag.name == "meta":
            given = html_text.attributes_of(tag, head)
            name = text.field_name(given.get("name", ""))
            yield TypedField(name, given.get("content", ""), _line_at(tag.start, head))


def _line_at(position: int, head: str) -> int:
    return head.count("\n", 0, position) + 1
