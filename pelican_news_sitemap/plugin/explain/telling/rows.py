"""All that `explain` has to tell of one story."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ....stories.decisions import decide_without_clock
from ....stories.front_matter.dates import impossible_offsets
from ....stories.front_matter.repeated import DECIDING_FIELDS, repeated_field
from ....stories.records import Decision
from ....stories.remarks.review import is_yet_to_come, slips_in_source
from ....values.problems import Problem
from ...reading.collect import files_of
from .. import keys
from ..messages import Message, Severity, distinct, message_on
from .explanation import Explanation
from .public_files import public_files
from .still_public import still_public


class Row(NamedTuple):
    decision: Decision
    messages: list[Message]
    public_files: str = ""  # Where a story that is meant to be off the site can be read.

    def with_more(self, messages: Iterable[Message]) -> "Row":
        return self._replace(messages=distinct([*self.messages, *messages]))

    def with_problems(self, severity: Severity, problems: Iterable[Problem]) -> "Row":
        """Add those that it has no message on yet."""
        told = [_fault_in(each.problem) for each in self.messages if each.problem]
        article = self.decision.article
        untold = (each for each in problems if _fault_in(each) not in told)
        new = [message_on(article, severity, each) for each in untold]
        return self.with_more(new) if new else self


def row_of(decision: Decision, explanation: Explanation) -> Row:
    """Gather what is wrong with a story now, and what will be when it is due."""
    steps = [decision]
    if is_yet_to_come(decision, decision.settings.window(explanation.now)):
        steps.append(decision.without_clock)
    row = Row(decision, [*still_public(decision), *_if_unreadable(decision, explanation)])
    row = row.with_problems("warning", (each for step in steps for each in step.problems))
    row = row.with_problems("warning", _faults_at_any_age(decision))
    row = row.with_problems("remark", (each for step in steps for each in step.remarks))
    return _with_public_files(row, explanation)


def reviewed(row: Row, explanation: Explanation) -> Row:
    """Add what a build passes over in a story far from the window. None of it fails a check."""
    decision = row.decision
    window = decision.settings.window(explanation.now)
    published = decision.article.date
    was_reviewed = window.is_near(published) and not window.is_too_old(published)
    if was_reviewed or not decision.has_article or decision.article.is_copy:
        return row
    files = files_of(decision.settings, explanation.sites)
    anew = decide_without_clock(decision.article, decision.settings, files, is_reviewed=True)
    return row.with_problems("remark", (*anew.problems, *anew.remarks, *slips_in_source(anew)))


def _fault_in(problem: Problem) -> object:
    """A lost field is one fault, whether or not the words say what it costs."""
    return (problem.field, problem.value) if problem.fixes_of_loss else problem


def _if_unreadable(decision: Decision, explanation: Explanation) -> Iterator[Message]:
    source = decision.article.source
    if decision.reason == "unreadable" and (found := explanation.sites[0].diagnose(source)):
        yield Message("error", decision.cause, found.key, source, found.line, is_in_decision=True)


def _faults_at_any_age(decision: Decision) -> Iterator[Problem]:
    article = decision.article
    if decision.reason != "unreadable" and not article.is_copy:
        zone = decision.settings.timezone
        yield from filter(None, (repeated_field(article, name, zone) for name in DECIDING_FIELDS))
        yield from impossible_offsets(article)


def _with_public_files(row: Row, explanation: Explanation) -> Row:
    article = row.decision.article
    public = public_files(row.decision, explanation.sites)
    source = article.source
    row = row.with_more(
        Message("remark", words, keys.public_file(article.name, kind), source, is_in_decision=True)
        for kind, words, is_meant in public
        if not is_meant
    )
    return row._replace(public_files=". ".join(each.words for each in public))
