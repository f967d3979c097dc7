"""What its lost fields cost a story.

The story is judged again as if they had been read, and the two entries are compared. So no list
names the fields that matter: they are those that a decision reads, with this site's settings.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from ...sitemap.entry import NewsEntry
from ...values.errors import silenced
from ...values.problems import Problem, Remark
from ...values.window import PublicationDate
from ..exclusions import SECRET_FIELD
from ..records import Article, Decision, LostField
from .typed import HIDDEN_VALUE

Judge = Callable[[Article], Decision]

PAGE_STAYS = "the article is left out of the sitemap, but its page is public"


class _Listing(NamedTuple):
    """All that makes a story's entry, but for the clock and its address."""

    entry: NewsEntry
    corrected: PublicationDate | None
    hreflang: tuple[str, str] | None  # What ties it to its other languages, and its own.


_Cost = tuple[LostField, _Listing | None]  # A field, and the listing that it gives.


class _Trial:
    """Judges one story with more fields than Pelican read."""

    def __init__(self, article: Article, judge: Judge) -> None:
        self._article = article
        self._judge = judge

    @cached_property
    def as_read(self) -> _Listing | None:
        return self.listing_with([])

    def listing_with(self, fields: Sequence[LostField]) -> _Listing | None:
        with silenced():
            mended = self._article.content.with_fields({each.name: each.lines for each in fields})
            return _listing(self._judge(mended)) if mended else None

    def costs(self, fields: Sequence[LostField]) -> list[_Cost]:
        return self.to_blame_for(self.listing_with(fields), fields) if fields else []

    def to_blame_for(self, listing: _Listing | None, fields: Sequence[LostField]) -> list[_Cost]:
        """Of the fields that give this listing, return each that makes a change.

        The search goes by halves, as few fields matter, however many are lost.
        """
        if listing == self.as_read:
            return []
        half = len(fields) // 2
        alone = self.costs(fields[:half]) + self.costs(fields[half:]) if half else []
        return alone or [(each, listing) for each in fields]  # Some matter only together.

    def is_wrong_beside(self, as_meant: _Listing | None) -> bool:
        """Tell whether the entry must not be written: it is not wanted, or misleads Google."""
        if not (self.as_read and as_meant):
            return bool(self.as_read)
        read, meant = self.as_read.entry, as_meant.entry
        return (read.language, read.date, read.title) != (meant.language, meant.date, meant.title)


def with_losses(decision: Decision, lost: Sequence[LostField], judge: Judge) -> Decision:
    """Add what is lost to a decision. A story that would not have this entry is left out."""
    trial = _Trial(decision.article, judge)
    others = [each for each in lost if not each.withholds]
    decision = _with_doubts(decision, [each for each in others if each.may_be_text], trial)
    decision = _with_sure_losses(decision, [each for each in others if not each.may_be_text], trial)
    return _with_withholding(decision, [each for each in lost if each.withholds])


def problem_of(field: LostField, loss: str = "") -> Problem:
    """`loss` is what the want of the field costs."""
    value = HIDDEN_VALUE if field.name == SECRET_FIELD else field.value
    fault = f"{field.fault}, so {loss}." if loss else f"{field.fault}."
    return Problem(field.name, value, " ".join((fault, *field.fixes)), fixes_of_loss=field.fixes)


def _with_doubts(decision: Decision, fields: Sequence[LostField], trial: _Trial) -> Decision:
    remarks = tuple(Remark(*problem_of(field)) for field, _ in trial.costs(fields))
    return decision._replace(remarks=remarks + decision.remarks)


def _with_sure_losses(decision: Decision, fields: Sequence[LostField], trial: _Trial) -> Decision:
    if not fields:
        return decision
    as_meant = trial.listing_with(fields)
    costs = trial.to_blame_for(as_meant, fields)
    if not costs:
        return decision
    is_wrong = trial.is_wrong_beside(as_meant)
    lesser_loss = "it is left out" if trial.as_read else "the article is not listed"
    problems = [
        problem_of(field, PAGE_STAYS if is_wrong and trial.is_wrong_beside(alone) else lesser_loss)
        for field, alone in costs
    ]
    decision = _left_out(decision) if is_wrong else decision
    meant_date = as_meant.entry.date if as_meant else None
    return decision._replace(problems=(*problems, *decision.problems), meant_date=meant_date)


def _with_withholding(decision: Decision, fields: Sequence[LostField]) -> Decision:
    """It is a warning where it costs the entry. A story that is out anyway still has its page."""
    for field in fields:
        if field.may_be_text:
            decision = decision._replace(remarks=(Remark(*problem_of(field)), *decision.remarks))
        elif decision.entry or decision.reason == "invalid":
            problems = (problem_of(field, PAGE_STAYS), *decision.problems)
            decision = _left_out(decision)._replace(problems=problems)
        else:
            remark = Remark(*problem_of(field, PAGE_STAYS))
            decision = decision._replace(remarks=(remark, *decision.remarks))
    return decision


def _left_out(decision: Decision) -> Decision:
    if not decision.entry:
        return decision
    return decision._replace(reason="invalid", entry=None, pictures=())


def _listing(decision: Decision) -> _Listing | None:
    if not decision.entry:
        return None
    article = decision.article
    is_corrected = article.modified and article.modified.start > article.date.start
    is_linked = article.has_translations and decision.settings.hreflang
    return _Listing(
        decision.entry._replace(loc=""),
        article.modified if is_corrected else None,
        (article.story, article.language) if is_linked else None,
    )
