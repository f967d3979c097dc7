"""What a deploy changes in the news sitemap. Nothing is remembered between runs."""

import json
import zlib
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from ..sitemap.entry import NewsEntry, as_dict, without_links_to
from ..values import rules
from ..values.errors import CannotRun
from ..values.problems import quoted
from ..values.window import FIRST_ZONE, PublicationDate, Window, read_w3c
from .moves import find_moves
from .snapshots import Placed, Snapshot, SnapshotReader

KINDS = ("added", "updated", "withdrawn", "expired")


class Change(NamedTuple):
    """The field names are the keys in the JSON of `diff`."""

    index: str  # type: ignore[assignment]  # It hides a method of tuple that nothing uses.
    url: str
    change: str  # One of KINDS.
    title: str = ""
    date: str = ""
    part: str = ""  # The file that has the entry, or that had it.
    checksum: str = ""  # By the entry's checksum, `notify` can tell when an update is live.
    moved_from: str = ""  # The old address of an added story that was withdrawn there.

    @property
    def is_removal(self) -> bool:
        return self.change in ("withdrawn", "expired")

    @property
    def published(self) -> PublicationDate | None:
        try:
            return read_w3c(self.date, FIRST_ZONE)
        except ValueError:
            return None

    def is_too_old(self, window: Window) -> bool:
        return self.published is not None and window.is_too_old(self.published)

    def as_json(self) -> dict[str, str]:
        return {key: value for key, value in self._asdict().items() if value or key != "moved_from"}


class Difference(NamedTuple):
    changes: list[Change]
    not_live: list[str]  # The indexes for which this is the first deploy.


def compare_with_live(
    built: Collection[Snapshot], reader: SnapshotReader, window: Window
) -> Difference:
    live = {each.url: reader.live(each.url) for each in built}
    pairs = [(live[each.url] or Snapshot(each.url, {}), each) for each in built]
    not_live = [url for url, snapshot in live.items() if not snapshot]
    return Difference(changes_between(pairs, window), not_live)


def changes_between(pairs: Sequence[tuple[Snapshot, Snapshot]], window: Window) -> list[Change]:
    """Compare each index before and after. Links between translations may cross indexes."""
    before = {loc: old.entry for each, _ in pairs for loc, old in each.news.items()}
    after = {loc: new.entry for _, each in pairs for loc, new in each.news.items()}
    gone = [entry for loc, entry in before.items() if loc not in after]
    expired = {entry.loc for entry in gone if window.is_too_old(entry.date)}
    withdrawn = [entry for entry in gone if entry.loc not in expired]
    moves = find_moves(withdrawn, [entry for loc, entry in after.items() if loc not in before])
    changes = (each for old, new in pairs for each in _changes(old, new, expired))
    return [each._replace(moved_from=moves.get(each.url, "")) for each in changes]


def checksum(entry: NewsEntry) -> str:
    return f"{zlib.crc32(json.dumps(as_dict(entry), sort_keys=True).encode()):08x}"


def read_changes(data: bytes, name: str) -> list[Change]:
    """Read the JSON of `diff`."""
    try:
        rows = json.loads(data)["changes"]
        if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
            raise ValueError("its changes are not a list of objects")
        return list(map(_change_from_json, rows))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        fault = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise CannotRun(
            f"{name} is not the JSON of `diff`: {fault if data.strip() else 'it is empty'}. "
            "Name the output folder, or make it with `pelican-news-sitemap diff --json output`."
        ) from None


def _changes(before: Snapshot, after: Snapshot, expired: set[str]) -> Iterator[Change]:
    for loc, new in after.news.items():
        if loc not in before.news:
            yield _change(after.url, "added", new)
        elif _differ(before.news[loc].entry, new.entry, expired):
            yield _change(after.url, "updated", new)
    for loc, old in before.news.items():
        if loc not in after.news:
            yield _change(after.url, "expired" if loc in expired else "withdrawn", old)


def _differ(old: NewsEntry, new: NewsEntry, expired: set[str]) -> bool:
    """A page does not change because a translation of it has aged out."""
    return old != new and without_links_to(expired, old) != without_links_to(expired, new)


def _change(index: str, kind: str, placed: Placed) -> Change:
    entry = placed.entry
    return Change(
        index=index,
        url=entry.loc,
        change=kind,
        title=entry.title,
        date=entry.date.text,
        part=placed.part,
        checksum=checksum(entry),
    )


def _change_from_json(row: dict[str, Any]) -> Change:
    change = Change(*(str(row.get(name) or "") for name in Change._fields))
    if change.change not in KINDS:
        raise ValueError(f"{quoted(change.change)} is no kind of change")
    if change.change == "updated" and not change.checksum:
        raise ValueError(f"the update of {quoted(change.url)} has no checksum")
    for address in (change.index, change.url):
        if fault := rules.address_fault(address):
            raise ValueError(f"{quoted(address)} {fault}")
    return change
