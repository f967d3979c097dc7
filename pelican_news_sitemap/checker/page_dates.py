"""Dates as pages write them, with the doubt that a missing time or zone leaves."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from dateutil.parser import isoparse

from ..values.window import DAY, HOUR

_SAME_MINUTE = 60  # A page may leave out the seconds.
_UNAVAILABLE_AFTER = re.compile(r"\bunavailable_after\s*+:\s*+(?=(.{0,80}))", re.I | re.S)
_DAY_AND_REST = re.compile(r"(\d{4})-(\d\d)-(\d\d)[T\s]++([\d:]*+)(?:\.\d++)?(.*)")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_YEAR_OR_MONTH = re.compile(r"\d{4}(-\d\d|-?W\d\d)?")


class Span(NamedTuple):
    """The instants that a date may mean. With no zone, they are as if it were in UTC."""

    start: float
    end: float
    has_zone: bool

    def anywhere(self) -> "Span":
        if self.has_zone:
            return self
        return Span(self.start - 14 * HOUR, self.end + 12 * HOUR, True)


def read_iso(typed: str) -> Span | None:
    try:
        span = _span_of(isoparse(typed), has_time=len(typed) > len("2026-07-10"))
    except (ValueError, OverflowError):
        return None
    # A year or a month is too vague to disagree with anything.
    return Span(float("-inf"), float("inf"), True) if _YEAR_OR_MONTH.fullmatch(typed) else span


def is_surely_before(one: Span, other: Span) -> bool:
    """Compare two dates. If neither has a zone, they are taken to share one."""
    if one.has_zone or other.has_zone:
        one, other = one.anywhere(), other.anywhere()
    return one.end + _SAME_MINUTE <= other.start


def differ(one: Span, other: Span) -> bool:
    return is_surely_before(one, other) or is_surely_before(other, one)


def has_expired(robots_rules: str, now: float) -> bool:
    """Tell whether an `unavailable_after` has passed. Google ignores one with no valid date."""
    for match in _UNAVAILABLE_AFTER.finditer(robots_rules):
        span = next(_readings(match[1].upper()), None)
        if span and span.anywhere().end < now:
            return True
    return False


def _readings(rest: str) -> Iterator[Span]:
    """Commas part the rules, but a date in the form of RFC 822 or 850 may hold one too."""
    pieces = [piece.strip() for piece in rest.split(",")]
    if span := read_iso(pieces[0]):
        yield span
    # Only this other parser knows the names of zones, and it wants the month's name.
    if (iso := _DAY_AND_REST.fullmatch(pieces[0])) and 1 <= int(iso[2]) <= len(_MONTHS):
        year, month, day, time, zone = iso.groups()
        pieces[0] = f"{day} {_MONTHS[int(month) - 1]} {year} {time} {zone.replace(':', '')}"
    for midnight in ("", " 00:00"):
        for count in (1, 2):
            with suppress(ValueError, OverflowError):
                moment = parsedate_to_datetime(", ".join(pieces[:count]) + midnight)
                yield _span_of(moment, has_time=not midnight)


def _span_of(moment: datetime, has_time: bool) -> Span:
    start = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    end = start if has_time else start + DAY - _SAME_MINUTE
    return Span(start, end, bool(moment.tzinfo))
