"""What `explain --check --record` adds, as it knows what has changed and tells each thing once."""

from collections.abc import Iterator

from ....stories.remarks.day_first import day_first_remark
from ....stories.remarks.surprises import IN_EACH_LANGUAGE, without_its_original
from ....values.problems import Remark, counted
from ....values.window import DAY
from ..messages import MOST_NAMES, Message, Row, message_on
from ..telling.explanation import Explanation
from ..telling.report import Report
from ..telling.rows import reviewed, with_more
from .sources import Changes
from .told import Told

_NOTICE = 14 * DAY  # A date's two readings are at least 27 days apart.
_TOO_LATE = (
    "is too old for the sitemap, although the story is newly published, so Google News will not "
    "hear of it. If it is news, set Date to the time of publication."
)


class Alarm:
    """One run with the record."""

    def __init__(
        self, report: Report, explanation: Explanation, told: Told, *, is_named: bool
    ) -> None:
        self._explanation = explanation
        self._told = told
        self._is_named = is_named
        self._changes = Changes(told.sources, explanation.decisions)
        self._at_rest: list[Row] = []  # The old stories that nobody has touched.
        rows = _with_late_arrivals(list(map(self._row, report.rows)), self._changes)
        self._found = report._replace(rows=rows)
        self.new = self._found.not_yet_told(told.has)

    def count_older(self) -> int:
        return len({each.key for each in self._found.all_messages() if self._told.has(each)})

    def save(self) -> None:
        found = self._found.all_messages()
        if not self._explanation.decisions:
            self._told.save_stopped_run(found)
        elif self._is_named:
            self._told.save_named_run(found)
        else:
            self._told.save_whole_run([*found, *self._still_told(found)], self._changes.published)

    def _still_told(self, found: list[Message]) -> Iterator[Message]:
        """What was told of an old story stays told, so that its next change repeats nothing."""
        if self._told.has_more_than(found):  # To review the archive takes a tenth of a build.
            for row in self._at_rest:
                yield from filter(self._told.has, self._reviewed(row).messages)

    def _reviewed(self, row: Row) -> Row:
        return with_more(
            reviewed(row, self._explanation), list(_day_first(row, self._explanation.now))
        )

    def _row(self, row: Row) -> Row:
        article, now = row.decision.article, self._explanation.now
        is_old = row.decision.settings.window(now).is_too_old(article.date)
        if self._is_named or self._changes.is_changed(article) or not is_old:
            row = self._reviewed(row)
        else:
            self._at_rest.append(row)
            if self._changes.is_unchanged(article):  # Only the clock can have brought up a remark.
                row = row._replace(messages=list(filter(_counts_at_any_age, row.messages)))
        return with_more(row, list(_left_published(row, self._changes)))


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
