"""The `expire` command: the window moved on, with no sources and no build."""

from argparse import Namespace
from pathlib import Path
from zoneinfo import ZoneInfo

from .. import hreflang, output, sitemap
from ..checker.reading import read_head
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

    # Read everything first: a refusal changes nothing, and links may cross between indexes.
    sitemaps = [read_back(index, zone) for index in _indexes(Path(args.target))]
    gone = {
        entry.loc
        for _, entries in sitemaps
        for entry in entries
        if entry.date and window.is_too_old(entry.date)
    }
    for layout, entries in sitemaps:
        kept = [hreflang.unlink(entry, gone) for entry in entries if entry.loc not in gone]
        changed = output.write_sitemap(kept or bare_address(entries), layout, window.now)
        _report(layout.index, len(entries) - len(kept), kept, changed)
    return 0


def _indexes(target: Path) -> list[Path]:
    if target.is_file():
        return [target]
    if not target.is_dir():
        raise CannotRun(f"{target}: no such file or folder. Name the index or the output folder.")
    signature = sitemap.INDEX_SIGNATURE.encode()
    paths = sorted(target.rglob("*-index.[xX][mM][lL]"))
    if not (indexes := [path for path in paths if signature in read_head(path)]):
        raise CannotRun(f"{target} holds no index that this plugin wrote. Build the site first.")
    return indexes


def _report(index: Path, dropped: int, kept: list[Entry], changed: list[Path]) -> None:
    left = counted(sum(1 for entry in kept if entry.date), "article")
    print(printable(f"{short_path(index)}: {dropped:,} aged out, {left} left."))
    for copy in (Path(f"{path}{suffix}") for path in changed for suffix in _COMPRESSED):
        if copy.exists():
            advice = "is now out of date. Compress it again, or remove it."
            console(stderr=True).out(printable(f"{short_path(copy)} {advice}"))
