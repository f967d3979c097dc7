"""A site read by Pelican, with its plugins and subsites, but written only to a scratch folder."""

import copy
import os
import pkgutil
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from datetime import tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import pelican
from pelican.settings import read_settings

from ....values.errors import CannotRun
from ... import signals
from ...reading import dates
from ...reading.collect import status_when_due
from ...reading.names import source_of
from .dry_site import DrySite
from .error_log import ErrorLog
from .runner import RunResult, crash_message, run_pelican
from .scratch import Scratch


class DryRun(NamedTuple):
    at_present: RunResult
    when_due: RunResult | None  # As it will be when all the waiting stories are due.
    waiting: set[str]  # Their sources.
    is_plugin_on: bool  # Whether a build would load this plugin.
    now: float | None


def dry_run(
    settings_file: str,
    overrides: Sequence[str],
    read_now: Callable[[tzinfo], float] | None,
    on_article: Callable[[], None],
    folder: str,
    *,
    renders: bool,
) -> DryRun:
    """Read the site. `read_now` gives another clock than the real one, from the site's zone.

    The scratch `folder` must stay for as long as the result is in use.
    """
    if not os.path.isfile(settings_file):
        raise CannotRun(
            f"{settings_file}: no such file. Run this in the site's folder, or name its "
            "settings with -s."
        )
    log, scratch = ErrorLog(), Scratch(folder)
    with log.listening(), redirect_stdout(sys.stderr):
        try:
            arguments = pelican.parse_arguments(["-e", *overrides])
            settings = read_settings(settings_file, pelican.get_config(arguments))
            now = read_now(ZoneInfo(settings.get("TIMEZONE", "UTC"))) if read_now else None
            _find_content(settings)
            log.content_folder = settings["PATH"]
            scratch.divert(settings)
            instance = _pelican_class(settings)(settings)
        except CannotRun:
            raise
        except (Exception, SystemExit) as error:  # Settings and plugins are the user's own code.
            raise CannotRun(f"{settings_file}: {crash_message(error, log).text}") from None

        at_present = run_pelican(instance, scratch, now, on_article, log, renders=renders)
        waiting = _waiting(at_present.sites, time.time() if now is None else now)
        when_due = None
        if waiting and renders:
            log.errors = []
            later = _without_embargo(instance, scratch)
            when_due = run_pelican(later, scratch, None, on_article, log, renders=True)
    return DryRun(at_present, when_due, waiting, signals.is_connected(), now)


def _find_content(settings: dict[str, Any]) -> None:
    """A site with no PATH is built with `pelican content`, if its articles lie in that folder."""
    is_unset = settings["PATH"] == os.curdir  # Pelican makes any PATH that is set absolute.
    in_content = (os.path.join("content", path) for path in settings["ARTICLE_PATHS"])
    if is_unset and any(map(os.path.exists, in_content)):
        settings["PATH"] = os.path.abspath("content")
        print("The settings have no PATH, so content is read. Set PATH to change that.")


def _waiting(sites: Sequence[DrySite], now: float) -> set[str]:
    return {
        source_of(content)
        for site in sites
        for content in site.run.unpublished
        if content.status == "draft" and status_when_due(content) != "draft"
        if dates.published(content).start > now
    }


def _without_embargo(instance: Any, scratch: Scratch) -> Any:
    """Make Pelican ready for a second run. Its plugins stay loaded, as under --autoreload."""
    lifted = {"WITH_FUTURE_DATES": True, "LOAD_CONTENT_CACHE": False}  # The cache has the drafts.
    later = copy.copy(instance)
    later.settings = instance.settings | lifted
    if subsites := instance.settings.get("I18N_SUBSITES"):
        later.settings["I18N_SUBSITES"] = {lang: own | lifted for lang, own in subsites.items()}
    scratch.divert(later.settings)
    later.output_path = later.settings["OUTPUT_PATH"]
    return later


def _pelican_class(settings: dict[str, Any]) -> Any:
    named = settings["PELICAN_CLASS"]
    return pkgutil.resolve_name(named) if isinstance(named, str) else named
