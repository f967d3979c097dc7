"""All that would stop a real build, as messages, each with its source and its fix.

`waiting` holds the sources that wait for their date, if the run was of the time when they are
due. One of those is blamed before any other.
"""

import os
from collections.abc import Iterable, Iterator, Sequence, Set
from pathlib import Path

from ....values.problems import counted, short_path
from ...building.plan import Plan
from ...reading.names import content_name, source_of
from ...reading.runs import Run
from .. import keys
from ..messages import Message
from ..running.crashes import story_behind
from ..running.dry_site import DrySite
from ..running.error_log import words_of_error
from ..running.keeping_out import keep_out_fix
from ..running.run_result import RunResult
from ..running.scratch_writer import Failure, ScratchWriter
from .clashes import clash, source_behind
from .theme_failures import cause_at, place_in_theme, theme_failures, without_line


def stops(result: RunResult, plans: Sequence[Plan], waiting: Set[str]) -> Iterator[Message]:
    for content in result.capital_skips:
        name, source = content_name(content), source_of(content)
        fault = f"The Status of {name} stops the build, as Pelican knows skip only in lower case"
        text = f"{fault}; {keep_out_fix(source, result.sites[0].run)}."
        yield Message("error", text, keys.capital_skip(name), source)
    for site in result.sites:
        yield from _failures_of(site.writer, waiting)
        files = [site.settings.output / name for name in site.writer.makers]
        files += [path for plan in plans if plan.files is site.files for path in plan.paths()]
        yield from _in_the_way(files, site)


def _failures_of(writer: ScratchWriter, waiting: Set[str]) -> Iterator[Message]:
    in_theme = []
    for failure in writer.failures:
        if failure.step == "render":
            in_theme.append(failure)
        elif failure.step == "write" and len(writer.makers.get(failure.file, [])) > 1:
            yield clash(failure.file, writer, waiting)
        elif failure.step == "generate":
            yield _outside_the_writer(failure, writer.run)
        else:
            yield _on_one_maker(failure, waiting)
    yield from theme_failures(in_theme, waiting)


def _on_one_maker(failure: Failure, waiting: Set[str]) -> Message:
    step, error, maker, file = failure
    if step == "template":
        fault = f'The theme cannot load "{file}", the Template of {maker.name}'
        more = ". Correct that field, or remove it."
    elif step == "feed":
        fault = f"Pelican cannot put {maker.name} in a feed"
        more = f": {words_of_error(error)}."
    elif step == "copy":
        fault = f"A link names {maker.name}, but that file is missing"
        more = ". Correct the link, or put the file back."
    else:
        fault = f"Pelican cannot write {file} for {maker.name}"
        more = f": {words_of_error(error)}."
        if isinstance(error, OSError) and error.strerror:
            more = f": {error.strerror}. Give it another Slug or Save_as."
    text = f"{fault}, which stops the build{more}"
    key = keys.failed_step(step, maker.name, file)
    return Message("error", text, key, source_behind([maker], waiting))


def _outside_the_writer(failure: Failure, run: Run) -> Message:
    error = failure.error
    story = story_behind(error)
    if story and getattr(error, "name", "") == "category":  # Pelican 4.12, with no category pages.
        drafts = (each for each in run.unpublished if each.status == "draft")
        lacking = (each for each in drafts if not hasattr(each, "category"))
        first, *others = sorted(lacking, key=content_name) or [story]
        text = f"{content_name(first)} is a draft with no category, which stops the build."
        text += f" The same holds for {counted(len(others), 'more draft')}." if others else ""
        text += ' Add "category": "News" to DEFAULT_METADATA, or give each draft a Category.'
        return Message("error", text, keys.draft_without_category(), source_of(first))
    place = place_in_theme(error) or (content_name(story) if story else "")
    text = f"Pelican stops as it writes the site: {cause_at(error, place)}."
    key = keys.failed_step(failure.step, failure.maker.name, without_line(place))
    return Message("error", text, key, source_of(story) if story else "")


def _in_the_way(paths: Iterable[Path], site: DrySite) -> Iterator[Message]:
    """Find a folder that an earlier build left where a file must go, or the reverse."""
    files_to_be = set(paths)
    folders_to_be = {folder for path in files_to_be for folder in path.parents}
    obstacles = [*filter(os.path.isdir, files_to_be), *filter(os.path.isfile, folders_to_be)]
    for path in sorted(filter(site.writer.will_keep, obstacles)):
        found, needed = ("folder", "file") if path in files_to_be else ("file", "folder")
        fault = f"{short_path(path)} is a {found} where the build must write a {needed}"
        text = f"{fault}, which stops it. Move it out of the output."
        yield Message("error", text, keys.in_the_way(short_path(path)))
