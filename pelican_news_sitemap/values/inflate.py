"""gzip and deflate, undone a little at a time so that the reader can stop at its limit."""

import zlib
from collections.abc import Iterable, Iterator

GZIP_START = b"\x1f\x8b"
_PIECE = 2**20  # Bytes.


def inflated(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Raise zlib.error for damaged data. As gzip does, pass over stray bytes at the end."""
    inflater = None
    for chunk in chunks:
        while chunk:
            if inflater and inflater.eof and not GZIP_START.startswith(chunk[:2]):
                return
            if inflater is None or inflater.eof:
                inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # Takes gzip and deflate.
            yield inflater.decompress(chunk, _PIECE)
            chunk = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
    if inflater and not inflater.eof:
        yield inflater.flush()
        if not inflater.eof:
            raise zlib.error("the compressed data is cut short")


def joined(chunks: Iterable[bytes], limit: int) -> bytes:
    """Return at most one byte more than the limit."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > limit:
            break
    return bytes(data[: limit + 1])
