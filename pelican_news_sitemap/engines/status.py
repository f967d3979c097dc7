"""What Google has seen of the sitemaps and of the newest stories."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..sitemap.entry import NewsEntry
from ..values.window import read_w3c_anywhere
from ..web.parallel import in_parallel
from .calls import Refusal, Refused, field
from .search_console import SearchConsole
from .snapshots import Snapshot

AT_A_TIME = 10  # At 6 to 10 s each, that is far below the 600 a minute that Google allows.
_ONE_STORYS_FAULT = (Refusal.BAD_ADDRESS, Refusal.NOT_FOUND)
_CRAWL_STATES = ("pageFetchState", "robotsTxtState", "indexingState")
_GOOD_STATE = re.compile(r"SUCCESSFUL|(INDEXING_)?ALLOWED|.*UNSPECIFIED")
_NEVER = "1970-01-01"  # Google gives this date for what has never happened.
_MOST_FAULTS = 3  # After so many faults of Google or the network, the other stories are given up.


class SitemapStatus(NamedTuple):
    """The field names here and in StoryStatus are the keys in the JSON of `status`."""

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


@dataclasses.dataclass
class Inspection:
    stories: list[StoryStatus] = dataclasses.field(default_factory=list)
    # Google gave no answer on these addresses.
    unanswered: set[str] = dataclasses.field(default_factory=set)
    # Google's word for each failed fetch, by the story's address.
    failed: dict[str, str] = dataclasses.field(default_factory=dict)
    notes: list[str] = dataclasses.field(default_factory=list)
    could_not_ask: bool = False  # This stays False if the day's quota ran out after some answers.


def sitemap_statuses(
    sitemaps: Sequence[Snapshot], console: SearchConsole
) -> Iterator[SitemapStatus]:
    """Yield a row for each index, and for each of its parts that Google knows."""
    for snapshot in sitemaps:
        site = console.property_of(snapshot.url)
        for url in dict.fromkeys((snapshot.url, *snapshot.parts)):
            known = console.sitemap(site, url)
            if known is not None or url == snapshot.url:
                yield SitemapStatus(
                    url=url,
                    submitted=_text(known, "lastSubmitted"),
                    downloaded=_text(known, "lastDownloaded"),
                    errors=_count(known, "errors"),
                    warnings=_count(known, "warnings"),
                )


def choose_stories(sitemaps: Sequence[Snapshot], limit: int, due: float | None) -> list[NewsEntry]:
    """Return the newest. Those that were out by `due` may be late, and come first."""
    entries = {loc: placed.entry for each in sitemaps for loc, placed in each.news.items()}
    newest_first = sorted(entries.values(), key=lambda entry: -entry.date.start)
    by_claim = sorted(newest_first, key=lambda entry: not _was_out_by(entry.date.text, due))
    chosen = {entry.loc for entry in by_claim[:limit]}
    return [entry for entry in newest_first if entry.loc in chosen]


def late_stories(inspection: Inspection, due: float | None) -> list[StoryStatus]:
    """Return those that were out by then, and that Google has not fetched, or failed to."""
    answered = (each for each in inspection.stories if each.url not in inspection.unanswered)
    unfetched = (each for each in answered if not each.crawled or each.url in inspection.failed)
    return [each for each in unfetched if _was_out_by(each.date, due)]


def inspect_stories(
    entries: Sequence[NewsEntry], console: SearchConsole, on_story: Callable[[int, int], None]
) -> Inspection:
    """Ask about each story once. If the asking has to stop, the rows so far are kept."""
    asking = _Asking(console)
    result = Inspection()
    answers = in_parallel(asking.ask, entries, AT_A_TIME, on_story)
    for entry, answer in zip(entries, answers, strict=True):
        if isinstance(answer, _Answer):
            result.stories.append(_story_status(entry, answer.json))
            if fault := _crawl_fault(answer.json):
                result.failed[entry.loc] = fault
        elif answer and not _stops_all(answer):
            result.stories.append(_story_status(entry, None))
            result.unanswered.add(entry.loc)
            result.notes.append(f"No answer for {entry.loc}. {answer}")
    answered = len(result.stories) - len(result.unanswered)
    result.could_not_ask = bool(result.unanswered)
    if stops := asking.stops:
        worst = min(stops, key=_is_quota)
        result.notes.append(f"Stopped after {answered} of {len(entries)} stories. {worst}")
        result.could_not_ask |= not (answered and _is_quota(worst))
    return result


class _Answer(NamedTuple):
    json: Any


class _Asking:
    """Threads share this, so that none asks once the asking has to stop."""

    def __init__(self, console: SearchConsole) -> None:
        self._console = console
        self._faults: list[Refused] = []
        self.stops: list[Refused] = []

    def ask(self, entry: NewsEntry) -> _Answer | Refused | None:
        if self.stops:
            return None
        try:
            site = self._console.property_of(entry.loc)
            return _Answer(self._console.inspect(site, entry.loc))
        except Refused as error:
            if error.kind not in _ONE_STORYS_FAULT:
                self._faults.append(error)
            if _stops_all(error) or len(self._faults) >= _MOST_FAULTS:
                self.stops.append(error)
            return error


def _stops_all(refusal: Refused) -> bool:
    return refusal.kind in (Refusal.QUOTA, Refusal.DENIED)


def _is_quota(refusal: Refused) -> bool:
    return refusal.kind is Refusal.QUOTA


def _was_out_by(date: str, due: float | None) -> bool:
    """A day with no time may last until it has ended in every zone."""
    return due is not None and read_w3c_anywhere(date).end <= due


def _story_status(entry: NewsEntry, answer: Any) -> StoryStatus:
    crawled = _text(answer, "lastCrawlTime")
    return StoryStatus(
        url=entry.loc,
        title=entry.title,
        date=entry.date.text,
        crawled=None if crawled and crawled.startswith(_NEVER) else crawled,
        verdict=_fixed_word(answer, "verdict"),
        coverage=_text(answer, "coverageState"),
        canonical=_text(answer, "googleCanonical"),
    )


def _crawl_fault(answer: Any) -> str:
    """Return Google's word for a fetch that failed or was barred. "Not yet indexed" is none."""
    states = (_fixed_word(answer, key) for key in _CRAWL_STATES)
    return next((state for state in states if state and not _GOOD_STATE.fullmatch(state)), "")


def _fixed_word(answer: Any, key: str) -> str | None:
    """Google also spells these in camel case."""
    word = _text(answer, key)
    return word and re.sub("(?<=[a-z])(?=[A-Z])", "_", word).upper()


def _text(answer: Any, key: str) -> str | None:
    value = field(answer, key)
    return value if isinstance(value, str) and value else None


def _count(answer: Any, key: str) -> int | None:
    """Google sends counts as text."""
    with suppress(ValueError):
        return int(str(field(answer, key)))
    return None
