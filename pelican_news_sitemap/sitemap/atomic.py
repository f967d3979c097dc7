"""Replacing files so that a reader, a full disk or a killed process never meets half of one."""

import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ..values.errors import OutputError
from ..values.problems import short_path

_TEMPORARY = ".news-sitemap-tmp"


@contextmanager
def explain_os_errors(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(
            f"Cannot {verb} {short_path(path)}: {error.strerror or error}. "
            "Check the folder's permissions and free space, then run again."
        ) from error


def read(path: Path, size: int = -1) -> bytes:
    """Return a file's bytes, or none if there is no such file."""
    with (
        explain_os_errors(path, "read"),
        suppress(FileNotFoundError, NotADirectoryError),
        open(path, "rb", buffering=0) as file,
    ):
        return file.read(size)
    return b""


def read_if_possible(path: Path, size: int = -1) -> bytes:
    """Return a file's bytes, or none if it cannot be read or is no plain file."""
    with suppress(OutputError):
        if os.path.isfile(path):
            return read(path, size)
    return b""


def replace(files: Mapping[Path, bytes], may_go_on: Callable[[], bool] = lambda: True) -> bool:
    """Write all the files under temporary names, then move them into place in their order.

    `may_go_on` is asked between the two, and can leave the files as they were. Return its answer.
    A rename also parts a file from the source that STATIC_CREATE_LINKS linked it to.
    """
    waiting = {path: _temporary_for(path) for path in files}
    try:
        for path, data in files.items():
            with explain_os_errors(path, "write"):
                _write_new(waiting[path], data)
                _copy_permissions(path, waiting[path])
        if not may_go_on():
            return False
        for path in files:
            with explain_os_errors(path, "write"):
                os.replace(waiting[path], path)
            del waiting[path]
        return True
    finally:
        for temporary in waiting.values():
            with suppress(OSError):
                os.unlink(temporary)


def is_temporary(name: str) -> bool:
    """Tell whether a killed process left this file."""
    return name.endswith(_TEMPORARY) and name.startswith(".")


def _temporary_for(path: Path) -> str:
    """The name is always the same, so the next write replaces what a killed one left."""
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{zlib.crc32(os.fsencode(name)):08x}{_TEMPORARY}")


def _write_new(path: str, data: bytes) -> None:
    """Never write through a link that lies at this name."""
    try:
        with open(path, "xb") as file:
            file.write(data)
    except FileExistsError:
        os.unlink(path)
        _write_new(path, data)


def _copy_permissions(old: Path, new: str) -> None:
    try:
        wanted = old.stat()
    except FileNotFoundError:
        return
    given = os.stat(new)
    if sys.platform != "win32" and (wanted.st_uid, wanted.st_gid) != (given.st_uid, given.st_gid):
        # Any member may keep the group, but only root may keep another's ownership.
        for owner, group in ((-1, wanted.st_gid), (wanted.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    if wanted.st_mode != given.st_mode:
        with suppress(PermissionError):  # Some mounted file systems have no modes.
            os.chmod(new, stat.S_IMODE(wanted.st_mode))
