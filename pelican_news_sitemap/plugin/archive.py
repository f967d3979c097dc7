"""Ruling out a large archive at the least cost for each article.

Two datetimes of one zone compare by the wall clock, which is many times quicker than
turning each into an instant. So these are first cuts, and may keep a few too many.
"""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta, tzinfo
from functools import cached_property
from typing import Any

from ..values.window import DAY, local_time


class Archive:
    def __init__(self, contents: Sequence[Any], zone: tzinfo) -> None:
        self._contents = contents
        self._zone = zone

    def maybe_since(self, instant: float) -> Sequence[Any]:
        """Return at least those whose age counts from this instant or later."""
        if instant == -math.inf:
            return self._contents
        earliest = local_time(instant, self._zone) - self._change_of_clocks(instant)
        earliest_day = earliest - timedelta(days=2)  # Midnight may stand for a whole day.
        return [
            content
            for content, moment in zip(self._contents, self._dates, strict=True)
            if moment >= earliest or (moment.hour == 0 and moment >= earliest_day)
        ]

    @cached_property
    def _dates(self) -> list[datetime]:
        return list(map(aware_date, self._contents))

    def _change_of_clocks(self, instant: float) -> timedelta:
        before = local_time(instant - DAY, self._zone).utcoffset() or timedelta()
        after = local_time(instant + DAY, self._zone).utcoffset() or timedelta()
        return abs(after - before)


def aware_date(content: Any) -> datetime:
    moment: datetime = content.date
    # Pelican's own dates have a zone, but another plugin may have set this one.
    return moment if moment.tzinfo else moment.replace(tzinfo=content.timezone)
