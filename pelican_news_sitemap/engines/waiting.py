"""Waiting for a deploy to show, so that no engine is sent to a page that is not there yet."""

import time
from collections.abc import Callable, Sequence

from ..values.errors import CannotRun
from ..values.problems import counted
from ..values.window import Window
from .changes import Change, checksum
from .snapshots import Placed, Snapshot, SnapshotReader

FIRST_PAUSE = 1  # Seconds.
_LONGEST_PAUSE = 15


class NotLive(Exception):
    """The message says what the live site still lacks."""


def keep_trying(attempt: Callable[[], None], seconds: float, say: Callable[[str], None]) -> None:
    """Repeat what raises NotLive, and let that out when the time is up."""
    deadline = time.monotonic() + seconds
    pause = FIRST_PAUSE
    while True:
        try:
            return attempt()
        except NotLive as lack:
            left = deadline - time.monotonic()
            if left <= 0:
                raise
            say(f"{lack} Waiting up to {left:.0f} s more.")
        time.sleep(min(pause, left))
        pause = min(2 * pause, _LONGEST_PAUSE)


def read_live(index: str, reader: SnapshotReader) -> Snapshot:
    try:
        snapshot = reader.live(index)
    except CannotRun as error:  # A site may fail for a moment while it is deployed.
        raise NotLive(str(error)) from None
    if not snapshot:
        raise NotLive(f"{index} is not on the live site yet.")
    return snapshot


def showing(
    index: str, changes: Sequence[Change], reader: SnapshotReader, window: Window
) -> Snapshot:
    """Return the live sitemap, or raise NotLive unless it shows all these changes."""
    live = read_live(index, reader)
    if pending := not_shown(changes, live, window):
        raise lacks(index, pending)
    return live


def not_shown(changes: Sequence[Change], live: Snapshot, window: Window) -> list[str]:
    """Return the addresses whose change the live site has yet to show."""
    return [each.url for each in changes if not _is_shown(each, live.news.get(each.url), window)]


def lacks(index: str, addresses: Sequence[str]) -> NotLive:
    return NotLive(f"{index} lacks {counted(len(addresses), 'change')}, such as {addresses[0]}.")


def _is_shown(change: Change, live: Placed | None, window: Window) -> bool:
    if not live:  # One that has aged out meanwhile will never show.
        return change.is_removal or change.is_too_old(window)
    if change.change != "updated":
        return change.change == "added"
    return change.checksum == checksum(live.entry)
