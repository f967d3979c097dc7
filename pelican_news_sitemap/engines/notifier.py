"""Telling each service what it has not been told, as soon as the live site shows it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..values import urls
from ..values.errors import CannotRun
from ..values.window import Window
from ..web.finder import SitemapFinder
from . import record as records
from . import states, waiting, withdrawals
from .calls import Notice
from .changes import changes_between
from .checksums import files_in
from .expected import Expected, Source
from .indexnow import IndexNow
from .record import Record
from .record_file import INDEXNOW, SEARCH_CONSOLE
from .search_console import SearchConsole
from .snapshots import Snapshot, SnapshotReader
from .states import Stage, State, States, Withdrawn
from .waiting import NotLive


class News(NamedTuple):
    """What there is to tell."""

    stories: States  # Those that are listed, and new or changed.
    left: States  # The stories that have left the sitemap.
    files: States
    other_urls: dict[str, str]  # Each has the index whose key file should cover it.

    def add(self, more: "News") -> None:
        self.stories.update(more.stories)
        self.left.update(more.left)
        self.files.update(more.files)
        self.other_urls.update(more.other_urls)


@dataclass
class Notifier:
    indexnow: IndexNow | None
    submit: Callable[[States, Record], Iterator[Notice]] | None
    other_urls: list[str]  # These go to IndexNow, whatever the record says.
    record_path: Path | None
    is_dry: bool
    reader: SnapshotReader
    finder: SitemapFinder  # It asks for the pages of stories that have left.
    window: Callable[[], Window]  # It moves on during a wait.
    show: Callable[[str, Notice], None]
    # What this run has tried already. A refusal is for the next run to mend.
    _tried: set[tuple[str, State]] = field(default_factory=set)
    _pages_asked: set[str] = field(default_factory=set)

    def attempt(self, source: Source) -> None:
        """Tell all that the live site shows. Raise NotLive if there is more to wait for.

        The record is locked while the live site is read, but never during a pause.
        """
        ready = News({}, {}, {}, {})
        lack = None
        with records.opened(self.record_path, is_dry=self.is_dry) as record:
            expected = source(self.window())
            record.prune([each.sitemap for each in expected if each.sitemap], self.window())
            for each, news in self._news_by_index(expected, record):
                if each.is_awaited and each.sitemap and any(news):
                    news, own_lack = self._live_part(news, each.sitemap, record)
                    lack = own_lack or lack
                ready.add(news)
            self._send(ready, expected, record)
        if lack:
            raise lack

    def _news_by_index(
        self, expected: Sequence[Expected], record: Record
    ) -> Iterator[tuple[Expected, News]]:
        left: States = {}
        if self.indexnow:
            left = withdrawals.unlisted(record.stories(), expected, self.window())
        # A withdrawal that is sure is written down now, so that no failure can lose it.
        record.update({loc: each for loc, each in left.items() if isinstance(each, Withdrawn)})
        left = {loc: state for loc, state in left.items() if loc not in self._pages_asked}
        index_of = {
            loc: withdrawals.index_for(each.sitemap, expected) for loc, each in left.items()
        }
        other_urls = self._other_urls_by_index(expected)

        by_index = {each.url: each for each in expected}
        for index in dict.fromkeys([*by_index, *index_of.values(), *other_urls.values()]):
            each = by_index.get(index) or Expected(index, None, stories={}, files=dict)
            news = News(
                stories=self._untold(INDEXNOW, each.stories, record) if self.indexnow else {},
                left={loc: left[loc] for loc in left if index_of[loc] == index},
                files=self._untold(SEARCH_CONSOLE, each.files(), record) if self.submit else {},
                other_urls={url: own for url, own in other_urls.items() if own == index},
            )
            yield each, news

    def _untold(self, service: str, listed: States, record: Record) -> States:
        untold = record.untold(service, listed)
        return {url: state for url, state in untold.items() if (url, state) not in self._tried}

    def _live_part(
        self, news: News, built: Snapshot, record: Record
    ) -> tuple[News, NotLive | None]:
        """Return the news that the live site shows, and what it still lacks of the rest."""
        try:
            live = waiting.read_live(built.url, self.reader)
        except NotLive as lack:
            return News({}, {}, {}, {}), lack
        window = self.window()
        pending = waiting.not_shown(changes_between([(live, built)], window), live, window)
        # A story that is neither pending nor live has aged out meanwhile.
        shown = live.news.keys() - pending
        stories = {loc: state for loc, state in news.stories.items() if loc in shown}
        left = {loc: state for loc, state in news.left.items() if loc not in live.news}
        if not pending:
            files = self._untold(SEARCH_CONSOLE, files_in(live), record) if self.submit else {}
            return News(stories, left, files, news.other_urls), None
        if not (news.files or news.other_urls):  # Both wait until the whole sitemap is live.
            pending = [loc for loc in pending if loc in news.stories or loc in news.left]
        return News(stories, left, {}, {}), waiting.lacks(built.url, pending) if pending else None

    def _other_urls_by_index(self, expected: Sequence[Expected]) -> dict[str, str]:
        """Give each address the index whose key file is the likeliest to cover it."""
        by_url = {}
        for url in self.other_urls:
            indexes = [each.url for each in expected if urls.root(each.url) == urls.root(url)]
            if expected and not indexes:
                raise CannotRun(f"--url: {url} is not on the host of {expected[0].url}.")
            covering = [index for index in indexes if url.startswith(urls.folder(index))]
            by_url[url] = (covering or indexes or [url])[0]
        return by_url

    def _send(self, news: News, expected: Sequence[Expected], record: Record) -> None:
        self._tried.update(news.stories.items(), news.files.items())
        self._pages_asked.update(news.left)
        self.other_urls = [url for url in self.other_urls if url not in news.other_urls]
        if self.indexnow:
            withdrawn = self._look_at_pages(news.left, expected, record)
            for notice in self.indexnow.tell(news.stories | withdrawn, news.other_urls, record):
                self.show(IndexNow.name, notice)
            self._tell_of_live_pages(news.left, record)
        if self.submit:
            for notice in self.submit(news.files, record):
                self.show(SearchConsole.name, notice)

    def _look_at_pages(self, left: States, expected: Sequence[Expected], record: Record) -> States:
        """Write down what the pages show, and return the withdrawals that are to be told."""
        window = self.window()
        left = withdrawals.with_dead_indexes(left, self.finder, window)
        pages = withdrawals.ask_for_pages(left, self.finder)
        steps = {loc: states.after_asking(state, pages[loc], window) for loc, state in left.items()}
        record.update({loc: step.at_once for loc, step in steps.items()})
        to_tell = {loc: step.once_told for loc, step in steps.items() if step.once_told}
        return {
            loc: state._replace(sitemap=withdrawals.index_for(state.sitemap, expected))
            for loc, state in to_tell.items()
        }

    def _tell_of_live_pages(self, before: States, record: Record) -> None:
        after = record.stories()
        for loc, state in before.items():
            was_said = states.is_at(Stage.PAGE_LIVE, state)
            if states.is_at(Stage.PAGE_LIVE, after.get(loc)) and not was_said:
                fix = "If it should be gone, check that the deploy deletes, and purge any cache."
                words = f"{loc} is withdrawn, but its page is still live. {fix}"
                self.show(IndexNow.name, Notice(f"{words} It is sent again once it is gone."))
