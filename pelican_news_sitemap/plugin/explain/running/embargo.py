"""The embargo of WITH_FUTURE_DATES = False, at another time than the real clock's.

Only our own view of a run is changed, and only by copies: a plugin may have kept the originals.
"""

import copy
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any

from ...reading import dates, internals
from ...reading.names import source_of
from ...reading.runs import ARTICLE_LISTS, Run
from ...reading.statuses import is_from_cache, is_held_back, status_when_due, with_status


def waiting_in(runs: Iterable[Run]) -> set[str]:
    return {
        source_of(each)
        for each, run in _held_back(runs)
        if dates.published(each).start > run.embargo_clock
    }


def due_by(now: float, runs: Iterable[Run]) -> set[str]:
    """Return the waiting sources that a build would publish by then. The cache keeps its drafts."""
    return {
        source_of(each)
        for each, run in _held_back(runs)
        if dates.published(each).start <= now and not is_from_cache(each, run)
    }


def hold_back(now: float, runs: Iterable[Run]) -> None:
    """Make a draft of each story that is dated after this time, as Pelican does by its clock."""
    for run in runs:
        run.embargo_clock = min(now, run.embargo_clock)
        if not run.pelican_settings["WITH_FUTURE_DATES"]:
            public = (each for each in run.contents if each.status != "draft")
            later = {each for each in public if dates.published(each).start > now}
            _replace(run, later, [with_status(each, "draft") for each in later])


def release(due: Set[str], runs: Iterable[Run]) -> None:
    """Give stories the status that they will have, where no run can show them so."""
    for run in runs:
        drafts = {each for each in run.contents if source_of(each) in due}
        _replace(run, drafts, [with_status(each, status_when_due(each)) for each in drafts])


def take_due_stories(due: Set[str], runs: Iterable[Run], when_due: Sequence[Run]) -> None:
    """Put stories as they are `when_due` in the place of their drafts.

    All the others stay as the site's plugins have made them.
    """
    later_runs = {(each.settings.output, each.settings.language): each for each in when_due}
    taken = due & {source_of(each) for run in when_due for each in run.contents}
    for run in runs:
        if later := later_runs.get((run.settings.output, run.settings.language)):
            # A file that a story links with {attach} lies beside its page.
            run.generator = internals.with_static_files_of(run.generator, later.generator)
            linked = {source_of(each): each.translations for each in later.contents}
            stories = [copy.copy(each) for each in run.contents if source_of(each) not in taken]
            for each in stories:
                each.translations = linked.get(source_of(each), each.translations)
            stories += [each for each in later.contents if source_of(each) in taken]
            _replace(run, set(run.contents), stories)


def _held_back(runs: Iterable[Run]) -> Iterator[tuple[Any, Run]]:
    for run in runs:
        for content in run.unpublished:
            if source_of(content) and is_held_back(content, run):
                yield content, run


def _replace(run: Run, old: Set[Any], new: Iterable[Any]) -> None:
    generator = copy.copy(run.generator)
    for name in ARTICLE_LISTS:
        setattr(generator, name, [each for each in getattr(generator, name) if each not in old])
    for each in new:
        getattr(generator, "articles" if each.status == "published" else "drafts").append(each)
    run.generator = generator
    del run.contents  # It was worked out from the earlier lists.
