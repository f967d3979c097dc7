"""A date as it was typed, and the parts of it that Pelican had to make up."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from ...values.problems import Problem, joined
from ...values.window import PublicationDate, has_impossible_offset
from ..records import Article
from .typed import TypedField, candidates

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


def is_whole_date(typed: str) -> bool:
    return bool(_parse(typed, _FILLERS[0])) and not what_it_lacks(typed)


def impossible_offsets(article: Article) -> Iterator[Problem]:
    """Find a Date or a Modified whose offset is a day or more. Pelican reads it all the same."""
    for name in ("date", "modified"):
        moment = article.fields.get(name)
        if isinstance(moment, datetime) and has_impossible_offset(moment):
            typed = next((each.value for each in candidates(article.content.head(), name)), "")
            loss = "the article" if name == "date" else "it"
            fault = f"has an offset that no place has, so {loss} is left out"
            yield Problem(name, typed, f"{fault}. Write it like 2026-07-10 14:00+02:00.")


def gives(read: PublicationDate, typed: str) -> bool:
    """Tell whether Pelican would read this text as that date, whatever its zone."""
    wall_time = datetime.fromisoformat(read.text[:19])
    return _parse(typed, datetime.fromisoformat(read.text[:10])) == wall_time


def lines_that_give(
    article: Article, name: str, typed: Sequence[TypedField], site_zone: tzinfo
) -> list[TypedField]:
    """Of several lines for the "date" or the "modified", return those that Pelican's value fits."""
    read = article.date if name == "date" else article.modified
    if not (read and read.text):
        return []
    own_zone = article.fields.get("timezone")
    zone = ZoneInfo(own_zone) if isinstance(own_zone, str) else site_zone
    filler = datetime.fromisoformat(read.text[:10])
    meanings = [{_meaning(each, filler, zone) for each in line.spellings()} for line in typed]
    fitting = (each for ones in meanings for each in ones if each and each[0] == read.start)
    meant = next(fitting, None)
    return [line for line, ones in zip(typed, meanings, strict=True) if meant and meant in ones]


def _meaning(typed: str, filler: datetime, zone: tzinfo) -> tuple[float, str] | None:
    """Return the instant that Pelican reads, and the name of any zone that it ignores."""
    ignored_names = [""]

    def offset_or_zone(name: str | None, offset: int | None) -> int | tzinfo:
        if offset is None:
            ignored_names.append(name or "")
        return zone if offset is None else offset

    try:
        text = typed[:_LONGEST_DATE].replace("_", " ")
        moment = parser.parse(text, default=filler, tzinfos=offset_or_zone)
        return moment.timestamp() // 1, ignored_names[-1]
    except (ValueError, ArithmeticError):
        return None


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
