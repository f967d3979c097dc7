"""A site read by Pelican, with its plugins and subsites, but written only to a scratch folder."""

import logging
import os
import pkgutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from datetime import tzinfo
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import blinker
import pelican
from pelican.contents import Article
from pelican.generators import ArticlesGenerator
from pelican.log import console as pelican_console
from pelican.settings import read_settings

from ..values.errors import CannotRun
from . import runs, signals
from .collect import PelicanSite, read_sites
from .names import content_name, source_of
from .rehearsal import Rehearsal
from .runs import LoggedError, Stop

# No plugin may hear that a file is written or that the build has ended, as some then deploy it.
# pelican-granular-signals sends the last five, even if Pelican's own signal is muted.
_MUTED_SIGNALS = (
    pelican.signals.article_generator_write_article,
    pelican.signals.article_writer_finalized,
    pelican.signals.page_generator_write_page,
    pelican.signals.page_writer_finalized,
    pelican.signals.content_written,
    pelican.signals.feed_generated,
    pelican.signals.feed_written,
    pelican.signals.finalized,
    *map(blinker.signal, ("sitemap", "optimize", "minify", "compress", "deploy")),
)


class BuildStops(CannotRun):
    """Pelican has loaded the settings, and then failed on the site."""


class DryRun(NamedTuple):
    sites: Sequence[PelicanSite]
    is_plugin_on: bool  # Whether a build would load this plugin.
    now: float | None


def dry_run(
    settings_file: str,
    overrides: Sequence[str],
    read_now: Callable[[tzinfo], float] | None,
    on_article: Callable[[], None],
    scratch: str,
) -> DryRun:
    """Read the site. `read_now` gives another clock than the real one, from the site's zone.

    The folder `scratch` must stay for as long as the result is in use.
    """
    if not os.path.isfile(settings_file):
        raise CannotRun(
            f"{settings_file}: no such file. Run this in the site's folder, or name its "
            "settings with -s."
        )
    log = _ErrorLog(logging.ERROR)
    failure = CannotRun
    try:
        with log.listening(), redirect_stdout(sys.stderr):
            arguments = pelican.parse_arguments(["-e", *overrides])
            settings = read_settings(settings_file, pelican.get_config(arguments))
            now = read_now(ZoneInfo(settings.get("TIMEZONE", "UTC"))) if read_now else None
            _find_content(settings)
            real_folders = _divert_output(settings, scratch)
            log.content_folder = settings["PATH"]
            instance = _pelican_class(settings)(settings)
            is_plugin_on = signals.is_connected()
            failure = BuildStops
            stops = _run(instance, now, on_article)
        finished = runs.end(instance.settings)
        finished[0].stops += stops
        for run in finished:
            diverted = run.pelican_settings["OUTPUT_PATH"]
            run.become_dry(Path(real_folders.get(diverted, diverted)), log.errors)
        return DryRun(read_sites(finished), is_plugin_on, now)
    except CannotRun:
        raise
    except (Exception, SystemExit) as error:  # The settings and plugins are the user's own code.
        fault = f"{type(error).__name__}: {error}".replace(scratch, "")
        earlier = "".join(f" Before that: {each.text}" for each in log.errors if not each.source)
        raise failure(
            f"Pelican cannot read the site with {settings_file}: {fault}{earlier}"
        ) from None


class _ErrorLog(logging.Handler):
    """Keeps each error that is logged, with the source that it is about."""

    def __init__(self, level: int) -> None:
        super().__init__(level)
        self.content_folder = ""
        self.errors: list[LoggedError] = []

    @contextmanager
    def listening(self) -> Iterator[None]:
        logging.getLogger().addHandler(self)
        try:
            yield
        finally:
            logging.getLogger().removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        cause = record.exc_info[1] if record.exc_info else sys.exception()
        if cause and str(cause) not in message:  # Pelican 4.9 gives the cause itself.
            message += f": {cause}"
        paths = (os.path.join(self.content_folder, str(each)) for each in record.args or ())
        source = next(map(os.path.abspath, filter(os.path.isfile, paths)), "")
        message = message.replace(os.path.join(os.getcwd(), ""), "")
        self.errors.append(LoggedError(" ".join(message.split()), source))


def _find_content(settings: dict[str, Any]) -> None:
    """A site with no PATH is built with `pelican content`, if its articles lie in that folder."""
    is_unset = settings["PATH"] == os.curdir  # Pelican makes any PATH that is set absolute.
    in_content = (os.path.join("content", path) for path in settings["ARTICLE_PATHS"])
    if is_unset and any(map(os.path.exists, in_content)):
        settings["PATH"] = os.path.abspath("content")
        print("The settings have no PATH, so content is read. Set PATH to change that.")


def _divert_output(settings: dict[str, Any], scratch: str) -> dict[str, str]:
    """Send all writing to scratch folders, and return the real folder for each of them."""
    main_output = settings["OUTPUT_PATH"]
    sites = {"": settings, **(settings.get("I18N_SUBSITES") or {})}
    real_folders = {}
    for number, (language, own) in enumerate(sites.items()):
        diverted = os.path.join(scratch, str(number))
        os.mkdir(diverted)
        real_folders[diverted] = own.get("OUTPUT_PATH", os.path.join(main_output, language))
        own.update(OUTPUT_PATH=diverted, CACHE_CONTENT=False)
    return real_folders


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


def _stop_at_capital_skip(content: Any, stops: list[Stop]) -> None:
    """Pelican knows "skip" only in lower case. At "Skip" it fails, and names no file."""
    if content.status == "skip" and "skip" in getattr(content, "allowed_statuses", ()):
        text = f"The Status of {content_name(content)} stops the build. Write skip in lower case."
        stops.append(Stop(text, (text,), source_of(content)))
        content.status = "draft"


def _run(instance: Any, now: float | None, on_article: Callable[[], None]) -> list[Stop]:
    stops: list[Stop] = []
    rehearsals: list[Rehearsal] = []

    def read_one(generator: object) -> None:
        on_article()

    def rehearse(generators: list[Any]) -> None:
        articles = next(each for each in generators if isinstance(each, ArticlesGenerator))
        rehearsals.append(Rehearsal(runs.begin(articles)[-1]))
        for generator in generators:
            rehearsals[-1].take_over(generator)

    hooks = pelican.signals
    receivers = [
        (hooks.article_generator_preread, read_one),
        (hooks.all_generators_finalized, rehearse),
        (hooks.content_object_init, partial(_stop_at_capital_skip, stops=stops)),
    ]
    if now is not None:
        receivers.append((hooks.content_object_init, partial(_apply_embargo, now=now)))
    with ExitStack() as stack:
        for signal, receiver in receivers:
            stack.enter_context(signal.connected_to(receiver))
        for signal in _MUTED_SIGNALS:
            stack.enter_context(signal.muted())
        stack.enter_context(pelican_console.capture())  # Its "Done" would not be true.
        instance.run()
        for rehearsal in rehearsals:
            rehearsal.release_embargoes()
    return stops
