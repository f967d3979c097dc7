"""What one run of `explain` has to say, chosen before any of it is printed."""

from collections.abc import Callable
from typing import NamedTuple

from .. import messages
from ..messages import FAULTS, Message, Row
from .explanation import Explanation
from .lookup import Matches
from .rows import reviewed, row_of


class Report(NamedTuple):
    rows: list[Row]
    messages: list[Message]  # Those that stand under no story.
    hides_quiet_rows: bool = False  # Then a story is shown only for the sake of a message.

    def all_messages(self) -> list[Message]:
        return [*self.messages, *(each for row in self.rows for each in row.messages)]

    def for_a_reader(self, *, has_copies: bool) -> "Report":
        """Leave out the hints, which the summary has."""
        rows = [row for row in self.rows if has_copies or not row.decision.article.is_copy]
        return self._replace(rows=rows).only(lambda each: each.severity != "hint")

    def only_faults(self) -> "Report":
        return self._replace(hides_quiet_rows=True).only(lambda each: each.severity in FAULTS)

    def not_yet_told(self, was_told: Callable[[Message], bool]) -> "Report":
        return self._replace(hides_quiet_rows=True).only(lambda each: not was_told(each))

    def each_once(self) -> "Report":
        return self.with_rows(list(messages.each_once(self.rows, self.messages)))

    def only(self, is_wanted: Callable[[Message], bool]) -> "Report":
        rows = [row._replace(messages=list(filter(is_wanted, row.messages))) for row in self.rows]
        return self.with_rows(rows)._replace(messages=list(filter(is_wanted, self.messages)))

    def with_rows(self, rows: list[Row]) -> "Report":
        return self._replace(
            rows=[row for row in rows if row.messages or not self.hides_quiet_rows]
        )


def choose(explanation: Explanation, named: Matches | None, since: float | None) -> Report:
    """Take the stories that were named, or else those since a time, or else all."""
    on_other_files = explanation.on_other_files
    if named:
        rows = [reviewed(row_of(each, explanation), explanation) for each in named.decisions]
        on_other_files = [each for each in on_other_files if named.covers(each.source)]
    else:
        rows = [row_of(each, explanation) for each in explanation.decisions]
        rows = [row for row in rows if since is None or row.messages or _is_recent(row, since)]
    return Report(rows, [*on_other_files, *explanation.messages])


def _is_recent(row: Row, since: float) -> bool:
    article = row.decision.article
    return any(date and date.end >= since for date in (article.date, article.modified))
