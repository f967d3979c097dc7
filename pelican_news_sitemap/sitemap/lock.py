"""One writer at a time, with no file left behind."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..values.errors import OutputError
from ..values.problems import short_path
from .atomic import explain_os_errors

PATIENCE = 60  # Seconds.
_PAUSE = 0.05


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lock a folder itself."""
    if sys.platform == "win32":  # It cannot lock a folder.
        yield
        return
    with explain_os_errors(folder, "open"):
        descriptor = os.open(folder, os.O_RDONLY)
    try:
        _wait_for(descriptor, folder, "another build or `expire`", PATIENCE)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def locked_file(path: Path, holder: str, patience: float) -> Iterator[None]:
    """Lock a file that is replaced whole, through one beside it that goes when it is let go."""
    if sys.platform == "win32":
        yield
        return
    lock = path.with_name(f".{path.name}.lock")
    while True:
        with explain_os_errors(path, "write"):
            descriptor = os.open(lock, os.O_RDONLY | os.O_CREAT, 0o666)
        try:
            _wait_for(descriptor, path, holder, patience)
            if _is_at(lock, descriptor):  # Else its last holder removed it while we waited.
                try:
                    yield
                finally:
                    lock.unlink(missing_ok=True)
                return
        finally:
            os.close(descriptor)


def _is_at(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False


def _wait_for(descriptor: int, path: Path, holder: str, patience: float) -> None:
    deadline = time.monotonic() + patience
    while _is_held_by_another(descriptor):
        if time.monotonic() > deadline:
            raise OutputError(
                f"Cannot write in {short_path(path)}: {holder} has held it for {patience} "
                "seconds. Let that end, then run again."
            )
        time.sleep(_PAUSE)


def _is_held_by_another(descriptor: int) -> bool:
    """Take the lock if it is free."""
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except OSError:  # Some network file systems have no locks.
        pass
    return False
