"""The record of `notify` on disk. Users keep it between releases, so its format has a version."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from ..sitemap import atomic
from ..sitemap.entry import Links
from ..values.errors import CannotRun
from ..values.problems import short_path

INDEXNOW = "indexnow"
SEARCH_CONSOLE = "search_console"
_FORMAT = "pelican-news-sitemap record"
_VERSION = 1


class State(NamedTuple):
    """A story or a sitemap file, as far as it takes to tell when it has changed."""

    sitemap: str  # The index that leads to it.
    checksum: str  # Empty for a story that is withdrawn.
    age_from: float = 0  # A story's, in POSIX seconds.
    links: Links = ()  # To its translations, which the checksum leaves out.

    def is_same(self, other: "State | None") -> bool:
        return other is not None and (other.checksum, other.links) == (self.checksum, self.links)

    def withdrawn(self) -> "State":
        return self._replace(checksum="", links=())


States = dict[str, State]  # By address.
Book = dict[str, States]  # By service.


def empty_book() -> Book:
    return {INDEXNOW: {}, SEARCH_CONSOLE: {}}


def load(path: Path) -> Book:
    """A missing or empty file is a first run."""
    if os.path.lexists(path) and not path.is_file():
        raise _not_a_record(path)
    data = atomic.read(path)
    if not data.strip():
        return empty_book()
    try:
        stored = json.loads(data)
        if stored["format"] != _FORMAT:
            raise _not_a_record(path)
        if stored["version"] != _VERSION:
            raise CannotRun(
                f"{short_path(path)} is a record of a later release, so it stays as it is. "
                "Upgrade pelican-news-sitemap, or name another file."
            )
        return {
            service: {address: _state(row) for address, row in stored[service].items()}
            for service in empty_book()
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise _not_a_record(path) from None


def save(path: Path, book: Book) -> None:
    stored = {"format": _FORMAT, "version": _VERSION, **book}
    atomic.replace({path: json.dumps(stored).encode() + b"\n"})


def _state(row: Any) -> State:
    match row:
        case [str(sitemap), str(checksum), int(age_from) | float(age_from), list(links)]:
            pairs = tuple((str(code), str(address)) for code, address in links)
            return State(sitemap, checksum, age_from, pairs)
    raise ValueError(row)


def _not_a_record(path: Path) -> CannotRun:
    return CannotRun(
        f"{short_path(path)} is not a record of `notify`, so it stays as it is. Name another "
        "file. If it is a damaged record, remove it: that costs only a repeated message."
    )
