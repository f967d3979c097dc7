"""The pages that the theme cannot render, as messages."""

import os
import traceback
from collections.abc import Iterable, Iterator, Sequence, Set
from types import FrameType
from typing import Any

from pelican.contents import Content

from ....values.problems import counted, short_path
from ...reading.names import content_name, source_of
from .. import keys
from ..messages import MOST_NAMES, Message
from ..running.error_log import tidy_words, words_of_error
from ..running.scratch_writer import Failure


def theme_failures(failures: Iterable[Failure], waiting: Set[str]) -> Iterator[Message]:
    by_place: dict[str, list[Failure]] = {}
    for failure in failures:
        by_place.setdefault(place_in_theme(failure.error), []).append(failure)
    for place, at_one_place in by_place.items():
        yield from _at_one_place(place, at_one_place, waiting)


def place_in_theme(error: Exception) -> str:
    frame, line = _innermost_template(error)
    return tidy_words(f"{short_path(frame.f_code.co_filename)}, line {line}") if frame else ""


def without_line(place: str) -> str:
    return place.partition(", line ")[0]


def cause_at(error: Exception, place: str) -> str:
    return f"{words_of_error(error)}, at {place}" if place else words_of_error(error)


def _at_one_place(place: str, failures: Sequence[Failure], waiting: Set[str]) -> Iterator[Message]:
    """Name each story that fails there. If they are many, the theme is at fault."""
    template = without_line(os.path.basename(place))
    stories = {
        content_name(story): (story, each)
        for each in reversed(failures)
        if (story := _story_in_hand(each, waiting))
    }
    if 0 < len(stories) <= MOST_NAMES:
        for name, (story, failure) in sorted(stories.items()):
            fix = "Give it what that line needs, or correct its Template or the theme."
            text = f"{_cannot_render(name, place, failure)} {fix}"
            yield Message("error", text, keys.in_theme(template, name), source_of(story))
        return
    first = min(failures, key=lambda each: each.file)
    others = len({each.file for each in failures}) - 1
    pages = f"{first.file} and {counted(others, 'more page')}" if others else first.file
    text = f"{_cannot_render(pages, place, first)} Correct that line, or give it what it needs."
    yield Message("error", text, keys.in_theme(template))


def _cannot_render(name: str, place: str, failure: Failure) -> str:
    cause = cause_at(failure.error, place)
    return f"Pelican cannot render {name}, which stops the build: {cause}."


def _story_in_hand(failure: Failure, waiting: Set[str]) -> Any:
    """Return the story of the page that failed, or the one that a list had come to."""
    own = failure.maker.content
    frame, _ = _innermost_template(failure.error)
    values = frame.f_locals.values() if frame else ()
    others = {each for each in values if isinstance(each, Content) and each is not own}
    other = others.pop() if len(others) == 1 else None
    return other if other and source_of(other) in waiting else own or other


def _innermost_template(error: Exception) -> tuple[FrameType | None, int]:
    """Jinja gives each template a frame in the traceback, with the template's own variables."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        if not file.endswith(".py") and os.path.isfile(file):
            return frame, line
    return None, 0
