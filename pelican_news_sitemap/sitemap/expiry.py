"""Remove aged entries from files that a build wrote, without reading any source."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from datetime import tzinfo
from pathlib import Path
from typing import NamedTuple

from ..values import rules
from ..values.errors import OutputError
from ..values.problems import short_path
from ..values.window import Window
from . import atomic, folder, signature
from .entry import Entry, bare_address, news_in, without_links_to
from .file_bytes import read_head
from .lock import locked
from .lossless import read_back


class Expired(NamedTuple):
    """What became of one index."""

    path: Path
    dropped: int
    left: int


def expire(indexes: Sequence[Path], window: Window, zone: tzinfo) -> Iterator[Expired]:
    """Remove what has aged out. The zone is for dates with no time."""
    with ExitStack() as locks:
        for each in sorted({index.parent.resolve() for index in indexes}):
            locks.enter_context(locked(each))
        checks = [_check_against_change(index) for index in indexes]
        # Read everything first: a refusal changes nothing, and links may cross between indexes.
        sitemaps = [read_back(index, zone) for index in indexes]
        all_news = [entry for _, entries in sitemaps for entry in news_in(entries)]
        gone = {entry.loc for entry in all_news if window.is_too_old(entry.date)}

        for (layout, entries), check in zip(sitemaps, checks, strict=True):
            left = _what_is_left(entries, gone)
            folder.write_sitemap(left, layout, window.now, _is_anothers_sitemap, check)
            news_left = len(news_in(left))
            dropped = len(news_in(entries)) - news_left
            yield Expired(layout.index, dropped, news_left)


def _what_is_left(entries: Sequence[Entry], gone: set[str]) -> Sequence[Entry]:
    news = news_in(entries)
    fresh = [without_links_to(gone, entry) for entry in news if entry.loc not in gone]
    return fresh or bare_address(news) or entries


def _check_against_change(index: Path) -> Callable[[], bool]:
    """No lock stops an upload, or a build that deletes the locked folder and makes a new one."""
    before = atomic.read(index)

    def check() -> bool:
        if atomic.read(index) != before:
            raise OutputError(
                f"{short_path(index)} was replaced just now, so it stays as it is. Run again."
            )
        return True

    return check


def _is_anothers_sitemap(path: Path) -> bool:
    """With no sources to ask, only its bytes can show that a .gz is no copy of ours."""
    head = read_head(path) if path.suffix == ".gz" else b""
    return rules.SITEMAP_NS.encode() in head and not signature.is_in(head)
