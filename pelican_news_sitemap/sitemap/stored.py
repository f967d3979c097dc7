"""The JSON file in which a command keeps its record. Users keep it, so it names its format."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..values.errors import CannotRun
from ..values.problems import short_path
from . import atomic

Contents = TypeVar("Contents")


class Format(NamedTuple):
    name: str
    version: int
    command: str

    def load(self, path: Path, read: Callable[[Any], Contents]) -> Contents | None:
        """Give the file's JSON to `read`. A missing or empty file gives None."""
        if os.path.lexists(path) and not path.is_file():
            raise self._refusal(path)
        data = atomic.read(path)
        if not data.strip():
            return None
        try:
            stored = json.loads(data)
            if stored["format"] != self.name:
                raise self._refusal(path)
            if stored["version"] != self.version:
                raise CannotRun(
                    f"{short_path(path)} is a record of a later release, so it stays as it is. "
                    "Upgrade pelican-news-sitemap, or name another file."
                )
            return read(stored)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._refusal(path) from None

    def save(self, path: Path, contents: Mapping[str, object]) -> None:
        stored = {"format": self.name, "version": self.version, **contents}
        with atomic.explain_os_errors(path, "write"):
            path.parent.mkdir(parents=True, exist_ok=True)
        atomic.replace({path: json.dumps(stored).encode() + b"\n"})

    def _refusal(self, path: Path) -> CannotRun:
        return CannotRun(
            f"{short_path(path)} is not a record of `{self.command}`, so it stays as it is. "
            "Name another file. If it is a damaged record, remove it: that costs only a repeated "
            "message."
        )
