"""Telling each service what it has not been told, as soon as the live site shows it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..values import urls
from ..values.errors import CannotRun
from ..values.window import Window
from ..web.live_site import LiveSite
from . import record as records
from . import states, waiting, withdrawals
from .calls import Report
from .changes import Change, changes_between
from .indexnow import IndexNow
from .record import Record
from .record_file import INDEXNOW, SEARCH_CONSOLE, Book, States, empty_book
from .search_console import SearchConsole
from .snapshots import Snapshot, SnapshotReader
from .waiting import NotLive


@dataclass
class Notifier:
    """Each `tell_…` method is one attempt, and raises NotLive if another is needed."""

    indexnow: IndexNow | None
    submit: Callable[[States, Record], Iterator[Report]] | None
    other_urls: list[str]  # For IndexNow, whatever the record says.
    record_path: Path | None
    is_dry: bool
    reader: SnapshotReader
    site: LiveSite  # For stories' pages.
    window: Callable[[], Window]  # It moves on during a wait.
    show: Callable[[str, Report], None]
    _tried: Book = field(default_factory=empty_book)  # A refusal is for the next run to mend.

    def tell_as_they_are(self, read: Callable[[], Sequence[Snapshot]]) -> None:
        """Tell of the stories of the live site, or in a dry run of the output."""
        with self._record() as record:
            snapshots = read()
            stories = self._stories(snapshots, record)
            files: States = {}
            for snapshot in snapshots:
                files |= self._files(snapshot, record)
            self._send(stories, files, self._other_urls_by_index(snapshots), record)

    def tell_once_live(self, read: Callable[[], Sequence[Snapshot]]) -> None:
        """Tell of each of the output's stories that the live site shows."""
        with self._record() as record:
            built = read()
            stories = self._stories(built, record)
            others = self._other_urls_by_index(built)
            ready_stories: States = {}
            ready_files: States = {}
            whole = set()  # The indexes that are live as they were built.
            lack = None
            for snapshot in built:
                own = {loc: each for loc, each in stories.items() if each.sitemap == snapshot.url}
                needs_all = self._files(snapshot, record) or snapshot.url in others.values()
                if not (own or needs_all):
                    continue
                try:
                    live, pending = self._compare(snapshot)
                except NotLive as error:
                    lack = error
                    continue
                ready_stories |= _shown(own, live, set(pending))
                if not pending:
                    whole.add(snapshot.url)
                    ready_files |= self._files(live, record)
                elif awaited := [loc for loc in pending if needs_all or loc in own]:
                    lack = waiting.lacks(snapshot.url, awaited)
            others = {url: index for url, index in others.items() if index in whole}
            self._send(ready_stories, ready_files, others, record)
        if lack:
            raise lack

    def tell_changes(self, changes: Sequence[Change]) -> None:
        """Tell of the changes that `diff` found, once the live site shows them all."""
        with self._record() as record:
            live: dict[str, Snapshot] = {}
            if not self.is_dry:
                live = self._showing(changes)
            elif self.record_path:
                with suppress(NotLive):
                    live = self._showing(changes)
            snapshots = list(live.values())
            record.move_on(snapshots, self.window())
            stories = self._changed_stories(changes, live, record) if self.indexnow else {}
            files = record.untold(SEARCH_CONSOLE, states.changed_files(changes, live))
            others = self._other_urls_by_index(snapshots, must_have_one=False)
            self._send(stories, files, others, record)

    def _record(self) -> AbstractContextManager[Record]:
        """The lock is held while the live site is read, but never during a pause."""
        return records.opened(self.record_path, is_dry=self.is_dry)

    def _stories(self, snapshots: Sequence[Snapshot], record: Record) -> States:
        record.move_on(snapshots, self.window())
        if not self.indexnow:
            return {}
        stories: States = {}
        for snapshot in snapshots:
            stories |= states.stories_in(snapshot)
        left = withdrawals.left_the_sitemap(snapshots, record, self.window())
        return self._untried(INDEXNOW, stories | left, record)

    def _changed_stories(
        self, changes: Sequence[Change], live: Mapping[str, Snapshot], record: Record
    ) -> States:
        window = self.window()
        changed = record.untold(INDEXNOW, states.changed_stories(changes, live, window))
        withdrawn = {each.url for each in changes if each.change == "withdrawn"}
        record.owe({loc: changed[loc] for loc in withdrawn & changed.keys()}, window.now)
        left = withdrawals.left_the_sitemap(list(live.values()), record, window)
        others = record.owed() | left
        return changed | {loc: state for loc, state in others.items() if loc not in changed}

    def _files(self, snapshot: Snapshot, record: Record) -> States:
        if not self.submit:
            return {}
        return self._untried(SEARCH_CONSOLE, states.files_in(snapshot), record)

    def _untried(self, service: str, wanted: States, record: Record) -> States:
        untold = record.untold(service, wanted)
        tried = self._tried[service]
        return {url: state for url, state in untold.items() if not state.is_same(tried.get(url))}

    def _compare(self, built: Snapshot) -> tuple[Snapshot, list[str]]:
        """Return the live sitemap, and the stories in which it is not yet as built."""
        live = waiting.read_live(built.url, self.reader)
        window = self.window()
        return live, waiting.not_shown(changes_between([(live, built)], window), live, window)

    def _showing(self, changes: Sequence[Change]) -> dict[str, Snapshot]:
        live = {}
        for index in dict.fromkeys(change.index for change in changes):
            live[index] = waiting.read_live(index, self.reader)
            if pending := waiting.not_shown(changes, live[index], self.window()):
                raise waiting.lacks(index, pending)
        return live

    def _other_urls_by_index(
        self, snapshots: Sequence[Snapshot], *, must_have_one: bool = True
    ) -> dict[str, str]:
        """Give each address the index whose key file is the likeliest to cover it."""
        by_url = {}
        for url in self.other_urls:
            indexes = [each.url for each in snapshots if urls.root(each.url) == urls.root(url)]
            if must_have_one and not indexes:
                raise CannotRun(f"--url: {url} is not on the host of {snapshots[0].url}.")
            covering = [index for index in indexes if url.startswith(urls.folder(index))]
            by_url[url] = (covering or indexes or [url])[0]
        return by_url

    def _send(
        self, stories: States, files: States, others: Mapping[str, str], record: Record
    ) -> None:
        self._tried[INDEXNOW] |= stories
        self._tried[SEARCH_CONSOLE] |= files
        self.other_urls = [url for url in self.other_urls if url not in others]
        if self.indexnow:
            stories = withdrawals.without_the_living(stories, record, self.site, self.window())
            for report in self.indexnow.tell(stories, others, record):
                self.show(IndexNow.name, report)
        if self.submit:
            for report in self.submit(files, record):
                self.show(SearchConsole.name, report)


def _shown(stories: States, live: Snapshot, pending: set[str]) -> States:
    """A story that is neither pending nor live is withdrawn, or has aged out meanwhile."""
    return {
        loc: state
        for loc, state in stories.items()
        if loc not in pending and (loc in live.news or not state.checksum)
    }
