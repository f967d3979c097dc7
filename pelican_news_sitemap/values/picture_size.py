"""The size of a picture, from its file's header."""

import io
import re
from typing import NamedTuple

# The formats that Google takes, less SVG, which has no pixels.
_KNOWN_START = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF....WEBP|....ftyp.*avi[fs]", re.S)
_START = 64  # Bytes.
_MOST_BYTES = 1024 * 1024  # A camera's notes may come before the size.
_MOST_READS = 10_000  # A damaged JPEG is searched byte by byte.


class Size(NamedTuple):
    width: int
    height: int

    @property
    def pixels(self) -> int:
        return self.width * self.height


def read_size(path: str) -> Size | None:
    """Return None for a damaged file, or one of another kind."""
    import imagesize  # It brings network code, which a build without pictures is spared.

    try:
        with _HeaderOnly(path) as file:
            if not _KNOWN_START.match(file.read(_START)):
                return None
            file.seek(0)
            size = Size(*imagesize.get(file))
    except OSError:
        return None
    return size if min(size) > 0 else None


class _HeaderOnly(io.FileIO):
    """A file that seems to end once more was read than a header can need."""

    _bytes_left = _MOST_BYTES
    _reads_left = _MOST_READS

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or not 0 <= size <= self._bytes_left or not self._reads_left:
            return b""
        self._bytes_left -= size
        self._reads_left -= 1
        return super().read(size)
