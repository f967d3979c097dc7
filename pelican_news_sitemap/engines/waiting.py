"""Waiting for a deploy to show, so that no engine is sent to a page that is not there yet."""

import time
from collections.abc import Callable, Sequence

from ..values.errors import CannotRun
from ..values.problems import counted
from ..web.client import Client
from .changes import Change, checksum
from .published import Placed, Published, read_live

_FIRST_PAUSE = 1  # Seconds.
_LONGEST_PAUSE = 15


class NotLive(Exception):
    """The message says what the live site still lacks."""


def wait_until_live(
    changes: Sequence[Change], client: Client, seconds: float, on_wait: Callable[[str], None]
) -> dict[str, Published]:
    """Return the live sitemaps by index, or raise NotLive when the time is up."""
    deadline = time.monotonic() + seconds
    live: dict[str, Published] = {}
    pause = _FIRST_PAUSE
    while True:
        try:
            for index in dict.fromkeys(change.index for change in changes):
                if index not in live:
                    live[index] = _read_if_current(index, changes, client)
            return live
        except NotLive as lack:
            left = deadline - time.monotonic()
            if left <= 0:
                raise
            on_wait(f"{lack} Waiting up to {left:.0f} s more.")
            time.sleep(min(pause, left))
            pause = min(2 * pause, _LONGEST_PAUSE)


def _read_if_current(index: str, changes: Sequence[Change], client: Client) -> Published:
    try:
        published = read_live(index, client)
    except CannotRun as error:  # A site may fail for a moment while it is deployed.
        raise NotLive(str(error)) from None
    if not published:
        raise NotLive(f"{index} is not on the live site yet.")
    news = published.news()
    own = (change for change in changes if change.index == index)
    if pending := [change for change in own if not _is_shown(change, news.get(change.url))]:
        raise NotLive(f"{index} lacks {counted(len(pending), 'change')}, such as {pending[0].url}.")
    return published


def _is_shown(change: Change, live: Placed | None) -> bool:
    if not live or change.is_removal:
        return not live and change.is_removal
    if change.change == "added":
        return True
    if change.checksum:
        return change.checksum == checksum(live.entry)
    return change.title in ("", live.entry.title)
