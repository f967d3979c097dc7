"""A site read by Pelican, with its plugins and subsites, but not written."""

import logging
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import pelican
from pelican.log import console as pelican_console
from pelican.settings import read_settings

from .. import plugin
from ..collect import Run, read_sites
from ..problems import printable
from ..records import Site
from .terminal import CannotRun, console


def rehearse(settings_file: str, overrides: Sequence[str]) -> tuple[list[Site], bool]:
    """Return the sites, and whether a build would load this plugin."""
    if not os.path.isfile(settings_file):
        raise CannotRun(
            f"{settings_file}: no such file. Run this in the site's folder, or name its "
            "settings with -s."
        )
    handler = _Errors(logging.WARNING)
    logging.getLogger().addHandler(handler)
    try:
        with TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
            arguments = pelican.parse_arguments(["-e", *overrides])
            settings = read_settings(settings_file, pelican.get_config(arguments))
            _find_content(settings)
            folders = _divert_output(settings, scratch)
            runs, is_loaded = _run(settings)
        for run in runs:
            own = run.generator.settings
            own["OUTPUT_PATH"] = folders.get(own["OUTPUT_PATH"], own["OUTPUT_PATH"])
        return read_sites(runs), is_loaded
    except (Exception, SystemExit) as error:  # The settings and plugins are the user's own code.
        fault = f"{type(error).__name__}: {error}"
        raise CannotRun(f"Pelican cannot read the site with {settings_file}: {fault}") from None
    finally:
        logging.getLogger().removeHandler(handler)


class _Errors(logging.Handler):
    """Say why Pelican made no article of a file: an error, or a reader that is not installed."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno < logging.ERROR and record.funcName != "check_file":
            return
        cause = record.exc_info[1] if isinstance(record.exc_info, tuple) else sys.exception()
        message = record.getMessage() + (f": {cause}" if cause else "")
        print(printable(f"Pelican: {' '.join(message.split())}"), file=sys.stderr)


def _find_content(settings: dict[str, Any]) -> None:
    """A site with no PATH is built with `pelican content`, or Pelican would read its output."""
    is_unset = settings["PATH"] == os.curdir  # Pelican makes any PATH that is set absolute.
    if is_unset and settings["ARTICLE_PATHS"] == [""] and os.path.isdir("content"):
        settings["PATH"] = os.path.abspath("content")
        print("The settings have no PATH, so content is read. Set PATH to change that.")


def _divert_output(settings: dict[str, Any], scratch: str) -> dict[str, str]:
    """Some plugins write as they read. Send that to scratch folders, and map them to the real."""
    main = settings["OUTPUT_PATH"]
    folders = {}
    for number, (lang, own) in enumerate(
        [("", settings), *(settings.get("I18N_SUBSITES") or {}).items()]
    ):
        os.mkdir(diverted := os.path.join(scratch, str(number)))
        folders[diverted] = own.get("OUTPUT_PATH", os.path.join(main, lang))
        own.update(OUTPUT_PATH=diverted, CACHE_CONTENT=False)
    return folders


def _run(settings: dict[str, Any]) -> tuple[list[Run], bool]:
    runs: list[Run] = []
    status = console(stderr=True).status("Reading the site")
    count = 0

    def read_one(_: object) -> None:
        nonlocal count
        count += 1
        status.update(f"Reading the site: {count:,} articles")

    def skip_output(generators: list[Any]) -> None:
        for generator in generators:
            generator.generate_output = lambda writer: None

    def finalize(instance: Any) -> list[object]:
        runs.extend(plugin.end_run(instance))
        return []

    kind = settings["PELICAN_CLASS"]
    instance = (pkgutil.resolve_name(kind) if isinstance(kind, str) else kind)(settings)
    is_loaded = any(getattr(each, "register", None) is plugin.register for each in instance.plugins)
    signals = pelican.signals
    signals.all_generators_finalized.connect(plugin.begin_run)
    with (
        status,
        signals.article_generator_preread.connected_to(read_one),
        signals.all_generators_finalized.connected_to(skip_output),
        # No plugin may hear that the build has ended: some then deploy it.
        patch.object(signals.finalized, "send", finalize),
        patch.object(pelican_console, "quiet", True),
    ):
        instance.run()
    return runs, is_loaded
