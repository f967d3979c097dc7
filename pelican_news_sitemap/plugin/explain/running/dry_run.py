"""A site read by Pelican, with its plugins and subsites, but written only to a scratch folder."""

import os
import pkgutil
import sys
from collections.abc import Callable, Sequence, Set
from contextlib import redirect_stdout
from datetime import tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from ....values.errors import CannotRun
from ... import signals
from ...reading import internals
from . import embargo
from .crashes import crash_of_site
from .error_log import ErrorLog
from .other_plugins import gate_works
from .run_result import RunResult
from .runner import Runner
from .scratch import Scratch, stop_if_disk_failed


class WhenDue(NamedTuple):
    """The site as it will be when these waiting stories are due."""

    sources: Set[str]
    result: RunResult


class DryRun(NamedTuple):
    at_present: RunResult
    is_plugin_on: bool  # Whether a build would load this plugin.
    now: float | None
    waiting: Set[str] = frozenset()  # Sources that wait for their date, even if `now` shows them.
    when_due: Sequence[WhenDue] = ()
    control: RunResult | None = None  # A run like those, in which no story is due.
    lacks_gate: bool = False  # There are no such runs, as other plugins could not be shut out.


def dry_run(
    settings_file: str,
    overrides: Sequence[str],
    read_now: Callable[[tzinfo], float] | None,
    on_article: Callable[[], None],
    scratch: Scratch,
    *,
    renders: bool,
) -> DryRun:
    """Read the site. `read_now` gives another clock than the real one, from the site's zone."""
    log = ErrorLog()
    instance, now = _start_pelican(settings_file, overrides, read_now, scratch, log)
    runner = Runner(instance, scratch, on_article, renders=renders)
    at_present = runner.run_as_it_is(log)
    dry = DryRun(at_present, signals.is_connected(), now)
    return dry if at_present.crash else _at_other_times(dry, runner, renders)


def _at_other_times(dry: DryRun, runner: Runner, renders: bool) -> DryRun:
    runs = dry.at_present.runs
    waiting = embargo.waiting_in(runs)
    due_now = set() if dry.now is None else embargo.due_by(dry.now, runs)
    due_at_last = waiting if renders and waiting != due_now else set()
    wanted = list(filter(None, (due_now, due_at_last)))
    lacks_gate = bool(wanted) and not gate_works()
    wanted = [] if lacks_gate else wanted
    control = runner.run_again(released=()) if wanted else None
    when_due = []
    last_run = control
    for sources in wanted:
        if last_run and last_run.crash:  # That leaves pelican-i18n-subsites unfit for another.
            break
        last_run = runner.run_again(sources)
        when_due.append(WhenDue(sources, last_run))

    if dry.now is not None:
        embargo.hold_back(dry.now, runs)
        waiting = waiting | embargo.waiting_in(runs)
    if due_now and not when_due:
        embargo.release(due_now, runs)
    elif due_now and not when_due[0].result.crash:
        embargo.take_due_stories(due_now, runs, when_due[0].result.runs)
    return dry._replace(waiting=waiting, when_due=when_due, control=control, lacks_gate=lacks_gate)


def _start_pelican(
    settings_file: str,
    overrides: Sequence[str],
    read_now: Callable[[tzinfo], float] | None,
    scratch: Scratch,
    log: ErrorLog,
) -> tuple[Any, float | None]:
    """Return Pelican with its plugins loaded, and the time that was asked for."""
    if not os.path.isfile(settings_file):
        raise CannotRun(
            f"{settings_file}: no such file. Run this in the site's folder, or name its "
            "settings with -s."
        )
    with log.listening(), redirect_stdout(sys.stderr):
        try:
            settings = internals.settings_from(settings_file, overrides)
            now = read_now(ZoneInfo(settings.get("TIMEZONE", "UTC"))) if read_now else None
            _find_content(settings)
            log.content_folder = settings["PATH"]
            scratch.divert(settings)
            return _pelican_class(settings)(settings), now
        except CannotRun:
            raise
        except (Exception, SystemExit) as error:  # Settings and plugins are the user's own code.
            stop_if_disk_failed(error)
            raise CannotRun(f"{settings_file}: {crash_of_site(error, log.errors).text}") from None


def _find_content(settings: dict[str, Any]) -> None:
    """A site with no PATH is built with `pelican content`, if its articles lie in that folder."""
    is_unset = settings["PATH"] == os.curdir  # Pelican makes any PATH that is set absolute.
    in_content = (os.path.join("content", path) for path in settings["ARTICLE_PATHS"])
    if is_unset and any(map(os.path.exists, in_content)):
        settings["PATH"] = os.path.abspath("content")
        print("The settings have no PATH, so content is read. Set PATH to change that.")


def _pelican_class(settings: dict[str, Any]) -> Any:
    named = settings["PELICAN_CLASS"]
    return pkgutil.resolve_name(named) if isinstance(named, str) else named
