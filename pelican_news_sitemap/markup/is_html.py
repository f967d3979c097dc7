"""Whether a story's file is a web page. Its template may write a table, a map or a feed."""

import os
import re

_HTML_ENDINGS = (".html", ".htm", ".xhtml", ".shtml")
_SCRIPT_ENDINGS = (".php", ".asp", ".aspx", ".jsp")  # These may hold anything.
_ENDING = re.compile(r"\.[a-z][a-z0-9]*")  # Not so the end of a slug, as in "version-1.2".
_FIRST_TAG = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<[a-z!?]", re.I)
_DOCUMENT_TAG = re.compile(rb"<(?:!doctype\s++html|html|head|body)[\s>]", re.I)
_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s++|<\?.*?\?>|<!--.*?-->)*+", re.S)


def is_html(name: str, page: bytes) -> bool:
    """An empty file is not: a second build may be about to fill it."""
    ending = os.path.splitext(name)[1].lower()
    if ending in _HTML_ENDINGS:
        return bool(_FIRST_TAG.match(page) or _DOCUMENT_TAG.search(page))
    if _ENDING.fullmatch(ending) and ending not in _SCRIPT_ENDINGS:
        return False
    preamble = _PREAMBLE.match(page)
    return bool(preamble and _DOCUMENT_TAG.match(page, preamble.end()))
