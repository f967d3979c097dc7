"""What should be live, by each source of `notify`: an address, a folder, or the JSON of `diff`."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..values import urls
from ..values.errors import CannotRun
from ..values.window import Window, read_w3c_anywhere
from . import states, waiting
from .changes import Change, read_changes
from .checksums import files_in, stories_in
from .key_files import keys_beside
from .snapshots import Snapshot, SnapshotReader
from .states import Listed, State, States
from .waiting import NotLive


class Expected(NamedTuple):
    """What one index should show, and what of that may be told."""

    url: str  # The address of the index.
    sitemap: Snapshot | None  # A dry run of the JSON of `diff` may have none.
    stories: States
    files: Callable[[], States]  # Only Search Console needs them, and they are slow to work out.
    dropped: Mapping[str, State] = {}  # The stories that have left, by the source's own word.
    is_awaited: bool = False  # The live site may not show it yet.


Source = Callable[[Window], Sequence[Expected]]


class Output:
    """An output folder, or an index in it. The next build may replace it during a wait."""

    def __init__(self, target: Path, reader: SnapshotReader) -> None:
        self._target = target
        self._reader = reader
        self._snapshots = reader.in_output(target)

    def read(self) -> list[Snapshot]:
        with suppress(CannotRun):  # A build has just emptied it.
            self._snapshots |= self._reader.in_output(self._target)
        return list(self._snapshots.values())

    def keys(self) -> dict[str, list[str]]:
        """Return the IndexNow keys, by the address of their index."""
        return {each.url: keys_beside(index) for index, each in self._snapshots.items()}


def output_at(name: str, reader: SnapshotReader) -> Output | None:
    path = Path(name)
    is_output = not urls.is_web(name) and (path.is_dir() or path.suffix.lower() == ".xml")
    return Output(path, reader) if is_output else None


def source_named(name: str, output: Output | None, reader: SnapshotReader, is_dry: bool) -> Source:
    if output:
        return lambda window: [_whole(each, is_awaited=not is_dry) for each in output.read()]
    if urls.is_web(name):
        return lambda window: [_whole(each, is_awaited=False) for each in reader.at_address(name)]
    return partial(_from_changes, _read_changes(name), reader, is_dry)


def _whole(sitemap: Snapshot, *, is_awaited: bool) -> Expected:
    files = partial(files_in, sitemap)
    return Expected(sitemap.url, sitemap, stories_in(sitemap), files, is_awaited=is_awaited)


def _read_changes(name: str) -> list[Change]:
    if name == "-":
        return read_changes(sys.stdin.buffer.read(), "The input")
    try:
        return read_changes(Path(name).read_bytes(), name)
    except OSError as error:
        fix = "Name the output folder, a live address, or the JSON that `diff --json` wrote."
        raise CannotRun(f"{name}: {error.strerror}. {fix}") from None


def _from_changes(
    changes: Sequence[Change], reader: SnapshotReader, is_dry: bool, window: Window
) -> list[Expected]:
    """Raise NotLive until the live site shows all the changes. A dry run does not wait."""
    expected = []
    for index in dict.fromkeys(change.index for change in changes):
        own = [change for change in changes if change.index == index]
        try:
            live = waiting.showing(index, own, reader, window)
        except NotLive:
            if not is_dry:
                raise
            live = None
        stories = _changed_stories(own, live)
        files = partial(_changed_files, own, live)
        expected.append(Expected(index, live, stories, files, _dropped(own, window)))
    return expected


def _changed_stories(changes: Sequence[Change], live: Snapshot | None) -> States:
    changed = [change for change in changes if not change.is_removal]
    if not live:
        return {each.url: Listed(each.index, each.checksum) for each in changed}
    listed = stories_in(live)
    return {each.url: listed[each.url] for each in changed if each.url in listed}


def _changed_files(changes: Sequence[Change], live: Snapshot | None) -> States:
    """Return the index, and its parts that hold or held a change."""
    changed = {changes[0].index: None}
    for change in changes:
        placed = live.news.get(change.url) if live else None
        changed[placed.part if placed else change.part] = None
    if not live:
        return {url: Listed(changes[0].index, changes[0].checksum) for url in changed if url}
    listed = files_in(live)
    return {url: listed[url] for url in changed if url in listed}


def _dropped(changes: Sequence[Change], window: Window) -> States:
    """A story that has only aged out has not changed, so it is not among these."""
    dropped: States = {}
    for change in changes:
        ages_from = change.published.end if change.published else window.now
        was_listed = Listed(change.index, change.checksum, ages_from)
        if change.change == "withdrawn":
            dropped[change.url] = states.owed(was_listed, window.now)
        elif change.change == "expired" and _may_be_in_window(change, window):
            dropped[change.url] = was_listed
    return dropped


def _may_be_in_window(change: Change, window: Window) -> bool:
    """`diff` calls a day with no time expired once it is so anywhere, and the site may be west."""
    if not change.published or change.published.has_time:
        return False
    return not window.is_too_old(read_w3c_anywhere(change.date))
