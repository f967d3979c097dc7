"""The `diff` command."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from datetime import UTC
from pathlib import Path

from rich.text import Text

from ..engines.changes import KINDS, Change, compare_with_live
from ..engines.moves import slug_to_keep
from ..engines.snapshots import SnapshotReader
from ..values.problems import printable, quoted
from ..web.client import Client
from .terminal import new_table, note, print_json, print_table, read_window, say

_STYLES = {"added": "green", "updated": "yellow", "withdrawn": "red", "expired": "dim"}
_ROWS_OF_A_KIND = 20


def run(args: Namespace) -> int:
    window = read_window(args, UTC)
    with Client(use_caches=False) as client:
        reader = SnapshotReader(client.get)
        built = reader.in_output(Path(args.target)).values()
        changes, not_live = compare_with_live(built, reader, window)
    for index in not_live:
        note(f"{index} is not on the live site, so this is its first deploy.")
    if args.json:
        print_json({"changes": [change.as_json() for change in changes]})
    elif changes:
        _print_changes(changes)
    else:
        say("No change: the live news sitemap has the same stories.")
    return 1 if args.exit_code and changes else 0


def _print_changes(changes: Sequence[Change]) -> None:
    table = new_table()
    table.add_column("Change", no_wrap=True)
    table.add_column("Title", overflow="fold")
    table.add_column("Address", overflow="fold")
    for kind in KINDS:
        own = [change for change in changes if change.change == kind]
        label = Text(kind, _STYLES[kind])
        for change in own[:_ROWS_OF_A_KIND]:
            table.add_row(label, Text(printable(change.title)), Text(printable(change.url)))
        if len(own) > _ROWS_OF_A_KIND:
            table.add_row(label, f"and {len(own) - _ROWS_OF_A_KIND:,} more; --json lists all")
    print_table(table)
    _print_moves([change for change in changes if change.moved_from])
    counts = Counter(change.change for change in changes)
    say(", ".join(f"{counts[kind]:,} {kind}" for kind in KINDS if counts[kind]) + ".")


def _print_moves(moves: Sequence[Change]) -> None:
    for move in moves[:_ROWS_OF_A_KIND]:
        say(f"{quoted(move.title)} moved to {move.url}; {move.moved_from} is now dead.")
        if slug := slug_to_keep(move.moved_from, move.url, move.title):
            say(f"To keep its address, give it `Slug: {slug}`.")
        else:
            say("To keep its address, undo the change to its slug, category, date or URL.")
