"""A source beside what Pelican made of it, which shows the fields that it took for text."""

from collections.abc import Callable, Mapping
from functools import cached_property

from ..records import Article
from .extent import front_matter_in, is_rest
from .pelicans_text import PelicansText, opening_words
from .typed import TypedField, opens_with_a_field, read_text
from .withholding import withheld_as


class Reading:
    def __init__(
        self,
        source: str,
        head: str,
        html: str,
        fields: Mapping[str, object],
        has_yaml_reader: Callable[[], bool],
    ) -> None:
        self.source = source
        self.head = head
        self.html = html
        self.fields = fields
        self.has_yaml_reader = has_yaml_reader
        self.front_matter = front_matter_in(source, head)

    @classmethod
    def of(cls, article: Article, head: str) -> "Reading":
        content = article.content
        html = content.html_as_read()
        return cls(article.source, head, html, article.fields, content.has_yaml_reader)

    @cached_property
    def lines(self) -> list[str]:
        return self.head.split("\n")

    @cached_property
    def typed_names(self) -> set[str]:
        return {each.name for each in self.front_matter.fields()}

    @cached_property
    def text_start(self) -> int:
        """The line of the source with which Pelican's text opens. No line above it is lost."""
        return self._text.first_line or len(self.lines)

    def above_text(self, name: str) -> list[TypedField]:
        """Return each line of a field that its reader has seen."""
        return [each for each in self.front_matter.named(name) if each.line < self.text_start]

    def repeats_of(self, name: str) -> list[TypedField]:
        """Return those lines if there are several."""
        first_word = name.partition("_")[0]
        if self.front_matter.text.lower().count(first_word) < 2:  # A search is much slower.
            return []
        seen = self.above_text(name) if len(self.front_matter.named(name)) > 1 else []
        return seen if len(seen) > 1 else []

    def in_text(self) -> list[TypedField]:
        """Return the fields that stand where front matter does, but begin or end in the text."""
        if self._is_plainly_sound():
            return []
        inside = [each for each in self.front_matter.fields() if each.last_line >= self.text_start]
        if self.front_matter.is_fenced or not self._has_prose_beside(inside):
            return list(filter(self._is_lost, [*inside, *self._fields_below()]))
        # In reST, that prose is a section's heading, and the list is that section's.
        return [] if is_rest(self.source) else list(filter(self._is_lost, inside))

    def closing_status(self) -> TypedField | None:
        """Return the text's last line, if that is a Status that withholds."""
        if "status" not in self.html.lower():
            return None
        *earlier, last = read_text(self.source).rstrip().split("\n")
        status = self._status_in(last, len(earlier) + 1)
        return status if status and self._text.shows_last_as_prose(last) else None

    @cached_property
    def _text(self) -> PelicansText:
        return PelicansText(self.html, self.lines)

    def _is_plainly_sound(self) -> bool:
        """Most sources pass this test, which is much quicker than to compare their lines."""
        front_matter = self.front_matter
        words = opening_words(self.html)
        if words in front_matter.text or words not in front_matter.rest:
            return False
        return not opens_with_a_field(front_matter.rest)

    def _has_prose_beside(self, fields: list[TypedField]) -> bool:
        """Tell whether the story itself may begin before the front matter's end."""
        in_fields = {line for each in fields for line in range(each.line, each.last_line + 1)}
        in_text = range(self.text_start, self.front_matter.last_line + 1)
        return any(self.lines[line - 1].strip() for line in in_text if line not in in_fields)

    def _fields_below(self) -> list[TypedField]:
        """A Status on the text's first line counts even if prose follows it at once."""
        if fields := list(self.front_matter.fields_below()):
            return fields
        end = self.front_matter.last_line
        for number, line in enumerate(self.lines[end:], end + 1):
            if line.strip():
                return list(filter(None, [self._status_in(line, number)]))
        return []

    def _status_in(self, line: str, number: int) -> TypedField | None:
        field = self.front_matter.field_in(line)
        if field and field.name == "status" and withheld_as(field.value):
            return field._replace(line=number)
        return None

    def _is_lost(self, field: TypedField) -> bool:
        # With no fences, an indented line below a whole value may be the story's first.
        if field.line < self.text_start and field.lines[0] and not self.front_matter.is_fenced:
            return False
        first_lost = max(field.line, self.text_start)
        return first_lost <= field.last_line and first_lost in self._text.prose_lines
