"""A sitemap's stories and files as the record lists them. Stored checksums must stay valid."""

import hashlib
import json
from collections.abc import Iterable

from ..sitemap.entry import Entry, NewsEntry, as_dict
from .snapshots import Snapshot, may_hold_news
from .states import Listed, States


def stories_in(snapshot: Snapshot) -> States:
    return {loc: _story(snapshot.url, placed.entry) for loc, placed in snapshot.news.items()}


def files_in(snapshot: Snapshot) -> States:
    """Return the index, then its news parts. Only entries count: each build dates an index anew."""
    parts = {
        url: Listed(snapshot.url, _checksum(map(_words, entries)))
        for url, entries in snapshot.parts.items()
        if may_hold_news(entries)
    }
    whole = _checksum(f"{url} {state.checksum}" for url, state in parts.items())
    return {snapshot.url: Listed(snapshot.url, whole), **parts}


def _story(index: str, entry: NewsEntry) -> Listed:
    checksum = _checksum([_words(entry._replace(alternates=()))])
    return Listed(index, checksum, entry.date.end, entry.alternates)


def _words(entry: Entry) -> str:
    """Spell out the values that an entry has. A tag added by a later release changes no other."""
    return json.dumps(as_dict(entry)) if isinstance(entry, NewsEntry) else entry.loc


def _checksum(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]
