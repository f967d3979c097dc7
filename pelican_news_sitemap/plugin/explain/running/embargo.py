"""The embargo of WITH_FUTURE_DATES = False, at another time than the real clock's."""

import copy
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import blinker
from pelican import signals
from pelican.contents import Article

from ...reading import dates, internals
from ...reading.names import source_of
from ...reading.runs import ARTICLE_LISTS, Run
from ...reading.statuses import status_when_due

Receivers = list[tuple[blinker.Signal, Callable[..., None]]]


def waiting_in(runs: Iterable[Run], now: float) -> dict[str, float]:
    """Return the time at which each waiting story is due, by its source."""
    waiting = (each for run in runs for each in run.unpublished if _is_held_back(each))
    times = {source_of(each): dates.published(each).start for each in waiting}
    return {source: time for source, time in times.items() if source and time > now}


def holding_back(now: float) -> Receivers:
    """Make a draft of each story that is dated after this time, as Pelican does by its clock."""

    def hold_back(content: Any) -> None:
        is_dated_article = isinstance(content, Article) and hasattr(content, "date")
        has_embargo = is_dated_article and not content.settings["WITH_FUTURE_DATES"]
        if has_embargo and dates.published(content).start > now:
            content.status = "draft"

    return [(signals.content_object_init, hold_back)]


class Release:
    """Has Pelican file these waiting stories as it will when they are due.

    Other plugins help to read the articles, and can reach those that are read already. So each
    story is a draft again as soon as it is filed, and stays one until all are read.
    """

    def __init__(self, sources: Iterable[str]) -> None:
        self._sources = set(sources)
        self._released: list[Any] = []

    @property
    def receivers(self) -> Receivers:
        return [
            (signals.article_generator_init, self._begin),
            (signals.article_generator_pretaxonomy, self._end),
        ]

    def _begin(self, generator: Any) -> None:
        internals.wrap_reading(generator, self._read)

    def _read(self, source: str, read: Callable[[], Any]) -> Any:
        if self._released:
            self._released[-1].status = "draft"
        content = read()
        if source in self._sources and isinstance(content, Article):
            content.status = status_when_due(content)
            self._released.append(content)
        return content

    def _end(self, generator: Any) -> None:
        for content in self._released:
            content.status = status_when_due(content)
        self._released = []


def take_due_stories(runs: Sequence[Run], when_due: Sequence[Run], due: Iterable[str]) -> set[str]:
    """Put stories as they are `when_due` in the place of their drafts, and return their sources.

    All the others stay as the site's plugins have made them.
    """
    released = (each for run in when_due for each in run.contents if each.status != "draft")
    taken = set(due).intersection(map(source_of, released))
    for run, later in zip(runs, when_due, strict=True):
        _take(taken, run, later)
    return taken


def _take(sources: set[str], run: Run, later: Run) -> None:
    """Change only copies, since a plugin may have kept the generator and its articles."""
    translations = {source_of(each): each.translations for each in later.contents}

    def linked_as_later(content: Any) -> Any:
        twin = copy.copy(content)
        twin.translations = translations.get(source_of(content), content.translations)
        return twin

    # A file that a story links with {attach} lies beside its page.
    generator = internals.with_static_files_of(run.generator, later.generator)
    for name in ARTICLE_LISTS:
        kept = [each for each in getattr(run.generator, name) if source_of(each) not in sources]
        due = [each for each in getattr(later.generator, name) if source_of(each) in sources]
        setattr(generator, name, [*map(linked_as_later, kept), *due])
    run.generator = generator
    del run.contents  # It was worked out from the earlier lists.


def _is_held_back(content: Any) -> bool:
    return bool(content.status == "draft" and status_when_due(content) != "draft")
