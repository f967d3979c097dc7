"""A date as it was typed, and the parts of it that Pelican had to make up."""

import re
from collections.abc import Iterable
from datetime import datetime

from dateutil import parser

from ..values.problems import joined
from ..values.window import PublicationDate
from .records import Article
from .typed import candidates

# Most dates have this form, and to give each of them to dateutil would slow a build.
_PLAIN = re.compile(r"(\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?)(?:Z|[+-]\d\d:\d\d)?")
_LONGEST_DATE = 200
# These differ in each part. Both years have a 29 February, and both months a 31st.
_FILLERS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


def typed_date(article: Article, name: str, head: str) -> str:
    """Return the "date" or the "modified" as typed, or "" if that is plainly whole."""
    read = article.date if name == "date" else article.modified
    if not read or _has_plain_line(head, name, read):
        return ""
    spellings = (each for field in candidates(head, name) for each in field.spellings())
    typed = _first_that_gives(read, spellings)
    if not typed or what_it_lacks(typed):
        typed = _first_that_gives(read, [article.content.in_path(name)]) or typed
    return "" if _PLAIN.fullmatch(typed) else typed


def what_it_lacks(typed: str) -> str:
    """Say which parts of a date Pelican has made up. A date counts only if there are none."""
    first, second = (_parse(typed, filler) for filler in _FILLERS)
    if not (first and second) or first == second:
        return ""
    parts = ("year", "month", "day")
    missing = [part for part in parts if getattr(first, part) != getattr(second, part)]
    return f"lacks its {joined(missing)}, which Pelican takes from the day of the build"


def gives(read: PublicationDate, typed: str) -> bool:
    """Tell whether Pelican would read this text as that date, whatever its zone."""
    wall_time = datetime.fromisoformat(read.text[:19])
    return _parse(typed, datetime.fromisoformat(read.text[:10])) == wall_time


def _has_plain_line(head: str, name: str, read: PublicationDate) -> bool:
    """Most sources pass this test, which is much quicker than the search for any spelling."""
    first_block = head.partition("\n\n")[0].lower() + "\n"
    unwrapped = first_block.replace("\n ", " ")
    line = f"\n{name}: " + read.text[:19].replace("T", " ")
    return f"{line}\n" in unwrapped or f"{line.removesuffix(':00')}\n" in unwrapped


def _first_that_gives(read: PublicationDate, spellings: Iterable[str]) -> str:
    return next((each for each in spellings if gives(read, each)), "")


def _parse(typed: str, filler: datetime) -> datetime | None:
    if not 0 < len(typed) <= _LONGEST_DATE:
        return None
    try:
        if plain := _PLAIN.fullmatch(typed):
            return datetime.fromisoformat(plain[1])
        moment = parser.parse(typed.replace("_", " "), default=filler, ignoretz=True)
    except (ValueError, ArithmeticError):
        return None
    return moment.replace(microsecond=0)
