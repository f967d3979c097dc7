"""The failures that waiting stories will bring when they are due."""

from collections.abc import Collection, Iterable, Iterator, Set

from ....stories.selection import select
from ....values.problems import short_path
from ...building import build
from ...building.outcome import Outcome
from .. import keys
from ..messages import Message, messages_in, plain_message
from ..running.dry_run import DryRun, WhenDue
from ..running.error_log import words_of_error
from ..running.run_result import RunResult
from .logged_errors import logged_errors
from .stops import stops

_NOT_TRIED = "The waiting stories could not be tried, as Pelican stops without the other plugins"
_NO_GATE = (
    "The waiting stories were not tried as due, since with this release of blinker other plugins "
    'would be shown them. Run pip install "blinker<1.10", and please report it.'
)


def foreseen(
    dry: DryRun, now: float, unreadable: Collection[str], at_present: Iterable[Message]
) -> Iterator[Message]:
    if dry.lacks_gate:
        yield plain_message("warning", _NO_GATE)
    known = {each.key.subject for each in at_present}
    if control := dry.control:  # What fails there fails for want of a plugin.
        known |= {each.key.subject for each in _errors_in(control, set(), now, unreadable)}
        known |= _clashes_that_plugins_avert(control, dry.at_present)
        if control.crash:
            words = f"{_NOT_TRIED}: {words_of_error(control.crash)}."
            yield Message("remark", words, keys.own_words(_NOT_TRIED))
    for due in dry.when_due:
        found = _errors_in(due.result, due.sources, now, unreadable)
        new = [each for each in found if each.key.subject not in known]
        known |= {each.key.subject for each in new}
        yield from (_with_its_time(each, due) for each in new)


def _errors_in(
    result: RunResult, waiting: Set[str], now: float, unreadable: Collection[str]
) -> list[Message]:
    if crash := result.crash_message:
        return [crash]
    outcome = Outcome()
    plans = build.make_plans(result.sites, select(result.sites, now), outcome)
    found = [*logged_errors(result.sites[0], unreadable), *stops(result, plans, waiting)]
    return [each for each in (*found, *messages_in(outcome)) if each.severity == "error"]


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
