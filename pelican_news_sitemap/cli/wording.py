"""Decisions in an editor's words."""

from datetime import tzinfo

from ..stories.headlines import headline_remarks
from ..stories.records import Decision
from ..stories.selection import window_of
from ..values.problems import counted, printable
from ..values.window import DAY, HOUR, YEARS, local_time

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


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


def problems(decision: Decision) -> list[str]:
    """List the dropped values, and what Google does not want in the title."""
    found = list(decision.problems)
    if decision.entry:
        found += headline_remarks(decision.article, decision.entry)
    return list(map(str, found))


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
