"""Snapshots and changes as the states that a record holds."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence

from ..sitemap.entry import Entry, NewsEntry, as_dict
from ..values.window import Window, read_w3c_anywhere
from .changes import Change
from .record_file import State, States
from .snapshots import Snapshot, may_hold_news

_UNKNOWN = "unknown"  # A checksum that matches none.


def stories_in(snapshot: Snapshot) -> States:
    return {loc: _story(snapshot.url, placed.entry) for loc, placed in snapshot.news.items()}


def files_in(snapshot: Snapshot) -> States:
    """Return the index, then its news parts. Only entries count: each build dates an index anew."""
    parts = {
        url: State(snapshot.url, _checksum(map(_words, entries)))
        for url, entries in snapshot.parts.items()
        if may_hold_news(entries)
    }
    whole = _checksum(f"{url} {state.checksum}" for url, state in parts.items())
    return {snapshot.url: State(snapshot.url, whole)} | parts


def changed_stories(
    changes: Iterable[Change], live: Mapping[str, Snapshot], window: Window
) -> States:
    """A story that only aged out has not changed. A dry run may have no live sitemap."""
    stories = {}
    for change in changes:
        age_from = change.published.end if change.published else window.now
        if change.change == "withdrawn" or _may_be_withdrawn(change, window):
            stories[change.url] = State(change.index, "", age_from)
        elif change.is_removal:
            continue
        elif change.index not in live:
            stories[change.url] = State(change.index, _UNKNOWN, age_from)
        elif placed := live[change.index].news.get(change.url):
            stories[change.url] = _story(change.index, placed.entry)
    return stories


def changed_files(changes: Sequence[Change], live: Mapping[str, Snapshot]) -> States:
    """Return each index that changed, and its parts that hold or held a change."""
    live_files = {index: files_in(snapshot) for index, snapshot in live.items()}
    files = {}
    for change in changes:
        placed = live[change.index].news.get(change.url) if change.index in live else None
        for url in filter(None, (change.index, placed.part if placed else change.part)):
            if change.index not in live:
                files[url] = State(change.index, _UNKNOWN)
            elif url in live_files[change.index]:
                files[url] = live_files[change.index][url]
    return files


def _may_be_withdrawn(change: Change, window: Window) -> bool:
    """`diff` calls a day with no time expired once it is so anywhere, and the site may be west."""
    if change.change != "expired" or not change.published or change.published.has_time:
        return False
    return not window.is_too_old(read_w3c_anywhere(change.date))


def _story(index: str, entry: NewsEntry) -> State:
    checksum = _checksum([_words(entry._replace(alternates=()))])
    return State(index, checksum, entry.date.end, entry.alternates)


def _words(entry: Entry) -> str:
    """Spell out the values that an entry has. A tag added by a later release changes no other."""
    return json.dumps(as_dict(entry)) if isinstance(entry, NewsEntry) else entry.loc


def _checksum(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]
