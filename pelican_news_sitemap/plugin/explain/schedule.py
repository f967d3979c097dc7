"""What `explain --check --record` adds, as it knows what has changed and tells each thing once."""

from collections.abc import Iterator
from typing import NamedTuple

from ...stories.remarks.day_first import day_first_remark
from ...stories.remarks.surprises import IN_EACH_LANGUAGE, without_its_original
from ...values.problems import Remark, counted
from ...values.window import DAY
from .explanation import Explanation
from .messages import MOST_NAMES, Message, Row, message_on
from .report import Report
from .rows import reviewed, with_more
from .sources import Changes

_NOTICE = 14 * DAY  # A date's two readings are at least 27 days apart.
_TOO_LATE = (
    "is too old for the sitemap, although the story is newly published, so Google News will not "
    "hear of it. If it is news, set Date to the time of publication."
)


class Schedule(NamedTuple):
    found: Report
    at_rest: list[Message]  # The remarks on old stories that nobody has touched.


def for_a_schedule(
    report: Report, site: Explanation, changes: Changes, *, is_named: bool
) -> Schedule:
    rows, at_rest = [], []
    for row in report.rows:
        article = row.decision.article
        is_old = row.decision.settings.window(site.now).is_too_old(article.date)
        whole = with_more(reviewed(row, site), list(_day_first(row, site.now)))
        if is_named or changes.is_changed(article) or not is_old:
            row = whole
        else:
            at_rest += whole.messages
            if changes.is_unchanged(article):  # What is new in it, only the clock has brought up.
                row = row._replace(messages=list(filter(_counts_at_any_age, row.messages)))
        rows.append(with_more(row, list(_left_published(row, changes))))
    return Schedule(report._replace(rows=_with_late_arrivals(rows, changes)), at_rest)


def _counts_at_any_age(message: Message) -> bool:
    return message.severity != "remark" or message.is_in_decision


def _day_first(row: Row, now: float) -> Iterator[Message]:
    """Tell at once what the window would bring up only when the date's other reading has come."""
    decision = row.decision
    ahead = max(_NOTICE, decision.article.date.start - now)
    soon = decision.settings.window(now)._replace(future_minutes=ahead / 60)
    if decision.without_clock.entry and (remark := day_first_remark(decision.article, soon)):
        yield message_on(decision.article, "remark", remark)


def _left_published(row: Row, changes: Changes) -> Iterator[Message]:
    article = row.decision.article
    original = article.withheld_original
    for name in changes.withdrawn_languages_of(article):
        remarks = list(without_its_original(article))
        is_remarked = any(each.problem in remarks for each in row.messages)
        if not (is_remarked and original and original.name == name):
            fault = f"is still published, while {name} has been withdrawn or deleted"
            remark = Remark("lang", article.language, f"{fault}. {IN_EACH_LANGUAGE}")
            yield message_on(article, "remark", remark)


def _with_late_arrivals(rows: list[Row], changes: Changes) -> list[Row]:
    late = [position for position, row in enumerate(rows) if _is_late(row, changes)]
    shown, rest = late[:MOST_NAMES], late[MOST_NAMES:]
    for position in shown:
        sentence = _TOO_LATE
        if rest and position == shown[-1]:
            sentence += f" The same holds for {counted(len(rest), 'more article')}."
        article = rows[position].decision.article
        remark = Remark("date", article.date.text, sentence)
        rows[position] = with_more(rows[position], [message_on(article, "remark", remark)])
    return rows


def _is_late(row: Row, changes: Changes) -> bool:
    decision = row.decision
    is_only_too_old = decision.reason == "too_old" and decision.without_clock.entry is not None
    return is_only_too_old and changes.is_new(decision.article)
