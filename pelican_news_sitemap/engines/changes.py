"""What a deploy changes in the news sitemap. Nothing is remembered between runs."""

import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..sitemap.entry import NewsEntry, as_dict, without_links_to
from ..values import rules
from ..values.errors import CannotRun
from ..values.problems import quoted
from ..values.window import Window
from ..web.client import Client
from .published import Placed, Published, read_live

KINDS = ("added", "updated", "withdrawn", "expired")


class Change(NamedTuple):
    """The field names are the keys in the JSON of `diff`."""

    index: str  # type: ignore[assignment]  # It hides a method of tuple that nothing uses.
    url: str
    change: str  # One of KINDS.
    title: str = ""
    date: str = ""
    part: str = ""  # The file that has the entry, or that had it.
    checksum: str = ""  # Of the entry, so that `notify` can tell when an update is live.

    @property
    def is_removal(self) -> bool:
        return self.change in ("withdrawn", "expired")


class Difference(NamedTuple):
    changes: list[Change]
    not_live: list[str]  # The indexes for which this is the first deploy.


def compare_with_live(built: Sequence[Published], client: Client, window: Window) -> Difference:
    live = {each.url: read_live(each.url, client) for each in built}
    before = {url: published.news() if published else {} for url, published in live.items()}
    after = {each.url: each.news() for each in built}
    expired = {
        loc
        for url, news in before.items()
        for loc, old in news.items()
        if loc not in after[url] and window.is_too_old(old.entry.date)
    }
    changes = [each for url in after for each in _changes(url, before[url], after[url], expired)]
    return Difference(changes, [url for url, published in live.items() if not published])


def all_as_added(live: Published) -> list[Change]:
    return [_change(live.url, "added", placed) for placed in live.news().values()]


def checksum(entry: NewsEntry) -> str:
    return f"{zlib.crc32(json.dumps(as_dict(entry), sort_keys=True).encode()):08x}"


def read_changes(data: bytes, name: str) -> list[Change]:
    """Read the JSON of `diff`."""
    try:
        rows = json.loads(data)["changes"]
        return [_change_from_json(row) for row in _as_list(rows)]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        fault = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise CannotRun(
            f"{name} is not the JSON of `diff`: {fault if data.strip() else 'it is empty'}. "
            "Make it with `pelican-news-sitemap diff --json output`, before the deploy."
        ) from None


def _changes(
    index: str, before: dict[str, Placed], after: dict[str, Placed], expired: set[str]
) -> Iterator[Change]:
    for loc, new in after.items():
        if loc not in before:
            yield _change(index, "added", new)
        # A page does not change because a translation of it has aged out.
        elif without_links_to(expired, before[loc].entry) != without_links_to(expired, new.entry):
            yield _change(index, "updated", new)
    for loc, old in before.items():
        if loc not in after:
            yield _change(index, "expired" if loc in expired else "withdrawn", old)


def _change(index: str, kind: str, placed: Placed) -> Change:
    entry = placed.entry
    return Change(
        index, entry.loc, kind, entry.title, entry.date.text, placed.part, checksum(entry)
    )


def _as_list(rows: Any) -> list[dict[str, Any]]:
    if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
        return rows
    raise ValueError("its changes are not a list of objects")


def _change_from_json(row: dict[str, Any]) -> Change:
    change = Change(*(str(row.get(name) or "") for name in Change._fields))
    if change.change not in KINDS:
        raise ValueError(f"{quoted(change.change)} is no kind of change")
    for address in (change.index, change.url):
        if fault := rules.address_fault(address):
            raise ValueError(f"{quoted(address)} {fault}")
    return change
