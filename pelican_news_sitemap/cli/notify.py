"""The `notify` command."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC
from pathlib import Path

from ..engines import expected
from ..engines.calls import Caller, Notice
from ..engines.indexnow import IndexNow
from ..engines.notifier import Notifier
from ..engines.search_console import SearchConsole, would_submit
from ..engines.snapshots import SnapshotReader
from ..engines.waiting import NotLive, keep_trying
from ..values import rules, urls
from ..values.errors import CannotRun
from ..values.window import DAY, Window
from ..web.client import Client
from ..web.finder import SitemapFinder
from .terminal import invalid, note, read_number, read_window, say


def run(args: Namespace) -> int:
    window = _moving(read_window(args, UTC))
    seconds = read_number("--wait", args.wait, 0, DAY)
    _check_services(args)
    notices: list[Notice] = []

    def show(service: str, notice: Notice) -> None:
        (note if notice.is_failure else say)(f"{service}: {notice.text}")
        notices.append(notice)

    with ExitStack() as stack:
        site = Caller("The site", stack.enter_context(Client(use_caches=False)), note)
        reader = SnapshotReader(site.get)
        output = expected.output_at(args.source, reader)
        notifier = Notifier(
            indexnow=_indexnow(args, output, site),
            submit=would_submit if args.search_console and args.dry_run else None,
            other_urls=[_read_url(url) for url in args.url],
            record_path=None if args.record is None else Path(args.record).resolve(),
            is_dry=args.dry_run,
            reader=reader,
            finder=SitemapFinder(site.client.get, urls.root),
            window=window,
            show=show,
        )
        status = 0
        if args.search_console and not args.dry_run:
            try:
                console = stack.enter_context(SearchConsole(note, to_submit=True))
                notifier.submit = console.submit
            except CannotRun as error:  # That is no reason to keep IndexNow waiting.
                if not notifier.indexnow:
                    raise
                show(SearchConsole.name, Notice(f"is not told. {error}", is_failure=True))
                status = 2
        source = expected.source_named(args.source, output, reader, args.dry_run)
        try:
            keep_trying(lambda: notifier.attempt(source), seconds, note)
        except NotLive as lack:
            note(f"{lack} That was not sent. Check the deploy, or raise --wait; then run again.")
            return status or 1
    if not notices:
        say("No change, so nothing is sent.")
    return status or int(any(notice.is_failure for notice in notices))


def _moving(window: Window) -> Callable[[], Window]:
    start = time.monotonic()
    return lambda: window._replace(now=window.now + time.monotonic() - start)


def _check_services(args: Namespace) -> None:
    if args.indexnow or args.indexnow_key is not None:
        return
    if not args.search_console:
        raise CannotRun(
            "Name a service to tell: --indexnow or --indexnow-key KEY, --search-console, or both."
        )
    if args.url:
        raise CannotRun("--url is for IndexNow alone. Add --indexnow or --indexnow-key KEY.")


def _indexnow(args: Namespace, output: expected.Output | None, site: Caller) -> IndexNow | None:
    if args.indexnow_key is not None:
        keys = [_read_key(args.indexnow_key)]
        return IndexNow(lambda index: keys, site, args.dry_run)
    if not args.indexnow:
        return None
    if not output:
        raise CannotRun("--indexnow needs an output folder as SOURCE. Give --indexnow-key KEY.")
    keys_by_index = output.keys()
    any_keys = next(iter(keys_by_index.values()))  # For an index that appears during the wait.
    return IndexNow(lambda index: keys_by_index.get(index, any_keys), site, args.dry_run)


def _read_key(typed: str) -> str:
    try:
        return rules.indexnow_key(typed)
    except ValueError as allowed:
        raise invalid("--indexnow-key", typed, allowed) from None


def _read_url(typed: str) -> str:
    url = urls.comparable(typed.strip())
    if rules.address_fault(url):
        raise invalid("--url", typed, "a whole address, such as https://example.com/story.html")
    return url
