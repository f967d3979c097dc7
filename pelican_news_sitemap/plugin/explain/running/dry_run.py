"""A site read by Pelican, with its plugins and subsites, but written only to a scratch folder."""

import os
import pkgutil
import sys
import time
from collections.abc import Callable, Collection, Sequence, Set
from contextlib import redirect_stdout
from datetime import tzinfo
from functools import partial
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from ....values.errors import CannotRun
from ... import signals
from ...reading import internals
from ..messages import Message
from . import embargo
from .crashes import crash_of_site, trace_crash
from .error_log import ErrorLog
from .other_plugins import OURS, SUBSITES, Gate
from .run_result import RunResult
from .runner import Runner
from .scratch import Scratch, stop_if_disk_failed


class WhenDue(NamedTuple):
    """The site as it will be when these waiting stories are due."""

    sources: Set[str]
    result: RunResult
    crash: Message | None
    run_without_them: Callable[[], RunResult]  # With the same plugins shut out.


class DryRun(NamedTuple):
    at_present: RunResult
    is_plugin_on: bool  # Whether a build would load this plugin.
    now: float | None
    crash: Message | None = None
    when_due: Sequence[WhenDue] = ()
    waiting: Set[str] = frozenset()  # Sources that wait for their date, even if `now` shows them.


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
    at_present = runner.run_as_it_is(log, [] if now is None else embargo.holding_back(now))
    dry = DryRun(at_present, signals.is_connected(), now, trace_crash(runner, at_present))
    if dry.crash:
        return dry

    real_now = time.time()
    for run in at_present.runs if now is not None else ():
        run.embargo_clock = min(real_now, now or 0)
    waiting = embargo.waiting_in(at_present.runs, real_now if now is None else min(now, real_now))
    dry = dry._replace(waiting=waiting.keys())
    shown_early: Set[str] = set()
    if now is not None and (due := {source for source in waiting if waiting[source] <= now}):
        at_now = _when_due(runner, due, {})
        dry = dry._replace(when_due=[at_now])
        if at_now.crash:
            return dry
        shown_early = embargo.take_due_stories(at_present.runs, at_now.result.runs, due)
    if renders and waiting.keys() - shown_early:
        at_last = _when_due(runner, set(waiting), {"LOAD_CONTENT_CACHE": False})  # It has drafts.
        dry = dry._replace(when_due=[*dry.when_due, at_last])
    return dry


def _when_due(runner: Runner, sources: Set[str], settings: dict[str, object]) -> WhenDue:
    def run(released: Collection[str]) -> RunResult:
        return runner.run_behind(
            Gate(OURS, SUBSITES), settings, embargo.Release(released).receivers
        )

    result = run(sources)
    return WhenDue(sources, result, trace_crash(runner, result, sources), partial(run, ()))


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
