"""How far the front matter goes as its author typed it. A reader may stop sooner."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .typed import TypedField, any_fields, candidates, read_head

FENCE = r"(?:---|\.\.\.)[^\w\n]*+(?:(?<=#).*)?\n"

_LINE = r"[^\S\n]*+\S.*\n"
_FIRST_BLOCK = re.compile(rf"\s*+(?:{_LINE})*+")
_BETWEEN_FENCES = re.compile(rf"\s*+{FENCE}((?:(?!{FENCE}).*\n)*+){FENCE}")
_AFTER_BLANK_LINE = r"(?m)^[^\S\n]*+\n(?=([^\s#-].*\n))"
_RULE = r"[^\w\s]++ *+\n"
_INDENTED = r"(?:[ \t].*\n|\n)*+"
_DIRECTIVES = rf"(?:\s*+\.\.(?: .*)?\n{_INDENTED})*+"
_COMMENTS = rf"(?:\s*+\.\.(?! [\w-]++::)(?: .*)?\n{_INDENTED})*+"
_HEADINGS = rf"(?:\s*+(?:{_RULE})?.++\n{_RULE})*+"
_FIELD_LIST = rf"(?:\s*\n)?(?::.*\n{_INDENTED})*+"
_TO_END_OF_FIELD_LIST = re.compile(rf"{_DIRECTIVES}{_HEADINGS}{_COMMENTS}{_FIELD_LIST}")
_TO_BODY_TAG = re.compile(r"(?is)(?:.*?(?=<body))?")


class FrontMatter(NamedTuple):
    text: str  # The source, up to the front matter's end.
    rest: str
    is_fenced: bool = False  # It stands between two lines of "---".
    keeps_margin: bool = True  # A line with a slight indent is inside a value, and is no field.

    @property
    def last_line(self) -> int:
        return self.text.count("\n")

    def fields(self) -> list[TypedField]:
        return list(any_fields(self._at_margin(self.text)))

    def named(self, name: str) -> list[TypedField]:
        """Return each line that is this field by its place alone, whether it was read or not."""
        return [each for each in candidates(self._at_margin(self.text), name) if not each.column]

    def field_in(self, line: str) -> TypedField | None:
        """Return the field that a line of the same source looks like."""
        return next(any_fields(self._at_margin(f"{line}\n")), None)

    def fields_below(self) -> Iterator[TypedField]:
        """Yield those of the paragraphs that come next, while these hold nothing but fields."""
        for paragraph in re.finditer(f"(?:{_LINE})++", self.rest):
            fields = list(any_fields(self._at_margin(paragraph[0])))
            is_whole = sum(len(each.lines) for each in fields) == paragraph[0].count("\n")
            if not (is_whole and any(each.value for each in fields)):
                return
            above = self.last_line + self.rest.count("\n", 0, paragraph.start())
            yield from (each._replace(line=above + each.line) for each in fields)

    def _at_margin(self, lines: str) -> str:
        return lines if self.keeps_margin else re.sub(r"(?m)^ {1,3}(?=\S)", "", lines)


def front_matter_in(source: str, head: str) -> FrontMatter:
    if is_rest(source):
        return FrontMatter(*_split(head, _TO_END_OF_FIELD_LIST))
    if source.endswith((".html", ".htm")):
        return FrontMatter(*_split(head, _TO_BODY_TAG))
    fenced = _BETWEEN_FENCES.match(head)
    if fenced and not _has_paragraph_of_text(fenced[1]):
        return FrontMatter(fenced[0], head[fenced.end() :], is_fenced=True)
    return FrontMatter(*_split(head, _FIRST_BLOCK), keeps_margin=False)


def read_front_matter(source: str) -> FrontMatter:
    return front_matter_in(source, read_head(source))


def is_rest(source: str) -> bool:
    return source.endswith(".rst")


def _split(head: str, extent: re.Pattern[str]) -> tuple[str, str]:
    found = extent.match(head)
    end = found.end() if found else 0
    return head[:end], head[end:]


def _has_paragraph_of_text(lines: str) -> bool:
    """Then the first fence was never closed, and the second is a rule in the text."""
    return not all(any(any_fields(each)) for each in re.findall(_AFTER_BLANK_LINE, lines))
