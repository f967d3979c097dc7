"""Dates and the two-day window.

Instants are POSIX seconds. Subtracting two datetimes of one zone would ignore daylight
saving, and converting the year 9999 of an undated draft to UTC would overflow.
"""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple

from dateutil import parser

from . import rules
from .problems import counted
from .text import number

HOUR = 3600
DAY = 24 * HOUR
YEARS = range(2, 9999)  # Where a change of zone cannot overflow.

FIRST_ZONE = timezone(timedelta(hours=14))
_LAST_ZONE = timezone(timedelta(hours=-12))
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_WIDEST_OFFSET = 14 * HOUR  # In the schema's dateTime.
_TIME = r"([01]\d|2[0-3]):\d\d(:\d\d(\.\d+)?)?"
_OFFSET = r"Z|[+-]((0\d|1[0-3]):[0-5]\d|14:00)"
_W3C = rf"(?a)\d\d\d\d-\d\d-\d\d(T{_TIME}({_OFFSET}))?"


class PublicationDate(NamedTuple):
    """A date as it is written, when it begins, and the instant from which its age counts."""

    text: str
    start: float
    end: float

    @property
    def has_time(self) -> bool:
        return "T" in self.text


_END_OF_TIME = datetime.max.replace(tzinfo=UTC).timestamp()  # Pelican dates a draft so.
UNDATED = PublicationDate("", _END_OF_TIME, _END_OF_TIME)


class Window(NamedTuple):
    now: float
    max_age_hours: float = rules.MAX_AGE_HOURS
    future_minutes: float = rules.FUTURE_MINUTES

    @property
    def oldest(self) -> float:
        return self.now - self.max_age_hours * HOUR

    def enters(self, published: PublicationDate) -> float:
        return published.start - self.future_minutes * 60

    def leaves(self, published: PublicationDate) -> float:
        return published.end + self.max_age_hours * HOUR

    def is_future(self, published: PublicationDate) -> bool:
        return self.now < self.enters(published)

    def is_too_old(self, published: PublicationDate) -> bool:
        return published.end < self.oldest

    def is_long_gone(self, published: PublicationDate) -> bool:
        return published.end < self.oldest - DAY

    def is_near(self, published: PublicationDate) -> bool:
        """Tell whether a date is in the window or within a day of it."""
        return not self.is_long_gone(published) and published.start < self.now + DAY


def exact_time(moment: datetime) -> PublicationDate:
    """Date an article to the second, in its own offset if the schema can hold that."""
    if not _fits_schema(moment.utcoffset()) and moment.year in YEARS:
        moment = moment.astimezone(UTC)
    instant = moment.timestamp() // 1
    return PublicationDate(moment.isoformat(timespec="seconds"), instant, instant)


def has_impossible_offset(moment: datetime) -> bool:
    """dateutil also reads an offset of a day or more, with which nothing can be worked out."""
    try:
        moment.utcoffset()
    except ValueError:
        return True
    return False


def _fits_schema(offset: timedelta | None) -> bool:
    seconds = offset.total_seconds() if offset else 0
    return seconds % 60 == 0 and abs(seconds) <= _WIDEST_OFFSET


def whole_day(day: date, zone: tzinfo | None) -> PublicationDate:
    """Date an article that has no time. It may have appeared up to the end of its day."""
    next_day = day + timedelta(days=1) if day < date.max else day
    start, end = (datetime.combine(each, time.min, zone).timestamp() for each in (day, next_day))
    return PublicationDate(day.isoformat(), start, end)


def with_time(published: PublicationDate) -> str:
    """Spell a date with a time and a zone. A day gets its midnight."""
    if published.has_time:
        return published.text
    midnight = datetime.fromisoformat(published.text)
    offset = midnight.replace(tzinfo=UTC).timestamp() - published.start
    return exact_time(midnight.replace(tzinfo=timezone(timedelta(seconds=offset)))).text


def read_w3c(text: str, zone: tzinfo) -> PublicationDate:
    """Read a date in one of Google's four forms, or raise ValueError."""
    if not re.fullmatch(_W3C, text):
        raise ValueError(text)
    if "T" not in text:
        return whole_day(date.fromisoformat(text), zone)
    instant = datetime.fromisoformat(text).timestamp()
    return PublicationDate(text, instant, instant)


def read_w3c_anywhere(text: str) -> PublicationDate:
    """Read a date of unknown zone. A day begins in the first zone, and ends in the last."""
    earliest = read_w3c(text, FIRST_ZONE)
    return earliest._replace(end=read_w3c(text, _LAST_ZONE).end)


def read_max_age(value: object) -> float:
    """Read the window's length in hours, or raise a ValueError that says what is allowed."""
    allowed = f"a number of hours above 0 and at most {rules.MAX_AGE_HOURS}"
    hours = number(value, 0, rules.MAX_AGE_HOURS, allowed)
    if not hours:
        raise ValueError(allowed)
    return hours


def read_time(value: object, zone: tzinfo) -> float:
    """Read a time that a person gave, or raise ValueError if it could mean two things."""
    try:
        moment = value if isinstance(value, datetime) else _parse(str(value).strip())
        if moment.year in YEARS:
            return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()
    except (ValueError, ArithmeticError):
        pass
    raise ValueError("a whole, unambiguous date and time, such as 2026-07-10T14:00+02:00")


def _parse(text: str) -> datetime:
    # dateutil reads GMT+2 as -02:00, and ignores a zone's name unless the machine is there.
    if re.search(r"(GMT|UTC) *[+-]", text, re.I):
        raise ValueError(text)
    # A partial date, or one with day and month in doubt, differs between these readings.
    day_first = not text[:4].isdigit()
    first = parser.parse(text, default=datetime(2000, 1, 1), tzinfos=_known_offset)
    second = parser.parse(
        text, default=datetime(2004, 3, 2), dayfirst=day_first, tzinfos=_known_offset
    )
    if first != second:
        raise ValueError(text)
    return first


def _known_offset(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise ValueError(name)
    return offset


def local_time(instant: float, zone: tzinfo) -> datetime:
    # datetime.fromtimestamp refuses times before 1970 on Windows.
    return (_EPOCH + timedelta(seconds=instant // 1)).astimezone(zone)


def span(seconds: float) -> str:
    """Put a length of time in the unit that reads best."""
    if seconds < HOUR:
        return f"{max(1, round(seconds / 60))} min"
    if seconds < 3 * DAY:
        return f"{round(seconds / HOUR)} h"
    return counted(round(seconds / DAY), "day")
