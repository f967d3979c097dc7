"""Zones that Pelican ignores, such as EDT, or turns round, such as GMT+2."""

from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from dateutil import parser

from ..values.patterns import lazy
from ..values.problems import Problem
from ..values.window import HOUR
from .records import Article

# The names that each offset, in hours, goes by. Some have several meanings.
_NAMES = {
    -10: "HST",
    -9: "AKST",
    -8: "PST PT AKDT",
    -7: "PDT PT MST MT",
    -6: "MDT MT CST CT",
    -5: "CDT CT EST ET COT PET",
    -4: "EDT ET AST CLT",
    -3.5: "NST",
    -3: "ADT BRT ART CLST",
    -2.5: "NDT",
    0: "UTC UT GMT WET",
    1: "CET MEZ BST WEST WAT IST",
    2: "CEST MESZ EET SAST CAT IST",
    3: "EEST MSK EAT IDT TRT AST",
    4: "GST",
    5: "PKT",
    5.5: "IST",
    6: "BST",
    7: "ICT WIB",
    8: "CST HKT SGT AWST PHT PST MYT",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_NAME_AND_OFFSET = lazy(r"\b(?:GMT|UTC?) ?([+-])(\d\d?)(?::?(\d\d))?\b")


class Misreading(NamedTuple):
    problem: Problem
    shift: float | None  # Seconds from Pelican's reading to the one meant, if that is known.


def misread_zone(article: Article, typed: str, site_zone: tzinfo) -> Misreading | None:
    """Compare a date as typed with what Pelican made of it."""
    wall_time = datetime.fromisoformat(article.date.text).replace(tzinfo=None)
    name = _name_in(typed, wall_time)
    if name is None or name in _own_names(site_zone, wall_time.year):
        return None
    read = (wall_time.replace(tzinfo=UTC).timestamp() - article.date.start) / HOUR
    meant = _offset_after_gmt(typed) or [h for h, names in _NAMES.items() if name in names.split()]
    if read in meant or not (name or meant):
        return None

    fault = f"was read as {_spelled(wall_time, read)}, since Pelican"
    fault += f" ignores {name}" if name.isalpha() else " turns such an offset round"
    if not meant:
        fix = "If that is wrong, write the zone as an offset, such as +02:00."
        return Misreading(Problem("date", typed, f"{fault}. {fix}"), None)
    fix = f"Write {' or '.join(_spelled(wall_time, hours) for hours in meant)}."
    return Misreading(Problem("date", typed, f"{fault}. {fix}"), (read - meant[0]) * HOUR)


def _name_in(typed: str, wall_time: datetime) -> str | None:
    """Return the zone's name if no offset goes with it; None if this is not the article's date."""
    names = [""]

    def keep_name(name: str | None, offset: int | None) -> tzinfo:
        if name and (offset is None or name == "UTC"):
            names.append(name)
        return UTC

    try:
        parsed = parser.parse(typed, default=wall_time.replace(second=0), tzinfos=keep_name)
    except (ValueError, ArithmeticError):
        return None
    if (parsed.date(), parsed.hour) != (wall_time.date(), wall_time.hour):
        return None
    return "" if _NAME_AND_OFFSET().search(typed) else names[-1]


def _offset_after_gmt(typed: str) -> list[float]:
    match = _NAME_AND_OFFSET().search(typed)
    if not match:
        return []
    sign, hours, minutes = match.groups("0")
    offset = int(hours) + int(minutes) / 60
    return [-offset if sign == "-" else offset] if offset < 24 else []


def _own_names(zone: tzinfo, year: int) -> set[str | None]:
    return {datetime(year, month, 1, tzinfo=zone).tzname() for month in (1, 7)}


def _spelled(wall_time: datetime, hours: float) -> str:
    moment = wall_time.replace(tzinfo=timezone(timedelta(hours=hours)))
    return moment.isoformat(" ", "minutes")
