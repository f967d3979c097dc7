"""What each service last took, and so what it has yet to be told."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from ..sitemap.entry import mutual_links
from ..values.window import Window
from . import record_file, states
from .calls import Refused
from .record_file import INDEXNOW, SEARCH_CONSOLE, ByService
from .snapshots import Snapshot
from .states import Listed, State, States


class Record:
    """With no path, a record is empty and keeps nothing.

    A run may be killed after a service took a message, but before the answer came. So a second
    file names what is being sent. Without it, a story that was withdrawn before the next run
    would never be heard of again.
    """

    def __init__(self, path: Path | None, *, is_dry: bool = False) -> None:
        self._path = None if is_dry else path
        self._taken = record_file.load(path) if path else record_file.no_states()
        self._unanswered = record_file.load(_beside(path)) if path else record_file.no_states()

    def untold(self, service: str, listed: States) -> States:
        """Return those that the service is not known to have as they are now."""
        taken = self._taken[service]
        return {
            address: state
            for address, state in listed.items()
            if address in self._unanswered[service] or not states.is_same(state, taken.get(address))
        }

    def stories(self) -> States:
        """Return the state of each story that IndexNow has heard of, or may have."""
        taken = self._taken[INDEXNOW]
        unanswered = self._unanswered[INDEXNOW].items()
        return taken | {
            loc: states.while_unanswered(taken.get(loc), sent) for loc, sent in unanswered
        }

    def update(self, stories: Mapping[str, State | None]) -> None:
        """Give stories new states, or forget those that have none."""
        known = self.stories()
        changed = {loc: state for loc, state in stories.items() if state != known.get(loc)}
        if not changed:
            return
        for loc, state in changed.items():
            self._unanswered[INDEXNOW].pop(loc, None)
            if state:
                self._taken[INDEXNOW][loc] = state
            else:
                self._taken[INDEXNOW].pop(loc, None)
        self._save()

    def prune(self, snapshots: Sequence[Snapshot], window: Window) -> None:
        """Forget the stories of which nothing more will be told, and the parts that are gone."""
        pruned = [_pruned(each, snapshots, window) for each in (self._taken, self._unanswered)]
        if pruned != [self._taken, self._unanswered]:
            self._taken, self._unanswered = pruned
            self._save()

    @contextmanager
    def telling(self, service: str, once_taken: States) -> Iterator[None]:
        """Wrap one call to a service, and write these states down if it raises nothing."""
        earlier = self._unanswered[service]
        self._unanswered[service] = earlier | once_taken
        self._save_unanswered()
        try:
            yield
        except Refused as refusal:
            if not refusal.may_have_arrived:
                self._unanswered[service] = earlier
                self._save_unanswered()
            raise
        self._taken[service].update(once_taken)
        self._unanswered[service] = {url: earlier[url] for url in earlier if url not in once_taken}
        self._save()

    def _save(self) -> None:
        """In this order, a kill between the two writes costs only a repeated message."""
        if self._path:
            record_file.save(self._path, self._taken)
        self._save_unanswered()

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
    with record_file.FORMAT.locked(path) if path and not is_dry else nullcontext():
        yield Record(path, is_dry=is_dry)


def _beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.unanswered")


def _pruned(by_service: ByService, snapshots: Sequence[Snapshot], window: Window) -> ByService:
    files_of = {each.url: {each.url, *each.parts} for each in snapshots}
    files = by_service[SEARCH_CONSOLE].items()
    return {
        INDEXNOW: _pruned_stories(by_service[INDEXNOW], snapshots, window),
        SEARCH_CONSOLE: {
            url: each for url, each in files if url in files_of.get(each.sitemap, {url})
        },
    }


def _pruned_stories(stories: States, snapshots: Sequence[Snapshot], window: Window) -> States:
    # A story that a stale sitemap still lists stays, or each run would take it for a new one.
    index_of = {loc: each.url for each in snapshots for loc in each.news}
    aged_out = {
        loc
        for loc, state in stories.items()
        if loc not in index_of and isinstance(state, Listed) and state.ages_from < window.oldest
    }
    kept = {}
    for loc, state in stories.items():
        if isinstance(state, Listed) and state.links:
            # A page does not change because a translation of it has aged out.
            links = (link for link in state.links if link[1] not in aged_out)
            state = state._replace(links=mutual_links(links))
        if index_of.get(loc, state.sitemap) != state.sitemap:
            state = state._replace(sitemap=index_of[loc])
        if loc in index_of or states.is_worth_keeping(state, window):
            kept[loc] = state
    return kept
