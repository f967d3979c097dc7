"""What the commands share: the console, the clock, and refusing an argument."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import tzinfo

from rich.console import Console
from rich.table import Table

from ..values.errors import CannotRun
from ..values.problems import Problem, printable
from ..values.text import number
from ..values.window import Window, read_max_age, read_time

_UNWRAPPED = 10_000


def console(*, stderr: bool = False) -> Console:
    """Return a console on which users' text stays text, and which is plain in a pipe."""
    file = sys.stderr if stderr else sys.stdout
    is_terminal = file.isatty()
    return Console(
        file=file,
        force_terminal=is_terminal and not os.environ.get("NO_COLOR"),
        width=None if is_terminal else _UNWRAPPED,
        markup=False,
        emoji=False,
        highlight=False,
    )


def say(line: str) -> None:
    print(printable(line), flush=True)  # Unflushed, it would follow later notes in a log.


def note(line: str) -> None:
    """Say something that is no part of the command's result."""
    print(printable(line), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def new_table() -> Table:
    return Table(box=None, pad_edge=False)


def print_table(table: Table) -> None:
    """Print a table without the spaces that pad its lines, and a blank line after it."""
    out = console()
    with out.capture() as captured:
        out.print(table)
    for line in captured.get().splitlines():
        print(line.rstrip())
    print()


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, float], None]]:
    """Give a function that takes how much is done, of how much. Only a terminal shows it."""
    out = console(stderr=True)
    if not out.is_terminal:
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    bar = Progress(title, BarColumn(), MofNCompleteColumn(), console=out, transient=True)
    task = bar.add_task(title)

    def show(done: float, total: float) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        yield show
    finally:
        bar.stop()


def read_number(flag: str, typed: object, lowest: float, highest: float) -> float:
    try:
        return number(typed, lowest, highest)
    except ValueError as allowed:
        raise invalid(flag, typed, allowed) from None


def clock(typed: str | None, zone: tzinfo) -> float:
    try:
        return time.time() if typed is None else read_time(typed, zone)
    except ValueError as allowed:
        raise invalid("--now", typed, allowed) from None


def read_window(args: Namespace, zone: tzinfo) -> Window:
    now = clock(args.now, zone)
    try:
        return Window(now, read_max_age(args.max_age_hours))
    except ValueError as allowed:
        raise invalid("--max-age-hours", args.max_age_hours, allowed) from None


def invalid(flag: str, value: object, allowed: object) -> CannotRun:
    return CannotRun(Problem(flag, value, f"is not valid. Use {allowed}."))
