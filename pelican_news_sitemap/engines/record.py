"""What each service last took, and so what it has yet to be told."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ..sitemap.atomic import explain_os_errors
from ..sitemap.entry import mutual_links
from ..sitemap.lock import locked_file
from ..values.window import Window
from . import record_file
from .calls import Refused
from .record_file import INDEXNOW, SEARCH_CONSOLE, State, States
from .snapshots import Snapshot

PATIENCE = 600  # Seconds. The run before may be retrying a busy service.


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
            if address in self._unanswered[service] or not _is_same(taken.get(address), state)
        }

    def withdrawn(self, snapshots: Sequence[Snapshot]) -> States:
        """Return the stories that these indexes had, and have no more."""
        indexes = {each.url for each in snapshots}
        known = self._taken[INDEXNOW] | self._unanswered[INDEXNOW]
        return {
            loc: state._replace(checksum="", links=())
            for loc, state in known.items()
            if state.sitemap in indexes and not any(loc in each.news for each in snapshots)
        }

    def move_on(self, snapshots: Sequence[Snapshot], window: Window) -> None:
        """Forget the stories that have aged out, and the parts that are gone."""
        for book, save in ((self._taken, self._save), (self._unanswered, self._save_unanswered)):
            current = {
                INDEXNOW: _current_stories(book[INDEXNOW], snapshots, window),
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
    with explain_os_errors(path, "write"):
        path.parent.mkdir(parents=True, exist_ok=True)
    with locked_file(path, "another `notify`", PATIENCE):
        yield Record(path)


def _beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.unanswered")


def _is_same(old: State | None, new: State) -> bool:
    return old is not None and (old.checksum, old.links) == (new.checksum, new.links)


def _current_stories(stories: States, snapshots: Sequence[Snapshot], window: Window) -> States:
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
        if loc not in aged:
            current[loc] = state
    return current


def _current_files(files: States, snapshots: Sequence[Snapshot]) -> States:
    files_of = {each.url: {each.url, *each.parts} for each in snapshots}
    return {url: state for url, state in files.items() if url in files_of.get(state.sitemap, {url})}
