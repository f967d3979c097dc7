"""The dates of Pelican's articles."""

import heapq
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, tzinfo
from operator import itemgetter
from typing import Any

from ...values import window
from ...values.window import PublicationDate

Dated = list[tuple[datetime, Any]]  # Each article, with its date before it.


def published(content: Any) -> PublicationDate:
    moment = _with_zone(content.date, content.timezone)
    typed = content.metadata.get("date")
    if typed is None and moment.year == date.max.year:  # An undated draft.
        return window.UNDATED
    return _convert(moment, typed)


def by_date(contents: Iterable[Any]) -> Dated:
    """Sort articles by their dates, the latest first."""
    dated = [(_with_zone(content.date, content.timezone), content) for content in contents]
    return sorted(dated, key=itemgetter(0), reverse=True)


def by_age(dated: Dated) -> Iterator[tuple[PublicationDate, Any]]:
    """Yield first the last to leave the window. The age of a day alone counts from its end."""
    in_first_hour = (content for moment, content in dated if moment.hour == 0)
    whole_days = filter(_is_whole_day, in_first_hour)
    others = (content for _, content in dated if not _is_whole_day(content))
    return heapq.merge(_with_dates(whole_days), _with_dates(others), key=_end, reverse=True)


def modified(content: Any) -> PublicationDate | None:
    """Return when an editor changed the article, which is never just its file's time."""
    moment = getattr(content, "modified", None)
    typed = content.metadata.get("modified")
    if not isinstance(moment, datetime) or window.has_impossible_offset(moment):
        return None
    if _may_be_file_time(content, moment, typed):
        return None
    return _convert(_with_zone(moment, content.timezone), typed)


def is_dated_by_file(content: Any) -> bool:
    """Tell whether an article has no date but the one that DEFAULT_DATE = "fs" gave it."""
    typed = content.metadata.get("date")
    if not (content.source_path and _may_be_file_time(content, content.date, typed)):
        return False
    if typed is content.metadata.get("modified"):  # Pelican gives both fields that one object.
        return True
    with suppress(OSError):  # Another plugin's reader may give a plain datetime too.
        return bool(typed == datetime.fromtimestamp(os.path.getmtime(content.source_path)))
    return False


def as_typed(typed: datetime, zone: tzinfo) -> PublicationDate:
    return _convert(_with_zone(typed, zone), typed)


def _with_dates(contents: Iterable[Any]) -> Iterator[tuple[PublicationDate, Any]]:
    return ((published(content), content) for content in contents)


def _end(pair: tuple[PublicationDate, Any]) -> float:
    return pair[0].end


def _is_whole_day(content: Any) -> bool:
    return _has_no_time(content.date, content.metadata.get("date"))


def _with_zone(moment: datetime, zone: tzinfo) -> datetime:
    # Another plugin may have set a date with no zone, or an editor one that cannot be compared.
    is_usable = moment.tzinfo and not window.has_impossible_offset(moment)
    return moment if is_usable else moment.replace(tzinfo=zone)


def _convert(moment: datetime, typed: object) -> PublicationDate:
    if _has_no_time(moment, typed):
        return window.whole_day(moment.date(), moment.tzinfo)
    return window.exact_time(moment)


def _has_no_time(moment: datetime, typed: object) -> bool:
    """Pelican cannot tell a day alone from its midnight, unless a zone was typed."""
    return moment.time() == time.min and not getattr(typed, "tzinfo", None)


def _may_be_file_time(content: Any, moment: datetime, typed: object) -> bool:
    if content.settings.get("DEFAULT_DATE") != "fs":
        return False
    # What Pelican parses from text is its own subclass of datetime.
    return type(typed) is datetime and typed == moment.replace(tzinfo=None)
