"""The `expire` command."""

from argparse import Namespace
from pathlib import Path
from zoneinfo import ZoneInfo

from ..sitemap.expiry import expire
from ..sitemap.indexes import indexes_in_target
from ..values.problems import counted, short_path
from .terminal import invalid, note, read_window, say


def run(args: Namespace) -> int:
    try:
        zone = ZoneInfo(args.timezone)
    except (KeyError, ValueError, OSError):
        raise invalid("--timezone", args.timezone, "a name such as Europe/Paris") from None
    window = read_window(args, zone)
    indexes, strays = indexes_in_target(Path(args.target))
    for stray in strays:
        note(f"{short_path(stray)} is a stray copy, left as it is.")
    for result in expire(indexes, window, zone):
        left = counted(result.left, "article")
        say(f"{short_path(result.path)}: {result.dropped:,} aged out, {left} left.")
    return 0
