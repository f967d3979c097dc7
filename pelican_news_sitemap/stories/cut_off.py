"""Where Markdown's front matter ends early, and the fields that were typed around that line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..values import text
from ..values.problems import quoted
from .exclusions import SECRET_FIELD
from .typed import COLON

_INDENT = r" {4}| {0,3}\t"
_FIELD_LINES = re.compile(
    rf"(?:---.*\n)?(?: {{0,3}}[\w-]++:.*\n(?:(?:{_INDENT})[ \t]*+\S.*\n)*+)*+", re.A
)
_FENCE = r"(?:---|\.\.\.)[ \t]*+(?:#.*)?\n"
_LINES = rf"(?:(?!{_FENCE})[^\S\n]*+\S.*\n)*"
# Between two fences, a blank line before a further field or a comment does not end the block.
_FENCED_LINES = rf"{_LINES}(?:(?:[ \t]*+\n)+(?=[\w.-]++{COLON}|#){_LINES})*(?={_FENCE})"
# A field as people type it, also with the marks of another format.
_FIELD = rf"""(?::|\#\+)?["']?(?P<name>\w[\w-]*+(?: [\w-]++)*+)["']?(?P<colon>{COLON})"""
_ITEM = r"\s*+[-*] "
HIDDEN_VALUE = "..."


class Break(NamedTuple):
    """The line at which Markdown stops reading a source's first block as front matter."""

    line: int
    block: list[str]  # All its lines, from the first of the source.

    @property
    def words(self) -> str:
        return self.block[self.line - 1]

    @property
    def cause(self) -> str:
        return f"line {self.line}, {quoted_line(self.words)}, ends Markdown's front matter"

    @property
    def fix(self) -> str:
        if not self.words.strip() or self.words.lstrip().startswith("#"):
            return "Remove that line."
        return (
            'Write each field on one line, as "Name: value", and leave a blank line before the '
            "text. Only a summary or a news_ field may go on in lines indented by four spaces."
        )


class ValueLine(NamedTuple):
    """A line that gives a field its value, or a part of it."""

    name: str
    value: str
    line: int
    colon: str = ""  # As typed, with any space before it. A line that goes on a value has none.
    is_item: bool = False


def find_break(head: str) -> Break | None:
    read = _FIELD_LINES.match(head)
    end = read.end() if read else 0
    is_fenced = head.startswith("---")
    if head.startswith("\n", end) and not is_fenced:
        return None
    after = head[end:]
    rest = (is_fenced and re.match(_FENCED_LINES, after)) or re.match(_LINES, after)
    if not (rest and rest[0]):
        return None
    return Break(head.count("\n", 0, end) + 1, (head[:end] + rest[0]).split("\n"))


def value_lines(found: Break) -> Iterator[ValueLine]:
    """Read the whole block as its editor meant it, passing over each line that is no field."""
    name = ""
    takes_items = False
    for number, line in enumerate(found.block, 1):
        item = re.match(_ITEM, line)
        if name and re.match(_INDENT, line):
            yield ValueLine(name, line.strip(), number)
        elif item and takes_items:
            yield ValueLine(name, line[item.end() :].strip(), number, is_item=True)
        elif field := re.match(rf"\s*+{_FIELD}", line):
            name, value = text.field_name(field["name"]), line[field.end() :].strip()
            takes_items = not value
            yield ValueLine(name, value, number, field["colon"])


def quoted_line(line: str) -> str:
    """Quote a line of a source, but no password."""
    secret = re.search(rf"""(?i){SECRET_FIELD}["']?{COLON}\s*+(?=\S)""", line)
    return quoted(line[: secret.end()] + HIDDEN_VALUE if secret else line)
