"""What `notify` was given: a live address, an output folder, or the JSON of `diff`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..values import urls
from ..values.errors import CannotRun
from .changes import read_changes
from .key_files import keys_beside
from .notifier import Notifier
from .snapshots import Snapshot, SnapshotReader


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


def output_at(source: str, reader: SnapshotReader) -> Output | None:
    path = Path(source)
    is_output = not urls.is_web(source) and (path.is_dir() or path.suffix.lower() == ".xml")
    return Output(path, reader) if is_output else None


def attempt_for(source: str, output: Output | None, notifier: Notifier) -> Callable[[], None]:
    """Return what makes one attempt at telling of this source."""
    if output:
        tell = notifier.tell_as_they_are if notifier.is_dry else notifier.tell_once_live
        return partial(tell, output.read)
    if urls.is_web(source):
        return partial(notifier.tell_as_they_are, partial(notifier.reader.at_address, source))
    if source == "-":
        return partial(notifier.tell_changes, read_changes(sys.stdin.buffer.read(), "The input"))
    try:
        return partial(notifier.tell_changes, read_changes(Path(source).read_bytes(), source))
    except OSError as error:
        fix = "Name the output folder, a live address, or the JSON that `diff --json` wrote."
        raise CannotRun(f"{source}: {error.strerror}. {fix}") from None
