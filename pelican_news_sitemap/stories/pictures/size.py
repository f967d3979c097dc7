"""The size of a picture, from its file's header."""

import io
import re
from typing import Any, NamedTuple

from ..records import Size

# The formats that Google takes, less SVG, which has no pixels.
_KNOWN_START = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|BM|RIFF....WEBP|....ftyp.*avi[fs]", re.S)
_START = 64  # Bytes.
_MOST_BYTES = 1024 * 1024  # A camera's notes may come before the size.


class Measurement(NamedTuple):
    size: Size | None = None  # Even an undamaged picture may have a size that cannot be read.
    fault: str = ""  # Why the file is surely no picture for Google.


def measure(path: str) -> Measurement:
    import imagesize  # It brings network code, which a build without pictures is spared.

    try:
        with io.BufferedReader(_HeaderOnly(path)) as file:
            start = file.read(_START)
            if not _KNOWN_START.match(start):
                return Measurement(fault="its file is in no format that Google takes")
            file.seek(0)
            size = Size(*imagesize.get(file))
    except OSError as error:
        return Measurement(fault=f"its file cannot be read ({error.strerror})")
    if min(size) > 0:
        return Measurement(size)
    return Measurement(fault="its file is cut short" if len(start) < _START else "")


class _HeaderOnly(io.FileIO):
    """A file that seems to end once more was read than a header can need."""

    _bytes_left = _MOST_BYTES

    def readinto(self, buffer: Any, /) -> int:
        count = super().readinto(memoryview(buffer)[: self._bytes_left])
        self._bytes_left -= count
        return count
