"""The `expire` command: the window moved on, with no sources and no build."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from zoneinfo import ZoneInfo

from .. import files, hreflang, indexes, output
from ..lock import locked
from ..problems import counted, printable, short_path
from ..records import Entry
from ..selection import bare_address
from ..settings import read_max_age
from ..window import Window
from .readback import read_back
from .terminal import CannotRun, clock, console, invalid

_COMPRESSED = (".gz", ".br", ".zst")


def expire(args: Namespace) -> int:
    try:
        zone = ZoneInfo(args.timezone)
    except (KeyError, ValueError, OSError):
        raise invalid("--timezone", args.timezone, "a name such as Europe/Paris") from None
    try:
        window = Window(clock(args.now, zone), read_max_age(args.max_age_hours))
    except ValueError as allowed:
        raise invalid("--max-age-hours", args.max_age_hours, allowed) from None

    paths = _indexes(Path(args.target))
    with ExitStack() as locks:
        for folder in sorted({path.parent.resolve() for path in paths}):
            locks.enter_context(locked(folder))
        _expire(paths, window, zone)
    return 0


def _expire(paths: list[Path], window: Window, zone: ZoneInfo) -> None:
    checks = [_check_against_change(index) for index in paths]
    # Read everything first: a refusal changes nothing, and links may cross between indexes.
    sitemaps = [read_back(index, zone) for index in paths]
    gone = {
        entry.loc
        for _, entries in sitemaps
        for entry in entries
        if entry.date and window.is_too_old(entry.date)
    }
    for (layout, entries), check in zip(sitemaps, checks, strict=True):
        kept = [hreflang.unlink(entry, gone) for entry in entries if entry.loc not in gone]
        left = kept or bare_address(entries)
        changed = output.write_sitemap(left, layout, window.now, last_check=check)
        _report(layout.index, len(entries) - len(kept), kept, changed)


def _check_against_change(index: Path) -> Callable[[], None]:
    """No lock stops an upload, or a build that deletes the locked folder and makes a new one."""
    before = files.read(index)

    def check() -> None:
        if files.read(index) != before:
            raise files.OutputError(
                f"{short_path(index)} was replaced just now, so it stays as it is. Run again."
            )

    return check


def _indexes(target: Path) -> list[Path]:
    if target.is_file():
        return [target]
    if not target.is_dir():
        raise CannotRun(f"{target}: no such file or folder. Name the index or the output folder.")
    in_use, strays = indexes.find_indexes(target)
    if not in_use:
        raise CannotRun(f"{target} holds no index that this plugin wrote. Build the site first.")
    for stray in strays:
        console(stderr=True).out(printable(f"{short_path(stray)} is a stray copy, left as it is."))
    return in_use


def _report(index: Path, dropped: int, kept: list[Entry], changed: list[Path]) -> None:
    left = counted(sum(1 for entry in kept if entry.date), "article")
    print(printable(f"{short_path(index)}: {dropped:,} aged out, {left} left."))
    for copy in (Path(f"{path}{suffix}") for path in changed for suffix in _COMPRESSED):
        if copy.exists():
            advice = "is now out of date. Compress it again, or remove it."
            console(stderr=True).out(printable(f"{short_path(copy)} {advice}"))
