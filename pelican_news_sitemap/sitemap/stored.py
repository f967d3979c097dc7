"""The JSON file in which a command keeps its record. Users keep it, so it names its format."""

import errno
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import filelock

from ..values.errors import CannotRun
from ..values.problems import short_path
from . import atomic
from .lock import held_too_long

LOCK_TIMEOUT = 600  # Seconds. The run before may be retrying a busy service.
_HAS_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)

Contents = TypeVar("Contents")


class Format(NamedTuple):
    name: str
    version: int
    command: str

    @contextmanager
    def locked(self, path: Path) -> Iterator[None]:
        """Give the record to one run at a time, where the file system has locks."""
        lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), LOCK_TIMEOUT)
        with ExitStack() as stack:
            with atomic.explain_os_errors(path, "write"):
                path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    stack.enter_context(lock)
                except filelock.Timeout:
                    raise held_too_long(path, f"another `{self.command}`", LOCK_TIMEOUT) from None
                except NotImplementedError:  # This is how older releases of filelock report ENOSYS.
                    pass
                except OSError as error:
                    if error.errno not in _HAS_NO_LOCKS:
                        raise
            yield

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
        atomic.replace({path: json.dumps(stored).encode() + b"\n"})

    def _refusal(self, path: Path) -> CannotRun:
        return CannotRun(
            f"{short_path(path)} is not a record of `{self.command}`, so it stays as it is. "
            "Name another file. If it is a damaged record, remove it: that costs only a repeated "
            "message."
        )
