"""A site read by Pelican, with its plugins and subsites, but not written."""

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

from ..stories.records import Site
from ..values.errors import CannotRun
from ..values.problems import printable
from . import internals, runs, signals
from .collect import read_sites

# No plugin may hear that the build has ended: some then deploy it. After Pelican's own signal,
# pelican-granular-signals sends these, even if that one is muted.
_AFTER_FINALIZED = ("sitemap", "optimize", "minify", "compress", "deploy")


class DryRun(NamedTuple):
    sites: Sequence[Site]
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

    What plugins write as they read goes to `scratch`, which must outlast the result's use.
    """
    if not os.path.isfile(settings_file):
        raise CannotRun(
            f"{settings_file}: no such file. Run this in the site's folder, or name its "
            "settings with -s."
        )
    try:
        with _showing_errors(), redirect_stdout(sys.stderr):
            arguments = pelican.parse_arguments(["-e", *overrides])
            settings = read_settings(settings_file, pelican.get_config(arguments))
            now = read_now(ZoneInfo(settings.get("TIMEZONE", "UTC"))) if read_now else None
            _find_content(settings)
            real_folders = _divert_output(settings, scratch)
            instance = _pelican_class(settings)(settings)
            is_plugin_on = signals.is_connected()
            _run(instance, now, on_article)
        finished = runs.end(instance.settings)
        for run in finished:
            run.is_dry = True
            diverted = run.pelican_settings["OUTPUT_PATH"]
            run.settings = run.settings._replace(output=Path(real_folders.get(diverted, diverted)))
        return DryRun(read_sites(finished), is_plugin_on, now)
    except CannotRun:
        raise
    except (Exception, SystemExit) as error:  # The settings and plugins are the user's own code.
        fault = f"{type(error).__name__}: {error}"
        raise CannotRun(f"Pelican cannot read the site with {settings_file}: {fault}") from None


class _ErrorPrinter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        cause = record.exc_info[1] if record.exc_info else sys.exception()
        if cause and str(cause) not in message:  # Pelican 4.9 gives the cause itself.
            message += f": {cause}"
        print(printable(f"Pelican: {' '.join(message.split())}"), file=sys.stderr)


@contextmanager
def _showing_errors() -> Iterator[None]:
    handler = _ErrorPrinter(logging.ERROR)
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)


def _find_content(settings: dict[str, Any]) -> None:
    """A site with no PATH is built with `pelican content`, or Pelican would read its output."""
    is_unset = settings["PATH"] == os.curdir  # Pelican makes any PATH that is set absolute.
    if is_unset and settings["ARTICLE_PATHS"] == [""] and os.path.isdir("content"):
        settings["PATH"] = os.path.abspath("content")
        print("The settings have no PATH, so content is read. Set PATH to change that.")


def _divert_output(settings: dict[str, Any], scratch: str) -> dict[str, str]:
    """Some plugins write as they read. Send that to scratch folders, and map them to the real."""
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


def _attach_files(generator: Any) -> None:
    """A file that is linked with {attach} gets its address when the text is first asked for."""
    if isinstance(generator, ArticlesGenerator) and (found := runs.find(generator.settings)):
        run, _ = found
        for content in run.contents:
            content.get_content(run.link_root)


def _run(instance: Any, now: float | None, on_article: Callable[[], None]) -> None:
    def read_one(generator: object) -> None:
        on_article()

    def skip_output(generators: list[Any]) -> None:
        for generator in generators:
            internals.replace_writing(generator, partial(_attach_files, generator))

    hooks = pelican.signals
    hooks.all_generators_finalized.connect(signals.begin_run)
    with ExitStack() as stack:
        stack.enter_context(hooks.article_generator_preread.connected_to(read_one))
        stack.enter_context(hooks.all_generators_finalized.connected_to(skip_output))
        if now is not None:
            at_that_time = partial(_apply_embargo, now=now)
            stack.enter_context(hooks.content_object_init.connected_to(at_that_time))
        for signal in (hooks.finalized, *map(blinker.signal, _AFTER_FINALIZED)):
            stack.enter_context(signal.muted())
        stack.enter_context(pelican_console.capture())  # Its "Done" would not be true.
        instance.run()
