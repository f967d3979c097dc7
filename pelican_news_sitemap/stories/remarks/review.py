"""The review of a story in or near the window, from its source to its page.

Where the output is surely wrong, that is a problem, which a build logs. What may be meant is a
remark, which it only counts. A story that is not yet due is reviewed as it will be then.
"""

from collections.abc import Iterable, Iterator

from ...values.problems import Problem, Remark
from ...values.window import Window
from ..records import Decision
from .day_first import day_first_remark
from .headlines import headline_remarks
from .pages import PageReview
from .surprises import surprises, without_its_original
from .zones import misread_zone

CACHE_FIX = 'build with --ignore-cache, or set CONTENT_CACHING_LAYER = "reader"'
FILE_TIMES = Remark(
    "DEFAULT_DATE",
    "fs",
    "dates a story by its file, which a checkout makes new, so no story without a Date is listed. "
    "Give each new story a Date.",
    has_one_fix=True,
)


class Review:
    """Reviews the decisions of one site."""

    def __init__(self, window: Window, pages: PageReview) -> None:
        self._window = window
        self._pages = pages

    def of(self, decision: Decision) -> Decision:
        if decision.entry:
            return self._as_in_window(decision)
        due = decision.without_clock
        if is_yet_to_come(decision, self._window):
            when_due = _with(self._as_in_window(due), _cache_remarks(due) if due.entry else ())
            decision = decision._replace(if_in_window=when_due)
        elif not self._window.is_too_old(decision.article.date):
            decision = self._as_in_window(decision)
        if decision.reason == "undated" and decision.article.is_dated_by_file:
            is_long_gone = self._window.is_long_gone(decision.article.date)
            return decision if is_long_gone else _with(decision, [FILE_TIMES])
        if due.entry:
            return _with(decision, self._why_it_may_be_out(decision))
        return decision

    def _as_in_window(self, decision: Decision) -> Decision:
        found = list(slips_in_source(decision))
        if decision.typed_date:
            found += self._zone_faults(decision)
        if decision.entry:
            found += self._pages.faults(decision.article, decision.entry.loc)
        return _with(decision, found)

    def _why_it_may_be_out(self, decision: Decision) -> Iterator[Problem]:
        """Find the slips by which the clock keeps out a story that was meant to be in."""
        article, due = decision.article, decision.without_clock
        if due.typed_date and self._window.is_near(article.date):
            yield from self._zone_faults(due)
        if remark := day_first_remark(article, self._window):
            yield remark
        if is_held_by_cache(decision, self._window.now) and is_yet_to_come(decision, self._window):
            yield from _cache_remarks(decision)

    def _zone_faults(self, decision: Decision) -> Iterator[Problem]:
        published = decision.article.date
        if misreading := misread_zone(published, decision.typed_date, decision.settings.timezone):
            later_end = published.end + max(0, misreading.shift)
            if later_end >= self._window.oldest:  # If both readings are too old, neither matters.
                yield misreading.problem


def slips_in_source(decision: Decision) -> Iterator[Problem]:
    """Find those that matter at any age. A story that is not listed still has its page."""
    article = decision.article
    if article.status == "draft" or article.is_copy:
        return
    if article.withheld_original:
        yield from without_its_original(article)
    if decision.entry:
        yield from headline_remarks(article, decision.entry)
        yield from surprises(article, decision.entry, decision.settings.timezone)


def is_yet_to_come(decision: Decision, window: Window) -> bool:
    """Tell whether only a later build will publish or list this story."""
    article = decision.article
    if article.status == "waiting":
        return not window.is_too_old(article.date)
    return article.status == "published" and window.is_future(article.date)


def is_held_by_cache(decision: Decision, now: float) -> bool:
    article = decision.article
    is_due = article.status == "waiting" and article.date.start <= now
    return is_due and decision.settings.caches_status


def _cache_remarks(decision: Decision) -> Iterator[Problem]:
    article = decision.article
    if article.status == "waiting" and decision.settings.caches_status:
        fault = "does not end the embargo, as Pelican's cache keeps the story a draft"
        yield Remark("date", article.date.text, f"{fault}; {CACHE_FIX}.")


def _with(decision: Decision, found: Iterable[Problem]) -> Decision:
    for each in found:
        if isinstance(each, Remark):
            decision = decision._replace(remarks=(*decision.remarks, each))
        else:
            decision = decision._replace(problems=(*decision.problems, each))
    return decision
