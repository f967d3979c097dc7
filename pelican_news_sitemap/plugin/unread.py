"""Sources in the articles' folders of which Pelican made no article."""

import logging
import os
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import PurePath
from typing import Any, NamedTuple

import blinker
from docutils.utils import SystemMessage
from pelican.readers import MarkdownReader
from pelican.utils import get_date

from ..stories import sources
from ..values.problems import quoted
from . import internals
from .runs import Run

_STATUSES = ("published", "draft", "hidden")
_DATE_FIX = "write it like 2026-07-10 14:00"
_SEE_PELICAN = "Pelican's own error above says where"


class Unread(NamedTuple):
    source: str
    is_skipped: bool
    cause: str = ""  # With the fix. Only a dry run looks for it, and for the date.
    date: datetime | None = None
    line: int | None = None


def unread_sources(run: Run) -> Iterator[Unread]:
    """Find those that Pelican failed on, and if it is worth a search, those it passed over."""
    generator = run.generator
    outcomes = internals.what_was_read(generator)
    is_thorough = run.is_dry or not run.contents  # With no article, Markdown may be missing.
    if all(outcomes.values()) and not is_thorough:
        return
    failed = {name for name, content in outcomes.items() if content is None}
    not_stories = _static_paths(run)
    articles = {content.relative_source_path for content in run.contents}
    for name in _source_names(generator):
        is_unread = name in failed or (
            is_thorough and name not in outcomes and name not in articles
        )
        if is_unread and not any(PurePath(name).is_relative_to(path) for path in not_stories):
            source = os.path.abspath(os.path.join(generator.path, name))
            if run.is_dry:
                yield _read_again(source, generator)
            else:  # Pelican 4.9 fails on Status: skip.
                yield Unread(source, sources.typed_value(source, "status") == "skip")


def _source_names(generator: Any) -> list[str]:
    settings = generator.settings
    extensions = {*generator.readers.extensions, *MarkdownReader.file_extensions}
    extensions -= {name for name, reader in settings["READERS"].items() if reader is None}
    names = generator.get_files(
        settings["ARTICLE_PATHS"], exclude=settings["ARTICLE_EXCLUDES"], extensions=False
    )
    return sorted(
        PurePath(name).as_posix() for name in names if _extension(name).lower() in extensions
    )


def _static_paths(run: Run) -> list[str]:
    """Return the templates and static paths, but no folder that also holds stories."""
    settings = run.pelican_settings
    story_folders = {os.path.dirname(content.relative_source_path) for content in run.contents}
    story_folders.update(settings["ARTICLE_PATHS"])
    return [
        path
        for path in (*settings["STATIC_PATHS"], *(settings["TEMPLATE_PAGES"] or ()))
        if not any(PurePath(folder).is_relative_to(path) for folder in story_folders)
    ]


def _read_again(source: str, generator: Any) -> Unread:
    extension = _extension(source)
    if extension.lower() not in generator.readers.extensions:
        return Unread(source, False, 'Markdown is not installed; pip install "pelican[markdown]"')
    if extension not in generator.readers.extensions:
        return Unread(source, False, f"it ends in .{extension}; rename it to .{extension.lower()}")
    try:
        metadata = _metadata(source, generator)
    except UnicodeError:
        return Unread(source, False, "it is not UTF-8; save it as UTF-8")
    except Exception as error:  # A reader may be any plugin's.
        return _with_bad_date(source) or _failed(source, error)
    date = metadata.get("date")
    is_skipped = metadata.get("status") == "skip"
    # pelican-yaml-metadata raises nothing, and drops all the fields.
    if "title" not in metadata and (unread := _with_bad_date(source)):
        return unread
    cause, field = ("", "") if is_skipped else _cause(source, metadata)
    line = sources.line_of(source, field)
    return Unread(source, is_skipped, cause, date if isinstance(date, datetime) else None, line)


def _with_bad_date(source: str) -> Unread | None:
    """Pelican's own error does not say which field it means."""
    for name in ("date", "modified"):
        for field in sources.typed_fields(source, name):
            try:
                get_date(field.value.partition(" #")[0].replace("_", " "))
            except (ValueError, ArithmeticError):
                cause = f"its {name.title()}, {quoted(field.value)}, is not a date; {_DATE_FIX}"
                return Unread(source, False, cause, line=field.line)
    return None


def _failed(source: str, error: Exception) -> Unread:
    words = " ".join(str(error).split())
    if isinstance(error, SystemMessage):
        place = re.search(r":(\d+): \(", words)
        line = int(place[1]) if place else None
        return Unread(source, False, f"{words}; correct the reST at that line", line=line)
    fix = _DATE_FIX if re.search(r"\bdate\b", words, re.I) else "correct its front matter"
    return Unread(source, False, f"{words}; {fix}")


def _metadata(source: str, generator: Any) -> dict[str, Any]:
    """Read a source as Pelican does, without logging its faults a second time."""
    found: dict[str, Any] = {}

    def keep(sender: object, metadata: dict[str, Any]) -> None:
        found.update(metadata)

    def no_article(**unused: object) -> None:
        pass

    was_read = blinker.NamedSignal("metadata")
    was_read.connect(keep)
    logging.disable()
    try:
        generator.readers.read_file(generator.path, source, no_article, context_signal=was_read)
    finally:
        logging.disable(logging.NOTSET)
    return found


def _cause(source: str, metadata: dict[str, Any]) -> tuple[str, str]:
    """Return the cause with its fix, and the field that has the fault."""
    status = metadata.get("status", "published")
    if "title" not in metadata:
        return _why_no_title(source), "title"
    if status not in _STATUSES:
        choices = ", ".join(_STATUSES)
        return f"its Status is {quoted(status)}; use {choices}, in lower case", "status"
    if "date" not in metadata:
        return f"it has no date in its front matter; add Date, and {_DATE_FIX}", "date"
    return f"Pelican refuses a field, such as Save_as or Timezone; {_SEE_PELICAN}", ""


def _why_no_title(source: str) -> str:
    if sources.typed_value(source, "title"):
        return f"its front matter cannot be read; {_SEE_PELICAN}"
    first_line, _, rest = sources.read_head(source).partition("\n")
    below = sources.fields_in(rest.lstrip(), source)
    if not first_line.strip() and any(each.name == "title" for each in below):
        return "its first line is blank, which ends the front matter; remove that line"
    return "it has no title; add Title at the top"


def _extension(name: str) -> str:
    return os.path.splitext(name)[1].removeprefix(".")
