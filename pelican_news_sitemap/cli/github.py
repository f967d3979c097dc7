"""`explain --github`: GitHub's workflow commands, which put each message on its line."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..plugin.explain.messages import Message
from ..plugin.explain.telling.explanation import Explanation
from ..plugin.explain.telling.report import Report
from ..plugin.explain.telling.rows import Row
from ..sitemap.atomic import read_if_possible
from ..stories.front_matter.typed import line_of
from ..stories.records import Decision
from ..values.problems import printable
from .terminal import note, say
from .wording import detail, picture_detail

_MOST_OF_A_KIND = 10  # GitHub shows no more from one step.
_KINDS = {"error": "error", "warning": "warning", "remark": "notice", "hint": "notice"}
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


class Annotation(NamedTuple):
    kind: str  # "error", "warning" or "notice".
    message: str
    file: str  # It is empty for an article that has none.
    line: int | None = None


def print_report(
    report: Report,
    notes: Sequence[str],
    explanation: Explanation,
    singled_out: Sequence[Decision],
    settings_file: str,
) -> None:
    annotations = [_on_site(each, settings_file) for each in report.messages]
    named = set(map(id, singled_out))
    for row in report.rows:
        annotations += _on_story(row, explanation, is_named=id(row.decision) in named)
    print_annotations(annotations)
    log("\n".join(notes))


def print_annotations(annotations: Iterable[Annotation]) -> None:
    """Where a kind has too many, its last place goes to a count, and the rest to the log."""
    by_kind: dict[str, list[Annotation]] = {"error": [], "warning": [], "notice": []}
    for each in dict.fromkeys(annotations):
        by_kind[each.kind].append(each)
    for kind, shown in by_kind.items():
        rest = []
        if len(shown) > _MOST_OF_A_KIND:
            shown, rest = shown[: _MOST_OF_A_KIND - 1], shown[_MOST_OF_A_KIND - 1 :]
            count = f"{len(rest):,} more {kind}s are in this step's log, from this file on."
            shown.append(rest[0]._replace(message=count, line=None))
        for each in shown:
            say(_command(each))
        for each in rest:
            place = _from_workspace(each.file) if each.file else "the site"
            place += f":{each.line}" if each.line else ""
            log(printable(f"{place}: {kind}: {each.message}"))


def log(text: str) -> None:
    """GitHub obeys a line that begins with "::", and its older "##[" anywhere in a line."""
    for line in text.splitlines():
        note(f"| {line.replace('##[', '## [')}")


def _on_site(message: Message, settings_file: str) -> Annotation:
    kind = _KINDS[message.severity]
    if message.source:
        return Annotation(kind, message.text, message.source, message.line)
    return Annotation(kind, message.text, *_place_of_setting(message.text, settings_file))


def _place_of_setting(message: str, settings_file: str) -> tuple[str, int | None]:
    """Find the last line that sets what a message begins with.

    The named file is searched first, since publishconf.py overrides the file that it imports.
    """
    if name := re.match(r"(?:[A-Z]\w*_\w+|SITE[A-Z]+)\b", message):
        for file in (settings_file, os.path.join(os.path.dirname(settings_file), "pelicanconf.py")):
            lines = read_if_possible(Path(file)).decode("utf-8-sig", errors="replace").splitlines()
            for number, line in reversed(list(enumerate(lines, 1))):
                if line.partition("=")[0].strip() == name[0]:
                    return file, number
    return settings_file, None


def _on_story(row: Row, explanation: Explanation, *, is_named: bool) -> Iterator[Annotation]:
    decision = row.decision
    source = decision.article.source
    lead = "" if source else f"{decision.article.name}: "
    if is_named and decision.reason != "unreadable":
        yield Annotation("notice", lead + _where_it_stands(row, explanation), source)
    for each in row.messages:
        line = (
            line_of(source, each.problem.field, each.problem.value) if each.problem else each.line
        )
        words = detail(row, explanation.now) if each.is_in_decision else each.text
        yield Annotation(_KINDS[each.severity], lead + words, source, line)


def _where_it_stands(row: Row, explanation: Explanation) -> str:
    decision = row.decision
    verdict = "In" if decision.entry else "Not in"
    words = f"{verdict} the news sitemap: {detail(row, explanation.now)}."
    entry = decision.without_clock.entry
    if not entry:
        return words
    pictures = explanation.pictures_of(decision, entry)
    if not pictures.chosen:
        return f"{words} Its picture: {picture_detail(None)}."
    first = pictures.chosen[0]
    return f"{words} Its picture: {first.address} ({picture_detail(first)})."


def _command(annotation: Annotation) -> str:
    place = ""
    if annotation.file:
        place = f" file={_from_workspace(annotation.file).translate(_PROPERTY_ESCAPES)}"
    if annotation.line:
        place += f",line={annotation.line}"
    message = printable(annotation.message).translate(_MESSAGE_ESCAPES)
    return f"::{annotation.kind}{place}::{message}"


def _from_workspace(file: str) -> str:
    """GitHub takes a path from the repository's root, whatever the working folder."""
    root = Path(os.environ.get("GITHUB_WORKSPACE") or os.curdir).resolve()
    path = Path(file).parent.resolve() / Path(file).name
    return Path(os.path.relpath(path, root)).as_posix()
