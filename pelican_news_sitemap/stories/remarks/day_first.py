"""Dates typed day first, which Pelican reads month first."""

import re
from datetime import UTC, date, datetime

from ...values.problems import Remark
from ...values.window import DAY, PublicationDate, Window, local_time
from ..front_matter.dates import typed_date
from ..records import Article


def days_misread_from(window: Window) -> set[date]:
    """Return what Pelican makes of each day of the window, if that is typed day first."""
    instants = range(int(window.oldest) - 2 * DAY, int(window.now) + 2 * DAY, DAY)
    swapped = (_swapped(local_time(instant, UTC).date()) for instant in instants)
    return {day for day in swapped if day}


def day_first_remark(article: Article, window: Window) -> Remark | None:
    """Remark on a date whose other reading lies in the window."""
    published = article.date
    if not published.text:
        return None
    read = datetime.fromisoformat(published.text)
    other_day = _swapped(read.date())
    if not other_day:
        return None
    shift = (other_day - read.date()).total_seconds()
    other = PublicationDate("", published.start + shift, published.end + shift)
    if window.is_future(other) or window.is_too_old(other):
        return None

    typed = typed_date(article, "date", article.content.head())
    month_then_day = rf"(?<![\d./-])0?{read.month}([./-] ?| )0?{read.day}\1\d\d"
    if not re.search(month_then_day, typed):
        return None
    time = f" {read:%H:%M}" if published.has_time else ""
    fix = f"If it means {other_day}, write {other_day}{time}."
    return Remark("date", typed, f"was read month first, as {read.date()}. {fix}")


def _swapped(day: date) -> date | None:
    if day.day > 12 or day.day == day.month:
        return None
    return date(day.year, day.day, day.month)
