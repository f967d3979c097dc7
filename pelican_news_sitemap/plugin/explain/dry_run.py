"""A site read by Pelican, with its plugins and subsites, but written only to a scratch folder."""

import copy
import os
import pkgutil
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, redirect_stdout
from datetime import tzinfo
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import blinker
import pelican
from pelican.contents import Article
from pelican.generators import ArticlesGenerator
from pelican.log import console as pelican_console
from pelican.settings import read_settings

from ...values.errors import CannotRun
from .. import signals
from ..reading import dates, runs
from ..reading.collect import Owners, read_sites, status_when_due
from ..reading.names import content_name, source_of
from .dry_site import DrySite
from .error_log import ErrorLog, words_of_error
from .messages import Message
from .rehearsal import Rehearsal
from .stops import story_behind

# No plugin may hear that a file is written or that the build has ended, as some then deploy it.
# pelican-granular-signals sends the last five, even if Pelican's own signal is muted.
_AFTER_WRITING = (
    pelican.signals.article_writer_finalized,
    pelican.signals.page_writer_finalized,
    pelican.signals.content_written,
    pelican.signals.feed_written,
    pelican.signals.finalized,
    *map(blinker.signal, ("sitemap", "optimize", "minify", "compress", "deploy")),
)
# At these, plugins give the theme values. Blank pages need none.
_BEFORE_RENDERING = (
    pelican.signals.article_generator_write_article,
    pelican.signals.page_generator_write_page,
    pelican.signals.feed_generated,
)


class Trial(NamedTuple):
    """One run of Pelican."""

    sites: Sequence[DrySite] = ()  # There are none if it crashed.
    crash: Message | None = None
    capital_skips: Sequence[Any] = ()  # The articles and pages that have "Status: Skip".


class DryRun(NamedTuple):
    at_present: Trial
    when_due: Trial | None  # As it will be when all the waiting stories are due.
    waiting: set[str]  # Their sources.
    is_plugin_on: bool  # Whether a build would load this plugin.
    now: float | None


def dry_run(
    settings_file: str,
    overrides: Sequence[str],
    read_now: Callable[[tzinfo], float] | None,
    on_article: Callable[[], None],
    scratch: str,
    *,
    renders: bool,
) -> DryRun:
    """Read the site. `read_now` gives another clock than the real one, from the site's zone.

    The folder `scratch` must stay for as long as the result is in use.
    """
    if not os.path.isfile(settings_file):
        raise CannotRun(
            f"{settings_file}: no such file. Run this in the site's folder, or name its "
            "settings with -s."
        )
    log = ErrorLog()
    with log.listening(), redirect_stdout(sys.stderr):
        try:
            arguments = pelican.parse_arguments(["-e", *overrides])
            settings = read_settings(settings_file, pelican.get_config(arguments))
            now = read_now(ZoneInfo(settings.get("TIMEZONE", "UTC"))) if read_now else None
            _find_content(settings)
            log.content_folder = settings["PATH"]
            real_folders = _divert_output(settings, scratch)
            instance = _pelican_class(settings)(settings)
        except CannotRun:
            raise
        except (Exception, SystemExit) as error:  # Settings and plugins are the user's own code.
            raise CannotRun(_crash(error, settings_file, log).text) from None

        def trial(instance: Any, now: float | None) -> Trial:
            try:
                return _run(instance, real_folders, now, on_article, log, renders)
            except (Exception, SystemExit) as error:
                return Trial(crash=_crash(error, settings_file, log))

        at_present = trial(instance, now)
        waiting = _waiting(at_present.sites, time.time() if now is None else now)
        when_due = None
        if waiting and renders:
            log.errors = []
            later = copy.copy(instance)  # Its plugins stay loaded, as under --autoreload.
            later.settings = _without_embargo(instance, real_folders)
            real_folders = _divert_output(later.settings, scratch)
            later.output_path = later.settings["OUTPUT_PATH"]
            when_due = trial(later, None)
    return DryRun(at_present, when_due, waiting, signals.is_connected(), now)


def _crash(error: BaseException, settings_file: str, log: ErrorLog) -> Message:
    story = story_behind(error)
    place = content_name(story) if story and hasattr(story, "source_path") else ""
    text = (
        f"Pelican cannot read {place or 'the site'} with {settings_file}: {words_of_error(error)}"
    )
    text += "".join(f" Before that: {each.text}" for each in log.errors if not each.source)
    return Message("error", text, ("crash", type(error).__name__), place and source_of(story))


def _find_content(settings: dict[str, Any]) -> None:
    """A site with no PATH is built with `pelican content`, if its articles lie in that folder."""
    is_unset = settings["PATH"] == os.curdir  # Pelican makes any PATH that is set absolute.
    in_content = (os.path.join("content", path) for path in settings["ARTICLE_PATHS"])
    if is_unset and any(map(os.path.exists, in_content)):
        settings["PATH"] = os.path.abspath("content")
        print("The settings have no PATH, so content is read. Set PATH to change that.")


