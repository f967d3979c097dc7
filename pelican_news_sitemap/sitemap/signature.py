"""The comments by which builds and `expire` know their own files.

Files with these comments lie on users' servers, so their wording must never change.
"""

import zlib
from collections.abc import Iterable

_MARK = "Written by pelican-news-sitemap:"
_INDEX_MARK = f"{_MARK} index"


def for_part(number: int) -> str:
    """The number tells a leftover part from a copy that the user made."""
    return f" {_MARK} part {number} "


def for_index(checksums: Iterable[str]) -> str:
    """The parts' checksums say which bytes the index's dates are for."""
    return f" {_INDEX_MARK} of {' '.join(checksums)} "


def checksum(part: bytes) -> str:
    return f"{zlib.crc32(part):08x}"


def is_in(data: bytes) -> bool:
    return _MARK.encode() in data


def is_in_part(data: bytes, number: int) -> bool:
    return for_part(number).encode() in data


def is_in_index(data: bytes) -> bool:
    return _INDEX_MARK.encode() in data


def checksums_in_index(data: bytes) -> set[str]:
    after_mark = data.partition(f"{_INDEX_MARK} of".encode())[2]
    listed = after_mark.partition(b"-->")[0]
    return set(listed.decode(errors="replace").split())
