"""The text that Pelican read, line by line, and the place in the source at which it begins.

A line of the source is known in the text by its letters, which markup and Typogrify leave alone.
One with a link or a picture is not known again, and is passed over.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from ...values import html_text

_QUOTING_TAGS = ("pre", "code", "tt", "blockquote")
_QUOTED = "\0"  # It marks each piece of code, of a comment or of a quotation.
_LINES_COMPARED = 20
_OPENING_WORDS = re.compile(r"(?:<[^>]*+>|&#?\w++;|\W)*+(\w++(?: \w++){0,3})")


class _Line(NamedTuple):
    letters: str
    is_prose: bool


class PelicansText:
    def __init__(self, html: str, source_lines: Sequence[str]) -> None:
        numbered = enumerate(map(_letters_of, source_lines), 1)
        self._source = {number: letters for number, letters in numbered if letters}
        self._typed = set(self._source.values())
        self._joined = "".join(self._source.values())
        self._starts = list(accumulate(map(len, self._source.values()), initial=0))
        self._lines = [each for each in self._lines_in(html) if each.letters]

    @cached_property
    def first_line(self) -> int | None:
        """The number of the source's line with which the text opens."""
        shown = [each.letters for each in self._lines]
        first = next((place for place, each in enumerate(shown) if each in self._typed), None)
        if first is None:
            return None
        opening = shown[first : first + _LINES_COMPARED]
        numbers, typed = list(self._source), list(self._source.values())

        def lines_alike(place: int) -> int:
            pairs = zip(opening, typed[place : place + len(opening)], strict=False)
            return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

        # A story may repeat a line of its front matter. Of two that fit as well, take the later.
        return numbers[max(reversed(range(len(typed))), key=lines_alike)]

    @cached_property
    def prose_lines(self) -> set[int]:
        """The source's lines that the text shows, but not as code, a comment or a quotation."""
        unmatched: dict[str, list[_Line]] = {}
        for line in reversed(self._lines):
            unmatched.setdefault(line.letters, []).append(line)
        prose = set()
        for number, letters in self._source.items():
            is_in_text = self.first_line and number >= self.first_line and unmatched.get(letters)
            if is_in_text and unmatched[letters].pop().is_prose:
                prose.add(number)
        return prose

    def shows_last_as_prose(self, line: str) -> bool:
        """Tell the same of a source's last line. Footnotes may follow it in the text."""
        letters = _letters_of(line)
        alike = (each for each in reversed(self._lines) if each.letters == letters)
        return next((each.is_prose for each in alike), False)

    def _lines_in(self, html: str) -> Iterator[_Line]:
        for line in _without_tags(html).split("\n"):
            is_prose = not line.lstrip().startswith(_QUOTED)
            yield from (_Line(letters, is_prose) for letters in self._as_typed(_letters_of(line)))

    def _as_typed(self, letters: str) -> list[str]:
        """Part the lines of the source that a reader, or Typogrify, has joined into this one."""
        start = -1 if letters in self._typed else self._joined.rfind(letters)
        end = start + len(letters)
        cuts = self._starts[bisect_left(self._starts, start) : bisect_right(self._starts, end)]
        if cuts[:1] != [start] or cuts[-1] != end:
            return [letters]
        return [self._joined[first:last] for first, last in pairwise(cuts)]


def opening_words(html: str) -> str:
    """Return the text's first few words, up to any mark."""
    opening = _OPENING_WORDS.match(html)
    return opening[1] if opening else ""


def _without_tags(html: str) -> str:
    pieces = []
    position = depth = 0
    for markup in html_text.find_markup(html):
        before = html[position : markup.start]
        pieces.append(_as_quoted(before) if depth > 0 else before)
        if not markup.name:
            pieces.append(_as_quoted(html[markup.start : markup.end]))
        elif markup.name in _QUOTING_TAGS:
            depth += -1 if html.startswith("</", markup.start) else 1
        position = markup.end
    return "".join(pieces) + html[position:]


def _as_quoted(piece: str) -> str:
    return re.sub(r"(?m)^(?=.)", _QUOTED, piece)


def _letters_of(line: str) -> str:
    return re.sub(r"[\W_]+", "", html_text.plain_text(line)).casefold()
