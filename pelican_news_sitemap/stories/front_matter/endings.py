"""What ends the front matter above a lost field, and how to mend that."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...values.problems import joined
from ..exclusions import SECRET_FIELD
from .extent import is_fence, is_rest, opens_with_a_fence
from .field_lists import why_in_text
from .reading import Reading
from .typed import HIDDEN_VALUE, TypedField, quoted_line

_YAML_READER_FIX = 'Install pelican-yaml-metadata; if PLUGINS is set, add "yaml_metadata" there.'
_MARKDOWN = (".md", ".markdown", ".mkd", ".mdown")
_COLON_FIX = 'Type a plain colon straight after the name, as in "Name: value".'
_ONE_LINE_FIX = (
    'Write each field on one line, as "Name: value", and leave a blank line before the text.'
)
_MAY_GO_ON = "Only a summary or a news_ field may go on in lines indented by four spaces."
_BY_SETTING = "If the reader takes no such field, move it to EXTRA_PATH_METADATA."
_TEXT_FIX = "To keep such a line as text, put its name in bold."


class Ending(NamedTuple):
    line: int
    cause: str  # It follows "is not read, as".
    fixes: tuple[str, ...]


def endings_of(lost: list[TypedField], reading: Reading) -> Iterator[Ending]:
    """Yield one for each field. Most fields of a story share theirs."""
    inside = cache(lambda: _inside(_first_unread_line(reading), reading))
    below = cache(lambda: _below(lost[-1].line, reading))
    for field in lost:
        if is_rest(reading.source):
            yield _in_rest(field.line, reading)
        elif not field.colon.isascii():
            yield odd_colon(field, reading)
        else:
            yield inside() if field.line <= reading.front_matter.last_line else below()


def at_the_end(field: TypedField) -> Ending:
    fixes = ("Move it into the front matter.", _TEXT_FIX)
    return Ending(field.line, "it is the last line of the text", fixes)


def in_field_list(line: int, reading: Reading) -> Ending:
    is_in_place = 0 < line <= reading.front_matter.last_line
    cause, fix = why_in_text(reading.html, reading.fields.get("title"), is_in_place=is_in_place)
    return Ending(line, cause, (fix,))


def odd_colon(field: TypedField, reading: Reading) -> Ending:
    cause = f"{_named(field.line, reading)}, has another sign after the name"
    return Ending(field.line, cause, (_COLON_FIX,))


def fence_fixes(reading: Reading) -> list[str]:
    """Name what keeps pelican-yaml-metadata from reading a block that begins with "---"."""
    if not reading.front_matter.is_fenced:
        return ["End the fields with a line of ---, which pelican-yaml-metadata needs."]
    lines = enumerate(reading.lines[: reading.front_matter.last_line], 1)
    odd = [(number, line) for number, line in lines if is_fence(line) and len(line) > 3]
    return [
        f"Line {number}, {quoted_line(line)}, keeps pelican-yaml-metadata from reading the block; "
        f"make it {line[:3]} alone, with no space."
        for number, line in odd
    ]


def _in_rest(number: int, reading: Reading) -> Ending:
    if reading.lines[number - 1].startswith(":"):
        return in_field_list(number, reading)
    fix = 'Write it as ":name: value", straight below the top heading.'
    return Ending(number, f"{_named(number, reading)}, is no reST field", (fix,))


def _below(last_field: int, reading: Reading) -> Ending:
    end = reading.front_matter.last_line
    if reading.front_matter.is_fenced:
        return _at(end, reading, f"Move the fields above line {end}.", _TEXT_FIX)
    blank = _blank_lines(end + 1, last_field, reading)
    if blank[-1] - blank[0] < len(blank):
        return _at(end + 1, reading, _removal_of(blank), _TEXT_FIX)
    # A later paragraph may be the story's first, so only its editor knows which lines must go.
    fix = f"Remove the blank line {end + 1}, and any other between two fields."
    return _at(end + 1, reading, fix, _TEXT_FIX)


def _inside(number: int, reading: Reading) -> Ending:
    line = reading.lines[number - 1]
    if not reading.source.endswith(_MARKDOWN):
        fix = f"Correct line {number}. {_BY_SETTING}"
    elif not line.strip():
        fix = _removal_of(_blank_lines(number, reading.front_matter.last_line, reading))
    elif is_fence(line):
        fix = f"Move the fields above line {number}."
    elif line.lstrip().startswith("#"):
        fix = f"Remove line {number}."
    elif line.startswith("    "):  # Not every reader of Markdown takes that.
        fix = _ONE_LINE_FIX
    else:
        fix = f"{_ONE_LINE_FIX} {_MAY_GO_ON}"
    if not _is_yaml(number, reading):
        return _at(number, reading, fix)
    if reading.has_yaml_reader():
        return _at(number, reading, *(fence_fixes(reading) or [fix]))
    by_hand = f"Or, if no CMS saves this file, {fix[0].lower()}{fix[1:]}"
    return _at(number, reading, _YAML_READER_FIX, *fence_fixes(reading), by_hand)


def _is_yaml(number: int, reading: Reading) -> bool:
    """Tell whether a YAML reader would take the line at which Markdown stopped."""
    if not (reading.source.endswith(_MARKDOWN) and opens_with_a_fence(reading.head)):
        return False
    fields = (each for each in reading.front_matter.fields() if each.colon.strip(" ") == ":")
    is_in_a_field = any(each.line <= number <= each.last_line for each in fields)
    return is_in_a_field or reading.lines[number - 1][:1] in ("", " ", "#")


def _first_unread_line(reading: Reading) -> int:
    """It may lie above the text's first words, as a blank line or a picture does."""
    last_read = 1 if is_fence(reading.lines[0]) else 0
    for each in reading.front_matter.fields():
        was_read = each.name in reading.fields or not each.lines[0]
        if each.line < reading.text_start and was_read:
            last_read = each.last_line
    return min(last_read + 1, reading.text_start)


def _blank_lines(first: int, last: int, reading: Reading) -> list[int]:
    return [each for each in range(first, last) if not reading.lines[each - 1].strip()]


def _removal_of(blank: list[int]) -> str:
    return f"Remove the blank line{'s' if blank[1:] else ''} {joined(list(map(str, blank)))}."


def _at(number: int, reading: Reading, *fixes: str) -> Ending:
    return Ending(number, f"{_named(number, reading)}, ends the front matter", fixes)


def _named(number: int, reading: Reading) -> str:
    line = reading.lines[number - 1]
    secrets = reading.front_matter.named(SECRET_FIELD)
    if any(each.line < number <= each.last_line for each in secrets):
        line = HIDDEN_VALUE
    return f"line {number}, {quoted_line(line) if line.strip() else 'which is blank'}"
