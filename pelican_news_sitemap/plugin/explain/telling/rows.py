"""All that `explain` has to tell of one story."""

from ....stories.decisions import decide_without_clock
from ....stories.records import Decision
from ....stories.remarks.ignored_fields import DECIDING_FIELDS, repeated_field
from ....stories.remarks.review import is_yet_to_come, slips_in_source
from ....stories.typed import read_head
from ...reading.collect import files_of
from ..messages import Message, Row, distinct, message_in_decision, message_on
from .explanation import Explanation
from .public_files import public_files

_NO_ARTICLE = ("unreadable", "skipped")


def row_of(decision: Decision, explanation: Explanation) -> Row:
    """Gather what is wrong with a story now, and what will be when it is due."""
    article = decision.article
    steps = [decision]
    if is_yet_to_come(decision, decision.settings.window(explanation.now)):
        steps.append(decision.without_clock)
    messages = [message_on(article, "warning", each) for one in steps for each in one.problems]
    if decision.reason == "unreadable":
        found = explanation.sites[0].diagnose(article.source)
        error = message_in_decision(article, "error", decision.cause, *found.key)
        messages.append(error._replace(line=found.line))
    elif not article.is_copy:
        head = read_head(article.source)
        repeats = (repeated_field(article, name, head) for name in DECIDING_FIELDS)
        messages += [message_on(article, "warning", each) for each in repeats if each]
    messages += [message_on(article, "remark", each) for one in steps for each in one.remarks]

    public = public_files(decision, explanation.sites)
    leaks = (each for each in public if not each.is_meant)
    messages += [message_in_decision(article, "remark", each.words, each.kind) for each in leaks]
    return Row(decision, distinct(messages), ". ".join(each.words for each in public))


def reviewed(row: Row, explanation: Explanation) -> Row:
    """Add what a build passes over in a story that is not recent. None of it fails a check."""
    decision = row.decision
    window = decision.settings.window(explanation.now)
    published = decision.article.date
    is_recent = window.is_near(published) and not window.is_too_old(published)
    if is_recent or decision.reason in _NO_ARTICLE or decision.article.is_copy:
        return row
    files = files_of(decision.settings, explanation.sites)
    anew = decide_without_clock(decision.article, decision.settings, files, is_reviewed=True)
    found = (*anew.problems, *anew.remarks, *slips_in_source(anew))
    return with_more(row, [message_on(anew.article, "remark", each) for each in found])


def with_more(row: Row, messages: list[Message]) -> Row:
    return row._replace(messages=distinct([*row.messages, *messages]))
