"""Ruling out a large archive at the least cost for each article.

Two datetimes of one zone compare by the wall clock, which is many times quicker than
turning each into an instant. So these are first cuts, and may keep a few too many.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime, timedelta, tzinfo
from functools import cached_property
from itertools import takewhile
from typing import Any

from ..values.window import DAY, local_time
from .dates import aware_date, is_whole_day


class Archive:
    def __init__(self, contents: Sequence[Any], zone: tzinfo) -> None:
        self._contents = contents
        self._zone = zone

    def timed_since(self, instant: float) -> Iterator[Any]:
        """Yield those with a time of day, latest first."""
        contents = self._since(instant, self._latest_first)
        return (content for content in contents if not is_whole_day(content))

    def whole_days_since(self, instant: float) -> Iterator[Any]:
        """Yield those with no time of day, latest first. Their day may end at this instant."""
        midnights = [n for n in self._latest_first if self._dates[n].hour == 0]
        return filter(is_whole_day, self._since(instant - 2 * DAY, midnights))

    def on(self, days: Collection[date]) -> list[Any]:
        if not days:
            return []
        return [self._contents[n] for n, moment in enumerate(self._dates) if moment.date() in days]

    def _since(self, instant: float, positions: Sequence[int]) -> Iterator[Any]:
        if instant == -math.inf:
            return (self._contents[n] for n in positions)
        earliest = local_time(instant, self._zone) - self._change_of_clocks(instant)
        recent = takewhile(lambda n: self._dates[n] >= earliest, positions)
        return (self._contents[n] for n in recent)

    @cached_property
    def _dates(self) -> list[datetime]:
        dates = [content.date for content in self._contents]
        if all(moment.tzinfo for moment in dates):
            return dates
        return list(map(aware_date, self._contents))

    @cached_property
    def _latest_first(self) -> list[int]:
        """The positions of the articles and of their dates."""
        return sorted(range(len(self._dates)), key=self._dates.__getitem__, reverse=True)

    def _change_of_clocks(self, instant: float) -> timedelta:
        before = local_time(instant - DAY, self._zone).utcoffset() or timedelta()
        after = local_time(instant + DAY, self._zone).utcoffset() or timedelta()
        return abs(after - before)
