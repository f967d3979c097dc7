"""The failures of a rehearsal as messages, each with its source and its fix.

`waiting` holds the sources that wait for their date, if the rehearsal was of the time when all
are due. One of those is blamed before any other.
"""

import os
import traceback
from collections.abc import Iterable, Iterator, Sequence, Set
from types import FrameType
from typing import Any

from pelican.contents import Content

from ....values.problems import counted, joined, short_path
from ...reading.names import content_name, source_of
from ...reading.runs import Run
from ..messages import MOST_NAMES, Message
from ..running.error_log import tidy_words, words_of_error
from ..running.scratch_writer import Failure, Maker, ScratchWriter

_CLASH_FIX = "Give one another Slug or Save_as, or a Lang if it is a translation."
_LISTS_CLASH_FIX = (
    "Rename the category, tag or author, or give each a path of its own in the settings."
)


def stops_in(writer: ScratchWriter, waiting: Set[str]) -> Iterator[Message]:
    by_place: dict[str, list[Failure]] = {}
    for failure in writer.failures:
        makers = writer.makers.get(failure.file, [])
        if failure.step == "render":
            by_place.setdefault(_place_in_theme(failure.error), []).append(failure)
        elif failure.step == "write" and len(makers) > 1:
            yield _clash(failure.file, makers, waiting)
        elif failure.step == "generate":
            yield _outside_the_writer(failure, writer.run)
        else:
            yield _on_one_maker(failure, waiting)
    for place, failures in by_place.items():
        yield from _in_the_theme(place, failures, waiting)


def story_behind(error: BaseException) -> Any:
    """Return the article or page that lacks a field, or whose own code failed, if one did."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    suspects = (getattr(error, "obj", None), frame.f_locals.get("self"))
    return next((each for each in suspects if isinstance(each, Content)), None)


def _clash(file: str, makers: Sequence[Maker], waiting: Set[str]) -> Message:
    names = sorted(each.name for each in makers)
    if len(names) > MOST_NAMES + 1:
        names[MOST_NAMES:] = [f"{len(names) - MOST_NAMES:,} more"]
    fault = f"{joined(names)} are {'both' if len(names) == 2 else 'all'} saved as {file}"
    fix = _CLASH_FIX if any(each.content for each in makers) else _LISTS_CLASH_FIX
    text = f"{fault}, which stops the build. {fix}"
    return Message("error", text, ("one file", file), _source_behind(makers, waiting))


def _on_one_maker(failure: Failure, waiting: Set[str]) -> Message:
    step, error, maker, file = failure
    if step == "template":
        fault = f'The theme cannot load "{file}", the Template of {maker.name}'
        more = ". Correct that field, or remove it."
    elif step == "feed":
        fault = f"Pelican cannot put {maker.name} in a feed"
        more = f": {words_of_error(error)}."
    elif step == "copy":
        fault = f"A link names {maker.name}, but that file is missing"
        more = ". Correct the link, or put the file back."
    else:
        fault = f"Pelican cannot write {file} for {maker.name}"
        more = f": {words_of_error(error)}."
        if isinstance(error, OSError) and error.strerror:
            more = f": {error.strerror}. Give it another Slug or Save_as."
    text = f"{fault}, which stops the build{more}"
    return Message("error", text, (step, maker.name, file), _source_behind([maker], waiting))


def _outside_the_writer(failure: Failure, run: Run) -> Message:
    error = failure.error
    story = story_behind(error)
    if story and getattr(error, "name", "") == "category":  # Pelican 4.12, with no category pages.
        drafts = (each for each in run.unpublished if each.status == "draft")
        lacking = (each for each in drafts if not hasattr(each, "category"))
        first, *others = sorted(lacking, key=content_name) or [story]
        text = f"{content_name(first)} is a draft with no category, which stops the build."
        text += f" The same holds for {counted(len(others), 'more draft')}." if others else ""
        text += ' Add "category": "News" to DEFAULT_METADATA, or give each draft a Category.'
        return Message("error", text, ("draft", "category"), source_of(first))
    place = _place_in_theme(error) or (content_name(story) if story else "")
    text = f"Pelican stops as it writes the site: {_cause(error, place)}."
    key = ("generate", failure.maker.name, place.partition(", line ")[0])
    return Message("error", text, key, source_of(story) if story else "")


def _in_the_theme(place: str, failures: Sequence[Failure], waiting: Set[str]) -> Iterator[Message]:
    """Name each story that fails at one place. If they are many, the theme is at fault."""
    key = ("theme", os.path.basename(place).partition(", line ")[0])
    stories = {
        content_name(story): (story, each)
        for each in reversed(failures)
        if (story := _story_in_hand(each, waiting))
    }
    if 0 < len(stories) <= MOST_NAMES:
        for name, (story, failure) in sorted(stories.items()):
            fix = "Give it what that line needs, or correct its Template or the theme."
            text = f"{_cannot_render(name, place, failure)} {fix}"
            yield Message("error", text, (*key, name), source_of(story))
        return
    first = min(failures, key=lambda each: each.file)
    others = len({each.file for each in failures}) - 1
    pages = f"{first.file} and {counted(others, 'more page')}" if others else first.file
    text = f"{_cannot_render(pages, place, first)} Correct that line, or give it what it needs."
    yield Message("error", text, key)


def _cannot_render(name: str, place: str, failure: Failure) -> str:
    return f"Pelican cannot render {name}, which stops the build: {_cause(failure.error, place)}."


def _cause(error: Exception, place: str) -> str:
    return f"{words_of_error(error)}, at {place}" if place else words_of_error(error)


def _story_in_hand(failure: Failure, waiting: Set[str]) -> Any:
    """Return the story of the page that failed, or the one that a list had come to."""
    own = failure.maker.content
    frame, _ = _innermost_template(failure.error)
    values = frame.f_locals.values() if frame else ()
    others = {each for each in values if isinstance(each, Content) and each is not own}
    other = others.pop() if len(others) == 1 else None
    return other if other and source_of(other) in waiting else own or other


def _place_in_theme(error: Exception) -> str:
    frame, line = _innermost_template(error)
    return tidy_words(f"{short_path(frame.f_code.co_filename)}, line {line}") if frame else ""


def _innermost_template(error: Exception) -> tuple[FrameType | None, int]:
    """Jinja gives each template a frame in the traceback, with the template's own variables."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        file = frame.f_code.co_filename
        if not file.endswith(".py") and os.path.isfile(file):
            return frame, line
    return None, 0


def _source_behind(makers: Iterable[Maker], waiting: Set[str]) -> str:
    """Choose a source without which one of these files would not be written."""
    groups = [{*map(source_of, each.listed or filter(None, [each.content]))} for each in makers]
    only_waiting = [group for group in groups if group and group <= waiting]
    alone = [group for group in groups if len(group) == 1]
    return max((min(group) for group in only_waiting or alone), default="")