def _divert_output(settings: dict[str, Any], scratch: str) -> dict[str, Path]:
    """Send all writing to new folders in scratch, and return the real folder for each."""
    main = Path(settings["OUTPUT_PATH"])
    main_copy = Path(mkdtemp(dir=scratch), main.name)
    real_folders = {}
    for language, own in {"": settings, **(settings.get("I18N_SUBSITES") or {})}.items():
        real = Path(own.get("OUTPUT_PATH", main / language)).absolute()
        if real.is_relative_to(main):  # A subsite finds the theme's files by a path with "..".
            diverted = main_copy / real.relative_to(main)
        else:
            diverted = Path(mkdtemp(dir=scratch), real.name)
        diverted.mkdir(parents=True, exist_ok=True)
        real_folders[str(diverted)] = real
        own.update(OUTPUT_PATH=str(diverted), CACHE_CONTENT=False)
    return real_folders


def _waiting(sites: Sequence[DrySite], now: float) -> set[str]:
    return {
        source_of(content)
        for site in sites
        for content in site.run.unpublished
        if content.status == "draft" and status_when_due(content) != "draft"
        if dates.published(content).start > now
    }


def _without_embargo(instance: Any, real_folders: Mapping[str, Path]) -> dict[str, Any]:
    """Return the settings for a second run. The cache would hold the first run's drafts."""

    def lifted(own: dict[str, Any]) -> dict[str, Any]:
        output = str(real_folders.get(own["OUTPUT_PATH"], own["OUTPUT_PATH"]))
        return own | {"WITH_FUTURE_DATES": True, "LOAD_CONTENT_CACHE": False, "OUTPUT_PATH": output}

    settings = lifted(instance.settings)
    if subsites := settings.get("I18N_SUBSITES"):
        settings["I18N_SUBSITES"] = {language: lifted(own) for language, own in subsites.items()}
    return settings


def _pelican_class(settings: dict[str, Any]) -> Any:
    named = settings["PELICAN_CLASS"]
    return pkgutil.resolve_name(named) if isinstance(named, str) else named


def _apply_embargo(content: Any, now: float) -> None:
    """Do at another time what WITH_FUTURE_DATES = False is about to do by the real clock."""
    if not isinstance(content, Article) or not hasattr(content, "date"):
        return
    if content.settings["WITH_FUTURE_DATES"]:
        return
    if content.date.timestamp() > now:
        content.status = "draft"
    else:
        content.settings = content.settings | {"WITH_FUTURE_DATES": True}


def _get_past_capital_skip(content: Any, found: list[Any]) -> None:
    """Pelican knows "skip" only in lower case. At "Skip" it fails, and names no file."""
    if content.status == "skip" and "skip" in getattr(content, "allowed_statuses", ()):
        found.append(content)
        content.status = "draft"


def _run(
    instance: Any,
    real_folders: Mapping[str, Path],
    now: float | None,
    on_article: Callable[[], None],
    log: ErrorLog,
    renders: bool,
) -> Trial:
    capital_skips: list[Any] = []
    rehearsals: dict[runs.Run, Rehearsal] = {}

    def read_one(generator: object) -> None:
        on_article()

    def rehearse(generators: list[Any]) -> None:
        articles = next(each for each in generators if isinstance(each, ArticlesGenerator))
        main, *subsites = runs.begin(articles)
        run = subsites[-1] if subsites else main
        diverted = run.pelican_settings["OUTPUT_PATH"]
        run.settings = run.settings._replace(output=Path(real_folders.get(diverted, diverted)))
        rehearsals[run] = Rehearsal(run, rehearsals.get(main), renders=renders)
        for generator in generators:
            rehearsals[run].take_over(generator)

    def describe(run: runs.Run, owners: Owners, main: DrySite | None) -> DrySite:
        return DrySite(rehearsals[run], log.errors, owners, main)

    hooks = pelican.signals
    receivers = [
        (hooks.article_generator_preread, read_one),
        (hooks.all_generators_finalized, rehearse),
        (hooks.content_object_init, partial(_get_past_capital_skip, found=capital_skips)),
    ]
    if now is not None:
        receivers.append((hooks.content_object_init, partial(_apply_embargo, now=now)))
    with ExitStack() as stack:
        for signal, receiver in receivers:
            stack.enter_context(signal.connected_to(receiver))
        for signal in _AFTER_WRITING if renders else _AFTER_WRITING + _BEFORE_RENDERING:
            stack.enter_context(signal.muted())
        stack.enter_context(pelican_console.capture())  # Its "Done" would not be true.
        instance.run()
    return Trial(read_sites(runs.end(instance.settings), describe), capital_skips=capital_skips)
