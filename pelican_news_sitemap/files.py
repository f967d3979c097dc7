"""Replacing files so that a reader, a full disk or a killed process never meets half of one."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from .problems import short_path

_TEMPORARY = ".news-sitemap-tmp"


class OutputError(Exception):
    """A file could not be written. The message names it."""


@contextmanager
def naming(path: Path, verb: str) -> Iterator[None]:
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
        naming(path, "read"),
        suppress(FileNotFoundError, NotADirectoryError),
        path.open("rb") as file,
    ):
        return file.read(size)
    return b""


def replace(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write all the files under temporary names, then move them into place in their order.

    A rename also parts a file from the source that STATIC_CREATE_LINKS linked it to.
    """
    with naming(folder, "clear temporary files from"):
        for stray in folder.glob(f".*{_TEMPORARY}"):
            stray.unlink(missing_ok=True)
    temporary = {name: folder / f".{os.getpid()}-{n}{_TEMPORARY}" for n, name in enumerate(files)}
    try:
        for name, data in files.items():
            with naming(folder / name, "write"):
                folder.mkdir(parents=True, exist_ok=True)
                temporary[name].write_bytes(data)
        for name in files:
            with naming(folder / name, "write"):
                os.replace(temporary[name], folder / name)
    finally:
        for path in temporary.values():
            with suppress(OSError):
                path.unlink()
