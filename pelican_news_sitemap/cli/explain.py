"""The `explain` command."""

import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, redirect_stderr
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ..plugin.explain.record.alarm import Alarm, alarm_of
from ..plugin.explain.record.told import Told, opened
from ..plugin.explain.running.dry_run import dry_run
from ..plugin.explain.running.scratch import Scratch, minding_the_disk, new_scratch
from ..plugin.explain.telling import lookup
from ..plugin.explain.telling.explanation import Explanation, explain_site
from ..plugin.explain.telling.lookup import Matches
from ..plugin.explain.telling.report import Report, choose
from ..values import urls
from ..values.errors import CannotRun
from ..values.problems import counted, quoted
from ..values.window import DAY
from . import decision_rows, github
from .arguments import RECENT_DAYS
from .terminal import clock, console

_NO_ARTICLE = (
    "Pelican made no article of it. It may be a page or a static file, lie outside "
    "ARTICLE_PATHS, or have an extension that Pelican does not read."
)


def run(args: Namespace) -> int:
    if args.record is not None and not args.check:
        raise CannotRun("--record is for explain --check. Add --check.")
    record = nullcontext() if args.record is None else opened(Path(args.record).resolve())
    overrides, names = _part_overrides_from_names(args)
    with record as told, new_scratch() as scratch, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python's own, such as dateutil's on a zone's name.
        try:
            explanation = _read_site(args, overrides, scratch)
        except CannotRun as error:
            if not args.github:
                raise
            github.print_annotations([github.Annotation("error", str(error), args.settings)])
            return 2
        return _explain(explanation, names, told, args)


def _explain(
    explanation: Explanation, names: Sequence[str], told: Told | None, args: Namespace
) -> int:
    if not (explanation.sites or args.check or args.github):
        errors = (each.text for each in explanation.messages if each.severity == "error")
        raise CannotRun(" ".join(errors))
    named = None
    if names and explanation.sites:
        content_folder = explanation.sites[0].files.content_folder
        named = lookup.look_up(names, explanation.decisions, content_folder)
    unknown = [_not_found(name, explanation) for name in named.unknown] if named else []

    since = None if args.all or args.check else explanation.now - RECENT_DAYS * DAY
    found = choose(explanation, named, since)
    if told:
        alarm = alarm_of(found, explanation, told, is_named=bool(named))
        report = alarm.untold
        _print(report, [*unknown, *_older_faults(alarm)], explanation, None, args)
        sys.stdout.flush()  # If the run is cut short, a message is repeated and not lost.
        alarm.save()
    elif args.check:
        report = found.only_faults()
        _print(report, unknown, explanation, None, args)
    else:
        report = found.for_a_reader(has_copies=args.all or args.json)
        notes = [*unknown, *_notes(explanation, named, report, args)]
        _print(report, notes, explanation, named, args)

    if unknown:
        return 2
    if args.check:
        return int(bool(report.all_messages()))
    return 0 if explanation.sites else 2


def _print(
    report: Report,
    notes: list[str],
    explanation: Explanation,
    named: Matches | None,
    args: Namespace,
) -> None:
    singled_out = named.singled_out if named else []
    report = report.each_fix_once()
    if args.github:
        github.print_report(report.each_once(), notes, explanation, singled_out, args.settings)
        return
    lines = [*(each.text for each in report.messages), *notes]
    if explanation.summary and not args.check:
        lines.append(explanation.summary)
    if args.json:
        rows = report.each_once().rows if args.check else report.rows
        decision_rows.print_as_json(rows, lines, explanation, has_entries=bool(named))
    else:
        decision_rows.print_as_table(report.each_once().rows, lines, explanation, singled_out)


def _part_overrides_from_names(args: Namespace) -> tuple[list[str], list[str]]:
    """argparse hands -e every word that follows it."""
    names = [each for each in args.extra_settings if "=" not in each or urls.is_web(each)]
    overrides = [each for each in args.extra_settings if each not in names]
    return overrides, names + args.sources


def _read_site(args: Namespace, overrides: Sequence[str], scratch: Scratch) -> Explanation:
    numbers = count(1)
    read_now = None if args.now is None else partial(clock, args.now)
    # This takes what the settings and the plugins print. They may expect a real file.
    with (
        minding_the_disk(),
        TemporaryFile("w+", encoding="utf-8", errors="backslashreplace") as noise,
    ):
        try:
            with console(stderr=True).status("Reading the site") as status, redirect_stderr(noise):

                def show_progress() -> None:
                    status.update(f"Reading the site: {next(numbers):,} articles")

                dry = dry_run(
                    args.settings, overrides, read_now, show_progress, scratch, renders=args.check
                )
                return explain_site(dry)
        finally:
            _pass_on(noise, args)


def _pass_on(noise: IO[str], args: Namespace) -> None:
    noise.seek(0)
    if args.check:
        return
    if args.github:
        github.log(noise.read())
    else:
        print(noise.read(), end="", file=sys.stderr)


def _not_found(name: str, explanation: Explanation) -> str:
    line = f"{name}: no such file, and no story's address, slug or title."
    slug = lookup.nearest(name, explanation.decisions)
    return f"{line} Did you mean {quoted(slug)}?" if slug else line


def _older_faults(alarm: Alarm) -> Iterator[str]:
    older = alarm.older_faults
    if older and alarm.untold.all_messages():
        verb = "remains" if older == 1 else "remain"
        yield f"{counted(older, 'older fault')} {verb}; see `pelican-news-sitemap explain --check`."


def _notes(
    explanation: Explanation, named: Matches | None, report: Report, args: Namespace
) -> Iterator[str]:
    if not explanation.sites:
        return
    for name in named.no_article if named else ():
        yield f"{name}: {_NO_ARTICLE}"
    if not (report.rows or named):
        yield "The site has no article." if args.all else "No recent article; try --all."
    other = os.path.join(os.path.dirname(args.settings), "publishconf.py")
    has_other = os.path.isfile(other) and not os.path.samefile(other, args.settings)
    if has_other and not explanation.sites[0].settings.has_address:
        yield f"These settings have no absolute SITEURL. For the real addresses, add -s {other}."
