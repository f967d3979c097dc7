"""A sitemap file's bytes, gzipped or not, within Google's limit."""

import gzip
import zlib
from pathlib import Path

from ..values import rules
from ..values.errors import Unreadable
from ..values.inflate import GZIP_START, inflated, joined

_HEAD = 64 * 1024


def read_file(path: Path) -> bytes:
    return unpack(read_bytes(path))


def read_bytes(path: Path, limit: int = rules.MAX_BYTES) -> bytes:
    """Read up to one byte more than the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Unreadable("unreachable", f"The file cannot be read: {error.strerror}") from error


def read_head(path: Path) -> bytes:
    """Return enough of a file to tell its kind, or nothing if it is unreadable."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            return file.read(_HEAD)
    except (OSError, EOFError, zlib.error):
        return b""


def unpack(data: bytes) -> bytes:
    """Inflate gzip, but never past the limit."""
    if data.startswith(GZIP_START) and len(data) <= rules.MAX_BYTES:
        pieces = (data[start : start + _HEAD] for start in range(0, len(data), _HEAD))
        try:
            data = joined(inflated(pieces), rules.MAX_BYTES)
        except zlib.error as error:
            raise Unreadable("bad-gzip", f"The gzip data is damaged: {error}") from error
    if len(data) > rules.MAX_BYTES:
        raise Unreadable("too-large", f"The file is over {rules.MAX_BYTES >> 20} MiB uncompressed")
    return data
