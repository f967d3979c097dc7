"""Why Pelican made nothing of a source, and what would mend that. Only a dry run asks."""

import os
import re
import time
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from docutils.utils import SystemMessage

from ....stories.front_matter import endings
from ....stories.front_matter.extent import front_matter_in, opens_with_a_fence, read_front_matter
from ....stories.front_matter.field_lists import fields_in_text
from ....stories.front_matter.reading import Reading
from ....stories.front_matter.repeated import typed_again
from ....stories.front_matter.typed import (
    any_fields,
    candidates,
    line_of,
    quoting_fix,
    read_head,
    read_text,
)
from ....values import text
from ....values.errors import silenced
from ....values.problems import closest, quoted, short_path
from ....values.window import has_impossible_offset
from ...reading import internals
from ...reading.runs import Run
from .. import keys
from ..keys import Key
from .error_log import LoggedError, tidy_words, words_of_error
from .keeping_out import ignore_fix, keep_out_fix

_STATUSES = ("published", "draft", "hidden")
_COLON_IN_VALUE = r"""(?!["'[{])[^#]*?:(?:\s|$)"""
_SINGLE_FIELDS = ("lang", "timezone", "template", "title")  # Pelican may fail on a list there.
DATE_FIX = "write it like 2026-07-10 14:00"


class Unread(NamedTuple):
    source: str
    about: str  # The field or the part of the source that is at fault.
    cause: str = ""  # It ends with the fix.
    line: int | None = None
    fields: Mapping[str, object] = {}  # Those that its reader did read.

    @property
    def is_skipped(self) -> bool:
        return self.fields.get("status") == "skip"

    @property
    def date(self) -> datetime | None:
        date = self.fields.get("date")
        return date if isinstance(date, datetime) else None

    @property
    def key(self) -> Key:
        """It is the same for as long as the faulty line is, wherever that moves to."""
        lines = read_text(self.source).split("\n")[self.line - 1 : self.line] if self.line else []
        return keys.unread(short_path(self.source), self.about, *lines)


def diagnose(
    source: str, run: Run, errors: Sequence[LoggedError], started: float, *, is_page: bool = False
) -> Unread | None:
    """Return nothing for a source that was being saved as Pelican ran. The next run reads it."""
    pelicans_words = next((each.text for each in errors if each.source == source), "nothing")
    found = _read_again(source, run, pelicans_words.rstrip("."), is_page)
    shows_no_fault = found.about == "refused" or not read_head(source).strip()
    return None if shows_no_fault and _has_changed(source, started) else found


def unquoted_colon_fix(source: str, error: str) -> str:
    """Give the cause and the fix, if these words are YAML's on a colon in a value."""
    place = re.search(r"mapping values are not allowed .*?line (\d+)", error)
    lines = read_text(source).split("\n") if place else []
    # A reader may count the lines from the fence, or from below it.
    for number in (int(place[1]), int(place[1]) + 1) if place else ():
        line = "".join(lines[number - 1 : number]).lstrip()
        for field in any_fields(f"{line}\n"):
            if re.match(_COLON_IN_VALUE, field.whole):
                return f"line {number} has a colon in its value; {quoting_fix(field)}"
    return ""


def _has_changed(source: str, since: float) -> bool:
    try:
        file = os.lstat(source)
    except OSError:
        return True
    return any(since <= each <= time.time() for each in (file.st_mtime, file.st_ctime))


def _read_again(source: str, run: Run, pelicans_words: str, is_page: bool) -> Unread:
    readable = internals.readable_endings(run.generator)
    extension = os.path.splitext(source)[1].removeprefix(".")
    if extension.lower() not in readable:
        return Unread(
            source, "reader", 'Markdown is not installed; pip install "pelican[markdown]"'
        )
    if extension not in readable:
        rename = f"it ends in .{extension}; rename it to .{extension.lower()}"
        return Unread(source, "name", rename + _if_no_story(source, run))
    try:
        with silenced():  # Pelican has logged it all once.
            html, metadata = internals.read_alone(run.generator, source)
    except UnicodeError:
        return Unread(source, "encoding", "it is not UTF-8; save it as UTF-8")
    except Exception as error:  # A reader may be any plugin's.
        return _with_bad_date(source, str(error)) or _failed(source, error)
    fields = {text.field_name(key): metadata[key] for key in metadata}
    has_yaml_reader = partial(internals.has_yaml_reader, metadata)
    reading = Reading(source, read_head(source), html, fields, has_yaml_reader)
    found = _refused(reading, run, pelicans_words, is_page)
    if fix := unquoted_colon_fix(source, pelicans_words):
        found = found._replace(cause=f"its front matter cannot be read, as {fix}")
    return found._replace(fields=fields)


def _if_no_story(source: str, run: Run) -> str:
    return f". If it is not for the site, {ignore_fix(source, run)}"


def _failed(source: str, error: Exception) -> Unread:
    words = tidy_words(str(error))
    if isinstance(error, SystemMessage):
        # A plugin may have given docutils a temporary copy of the source.
        for path in (tidy_words(source), "a temporary file"):
            words = words.replace(f"{path}:", f"{short_path(source)}:", 1)
        place = re.search(r":(\d+): \(", words)
        line = int(place[1]) if place else None
        return Unread(source, "text", f"{words}; correct the reST at that line", line)
    if fix := unquoted_colon_fix(source, words):
        return Unread(source, "reader", fix)
    if re.search(r"\bdate\b", words, re.I):
        return Unread(source, "date", f"{words}; {DATE_FIX}")
    unknown = Unread(source, "reader", f"its reader fails with {words_of_error(error)}")
    if isinstance(error, TypeError | AttributeError):  # It may have met a list of two values.
        return _typed_twice(source, "title") or _typed_twice(source, "status") or unknown
    return unknown


