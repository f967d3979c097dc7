"""The failures that one layer reports to another."""

import logging
import os
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


class CannotRun(Exception):
    """A command cannot do its work. The message says why, and what to change."""


class OutputError(CannotRun):
    """A file in the output could not be read or written. The message names it."""


class Unreadable(Exception):
    """A sitemap cannot be read any further. The code is that of a finding."""

    def __init__(self, code: str, fault: str, line: int | None = None, fix: str = "") -> None:
        super().__init__(fault)
        self.code = code
        self.line = line
        self.fix = fix  # It replaces the usual fix of the finding's code.


class Gone(Unreadable):
    """The server answered 404 or 410."""


class ServerFault(Unreadable):
    """The server failed or took too long, which says nothing of the file that was asked for."""


class AskedToStop(ServerFault):
    """The server answered 429."""


class BotWall(AskedToStop):
    """A challenge answered in the site's place. Google's crawler may well get past it."""


def kind_and_place(error: Exception) -> str:
    """Describe a fault of this program's own. Its message could hold a secret."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {os.path.basename(frame.filename)}, line {frame.lineno}"


@contextmanager
def silenced() -> Iterator[None]:
    """Keep a trial of ours out of the log, where a warning could fail the user's build."""
    earlier = logging.root.manager.disable
    logging.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(earlier)
