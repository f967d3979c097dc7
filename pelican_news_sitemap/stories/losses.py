"""What its lost fields cost a story.

The story is judged again as if they had been read, and the two entries are compared. So no list
names the fields that matter: they are those that a decision reads, with this site's settings.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..sitemap.entry import NewsEntry
from ..values.problems import Remark
from ..values.window import PublicationDate
from .lost_fields import PAGE_STAYS, problem_of
from .records import Article, Decision, LostField

Judge = Callable[[Article], Decision]


class _Listing(NamedTuple):
    """All that makes a story's entry, but for the clock and its address."""

    entry: NewsEntry
    corrected: PublicationDate | None
    hreflang: tuple[str, str] | None  # What ties it to its other languages, and its own.


def with_losses(decision: Decision, lost: Sequence[LostField], judge: Judge) -> Decision:
    """Add what is lost to a decision. A story that may be meant to stay out is left out."""
    article = decision.article

    def listing_with(fields: Sequence[LostField]) -> _Listing | None:
        mended = article.content.with_fields({each.name: each.lines for each in fields})
        return _listing(judge(mended)) if mended else None

    as_read, as_meant = listing_with([]), listing_with(lost)
    if as_meant == as_read:
        return decision._replace(lost_fields=lost)
    alone = {field.name: listing_with([field]) for field in lost}
    # Two fields may make a difference only together. Then all are named.
    telling = [field for field in lost if alone[field.name] != as_read] or lost
    vital: Sequence[LostField] = ()
    if _is_wrong(as_read, as_meant):
        vital = [field for field in telling if _is_wrong(as_read, alone[field.name])] or telling
    lesser_loss = "it is left out" if as_read else "the article is not listed"
    found = [problem_of(each, PAGE_STAYS if each in vital else lesser_loss) for each in telling]

    remarks = tuple(each for each in found if isinstance(each, Remark))
    problems = tuple(each for each in found if not isinstance(each, Remark))
    if vital and problems and decision.entry:
        decision = Decision(decision.settings, article, "invalid", problems=decision.problems)
    return decision._replace(
        problems=problems + decision.problems,
        remarks=remarks + decision.remarks,
        lost_fields=lost,
        meant_date=as_meant.entry.date if as_meant and problems else None,
    )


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


def _is_wrong(as_read: _Listing | None, as_meant: _Listing | None) -> bool:
    """Tell whether an entry must not be written: it is not wanted, or misleads Google."""
    if not (as_read and as_meant):
        return bool(as_read)
    read, meant = as_read.entry, as_meant.entry
    return read.language != meant.language or read.date != meant.date