def _refused(reading: Reading, run: Run, pelicans_words: str, is_page: bool) -> Unread:
    """Find the fault in a source that its reader did read."""
    source, metadata = reading.source, reading.fields
    status = str(metadata.get("status", "published"))
    if status == "skip":
        return Unread(source, "status")
    if status.lower() not in _STATUSES:
        fix = f"to keep it off the site, {keep_out_fix(source, run)}"
        cause = f"its Status is {quoted(status)}; {fix}. To publish it, write Status: published"
        return Unread(source, "status", cause, line_of(source, "status", status))
    if "title" not in metadata:
        return _without_title(reading, run, pelicans_words)
    if "date" not in metadata and not is_page and status.lower() != "draft":
        return _without_date(reading, run)
    part = "its Slug or Save_as" if "outside output path" in pelicans_words else "its front matter"
    refused = Unread(source, "refused", f"Pelican says: {pelicans_words}; correct {part}")
    return _with_bad_date(source, "") or _with_a_list(reading) or refused


def _with_a_list(reading: Reading) -> Unread | None:
    for name in _SINGLE_FIELDS:
        if isinstance(values := reading.fields.get(name), list):
            cause = f"its {name.title()} has several values, {quoted(values)}; keep only one"
            line = line_of(reading.source, name, values)
            return _typed_twice(reading.source, name) or Unread(reading.source, name, cause, line)
    return None


def _typed_twice(source: str, name: str) -> Unread | None:
    typed = read_front_matter(source).named(name)
    if len(typed) < 2:
        return None
    return Unread(source, name, f"{typed_again(typed)}; keep only the right line", typed[-1].line)


def _without_title(reading: Reading, run: Run, pelicans_words: str) -> Unread:
    source, head, metadata = reading.source, reading.head, reading.fields
    title = reading.front_matter.named("title")
    if not title:
        if typo := closest("title", metadata, likeness=0.75):
            cause = f"it has no title; rename its field {quoted(typo)} to Title"
            return Unread(source, "title", cause, line_of(source, typo, metadata[typo]))
        cause = f"it has no title; add Title at the top{_if_no_story(source, run)}"
        return Unread(source, "title", cause)
    if not head.partition("\n")[0].strip() and not opens_with_a_fence(head):
        cause = "its first line is blank, which ends the front matter; remove it"
        return Unread(source, "title", cause, 1)
    if title[-1].whole.startswith("#") and reading.front_matter.is_fenced:
        cause = f"YAML takes its title for a comment, as it begins with #; {quoting_fix(title[-1])}"
        return Unread(source, "title", cause, title[-1].line)
    # pelican-yaml-metadata raises nothing for a block that it cannot read, and drops every field.
    cause = f"its front matter cannot be read; Pelican says: {pelicans_words}"
    if reading.has_yaml_reader() and reading.front_matter.is_fenced:
        cause = ". ".join([cause, *(each.rstrip(".") for each in endings.fence_fixes(reading))])
    unreadable = Unread(source, "front matter", cause, title[0].line)
    return _with_bad_date(source, "") or _cut_off(reading, "title") or unreadable


def _without_date(reading: Reading, run: Run) -> Unread:
    source = reading.source
    if date := dict(fields_in_text(reading.html)).get("date"):
        line = line_of(source, "date", date)
        ending = endings.in_field_list(line or 0, reading)
        return Unread(source, "date", _not_read("date", ending), line)
    no_date = f"it has no date in its front matter; add Date, and {DATE_FIX}"
    return _cut_off(reading, "date") or Unread(source, "date", no_date + _if_no_story(source, run))


def _cut_off(reading: Reading, name: str) -> Unread | None:
    lost = reading.in_text()
    for field, ending in zip(lost, endings.endings_of(lost, reading), strict=True):
        if field.name == name and field.value:
            about = "front matter" if ending.line == 1 else name
            return Unread(reading.source, about, _not_read(name, ending), ending.line)
    return None


def _not_read(name: str, ending: endings.Ending) -> str:
    fix = " ".join(ending.fixes).removesuffix(".")
    return f"its {name.title()} is not read, as {ending.cause}. {fix}"


def _with_bad_date(source: str, error: str) -> Unread | None:
    """Pelican's own error does not say which field it means."""
    head = read_head(source)
    for name in ("date", "modified"):
        quoted_by_error = [each for each in candidates(head, name) if repr(each.lines[0]) in error]
        for field in quoted_by_error or front_matter_in(source, head).named(name):
            if not any(map(_is_date, field.spellings())):
                cause = f"its {name.title()}, {quoted(field.value)}, is not a date; {DATE_FIX}"
                return Unread(source, name, cause, field.line)
    return None


def _is_date(typed: str) -> bool:
    try:
        moment = internals.read_date(typed)
    except (ValueError, ArithmeticError):
        return False
    return not has_impossible_offset(moment)
