"""What one run of `explain` has to say, chosen before any of it is printed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..stories import lookup, messages
from ..stories.lookup import Matches
from ..stories.messages import Message, Row
from ..stories.records import Decision
from ..stories.told import Told
from .explanation import Explanation


class Report(NamedTuple):
    rows: list[Row]
    messages: list[Message]  # Those that stand under no story.
    is_alarm: bool = False  # Then a story is shown only for the sake of a message.

    def all_messages(self) -> list[Message]:
        return [*self.messages, *(each for row in self.rows for each in row.messages)]

    def for_a_reader(self, *, has_copies: bool) -> "Report":
        """Leave out the hints, which the summary has."""
        rows = [row for row in self.rows if has_copies or not row.decision.article.is_copy]
        return self._replace(rows=rows).only(lambda each: each.severity != "hint")

    def for_a_schedule(self, now: float) -> "Report":
        return self._replace(rows=[messages.for_a_schedule(row, now) for row in self.rows])

    def only_faults(self) -> "Report":
        return self._replace(is_alarm=True).only(lambda each: each.severity in ("error", "warning"))

    def only_news(self, told: Told) -> "Report":
        return self.without_dormant().only(lambda each: not told.has(each))

    def without_dormant(self) -> "Report":
        return self._replace(is_alarm=True).only(lambda each: each.severity != "dormant")

    def each_once(self) -> "Report":
        return self.with_rows(list(messages.each_once(self.rows, self.messages)))

    def only(self, is_wanted: Callable[[Message], bool]) -> "Report":
        rows = [row._replace(messages=list(filter(is_wanted, row.messages))) for row in self.rows]
        return self.with_rows(rows)._replace(messages=list(filter(is_wanted, self.messages)))

    def with_rows(self, rows: list[Row]) -> "Report":
        return self._replace(rows=[row for row in rows if row.messages or not self.is_alarm])


def choose(site: Explanation, named: Matches | None, since: float | None) -> Report:
    """Take the stories that were named, or else those since a time, or else all."""
    decisions: Sequence[Decision] = site.decisions
    on_other_files = site.on_other_files
    if named:
        decisions = named.decisions
        on_other_files = [each for each in on_other_files if named.covers(each.source)]
    elif since is not None:
        decisions = list(lookup.recent(decisions, since))
    rows = [messages.row_of(each, site.now) for each in decisions]
    return Report(rows, [*on_other_files, *site.messages])
