"""What `explain` has to tell. Each message has a key, by which it is known again."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ...stories.records import Article
from ...values.problems import Problem
from ..building.outcome import Outcome
from . import keys
from .keys import Key

Severity = Literal["error", "warning", "remark", "hint"]  # A hint is a part of the summary.
MOST_NAMES = 5  # Where more stories have one thing to tell, the rest are counted.


class Message(NamedTuple):
    severity: Severity
    text: str
    key: Key
    source: str = ""
    line: int | None = None
    problem: Problem | None = None
    is_in_decision: bool = False  # The words on its story's decision say it already.
    # It is news of a page, which matters more than where the story stands in the sitemap.
    page: Literal["", "live", "changed"] = ""
    # In a record of that format, a crash could have the name of a story that is not found now.
    keys_in_format_7: Sequence[Key] = ()

    @property
    def is_fault(self) -> bool:
        return self.severity in ("error", "warning")

    def as_still_public(self, address: str) -> "Message":
        return self._replace(text=f"still public at {address}: {self.text}", page="live")


def plain_message(severity: Severity, text: str) -> Message:
    """Make a message on the whole site, in words of our own that never vary."""
    return Message(severity, text, keys.own_words(text))


def message_on(article: Article, severity: Severity, problem: Problem) -> Message:
    key = keys.of_problem(article, problem)
    return Message(severity, str(problem), key, article.source, problem=problem)


def messages_in(outcome: Outcome) -> Iterator[Message]:
    yield from (plain_message("warning", text) for text in outcome.warnings)
    yield from (plain_message("error", text) for text in outcome.errors)


def distinct(messages: Iterable[Message]) -> list[Message]:
    """Keep the first of those that say the same."""
    first: dict[object, Message] = {}
    for each in messages:
        first.setdefault((each.key, each.text), each)
    return list(first.values())
