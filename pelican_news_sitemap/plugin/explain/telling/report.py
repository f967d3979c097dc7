"""What one run of `explain` has to say, chosen before any of it is printed."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ....stories.causes import reach_of
from ....values.problems import without_fixes_given
from ..messages import Message
from .explanation import Explanation
from .lookup import Matches
from .rows import Row, reviewed, row_of


class Report(NamedTuple):
    rows: list[Row]
    messages: list[Message]  # Those that stand under no story.
    hides_quiet_rows: bool = False  # Then a story is shown only for the sake of a message.

    def all_messages(self) -> list[Message]:
        return [*self.messages, *(each for row in self.rows for each in row.messages)]

    def for_a_reader(self, *, has_copies: bool) -> "Report":
        """Leave out the hints, which the summary has."""
        rows = [row for row in self.rows if has_copies or not row.decision.article.is_copy]
        return self._replace(rows=rows).keeping(lambda each: each.severity != "hint")

    def only(self, is_wanted: Callable[[Message], bool]) -> "Report":
        """Keep these messages, and the stories that have one."""
        return self._replace(hides_quiet_rows=True).keeping(is_wanted)

    def only_faults(self) -> "Report":
        return self.only(lambda each: each.is_fault)

    def each_once(self) -> "Report":
        """Leave each message under the first story that has it, unless it stands under none."""
        counts = Counter(each.key for row in self.rows for each in row.messages)
        seen = {each.key for each in self.messages}
        rows = []
        for row in self.rows:
            new = [each for each in row.messages if each.key not in seen]
            seen.update(each.key for each in new)
            worded = [_with_its_reach(each, row, counts[each.key] - 1) for each in new]
            rows.append(row._replace(messages=worded))
        return self._with_rows(rows)

    def each_fix_once(self) -> "Report":
        return self._replace(rows=list(map(_with_each_fix_once, self.rows)))

    def keeping(self, is_wanted: Callable[[Message], bool]) -> "Report":
        rows = [row._replace(messages=list(filter(is_wanted, row.messages))) for row in self.rows]
        return self._with_rows(rows)._replace(messages=list(filter(is_wanted, self.messages)))

    def _with_rows(self, rows: list[Row]) -> "Report":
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
        rows = [row for row in rows if since is None or row.messages or _is_dated_since(since, row)]
    return Report(rows, [*on_other_files, *explanation.messages])


def _is_dated_since(since: float, row: Row) -> bool:
    article = row.decision.article
    return any(date and date.end >= since for date in (article.date, article.modified))


def _with_its_reach(message: Message, row: Row, others: int) -> Message:
    if not message.problem:
        return message
    reach = reach_of(row.decision.article, message.problem, others)
    return message._replace(text=message.text + reach)


def _with_each_fix_once(row: Row) -> Row:
    given: set[str] = set()
    messages = [
        each._replace(text=without_fixes_given(each.text, each.problem, given))
        if each.problem
        else each
        for each in row.messages
    ]
    return row._replace(messages=messages)
