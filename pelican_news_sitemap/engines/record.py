"""What each service last took, and so what it has yet to be told."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import filelock

from ..sitemap.atomic import explain_os_errors
from ..sitemap.entry import mutual_links
from ..sitemap.lock import held_too_long
from ..values.window import DAY, Window
from . import record_file
from .calls import Refused
from .record_file import INDEXNOW, SEARCH_CONSOLE, Book, State, States
from .snapshots import Snapshot

LOCK_TIMEOUT = 600  # Seconds. The run before may be retrying a busy service.
_LONGEST_DEBT = 30 * DAY  # Google News keeps a story no longer.
_OWED = "owed"  # In place of a checksum: the story is withdrawn, and IndexNow is yet to hear.


class Record:
    """With no path it is empty, and keeps nothing.

    A run may be killed after a service took a message, but before the answer came. So a second
    file names what is being sent. Without it, a story that was withdrawn before the next run
    would never be heard of again.
    """

    def __init__(self, path: Path | None, *, is_dry: bool = False) -> None:
        self._path = None if is_dry else path
        self._taken = record_file.load(path) if path else record_file.empty_book()
        self._unanswered = record_file.load(_beside(path)) if path else record_file.empty_book()

    def untold(self, service: str, states: States) -> States:
        """Return those states that the service is not known to have."""
        taken = self._taken[service]
        return {
            address: state
            for address, state in states.items()
            if address in self._unanswered[service] or not state.is_same(taken.get(address))
        }

    def known(self) -> States:
        """Return the stories that IndexNow may have, less those that it knows to be withdrawn."""
        taken = {loc: state for loc, state in self._taken[INDEXNOW].items() if state.checksum}
        return taken | self._unanswered[INDEXNOW]

    def owed(self) -> States:
        """Return the withdrawals that are yet to be told."""
        taken = self._taken[INDEXNOW]
        untold = {loc: state for loc, state in taken.items() if state.checksum == _OWED}
        in_doubt = self._unanswered[INDEXNOW].items()
        untold |= {loc: state for loc, state in in_doubt if not state.checksum}
        return {loc: state.withdrawn() for loc, state in untold.items()}

    def owe(self, withdrawn: States, now: float) -> None:
        """Keep withdrawals until they are told, however old their stories get."""
        owed = self.owed()
        new = [loc for loc in withdrawn if loc not in owed]
        for loc in new:
            self._taken[INDEXNOW][loc] = State(withdrawn[loc].sitemap, _OWED, now)
        if new:
            self._save()

    def forget(self, aged_out: Collection[str]) -> None:
        for book, save in self._books():
            if found := book[INDEXNOW].keys() & aged_out:
                for loc in found:
                    del book[INDEXNOW][loc]
                save()

    def move_on(self, snapshots: Sequence[Snapshot], window: Window) -> None:
        """Forget the stories of which nothing more will be told, and the parts that are gone."""
        open_cases = self.known().keys()
        for book, save in self._books():
            current = {
                INDEXNOW: _current_stories(book[INDEXNOW], open_cases, snapshots, window),
                SEARCH_CONSOLE: _current_files(book[SEARCH_CONSOLE], snapshots),
            }
            if current != book:
                book.update(current)
                save()

    @contextmanager
    def telling(self, service: str, states: States) -> Iterator[None]:
        """Stand around one call, and write its states down if it raises nothing."""
        earlier = self._unanswered[service]
        self._note_unanswered(service, earlier | states)
        try:
            yield
        except Refused as refusal:
            if not refusal.may_have_arrived:
                self._note_unanswered(service, earlier)
            raise
        self._taken[service].update(states)
        self._save()
        left = {address: state for address, state in earlier.items() if address not in states}
        self._note_unanswered(service, left)

    def _books(self) -> Iterator[tuple[Book, Callable[[], None]]]:
        yield self._taken, self._save
        yield self._unanswered, self._save_unanswered

    def _note_unanswered(self, service: str, states: States) -> None:
        self._unanswered[service] = states
        self._save_unanswered()

    def _save(self) -> None:
        if self._path:
            record_file.save(self._path, self._taken)

    def _save_unanswered(self) -> None:
        if not self._path:
            return
        if any(self._unanswered.values()):
            record_file.save(_beside(self._path), self._unanswered)
        else:
            _beside(self._path).unlink(missing_ok=True)


@contextmanager
def opened(path: Path | None, *, is_dry: bool) -> Iterator[Record]:
    """Give the record to one run at a time."""
    if is_dry or not path:
        yield Record(path, is_dry=is_dry)
        return
    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), LOCK_TIMEOUT)
    with explain_os_errors(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise held_too_long(path, "another `notify`", LOCK_TIMEOUT) from None
    try:
        yield Record(path)
    finally:
        lock.release()


def _beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.unanswered")


def _current_stories(
    stories: States, open_cases: Collection[str], snapshots: Sequence[Snapshot], window: Window
) -> States:
    # One that a stale sitemap still lists stays, or each run would take it for new.
    listed = {loc: each.url for each in snapshots for loc in each.news}
    oldest = window.oldest
    aged = {loc for loc, state in stories.items() if state.age_from < oldest and loc not in listed}
    current = {}
    for loc, state in stories.items():
        if state.links:  # A page does not change because a translation of it has aged out.
            kept = (link for link in state.links if link[1] not in aged)
            state = state._replace(links=mutual_links(kept))
        if listed.get(loc, state.sitemap) != state.sitemap:
            state = state._replace(sitemap=listed[loc])
        is_still_open = loc in open_cases and state.age_from >= window.now - _LONGEST_DEBT
        if loc not in aged or is_still_open:
            current[loc] = state
    return current


def _current_files(files: States, snapshots: Sequence[Snapshot]) -> States:
    files_of = {each.url: {each.url, *each.parts} for each in snapshots}
    return {url: state for url, state in files.items() if url in files_of.get(state.sitemap, {url})}
