"""The errors that Pelican logged in a dry run."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from ....values.problems import quoted, short_path
from ...reading import internals
from ...reading.unread import has_status, is_below, static_paths
from .. import keys
from ..messages import Message
from ..running.diagnosis import unquoted_colon_fix
from ..running.dry_site import DrySite
from ..running.error_log import LoggedError
from ..running.keeping_out import ignore_fix


def logged_errors(site: DrySite, unreadable: Collection[str]) -> Iterator[Message]:
    """Yield each once, but none that the decision on an unreadable source tells better."""
    told = set(unreadable)
    for error in site.logged_errors:
        if not error.source:
            yield Message("error", f"Pelican logs an error: {error.text}", error.key)
        elif error.source not in told:
            told.add(error.source)
            yield from _on_file(error, site)


def _on_file(error: LoggedError, site: DrySite) -> Iterator[Message]:
    source, run = error.source, site.run
    name = short_path(source)
    path = Path(os.path.relpath(source, run.pelican_settings["PATH"])).as_posix()
    key = keys.unread(name, "unread")
    line = None
    if internals.what_was_read(run.generator).get(path, True):
        words = f"Pelican logs an error: {unquoted_colon_fix(source, error.text) or error.text}"
        key = keys.logged_on(name, error.key)
    elif is_below(path, static_paths(run)) and not has_status(source):
        words = "Pelican takes this static file or template for an article, and fails on it."
        if folder := os.path.dirname(path):
            words += f" Add {quoted(folder)} to ARTICLE_EXCLUDES."
        else:
            words += " Move it to a folder that ARTICLE_EXCLUDES names."
    elif not (unread := site.diagnose(source, is_page=True)):
        return
    elif unread.is_skipped:
        words = f"Pelican 4.9 logs an error for Status: skip; {ignore_fix(source, run)}."
    else:
        words = f"Pelican made no page of it: {unread.cause}."
        key, line = unread.key, unread.line
    yield Message("error", f"{name}: {words}", key, source, line)
