"""What the commands share: the console, the clock, and giving up."""

import json
import os
import sys
import time
from datetime import tzinfo

from rich.console import Console

from ..problems import Problem
from ..window import read_clock

_UNWRAPPED = 10_000


class CannotRun(Exception):
    """The command cannot do its work. The message says why, and what to change."""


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


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def clock(typed: str | None, zone: tzinfo) -> float:
    try:
        return time.time() if typed is None else read_clock(typed, zone)
    except ValueError as allowed:
        raise invalid("--now", typed, allowed) from None


def invalid(flag: str, value: object, allowed: object) -> CannotRun:
    return CannotRun(Problem(flag, value, f"is not valid. Use {allowed}."))
