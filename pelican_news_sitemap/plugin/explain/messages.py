"""What `explain` has to tell. Each message has a key, by which it is known again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ...stories.causes import cause_of, with_its_reach
from ...stories.records import Article, Decision
from ...values.problems import Problem, gist

Severity = Literal["error", "warning", "remark", "hint"]  # A hint is a part of the summary.
FAULTS = ("error", "warning")
MOST_NAMES = 5  # Where more stories have one thing to tell, the rest are counted.


class Message(NamedTuple):
    severity: Severity
    text: str
    # What it is about. It holds nothing that varies while the fault stays: no line's number, no
    # temporary path, and none of another program's words.
    key: tuple[str, ...]
    source: str = ""
    line: int | None = None
    problem: Problem | None = None
    is_in_decision: bool = False  # The words on its story's decision say it already.


class Row(NamedTuple):
    decision: Decision
    messages: list[Message]
    public_files: str = ""  # Where a story that is meant to be off the site can be read.


def plain_message(severity: Severity, text: str) -> Message:
    """Make a message on the whole site, in words of our own that never vary."""
    return Message(severity, text, (text,))


def message_on(article: Article, severity: Severity, problem: Problem) -> Message:
    key = cause_of(article, problem)
    if not problem.has_one_fix:
        place = key[0]
        value = problem.value if isinstance(problem.value, str) else ""
        key = (place, problem.field, value, gist(problem.text))
    return Message(severity, str(problem), key, article.source, problem=problem)


def message_in_decision(article: Article, severity: Severity, text: str, *about: str) -> Message:
    return Message(severity, text, (article.name, *about), article.source, is_in_decision=True)


def distinct(messages: Iterable[Message]) -> list[Message]:
    """Keep the first of those that say the same."""
    first: dict[object, Message] = {}
    for each in messages:
        first.setdefault((each.key, each.text), each)
    return list(first.values())


def each_once(rows: Sequence[Row], told: Iterable[Message]) -> Iterator[Row]:
    """Leave each message under the first story that has it, unless it is among those told."""
    counts = Counter(each.key for row in rows for each in row.messages)
    seen = {each.key for each in told}
    for row in rows:
        new = [each for each in row.messages if each.key not in seen]
        seen.update(each.key for each in new)
        worded = [_worded(each, row.decision, counts[each.key] - 1) for each in new]
        yield row._replace(messages=worded)


def _worded(message: Message, decision: Decision, others: int) -> Message:
    if not message.problem:
        return message
    return message._replace(text=with_its_reach(decision.article, message.problem, others))
