"""The `explain` command."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import redirect_stderr
from functools import partial
from itertools import count
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from ..plugin.dry_run import DryRun, dry_run
from ..plugin.explanation import Explanation, explain_site
from ..stories import lookup
from ..stories.records import Decision
from ..values import urls
from ..values.errors import CannotRun
from ..values.problems import quoted
from ..values.window import DAY
from . import github
from .arguments import RECENT_DAYS
from .decision_rows import print_found
from .terminal import clock, console, note, say

_NO_ARTICLE = (
    "Pelican made no article of it. It may be a page or a static file, lie outside "
    "ARTICLE_PATHS, or have an extension that Pelican does not read."
)


def run(args: Namespace) -> int:
    overrides, names = _part_overrides_from_names(args)
    with (
        TemporaryDirectory() as scratch,
        # For what Pelican and the site's plugins print. They may expect a real file.
        TemporaryFile("w+", encoding="utf-8", errors="backslashreplace") as noise,
    ):
        try:
            reading = _read_site(args, overrides, scratch, noise)
        except CannotRun as error:
            if not args.github:
                print(_text_of(noise), end="", file=sys.stderr)
                raise
            github.print_annotations([github.Annotation("error", str(error), args.settings)])
            return 2
        return _explain(reading, names, args, _text_of(noise))


def _text_of(file: IO[str]) -> str:
    file.seek(0)
    return file.read()


def _explain(reading: DryRun, names: Sequence[str], args: Namespace, noise: str) -> int:
    site = explain_site(reading)
    if site.has_invalid_setting and not (args.check or args.github):
        print(noise, end="", file=sys.stderr)
        raise CannotRun(" ".join(site.errors))

    found = lookup.Found(site.decisions, set(), [], [])
    if names and not site.has_invalid_setting:
        found = lookup.look_up(names, site.decisions, reading.sites[0].content_folder)
    elif not (args.all or args.check):
        since = site.now - RECENT_DAYS * DAY
        found = found._replace(decisions=list(lookup.recent(site.decisions, since)))

    notes = [_not_found(name, site.decisions) for name in found.unknown]
    if args.check:
        found = lookup.Found(lookup.needing_a_person(found.decisions), set(), [], found.unknown)
        if not any(each.reason == "unreadable" for each in found.decisions):
            noise = ""
    elif not site.has_invalid_setting:
        notes += _notes(reading, found, names, args)

    if args.github:
        github.log(noise)
        github.print_annotations(_annotations(site, found, args))
        github.log("\n".join(notes))
    else:
        print(noise, end="", file=sys.stderr)
        print_found(found, site.now, args)
        summary = [site.summary] if site.summary and not args.check else []
        for line in (*site.warnings, *notes, *site.errors, *summary):
            (note if args.json else say)(line)
    return _exit_status(site, found, args)


def _exit_status(site: Explanation, found: lookup.Found, args: Namespace) -> int:
    if found.unknown:
        return 2
    if args.check:
        return int(bool(site.errors or site.warnings or found.decisions))
    return 2 if site.has_invalid_setting else 0


def _part_overrides_from_names(args: Namespace) -> tuple[list[str], list[str]]:
    """argparse hands -e every word that follows it."""
    names = [each for each in args.extra_settings if "=" not in each or urls.is_web(each)]
    overrides = [each for each in args.extra_settings if each not in names]
    return overrides, names + args.sources


def _read_site(args: Namespace, overrides: Sequence[str], scratch: str, noise: IO[str]) -> DryRun:
    numbers = count(1)
    read_now = None if args.now is None else partial(clock, args.now)
    with console(stderr=True).status("Reading the site") as status, redirect_stderr(noise):

        def show_progress() -> None:
            status.update(f"Reading the site: {next(numbers):,} articles")

        return dry_run(args.settings, overrides, read_now, show_progress, scratch)


def _not_found(name: str, decisions: Sequence[Decision]) -> str:
    line = f"{name}: no such file, and no story's address, slug or title."
    slug = lookup.nearest(name, decisions)
    return f"{line} Did you mean {quoted(slug)}?" if slug else line


def _suggest_publishing_settings(settings_file: str) -> Iterator[str]:
    other = os.path.join(os.path.dirname(settings_file), "publishconf.py")
    if os.path.isfile(other) and not os.path.samefile(other, settings_file):
        yield f"These settings have no absolute SITEURL. For the real addresses, add -s {other}."


def _notes(
    reading: DryRun, found: lookup.Found, names: Sequence[str], args: Namespace
) -> Iterator[str]:
    for name in found.no_article:
        yield f"{name}: {_NO_ARTICLE}"
    if not (found.decisions or names):
        yield "The site has no article." if args.all else "No recent article; try --all."
    if not reading.sites[0].settings.has_address:
        yield from _suggest_publishing_settings(args.settings)


def _annotations(
    site: Explanation, found: lookup.Found, args: Namespace
) -> Iterator[github.Annotation]:
    """A change to one story can harm another, so the rest of the site follows those named."""
    for kind, messages in (("error", site.errors), ("warning", site.warnings)):
        for message in messages:
            yield github.on_setting(kind, message, args.settings)
    for each in found.decisions:
        is_named = each.article.source in found.singled_out and not each.article.is_copy
        yield from github.on_source(each, site.now, is_named)
    for each in () if args.check else site.decisions:
        yield from github.on_source(each, site.now, is_named=False)
