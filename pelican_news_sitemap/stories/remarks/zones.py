"""Zones that Pelican ignores, such as EDT, or turns round, such as GMT+2."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil import parser

from ...values.problems import Problem, Remark
from ...values.window import HOUR, PublicationDate

# The names that each offset, in hours, goes by. Some have several meanings.
_NAMES = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "PDT MST",
    -6: "MDT CST",
    -5: "CDT EST COT PET",
    -4: "EDT AST CLT",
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
# These follow the clocks, so the date decides.
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
}
_MAY_NAME_A_ZONE = re.compile(r"[A-Z]{2}")
_NAME_AND_OFFSET = re.compile(r"\b(?:GMT|UTC?) ?([+-])(\d\d?)(?::?(\d\d))?\b")


class Misreading(NamedTuple):
    problem: Problem
    shift: float = 0  # Seconds from Pelican's reading to the one meant, if that is known.


def misread_zone(published: PublicationDate, typed: str, site_zone: tzinfo) -> Misreading | None:
    """Compare a date as typed with what Pelican made of it."""
    if not _MAY_NAME_A_ZONE.search(typed):
        return None
    wall_time = datetime.fromisoformat(published.text).replace(tzinfo=None)
    name = _name_in(typed, wall_time)
    if name in _own_names(site_zone, wall_time.year):
        return None
    read = (wall_time.replace(tzinfo=UTC).timestamp() - published.start) / HOUR
    meant = _offset_after_gmt(typed) or _offsets_named(name, wall_time)
    if read in meant or not (name or meant):
        return None

    fault = f"was read as {_spelled(wall_time, read)}, since Pelican"
    fault += f" ignores {name}" if name.isalpha() else " turns such an offset round"
    if not meant:
        fix = "If that is wrong, write the zone as an offset, such as +02:00."
        return Misreading(Remark("date", typed, f"{fault}. {fix}"))
    fix = f"Write {' or '.join(_spelled(wall_time, hours) for hours in meant)}."
    return Misreading(Problem("date", typed, f"{fault}. {fix}"), (read - meant[0]) * HOUR)


def _name_in(typed: str, wall_time: datetime) -> str:
    """Return the zone's name, if no offset goes with it."""
    names = [""]

    def keep_name(name: str | None, offset: int | None) -> tzinfo:
        if name and (offset is None or name == "UTC"):
            names.append(name)
        return UTC

    parser.parse(typed.replace("_", " "), default=wall_time, tzinfos=keep_name)
    return "" if _NAME_AND_OFFSET.search(typed) else names[-1]


def _offsets_named(name: str, wall_time: datetime) -> list[float]:
    if name in _REGIONS:
        offset = ZoneInfo(_REGIONS[name]).utcoffset(wall_time) or timedelta()
        return [offset / timedelta(hours=1)]
    return [hours for hours, names in _NAMES.items() if name in names.split()]


def _offset_after_gmt(typed: str) -> list[float]:
    match = _NAME_AND_OFFSET.search(typed)
    if not match:
        return []
    sign, hours, minutes = match.groups("0")
    offset = int(hours) + int(minutes) / 60
    return [-offset if sign == "-" else offset] if offset < 24 else []


def _own_names(zone: tzinfo, year: int) -> set[str | None]:
    names = {datetime(year, month, 1, tzinfo=zone).tzname() for month in (1, 7)}
    # In Phoenix, MT is MST all year. But China's CST is not CT.
    is_in_america = datetime(year, 1, 1, tzinfo=zone).strftime("%z").startswith("-")
    return names | {short for short in _REGIONS if is_in_america and f"{short[0]}ST" in names}


def _spelled(wall_time: datetime, hours: float) -> str:
    moment = wall_time.replace(tzinfo=timezone(timedelta(hours=hours)))
    return moment.isoformat(" ", "minutes")
