"""The `notify` command."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from datetime import UTC
from pathlib import Path

from ..engines.calls import Report
from ..engines.changes import Change, all_as_added, read_changes
from ..engines.indexnow import IndexNow
from ..engines.published import Published, require_live
from ..engines.search_console import SearchConsole, files_to_submit
from ..engines.waiting import NotLive, wait_until_live
from ..values import rules, urls
from ..values.errors import CannotRun
from ..values.window import DAY
from ..web.client import Client
from .terminal import clock, invalid, note, read_number, say


def run(args: Namespace) -> int:
    clock(args.now, UTC)  # Nothing here depends on it, but a wrong one is still refused.
    seconds = read_number("--wait", args.wait, 0, DAY)
    key = _read_key(args)
    with ExitStack() as stack:
        client = stack.enter_context(Client(use_caches=False))
        indexnow = IndexNow(key, client, note) if key else None
        console = None
        if args.search_console and not args.dry_run:
            console = stack.enter_context(SearchConsole(note, to_submit=True))

        changes, live = _read_source(args.source, client)
        if not changes:
            say("No change, so nothing is sent.")
            return 0
        if not (live or args.dry_run):
            try:
                live = wait_until_live(changes, client, seconds, note)
            except NotLive as lack:
                note(f"{lack} Nothing was sent. Check the deploy, or raise --wait; then run again.")
                return 1

        failures = 0
        if indexnow:
            failures += _show(IndexNow.name, indexnow.tell(changes, dry_run=args.dry_run))
        if args.search_console:
            files = files_to_submit(changes, live)
            failures += _show(
                SearchConsole.name, console.submit(files) if console else _plan(files)
            )
        return 1 if failures else 0


def _read_key(args: Namespace) -> str:
    if args.indexnow_key is None:
        if args.search_console:
            return ""
        raise CannotRun("Name a service to tell: --indexnow-key KEY, --search-console, or both.")
    try:
        return rules.indexnow_key(args.indexnow_key)
    except ValueError as allowed:
        raise invalid("--indexnow-key", args.indexnow_key, allowed) from None


def _read_source(source: str, client: Client) -> tuple[list[Change], dict[str, Published]]:
    """Return the changes, and the live sitemap if that is the source."""
    if urls.is_web(source):
        live = require_live(source, client)
        return all_as_added(live), {live.url: live}
    if source == "-":
        return read_changes(sys.stdin.buffer.read(), "The input"), {}
    try:
        return read_changes(Path(source).read_bytes(), source), {}
    except OSError as error:
        fix = "Name the JSON that `diff --json` wrote, or a live sitemap's address."
        raise CannotRun(f"{source}: {error.strerror}. {fix}") from None


def _plan(files: Mapping[str, Sequence[str]]) -> list[Report]:
    return [Report(f"would submit {url}") for own in files.values() for url in own]


def _show(service: str, reports: Iterable[Report]) -> int:
    """Print each report as it comes, and count the failures."""
    failures = 0
    for report in reports:
        (note if report.is_failure else say)(f"{service}: {report.text}")
        failures += report.is_failure
    return failures
