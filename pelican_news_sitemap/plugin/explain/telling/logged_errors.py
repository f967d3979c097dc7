"""The errors that Pelican logged in a dry run, and all that would stop a real build."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from pathlib import Path

from ....values.problems import quoted, short_path
from ...building.plan import Plan
from ...reading import internals
from ...reading.names import content_name, source_of
from ...reading.unread import has_status, is_below, static_paths
from ..messages import Message
from ..running.dry_site import DrySite
from ..running.error_log import LoggedError
from ..running.keeping_out import ignore_fix, keep_out_fix
from ..running.runner import RunResult
from .stops import stops_in


def logged_errors(site: DrySite, unreadable: Collection[str]) -> Iterator[Message]:
    """Yield each once, but none that the decision on an unreadable source tells better."""
    told = set(unreadable)
    for error in site.logged_errors:
        if not error.source:
            yield Message("error", f"Pelican logs an error: {error.text}", error.origin)
        elif error.source not in told:
            told.add(error.source)
            yield _on_file(error, site)


def stops(result: RunResult, plans: Sequence[Plan], waiting: Set[str]) -> Iterator[Message]:
    for content in result.capital_skips:
        name, source = content_name(content), source_of(content)
        fault = f"The Status of {name} stops the build, as Pelican knows skip only in lower case"
        text = f"{fault}; {keep_out_fix(source, result.sites[0].run)}."
        yield Message("error", text, (name, "capital skip"), source)
    for site in result.sites:
        yield from stops_in(site.writer, waiting)
        files = [site.settings.output / name for name in site.writer.makers]
        files += [path for plan in plans if plan.files is site.files for path in plan.paths()]
        yield from _in_the_way(files, site)


def _on_file(error: LoggedError, site: DrySite) -> Message:
    source, run = error.source, site.run
    path = Path(os.path.relpath(source, run.pelican_settings["PATH"])).as_posix()
    about: tuple[str, ...] = ("unread",)
    line = None
    if internals.what_was_read(run.generator).get(path, True):
        words = f"Pelican logs an error: {error.text}"
        about = error.origin
    elif is_below(path, static_paths(run)) and not has_status(source):
        words = "Pelican takes this static file or template for an article, and fails on it."
        if folder := os.path.dirname(path):
            words += f" Add {quoted(folder)} to ARTICLE_EXCLUDES."
        else:
            words += " Move it to a folder that ARTICLE_EXCLUDES names."
    elif (unread := site.diagnose(source, is_page=True)).is_skipped:
        words = f"Pelican 4.9 logs an error for Status: skip; {ignore_fix(source, run)}."
    else:
        words = f"Pelican made no page of it: {unread.cause}."
        about, line = unread.key, unread.line
    name = short_path(source)
    return Message("error", f"{name}: {words}", (name, *about), source, line)


def _in_the_way(paths: Iterable[Path], site: DrySite) -> Iterator[Message]:
    """Find a folder that an earlier build left where a file must go, or the reverse."""
    files_to_be = set(paths)
    folders_to_be = {folder for path in files_to_be for folder in path.parents}
    obstacles = [*filter(os.path.isdir, files_to_be), *filter(os.path.isfile, folders_to_be)]
    for path in sorted(filter(site.writer.will_keep, obstacles)):
        found, needed = ("folder", "file") if path in files_to_be else ("file", "folder")
        fault = f"{short_path(path)} is a {found} where the build must write a {needed}"
        text = f"{fault}, which stops it. Move it out of the output."
        yield Message("error", text, ("in the way", short_path(path)))
