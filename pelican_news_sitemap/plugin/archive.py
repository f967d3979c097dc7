"""Ruling out a large archive at the least cost for each article.

Two datetimes of one zone compare by the wall clock, which is many times quicker than
turning each into an instant. So a cut may be an hour off when the clocks change, and
callers cut a day wider than they need.
"""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from itertools import filterfalse
from operator import attrgetter
from typing import Any

from ..values.window import DAY, local_time
from .dates import aware_date, is_whole_day


class Archive:
    def __init__(self, contents: Sequence[Any], zone: tzinfo) -> None:
        self._latest_first = _latest_first(contents)
        self._zone = zone

    def timed_since(self, instant: float) -> Iterator[Any]:
        """Yield those with a time of day, latest first."""
        recent = self._latest_first[: self._count_since(instant)]
        return (content for content in recent if content.date.hour or not is_whole_day(content))

    def whole_days_since(self, instant: float) -> Iterator[Any]:
        """Yield those with no time of day, latest first. Their day may end at this instant."""
        recent = self._latest_first[: self._count_since(instant - 2 * DAY)]
        in_first_hour = filterfalse(attrgetter("date.hour"), recent)
        return filter(is_whole_day, in_first_hour)

    def on(self, days: Collection[date]) -> Iterator[Any]:
        for day in days:
            # In any zone, the day lies between these.
            start = datetime.combine(day, time.min, UTC).timestamp() - DAY
            nearby = self._latest_first[
                self._count_since(start + 3 * DAY) : self._count_since(start)
            ]
            yield from (content for content in nearby if content.date.date() == day)

    def _count_since(self, instant: float) -> int:
        if instant == -math.inf:
            return len(self._latest_first)
        earliest = local_time(instant, self._zone)
        return bisect_left(self._latest_first, True, key=lambda each: aware_date(each) < earliest)


def _latest_first(contents: Sequence[Any]) -> list[Any]:
    with suppress(TypeError):  # Another plugin has taken the zone from some dates.
        return sorted(contents, key=attrgetter("date"), reverse=True)
    return sorted(contents, key=aware_date, reverse=True)
