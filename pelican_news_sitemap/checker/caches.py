"""Whether a cache, and not the site, may be what keeps a live file stale."""

import re
from collections.abc import Mapping

from ..values.problems import quoted
from ..values.window import span

_LONG_AGE = 600  # Seconds. A younger copy is stale because the site's own file is.
_STATUS_HEADERS = (
    "Cache-Status",
    "CF-Cache-Status",
    "X-Cache",
    "X-Cache-Status",
    "X-Proxy-Cache",
    "X-Vercel-Cache",
)
_FROM_STORE = re.compile(r"hit|stale|updating", re.I)
_FIX = "Purge it, have the cache keep this file for minutes at most, and check again."


def cache_advice(headers: Mapping[str, str]) -> str:
    if age := re.match(r"\d{1,10}", headers.get("Age", ""), re.A):
        seconds = int(age[0])
        is_long = seconds >= _LONG_AGE
        return f"A cache has kept this copy for {span(seconds)}. {_FIX}" if is_long else ""
    for name in _STATUS_HEADERS:
        if _FROM_STORE.search(headers.get(name, "")):
            return f"This copy came from a cache ({name}: {quoted(headers[name])}). {_FIX}"
    return ""
