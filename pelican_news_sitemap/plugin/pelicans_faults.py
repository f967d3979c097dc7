"""The errors that Pelican logged in a dry run, and all that would stop a real build."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..stories.messages import Message, plain_message
from ..stories.records import Decision
from ..values.problems import quoted, short_path
from . import internals
from .collect import PelicanSite
from .diagnosis import diagnose, ignore_fix
from .plan import Plan
from .runs import Run
from .site_files import SiteFiles
from .unread import is_below, static_paths


def logged_errors(run: Run, decisions: Iterable[Decision]) -> Iterator[Message]:
    """Yield each once, but none that the decision on an unreadable source tells better."""
    told = {each.article.source for each in decisions if each.reason == "unreadable"}
    for error in dict.fromkeys(run.logged_errors):
        if not error.source:
            yield Message("error", f"Pelican logs an error: {error.text}", (error.text,))
        elif error.source not in told:
            told.add(error.source)
            words, line = _on_file(error.source, error.text, run)
            text = f"{short_path(error.source)}: {words}"
            yield plain_message("error", text, error.source, line)


def stops(sites: Sequence[PelicanSite], plans: Sequence[Plan]) -> Iterator[Message]:
    for site in sites:
        yield from (Message("error", *stop) for stop in site.run.stops)
        yield from _unlinkable_files(site.run)
        pages = (site.settings.output / name for name in site.run.rehearsed)
        yield from _in_the_way(pages, site.files)
    for plan in plans:
        yield from _in_the_way(plan.paths(), plan.files)


def _on_file(source: str, error: str, run: Run) -> tuple[str, int | None]:
    name = Path(os.path.relpath(source, run.pelican_settings["PATH"])).as_posix()
    if internals.what_was_read(run.generator).get(name, True):
        return f"Pelican logs an error: {error}", None
    if is_below(name, static_paths(run)):
        fault = "Pelican takes this static file or template for an article, and fails on it."
        if folder := os.path.dirname(name):
            return f"{fault} Add {quoted(folder)} to ARTICLE_EXCLUDES.", None
        return f"{fault} Move it to a folder that ARTICLE_EXCLUDES names.", None
    unread = diagnose(source, run, is_page=True)
    if unread.is_skipped:
        return f"Pelican 4.9 logs an error for Status: skip; {ignore_fix(source, run)}.", None
    return f"Pelican made no page of it: {unread.cause}.", unread.line


def _unlinkable_files(run: Run) -> Iterator[Message]:
    """Pelican passes over a missing file when it copies, but not when it links."""
    if not run.pelican_settings["STATIC_CREATE_LINKS"]:
        return
    for static in internals.static_files(run.generator):
        if not os.path.lexists(static.source_path):
            fault = f"A link names {short_path(static.source_path)}, which is missing"
            text = f"{fault}. With STATIC_CREATE_LINKS that stops the build, so correct the link."
            yield plain_message("error", text)


def _in_the_way(paths: Iterable[Path], files: SiteFiles) -> Iterator[Message]:
    """Find a folder that an earlier build left where a file must go, or the reverse."""
    files_to_be = set(paths)
    folders_to_be = {folder for path in files_to_be for folder in path.parents}
    obstacles = [*filter(os.path.isdir, files_to_be), *filter(os.path.isfile, folders_to_be)]
    for path in sorted(filter(files.will_keep, obstacles)):
        kinds = ("folder", "file") if path in files_to_be else ("file", "folder")
        fault = "{} is a {} where the build must write a {}, which stops it."
        text = f"{fault.format(short_path(path), *kinds)} Move it out of the output."
        yield plain_message("error", text)
