"""Compressed copies of our files, which a web server may send in place of the files themselves."""

import gzip
import zlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from . import atomic

MadeBySite = Callable[[Path], object]  # Tells whether a file is the user's own, and so must stay.

_REWRITTEN = ".gz"
_REMOVED = (".br", ".zst")  # Python 3.11 cannot write these.


def replace(
    files: Mapping[Path, bytes],
    made_by_site: MadeBySite,
    may_go_on: Callable[[], bool] = lambda: True,
) -> None:
    """Do as `atomic.replace` does, for each file that differs, and leave no stale copy of it."""
    changed: dict[Path, bytes] = {}
    stale: list[Path] = []
    for path, data in files.items():
        changed |= _gzipped_anew(path, data, made_by_site)
        if atomic.read(path) != data:
            changed[path] = data
            stale += _copies(path, _REMOVED, made_by_site)

    def ask_and_remove() -> bool:
        if not may_go_on():
            return False
        _remove_all(stale)  # These go first. After a kill, no run could tell that they are stale.
        return True

    atomic.replace(changed, ask_and_remove)


def remove(path: Path, made_by_site: MadeBySite) -> None:
    _remove_all([*_copies(path, [_REWRITTEN, *_REMOVED], made_by_site), path])


def _gzipped_anew(path: Path, data: bytes, made_by_site: MadeBySite) -> dict[Path, bytes]:
    stale = (copy for copy in _copies(path, [_REWRITTEN], made_by_site) if not _holds(copy, data))
    return {copy: gzip.compress(data, mtime=0) for copy in stale}


def _copies(path: Path, endings: Iterable[str], made_by_site: MadeBySite) -> list[Path]:
    copies = (Path(f"{path}{ending}") for ending in endings)
    return [copy for copy in copies if copy.is_file() and not made_by_site(copy)]


def _holds(copy: Path, data: bytes) -> bool:
    try:
        with gzip.open(copy) as file:
            return file.read(len(data) + 1) == data
    except (OSError, EOFError, zlib.error):
        return False


def _remove_all(paths: Iterable[Path]) -> None:
    for path in paths:
        with atomic.explain_os_errors(path, "remove"):
            path.unlink(missing_ok=True)
