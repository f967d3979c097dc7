"""`explain --github`: GitHub's workflow commands, which put each message on its line."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..sitemap.atomic import read_if_possible
from ..stories.picture_report import picture_report
from ..stories.records import Decision
from ..stories.sources import line_of
from ..values.problems import printable
from .terminal import note, say
from .wording import detail, picture_detail

_MOST_OF_A_KIND = 10  # GitHub shows no more from one step.
_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | {":": "%3A", ",": "%2C"}


class Annotation(NamedTuple):
    kind: str  # "error", "warning" or "notice".
    message: str
    file: str
    line: int | None = None


def on_setting(kind: str, message: str, settings_file: str) -> Annotation:
    """Find the line that sets what the message begins with. publishconf.py imports the other."""
    name = re.match(r"(?:[A-Z]\w*_\w+|SITE[A-Z]+)\b", message)
    usual_file = os.path.join(os.path.dirname(settings_file), "pelicanconf.py")
    for file in (settings_file, usual_file) if name else ():
        lines = read_if_possible(Path(file)).decode("utf-8-sig", errors="replace").splitlines()
        for number, line in reversed(list(enumerate(lines, 1))):
            if name and line.partition("=")[0].strip() == name[0]:
                return Annotation(kind, message, file, number)
    return Annotation(kind, message, settings_file)


def on_source(decision: Decision, now: float, is_named: bool) -> Iterator[Annotation]:
    source = decision.article.source
    if decision.reason == "unreadable":
        yield Annotation("error", detail(decision, now), source, decision.line)
    elif is_named:
        yield Annotation("notice", _where_it_stands(decision, now), source)
    for kind, problems in (("warning", decision.problems), ("notice", decision.remarks)):
        for each in problems:
            yield Annotation(kind, str(each), source, line_of(source, each.field))


def print_annotations(annotations: Iterable[Annotation]) -> None:
    """Where a kind has too many, its last place goes to a count of the rest."""
    by_kind: dict[str, list[Annotation]] = {"error": [], "warning": [], "notice": []}
    for each in dict.fromkeys(annotations):
        by_kind[each.kind].append(each)
    for kind, own in by_kind.items():
        if len(own) > _MOST_OF_A_KIND:
            first, *_ = rest = own[_MOST_OF_A_KIND - 1 :]
            count = f"{len(rest):,} more {kind}s are not shown, from this file on."
            message = f"{count} `pelican-news-sitemap explain` lists them all."
            own[_MOST_OF_A_KIND - 1 :] = [first._replace(message=message, line=None)]
        for each in own:
            say(_command(each))


def log(text: str) -> None:
    """GitHub obeys a line that begins with "::", and its older "##[" anywhere in a line."""
    for line in text.splitlines():
        note(f"| {line.replace('##[', '## [')}")


def _where_it_stands(decision: Decision, now: float) -> str:
    words = f"{'In' if decision.entry else 'Not in'} the news sitemap: {detail(decision, now)}."
    entry = decision.entry or decision.untimely_entry
    if not entry:
        return words
    chosen = picture_report(decision, entry.loc).chosen
    if not chosen:
        return f"{words} Its picture: {picture_detail(None)}."
    return f"{words} Its picture: {chosen[0].address} ({picture_detail(chosen[0])})."


def _command(annotation: Annotation) -> str:
    file = Path(os.path.relpath(annotation.file)).as_posix()
    place = f"file={file.translate(str.maketrans(_PROPERTY_ESCAPES))}"
    if annotation.line:
        place += f",line={annotation.line}"
    message = printable(annotation.message).translate(str.maketrans(_MESSAGE_ESCAPES))
    return f"::{annotation.kind} {place}::{message}"
