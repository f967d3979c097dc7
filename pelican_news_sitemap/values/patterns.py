"""Regular expressions that most builds never need."""

import re
from collections.abc import Callable
from functools import cache


def lazy(pattern: str, flags: int = 0) -> Callable[[], re.Pattern[str]]:
    """Compile on first use. Together, such patterns cost more than a small build's articles."""
    return cache(lambda: re.compile(pattern, flags))
