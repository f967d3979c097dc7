"""The record of `explain --check`: what the last run found, so that each thing is told once."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..sitemap.stored import Format
from .messages import Message

_FORMAT = Format("pelican-news-sitemap explain record", 1, "explain --check")


class Told:
    """It keeps only a digest of each message, which gives away no embargoed story."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._found, self._stopped_by = _FORMAT.load(path, _read) or (set(), set())

    def has(self, message: Message) -> bool:
        digest = _digest(message)
        return digest in self._found or digest in self._stopped_by

    def save(self, found: Iterable[Message], *, is_whole: bool) -> None:
        """A run that could not read the stories forgets nothing that was told before it."""
        digests = set(map(_digest, found))
        kept, stopped_by = (digests, set()) if is_whole else (self._found, digests)
        _FORMAT.save(self._path, {"found": sorted(kept), "stopped_by": sorted(stopped_by)})


def _read(stored: Any) -> tuple[set[str], set[str]]:
    match stored:
        case {"found": list(found), "stopped_by": list(stopped_by)}:
            return set(found), set(stopped_by)
    raise ValueError(stored)


def _digest(message: Message) -> str:
    return hashlib.sha256(json.dumps(message.key).encode()).hexdigest()[:16]
