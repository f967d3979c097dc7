"""`explain --check --record`: it adds what became of the pages, and tells each thing once."""

from collections.abc import Iterable, Iterator, Sequence

from ....stories.remarks.day_first import day_first_remark
from ....stories.remarks.surprises import without_its_original
from ....values.problems import Remark
from ....values.window import DAY
from ..messages import Message
from ..telling.explanation import Explanation
from ..telling.report import Report
from ..telling.rows import Row
from .comparison import Change, Comparison
from .page_news import few_of_each_kind, message_of
from .told import Told

_NOTICE = 14 * DAY  # A date's two readings are at least 27 days apart.


class Alarm:
    """One run with the record."""

    def __init__(
        self, report: Report, explanation: Explanation, told: Told, *, is_named: bool
    ) -> None:
        self._told = told
        self._is_named = is_named
        self._explanation = explanation
        self.older_faults = len(
            {each.key for each in report.only_faults().only(told.has).all_messages()}
        )
        self._comparison = None
        news = []
        if explanation.has_read_stories:
            self._comparison = comparison = Comparison(told.pages, explanation)
            report = report._replace(rows=[self._reviewed(row, comparison) for row in report.rows])
            changes = self._worth_telling(comparison.changes, report.rows)
            news = [(each, message_of(each, comparison, explanation)) for each in changes]
        self._found = [*report.all_messages(), *(message for _, message in news)]
        untold = [(change, message) for change, message in news if not told.has(message)]
        report = _with_news(report, few_of_each_kind(untold))
        self.new = report.only(lambda each: not told.has(each))

    def save(self) -> None:
        if not self._comparison:
            self._told.save_stopped_run(self._found)
        elif self._is_named or self._explanation.sites[0].has_source_in_flux:
            self._told.save_partial_run(self._found)
        else:
            self._told.save_whole_run(self._found, self._comparison.pages)

    def _reviewed(self, row: Row, comparison: Comparison) -> Row:
        """An old story gets no remark, unless it is named or new. Its date may be misread then."""
        article, now = row.decision.article, self._explanation.now
        is_old = row.decision.settings.window(now).is_too_old(article.date)
        if is_old and not self._is_named and article.name not in comparison.new:
            kept = [each for each in row.messages if each.is_fault or each.is_in_decision]
            return row._replace(messages=kept)
        return row.with_problems("remark", _day_first(row, now))

    def _worth_telling(self, changes: Iterable[Change], rows: Sequence[Row]) -> Iterator[Change]:
        names = {row.decision.article.name for row in rows}
        said_to_be_public = {
            row.decision.article.name
            for row in rows
            for each in row.messages
            if each.page == "live"
        }
        for change in changes:
            is_said = change.event == "other language" and change.name in said_to_be_public
            if (change.name in names or not self._is_named) and not is_said:
                yield change


def _day_first(row: Row, now: float) -> Iterator[Remark]:
    """Tell at once what the window would bring up only when the date's other reading has come."""
    decision = row.decision
    ahead = max(_NOTICE, decision.article.date.start - now)
    soon = decision.settings.window(now)._replace(future_minutes=ahead / 60)
    if decision.without_clock.entry and (remark := day_first_remark(decision.article, soon)):
        yield remark


def _with_news(report: Report, news: Sequence[tuple[Change, Message]]) -> Report:
    """Put each message first under its story. A deleted one has no row."""
    rows = report.rows
    for change, message in news:
        rows = [_led_by(change, message, row) if _is_on(message, row) else row for row in rows]
    on_deleted = [message for _, message in news if not message.source]
    return report._replace(rows=rows, messages=[*on_deleted, *report.messages])


def _is_on(message: Message, row: Row) -> bool:
    article = row.decision.article
    return bool(message.source) and article.source == message.source and not article.is_copy


def _led_by(change: Change, message: Message, row: Row) -> Row:
    others = row.messages
    if change.event == "other language":  # The remark says the same, but with no address.
        remarks = list(without_its_original(row.decision.article))
        others = [each for each in others if each.problem not in remarks]
    return row._replace(messages=[message, *others])
