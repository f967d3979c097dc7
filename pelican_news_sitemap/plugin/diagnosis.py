"""Why Pelican made nothing of a source, and what would mend that. Only a dry run asks."""

import glob
import json
import logging
import os
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

import blinker
from docutils.utils import SystemMessage
from pelican.contents import Article
from pelican.utils import get_date

from ..stories.cut_off import find_break
from ..stories.typed import TypedField, candidates, line_of, read_head
from ..values.problems import closest, quoted
from . import internals
from .runs import Run

_STATUSES = ("published", "draft", "hidden")
_DATE_FIX = "write it like 2026-07-10 14:00"


class Unread(NamedTuple):
    source: str
    cause: str = ""  # It ends with the fix.
    line: int | None = None
    date: datetime | None = None
    is_skipped: bool = False


def diagnose(source: str, run: Run, *, is_page: bool = False) -> Unread:
    readable = run.generator.readers.extensions
    extension = os.path.splitext(source)[1].removeprefix(".")
    if extension.lower() not in readable:
        return Unread(source, 'Markdown is not installed; pip install "pelican[markdown]"')
    if extension not in readable:
        rename = f"it ends in .{extension}; rename it to .{extension.lower()}"
        return Unread(source, rename + _if_no_story(source, run))
    try:
        metadata = _metadata(source, run.generator)
    except UnicodeError:
        return Unread(source, "it is not UTF-8; save it as UTF-8")
    except Exception as error:  # A reader may be any plugin's.
        return _with_bad_date(source, str(error)) or _failed(source, error)
    date = metadata.get("date")
    if metadata.get("status") == "skip":
        unread = Unread(source, is_skipped=True)
    else:
        unread = _refused(source, metadata, run, is_page)
    return unread._replace(date=date if isinstance(date, datetime) else None)


def keep_out_fix(source: str, run: Run) -> str:
    """Say how to have Pelican make no page of a story. A draft gets one by default."""
    return "write Status: skip" if "skip" in Article.allowed_statuses else ignore_fix(source, run)


def ignore_fix(source: str, run: Run) -> str:
    """IGNORE_FILES goes by a file's name alone, so it could take a story with it."""
    name = os.path.basename(source)
    outcomes = internals.what_was_read(run.generator)
    if any(content and os.path.basename(path) == name for path, content in outcomes.items()):
        return "move it out of the content folder"
    names = [*run.pelican_settings["IGNORE_FILES"], glob.escape(name)]
    return f"set IGNORE_FILES = {json.dumps(names, ensure_ascii=False)}"


def _if_no_story(source: str, run: Run) -> str:
    return f". If it is not for the site, {ignore_fix(source, run)}"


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


def _failed(source: str, error: Exception) -> Unread:
    words = " ".join(str(error).split())
    if isinstance(error, SystemMessage):
        place = re.search(r":(\d+): \(", words)
        line = int(place[1]) if place else None
        return Unread(source, f"{words}; correct the reST at that line", line)
    fix = _DATE_FIX if re.search(r"\bdate\b", words, re.I) else "correct its front matter"
    return Unread(source, f"{words}; {fix}")


def _refused(source: str, metadata: Mapping[str, Any], run: Run, is_page: bool) -> Unread:
    """Find the fault in a source that its reader did read."""
    status = str(metadata.get("status", "published"))
    if status.lower() not in _STATUSES:
        fix = f"to keep it off the site, {keep_out_fix(source, run)}"
        cause = f"its Status is {quoted(status)}; {fix}. To publish it, write Status: published"
        return Unread(source, cause, line_of(source, "status", status))
    if "title" not in metadata:
        return _without_title(source, metadata, run)
    if "date" not in metadata and not is_page and status.lower() != "draft":
        no_date = f"it has no date in its front matter; add Date, and {_DATE_FIX}"
        return _cut_off(source, "date") or Unread(source, no_date + _if_no_story(source, run))
    return Unread(source, f"Pelican says: {_pelicans_words(source, run)}; correct that field")


def _without_title(source: str, metadata: Mapping[str, Any], run: Run) -> Unread:
    head = read_head(source)
    title = _in_first_block(head, "title")
    if not title:
        if typo := closest("title", metadata, likeness=0.75):
            cause = f"it has no title; rename its field {quoted(typo)} to Title"
            return Unread(source, cause, line_of(source, typo, metadata[typo]))
        return Unread(source, f"it has no title; add Title at the top{_if_no_story(source, run)}")
    if not head.partition("\n")[0].strip() and not head.lstrip().startswith("---"):
        return Unread(source, "its first line is blank, which ends the front matter; remove it", 1)
    # pelican-yaml-metadata raises nothing for a block that it cannot read, and drops every field.
    cause = f"its front matter cannot be read; Pelican says: {_pelicans_words(source, run)}"
    unreadable = Unread(source, cause, title[0].line)
    return _with_bad_date(source, "") or _cut_off(source, "title") or unreadable


def _cut_off(source: str, name: str) -> Unread | None:
    found = find_break(read_head(source))
    if not (found and any(candidates(found.rest, name))):
        return None
    cause = f"its {name.title()} is not read, as {found.cause}. {found.fix.rstrip('.')}"
    return Unread(source, cause, found.line)


def _with_bad_date(source: str, error: str) -> Unread | None:
    """Pelican's own error does not say which field it means."""
    head = read_head(source)
    for name in ("date", "modified"):
        quoted_by_error = [each for each in candidates(head, name) if repr(each.lines[0]) in error]
        for field in quoted_by_error or _in_first_block(head, name):
            if not any(map(_is_date, field.spellings())):
                cause = f"its {name.title()}, {quoted(field.value)}, is not a date; {_DATE_FIX}"
                return Unread(source, cause, field.line)
    return None


def _in_first_block(head: str, name: str) -> list[TypedField]:
    """With no reading of Pelican's to compare, only the place shows that a line is a field."""
    start = len(head) - len(head.lstrip())
    block_end = "\n---" if head.startswith("---", start) else "\n\n"
    return list(candidates(head[:start] + head[start:].partition(block_end)[0] + "\n", name))


def _is_date(typed: str) -> bool:
    try:
        get_date(typed.replace("_", " "))
    except (ValueError, ArithmeticError):
        return False
    return True


def _pelicans_words(source: str, run: Run) -> str:
    errors = (each.text for each in run.logged_errors if each.source == source)
    return next(errors, "nothing").rstrip(".")
