"""Decisions in an editor's words."""

from datetime import tzinfo

from ..plugin.explain.telling.rows import Row
from ..stories.records import Decision, Picture
from ..stories.remarks.review import CACHE_FIX, is_held_by_cache
from ..stories.settings import IN_TEXT
from ..values import rules
from ..values.problems import printable
from ..values.window import DAY, YEARS, local_time, span

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_FIXED = {
    "skipped": "Status: skip; set Status: published to list it",
    "hidden": "hidden; set Status: published to list it",
    "invalid": "it cannot make a valid entry",
}


def detail(row: Row, now: float) -> str:
    """Give the reason, with the age and the fix."""
    return printable(". ".join(filter(None, (_reason(row.decision, now), row.public_files))))


def date_in_site_zone(decision: Decision) -> str:
    published = decision.article.date
    if not published.has_time or not _is_in_reach(published.start):
        return published.text[:16].replace("T", " ")
    moment = local_time(published.start, decision.settings.timezone)
    return f"{moment.date()} {moment:%H:%M}"


def _reason(decision: Decision, now: float) -> str:
    match decision.reason:
        case "listed":
            leaves = decision.settings.window(now).leaves(decision.article.date)
            return f"listed until {_when(leaves, now, decision).removeprefix('on ')}"
        case "too_old":
            return _too_old(decision, now)
        case "future":
            return _future(decision, now)
        case "draft" if decision.article.status == "waiting":
            return _waiting(decision, now)
        case "draft":
            return "a draft; set Status: published to list it"
        case "unreadable":
            return f"Pelican made no article of it: {decision.cause}"
    return _FIXED.get(decision.reason) or decision.cause


def _too_old(decision: Decision, now: float) -> str:
    window = decision.settings.window(now)
    left = window.leaves(decision.article.date)
    words = f"{span(now - left)} too old; it left the window {_when(left, now, decision)}"
    modified = decision.article.modified
    if modified and not window.is_too_old(modified):
        words += (
            ". Modified is recent, but Google goes by first publication. It allows a new Date "
            "only if the story has changed substantially; else publish the news as a new story"
        )
    return words


def _future(decision: Decision, now: float) -> str:
    article = decision.article
    enters = decision.settings.window(now).enters(article.date)
    ahead = span(article.date.start - now)
    return f"dated {ahead} ahead; rebuild {_when(enters, now, decision)} or later"


def _waiting(decision: Decision, now: float) -> str:
    if is_held_by_cache(decision, now):
        fix = "" if decision.remarks else f"; {CACHE_FIX}"
        return f"a draft only because it was cached while WITH_FUTURE_DATES held it back{fix}"
    when = _when(decision.article.date.start, now, decision).removeprefix("on ")
    words = f"embargoed until {when}; to publish it, rebuild then or later"
    if decision.settings.caches_status:
        words += ", with --ignore-cache"
    return words


def _when(instant: float, now: float, decision: Decision) -> str:
    zone: tzinfo = decision.settings.timezone
    if not _is_in_reach(instant):
        return f"around the year {_rough_year(instant)}"
    moment = local_time(instant, zone)
    time = f"at {moment.hour:02}:{moment.minute:02}"
    if moment.date() == local_time(now, zone).date():
        return f"today {time}"
    day = _WEEKDAYS[moment.weekday()] if abs(instant - now) < 6 * DAY else moment.date()
    return f"on {day} {time}"


def _is_in_reach(instant: float) -> bool:
    year = _rough_year(instant)
    return year - 1 in YEARS and year + 1 in YEARS


def _rough_year(instant: float) -> int:
    return 1970 + int(instant / (365.2425 * DAY))


def picture_detail(picture: Picture | None) -> str:
    """Say where a picture came from, and how large it is."""
    if not picture:
        return "none; Google News shows a story by its picture"
    origin = "from the story's text" if picture.field == IN_TEXT else f"from {picture.field}"
    if picture.setting:
        origin += f" in {picture.setting}"
    if not picture.size:
        cause = "a build fetches nothing" if picture.is_remote else "its file gives none"
        return f"{origin}; its size is not known, as {cause}"
    words = f"{origin}; {picture_size(picture)}"
    if picture.size.width < rules.LARGE_PREVIEW_WIDTH:
        words += f", too small for a large preview, which is {rules.LARGE_PREVIEW_WIDTH:,} wide"
    return words


def picture_size(picture: Picture) -> str:
    if not picture.size:
        return "size not known"
    words = f"{picture.size.width}x{picture.size.height} pixels"
    return f"{words} by its tag" if picture.is_remote else words
