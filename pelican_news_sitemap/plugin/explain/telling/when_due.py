"""The failures that waiting stories will bring when they are due."""

from collections.abc import Collection, Iterable, Iterator, Set

from ....stories.selection import select
from ....values.problems import short_path
from ...building import build
from ...building.outcome import Outcome
from .. import keys
from ..messages import Message, messages_in
from ..running.dry_run import DryRun, WhenDue
from ..running.run_result import RunResult
from .logged_errors import logged_errors
from .stops import stops


def foreseen(
    dry: DryRun, now: float, unreadable: Collection[str], at_present: Iterable[Message]
) -> Iterator[Message]:
    def errors_in(result: RunResult, waiting: Set[str]) -> list[Message]:
        outcome = Outcome()
        plans = build.make_plans(result.sites, select(result.sites, now), outcome)
        found = [*logged_errors(result.sites[0], unreadable), *stops(result, plans, waiting)]
        return [each for each in (*found, *messages_in(outcome)) if each.severity == "error"]

    known = {each.key.subject for each in at_present}
    for due in dry.when_due:
        found = [due.crash] if due.crash else errors_in(due.result, due.sources)
        new = [each for each in found if each.key.subject not in known]
        if new and due.result.has_shut_out_plugins:
            # The want of a plugin may be the cause. Then Pelican fails without the stories too.
            without_them = None if due.crash else due.run_without_them()
            if without_them and without_them.sites:
                known |= {each.key.subject for each in errors_in(without_them, set())}
                known |= _clashes_that_plugins_avert(without_them, dry.at_present)
                new = [each for each in new if each.key.subject not in known]
            else:
                new = [each for each in new if each.source in due.sources]
        known |= {each.key.subject for each in new}
        yield from (_with_its_time(each, due) for each in new)


def _clashes_that_plugins_avert(
    without_plugins: RunResult, with_plugins: RunResult
) -> set[tuple[str, ...]]:
    """A file that is written only without them is one from which they move its page."""
    return {keys.clash(file).subject for file in _files(without_plugins) - _files(with_plugins)}


def _files(result: RunResult) -> set[str]:
    return {file for writer in result.writers.values() for file in writer.makers}


def _with_its_time(message: Message, due: WhenDue) -> Message:
    source = min(due.sources) if len(due.sources) == 1 else message.source
    if source not in due.sources:
        return message._replace(text=f"When the waiting stories are due: {message.text}")
    return message._replace(text=f"When {short_path(source)} is due: {message.text}", source=source)
