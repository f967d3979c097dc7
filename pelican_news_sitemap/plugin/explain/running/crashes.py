"""The source and the field on which Pelican crashed.

Its error seldom names either. So Pelican runs again on fewer and fewer sources, and then with one
field after another made harmless. No other plugin is shown those parts of a site.
"""

import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from pelican import signals
from pelican.contents import Content, Page

from ....stories.typed import TypedField, candidates, read_head
from ....values import text
from ....values.problems import joined, quoted, short_path
from ...reading import internals
from ...reading.names import source_of
from .. import keys
from ..messages import Message
from .diagnosis import DATE_FIX
from .embargo import Receivers, Release
from .error_log import LoggedError, words_of_error
from .other_plugins import OURS, Gate
from .run_result import RunResult
from .runner import Runner

# A story must have these two, so they are replaced. Any other field is taken out.
_HARMLESS = {"date": datetime(2000, 1, 1), "title": "Title"}


class _Field(NamedTuple):
    content: Any
    name: str
    typed: TypedField


def story_behind(error: BaseException) -> Any:
    """Return the article or page that lacks a field, or whose own code failed, if one did."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    suspects = (getattr(error, "obj", None), frame.f_locals.get("self"))
    return next((each for each in suspects if isinstance(each, Content)), None)


def crash_of_site(error: BaseException, logged: Iterable[LoggedError]) -> Message:
    words = _cannot_read("the site", error)
    words += "".join(f" Before that: {each.text}" for each in logged if not each.source)
    return Message("error", words, keys.crash(type(error).__name__))


def trace_crash(runner: Runner, result: RunResult, released: Iterable[str] = ()) -> Message | None:
    """Say what stopped a run, if it crashed."""
    error = result.crash
    if not error:
        return None
    search = _Search(runner, error, released)
    read = internals.what_was_read(result.generator).values() if result.generator else ()
    stories = search.culprits(sorted(filter(source_of, filter(None, read)), key=source_of))
    field = search.faulty_field(stories)
    if field:
        stories = [field.content]
    elif not stories:  # Then it takes another plugin to crash, or an article that was not kept.
        stories = [each for each in [story_behind(error)] if each and source_of(each)]
    if not stories:
        return crash_of_site(error, result.logged_errors)
    names = [short_path(source_of(each)) for each in stories]
    fix = _fix_for(field) if field else "Correct the front matter."
    line = field.typed.line if field else None
    words = f"{_cannot_read(joined(names), error)} {fix}"
    key = keys.crash(type(error).__name__, *names)
    return Message("error", words, key, source_of(stories[0]), line)


class _Search:
    def __init__(self, runner: Runner, error: BaseException, released: Iterable[str]) -> None:
        self._runner = runner
        self._words = words_of_error(error)
        self._released = released

    def culprits(self, stories: Sequence[Any]) -> list[Any]:
        """Return the fewest stories that bring the crash about, or none if it is not theirs."""
        if not stories or self._crashes([]) or not self._crashes(stories):
            return []
        return self._narrowed(list(stories), beside=[])

    def faulty_field(self, stories: Sequence[Any]) -> _Field | None:
        return next((each for each in _typed_fields(stories) if self._mends(each, stories)), None)

    def _narrowed(self, stories: list[Any], beside: list[Any]) -> list[Any]:
        if len(stories) == 1:
            return stories
        middle = len(stories) // 2
        first, second = stories[:middle], stories[middle:]
        for half in (first, second):
            if self._crashes(beside + half):
                return self._narrowed(half, beside)
        # It takes a story of each half, as when Pelican compares two.
        needed = self._narrowed(first, beside + second)
        return needed + self._narrowed(second, beside + needed)

    def _crashes(self, stories: Sequence[Any]) -> bool:
        error = self._run(stories, []).crash
        return error is not None and words_of_error(error) == self._words

    def _mends(self, field: _Field, stories: Sequence[Any]) -> bool:
        return not self._run(stories, _making_harmless(field)).crash

    def _run(self, stories: Sequence[Any], receivers: Receivers) -> RunResult:
        only_these = {
            "ARTICLE_PATHS": [source_of(each) for each in stories if not isinstance(each, Page)],
            "PAGE_PATHS": [source_of(each) for each in stories if isinstance(each, Page)],
            "STATIC_PATHS": [],
            "I18N_SUBSITES": {},
            "LOAD_CONTENT_CACHE": False,
        }
        gate = Gate(OURS)
        gate.has_shut_out = True  # So that no time goes on the theme.
        return self._runner.run_behind(
            gate, only_these, receivers + Release(self._released).receivers
        )


def _typed_fields(stories: Sequence[Any]) -> Iterator[_Field]:
    """Yield the dates and titles first. To take out another field may only part two stories."""
    names = [(story, name) for story in stories for name in story.metadata]
    for story, name in sorted(names, key=lambda each: each[1] not in _HARMLESS):
        if typed := next(candidates(read_head(source_of(story)), text.field_name(name)), None):
            yield _Field(story, name, typed)


def _making_harmless(field: _Field) -> Receivers:
    def change(generator: object, metadata: dict[str, object]) -> None:
        metadata.pop(field.name, None)
        if field.name in _HARMLESS:
            metadata[field.name] = _HARMLESS[field.name]

    def read_changed(source: str, read: Callable[[], Any]) -> Any:
        if source != source_of(field.content):
            return read()
        with (
            signals.article_generator_context.connected_to(change),
            signals.page_generator_context.connected_to(change),
        ):
            return read()

    def begin(generator: Any) -> None:
        internals.wrap_reading(generator, read_changed)

    return [(signals.article_generator_init, begin), (signals.page_generator_init, begin)]


def _fix_for(field: _Field) -> str:
    value = field.content.metadata[field.name]
    fix = "correct it, or remove it"
    if isinstance(value, datetime):
        fix = DATE_FIX
    elif isinstance(value, int | float):  # YAML has taken it for a number, or for yes or no.
        fix = "put it in quotes"
    return f"The cause is its {field.name.capitalize()}, {quoted(field.typed.value)}; {fix}."


def _cannot_read(what: str, error: BaseException) -> str:
    return f"Pelican cannot read {what}, which stops the build: {words_of_error(error)}."
