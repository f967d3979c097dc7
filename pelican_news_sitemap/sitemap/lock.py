"""One writer in a folder at a time, with no file left in the site."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..values.errors import OutputError
from ..values.problems import short_path
from .atomic import explain_os_errors

TIMEOUT = 60  # Seconds.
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
        deadline = time.monotonic() + TIMEOUT
        while _is_held_by_another(descriptor):
            if time.monotonic() > deadline:
                raise held_too_long(folder, "another build or `expire`", TIMEOUT)
            time.sleep(_PAUSE)
        yield
    finally:
        os.close(descriptor)


def held_too_long(path: Path, holder: str, seconds: float) -> OutputError:
    return OutputError(
        f"Cannot write in {short_path(path)}: {holder} has held it for {seconds} "
        "seconds. Let that end, then run again."
    )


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
