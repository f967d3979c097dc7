"""What Google has seen of the sitemaps and of the newest stories."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..sitemap.entry import NewsEntry
from .calls import Refused, field
from .published import Published
from .search_console import SearchConsole

_ONE_STORYS_FAULT = (400, 404)
_MOST_FAULTS = 3  # On Google's side, before the other stories are given up.


class SitemapStatus(NamedTuple):
    """The field names of both kinds are the keys in the JSON of `status`."""

    url: str
    submitted: str | None
    downloaded: str | None
    errors: int | None
    warnings: int | None


class StoryStatus(NamedTuple):
    url: str
    title: str
    date: str
    crawled: str | None
    verdict: str | None
    coverage: str | None
    canonical: str | None


class Inspection(NamedTuple):
    stories: list[StoryStatus]
    notes: list[str]


def sitemap_statuses(
    sitemaps: Sequence[Published], console: SearchConsole
) -> Iterator[SitemapStatus]:
    """Yield a row for each index, and for each of its parts that Google knows."""
    for published in sitemaps:
        site = console.property_of(published.url)
        for url in dict.fromkeys((published.url, *published.parts)):
            known = console.sitemap(site, url)
            if known is not None or url == published.url:
                submitted, downloaded = (
                    _text(known, "lastSubmitted"),
                    _text(known, "lastDownloaded"),
                )
                errors, warnings = _count(known, "errors"), _count(known, "warnings")
                yield SitemapStatus(url, submitted, downloaded, errors, warnings)


def newest_stories(sitemaps: Sequence[Published], limit: int) -> list[NewsEntry]:
    entries = {loc: placed.entry for each in sitemaps for loc, placed in each.news().items()}
    return sorted(entries.values(), key=lambda entry: -entry.date.start)[:limit]


def inspect_stories(
    entries: Sequence[NewsEntry], console: SearchConsole, on_story: Callable[[int, int], None]
) -> Inspection:
    """Ask about each story once. If the asking has to stop, the rows so far are kept."""
    result = Inspection([], [])
    faults = 0
    for done, entry in enumerate(entries):
        on_story(done, len(entries))
        answer = None
        try:
            answer = console.inspect(console.property_of(entry.loc), entry.loc)
        except Refused as error:
            faults += error.status >= 500
            may_go_on = error.status in _ONE_STORYS_FAULT or error.status >= 500
            if not may_go_on or faults == _MOST_FAULTS:
                result.notes.append(f"Stopped after {done} of {len(entries)} stories. {error}")
                break
            result.notes.append(f"No answer for {entry.loc}. {error}")
        result.stories.append(_story_status(entry, answer))
    return result


def _story_status(entry: NewsEntry, answer: Any) -> StoryStatus:
    verdict = _text(answer, "verdict")
    if verdict:  # Google also spells fixed words in camel case.
        verdict = re.sub("(?<=[a-z])(?=[A-Z])", "_", verdict).upper()
    return StoryStatus(
        url=entry.loc,
        title=entry.title,
        date=entry.date.text,
        crawled=_text(answer, "lastCrawlTime"),
        verdict=verdict,
        coverage=_text(answer, "coverageState"),
        canonical=_text(answer, "googleCanonical"),
    )


def _text(answer: Any, key: str) -> str | None:
    value = field(answer, key)
    return value if isinstance(value, str) and value else None


def _count(answer: Any, key: str) -> int | None:
    """Google sends counts as text."""
    with suppress(ValueError):
        return int(str(field(answer, key)))
    return None
