"""One writer at a time in a folder. The lock is on the folder itself, so it leaves no file."""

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
    if sys.platform == "win32":  # It cannot lock a folder.
        yield
        return
    with explain_os_errors(folder, "open"):
        descriptor = os.open(folder, os.O_RDONLY)
    try:
        deadline = time.monotonic() + PATIENCE
        while _is_held_by_another(descriptor):
            if time.monotonic() > deadline:
                raise OutputError(
                    f"Cannot write in {short_path(folder)}: another build or `expire` has held "
                    f"it for {PATIENCE} seconds. Let that end, then run again."
                )
            time.sleep(_PAUSE)
        yield
    finally:
        os.close(descriptor)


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
