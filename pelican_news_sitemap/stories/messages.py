"""What `explain` has to tell. Each message has a key, by which it is known again."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..values.problems import Problem
from .causes import cause_of, with_its_reach
from .records import Decision
from .remarks.day_first import day_first_remark
from .remarks.review import is_ahead

# A hint is a part of the summary. A remark is dormant if only the clock would bring it up later.
Severity = Literal["error", "warning", "remark", "hint", "dormant"]

_DAYS_OF_NOTICE = 14  # A date's two readings are at least 27 days apart.


class Message(NamedTuple):
    severity: Severity
    text: str  # It is empty where the words on the decision itself say it.
    key: tuple[str, ...]  # It is equal for all that one change would mend, and at any time.
    source: str = ""
    line: int | None = None
    problem: Problem | None = None


class Row(NamedTuple):
    decision: Decision
    messages: list[Message]


def plain_message(
    severity: Severity, text: str, source: str = "", line: int | None = None
) -> Message:
    """Make a message whose words are its key."""
    return Message(severity, text, (text,), source, line)


def row_of(decision: Decision, now: float) -> Row:
    """Gather what is wrong with a story now, and what will be when it is due."""
    article = decision.article
    if decision.reason == "unreadable":
        key = (article.name, decision.cause)
        return Row(decision, [Message("error", "", key, article.source, decision.line)])
    steps = [decision]
    if is_ahead(decision, decision.settings.window(now)):
        steps.append(decision.without_clock)
    messages = [_message(decision, "warning", each) for one in steps for each in one.problems]
    messages += [_message(decision, "remark", each) for one in steps for each in one.remarks]
    return Row(decision, list({each.key: each for each in messages}.values()))


def for_a_schedule(row: Row, now: float) -> Row:
    """Add what is worth telling only once, and what the clock alone would add later."""
    decision = row.decision
    article = decision.article
    window = decision.settings.window(now)
    more = []
    is_early = decision.reason in ("future", "draft") and is_ahead(decision, window)
    if is_early and article.save_as and not article.is_copy:
        more.append(Message("remark", "", (article.name, "public early"), article.source))
    ever = window._replace(future_minutes=math.inf)
    if decision.without_clock.entry and (remark := day_first_remark(article, ever)):
        soon = window._replace(future_minutes=_DAYS_OF_NOTICE * 24 * 60)
        severity: Severity = "remark" if day_first_remark(article, soon) else "dormant"
        more.append(_message(decision, severity, remark))
    known = {each.key for each in row.messages}
    return row._replace(messages=row.messages + [each for each in more if each.key not in known])


def each_once(rows: Sequence[Row], told: Iterable[Message]) -> Iterator[Row]:
    """Leave each message under the first story that has it, unless it is among those told."""
    counts = Counter(each.key for row in rows for each in row.messages)
    seen = {each.key for each in told}
    for decision, messages in rows:
        new = [each for each in messages if each.key not in seen]
        seen.update(each.key for each in new)
        yield Row(decision, [_worded(each, decision, counts[each.key] - 1) for each in new])


def _worded(message: Message, decision: Decision, others: int) -> Message:
    if not message.problem:
        return message
    return message._replace(text=with_its_reach(decision.article, message.problem, others))


def _message(decision: Decision, severity: Severity, problem: Problem) -> Message:
    article = decision.article
    return Message(
        severity, str(problem), cause_of(article, problem), article.source, None, problem
    )
