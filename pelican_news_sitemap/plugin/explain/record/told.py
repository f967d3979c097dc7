"""The record of `explain --check`: what the last run found, so that each thing is told once."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ....sitemap.stored import Format
from ..keys import Key
from ..messages import Message
from . import earlier_keys
from .pages import Page, Pages, digest

_FORMAT = Format("pelican-news-sitemap explain record", 1, "explain --check")

_Contents = tuple[set[str], set[str], Pages | None]


class Told:
    """It keeps only a digest of each message, which gives away no embargoed story."""

    def __init__(self, path: Path) -> None:
        self._path = path
        first_run: _Contents = (set(), set(), None)
        self._found, self._stopped_by, self.pages = _FORMAT.load(path, _read) or first_run

    def has(self, message: Message) -> bool:
        keys = [message.key.stored, *earlier_keys.in_format_7(message)]
        if self.pages is None:
            keys += earlier_keys.in_format_5(message)
        return any(each in self._found or each in self._stopped_by for each in map(_digest, keys))

    def has_found(self, key: Key) -> bool:
        return _digest(key.stored) in self._found

    def save_whole_run(self, found: Iterable[Key], pages: Pages | None) -> None:
        self._save(_digests(found), set(), pages)

    def save_partial_run(self, found: Iterable[Key]) -> None:
        """A run that looks at some stories forgets nothing about the others."""
        self._save(self._found | _digests(found), set(), self.pages)

    def save_stopped_run(self, stopped_by: Iterable[Key]) -> None:
        self._save(self._found, _digests(stopped_by), self.pages)

    def _save(self, found: set[str], stopped_by: set[str], pages: Pages | None) -> None:
        contents: dict[str, object] = {"found": sorted(found), "stopped_by": sorted(stopped_by)}
        if pages is not None:
            contents["sources"] = {name: pages[name] for name in sorted(pages)}
        _FORMAT.save(self._path, contents)


@contextmanager
def opened(path: Path) -> Iterator[Told]:
    with _FORMAT.locked(path):
        yield Told(path)


def _read(stored: Any) -> _Contents:
    match stored:
        case {"found": list(found), "stopped_by": list(stopped_by)}:
            pages = None
            if "sources" in stored:
                pages = {name: _page(row) for name, row in stored["sources"].items()}
            return set(found), set(stopped_by), pages
    raise ValueError(stored)


def _page(row: Any) -> Page:
    page = Page(*row) if isinstance(row, list) else None
    match page:
        case Page(str(), str(), str(), str(), str(), str(), [*likeness], {**files}):
            is_text = all(isinstance(each, str) for each in (*likeness, *files.values()))
            if is_text and (files or not page.address):
                return page
    raise ValueError(row)


def _digests(keys: Iterable[Key]) -> set[str]:
    return {_digest(each.stored) for each in keys}


def _digest(key: tuple[str, ...]) -> str:
    return digest(json.dumps(key))
