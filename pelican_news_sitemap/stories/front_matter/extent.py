"""How far the front matter goes as its author typed it. A reader may stop sooner."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .typed import TypedField, any_fields, candidates, opens_with_a_field, read_head

_FENCE = r"(?:---|\.\.\.)[^\w\n]*+(?:(?<=#).*)?\n"
_REST = ".rst"
_LINE = r"[^\S\n]*+\S.*\n"
_FIRST_BLOCK = re.compile(rf"\s*+(?:{_LINE})*+")
_BETWEEN_FENCES = rf"\s*+{_FENCE}(?:(?!{_FENCE}).*\n)*+{_FENCE}"
_AFTER_BLANK_LINE = r"\n[^\S\n]*+\n(?=([^\s#.-].*\n))"
_RULE = r"[^\w\s]++ *+\n"
_INDENTED = r"(?:[ \t].*\n|\n)*+"
_DIRECTIVES = rf"(?:\s*+\.\.(?: .*)?\n{_INDENTED})*+"
_COMMENTS = rf"(?:\s*+\.\.(?! [\w-]++::)(?: .*)?\n{_INDENTED})*+"
_HEADINGS = rf"(?:\s*+(?:{_RULE})?.++\n{_RULE})*+"
_FIELD_LIST = rf"(?:\s*\n)?(?::.*\n{_INDENTED})*+"
_TO_END_OF_FIELD_LIST = rf"{_DIRECTIVES}{_HEADINGS}{_COMMENTS}{_FIELD_LIST}"
_TO_BODY_TAG = r"(?is).*?(?=<body|\Z)"


class FrontMatter(NamedTuple):
    text: str  # The source, up to the front matter's end.
    rest: str
    is_fenced: bool  # It stands between two lines of "---".
    keeps_margin: bool  # A line with a slight indent is inside a value, and is no field.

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
    is_fenced = keeps_margin = False
    if source.endswith((_REST, ".html", ".htm")):
        found = re.match(_TO_END_OF_FIELD_LIST if is_rest(source) else _TO_BODY_TAG, head)
        keeps_margin = True
    elif found := _between_fences(head):
        is_fenced = keeps_margin = True
    else:
        found = _FIRST_BLOCK.match(head)
    end = found.end() if found else 0
    return FrontMatter(head[:end], head[end:], is_fenced, keeps_margin)


def read_front_matter(source: str) -> FrontMatter:
    return front_matter_in(source, read_head(source))


def is_rest(source: str) -> bool:
    return source.endswith(_REST)


def opens_with_a_fence(head: str) -> bool:
    return head.lstrip().startswith("---")


def is_fence(line: str) -> bool:
    return bool(re.fullmatch(_FENCE, f"{line}\n"))


def _between_fences(head: str) -> re.Match[str] | None:
    """After a paragraph of text, a second "---" is a rule, and the first was never closed."""
    fenced = re.match(_BETWEEN_FENCES, head) if opens_with_a_fence(head) else None
    paragraphs = re.findall(_AFTER_BLANK_LINE, fenced[0]) if fenced else []
    return fenced if all(map(opens_with_a_field, paragraphs)) else None
