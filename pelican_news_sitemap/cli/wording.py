"""Decisions in an editor's words."""

import re
from datetime import datetime, tzinfo

from dateutil import parser

from .. import text
from ..problems import counted, printable, quoted
from ..records import Decision
from ..selection import window_of
from ..window import DAY, HOUR, YEARS, local_time

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_TITLE_SEPARATOR = re.compile(r" (?:[-–—·•»/]|::|--) | ?[|｜] ?|[:,] (?=[Bb]y )| \((?=[^()]*\)$)")


def detail(decision: Decision, now: float) -> str:
    """Give the reason, with the age and the fix."""
    article, zone = decision.article, decision.site.settings.timezone
    window = window_of(decision.site, now)
    enters, leaves = window.enters(article.date), window.leaves(article.date)
    match decision.reason:
        case "listed":
            return f"listed until {_when(leaves, now, zone).removeprefix('on ')}"
        case "too_old":
            return f"{_span(now - leaves)} too old; it left the window {_when(leaves, now, zone)}"
        case "future":
            ahead = _span(article.date.start - now)
            return f"dated {ahead} ahead; rebuild {_when(enters, now, zone)} or later"
        case "draft" if article.status == "scheduled":
            when = _when(article.date.start, now, zone)
            return f"a draft only because WITH_FUTURE_DATES is off; rebuild {when} or later"
        case "draft":
            return "a draft; set Status: published to list it"
        case "hidden":
            return "hidden; set Status: published to list it"
        case "invalid":
            return "it cannot make a valid entry"
    return printable(decision.cause)


def remarks(decision: Decision) -> list[str]:
    """List the dropped values, and what Google does not want in the title."""
    found = list(map(str, decision.problems))
    if not (entry := decision.entry) or not entry.date:
        return found
    authors = {text.folded(str(each)) for each in decision.article.authors}
    for piece in _TITLE_SEPARATOR.split(entry.title)[1:]:
        piece = piece if "(" in piece else piece.removesuffix(")")
        key = text.folded(piece)
        for what, is_there in (
            ("the publication's name", text.folded(entry.name) in (key, key.rpartition(" (")[0])),
            ("the author", key.removeprefix("by ") in authors),
            ("the date", _is_day(piece, entry.date.text[:10])),
        ):
            if is_there:
                fix = "Google wants the headline alone; add news_title."
                found.append(printable(f"title: {quoted(piece)} is {what}. {fix}"))
    return found


def _is_day(piece: str, day: str) -> bool:
    """Tell whether these words name the day, by at least its month and number."""
    wanted = datetime.fromisoformat(day)
    other = datetime(wanted.year, 3 if wanted.month == 1 else 1, wanted.day % 2 + 1)
    try:
        return len(piece) < 40 and any(
            parser.parse(piece, default=other, dayfirst=first, ignoretz=True).date()
            == wanted.date()
            for first in (False, True)
        )
    except (ValueError, ArithmeticError):
        return False


def _span(seconds: float) -> str:
    if seconds < HOUR:
        return f"{max(1, round(seconds / 60))} min"
    return (
        f"{round(seconds / HOUR)} h" if seconds < 3 * DAY else counted(round(seconds / DAY), "day")
    )


def _when(instant: float, now: float, zone: tzinfo) -> str:
    year = 1970 + int(instant / (365.2425 * DAY))
    if year - 1 not in YEARS or year + 1 not in YEARS:
        return f"around the year {year}"
    moment = local_time(instant, zone)
    day = _WEEKDAYS[moment.weekday()] if abs(instant - now) < 6 * DAY else moment.date()
    return f"on {day} at {moment.hour:02}:{moment.minute:02}"
