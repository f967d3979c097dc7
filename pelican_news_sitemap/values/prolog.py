"""What may come before a document's first tag, in XML and in HTML alike."""

import re
from codecs import BOM_UTF8

_PROLOG = re.compile(rb"(?:\s++|<\?.*?\?>|<!--.*?-->)*+", re.S)


def after_bom(data: bytes) -> int:
    return len(BOM_UTF8) if data.startswith(BOM_UTF8) else 0


def after_prolog(data: bytes) -> int:
    """Return where the BOM, white space, comments and instructions end."""
    prolog = _PROLOG.match(data, after_bom(data))
    return prolog.end() if prolog else 0
