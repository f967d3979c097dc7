"""The errors of Pelican and its plugins, in words that are the same at each run."""

import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import gettempdir
from typing import NamedTuple

_SLASH = r"[/\\]+"
_RANDOM_NAME = r"tmp\w{8}"  # As the module tempfile makes them.


class LoggedError(NamedTuple):
    text: str
    source: str  # The file that it is about, if any.
    origin: tuple[str, ...]  # The code that logged it, and the first thing that it names.


class ErrorLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.content_folder = ""
        self.errors: list[LoggedError] = []

    @contextmanager
    def listening(self) -> Iterator[None]:
        logging.getLogger().addHandler(self)
        try:
            yield
        finally:
            logging.getLogger().removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        # Pelican 4.12 logs an exception with exc_info=False, and leaves the cause out.
        cause = None if record.exc_info is None else sys.exception()
        if cause and str(cause) not in message:
            message += f": {cause}"
        names = [str(each) for each in record.args or () if not isinstance(each, Exception)]
        paths = (os.path.join(self.content_folder, name) for name in names)
        source = next(map(os.path.abspath, filter(os.path.isfile, paths)), "")
        origin = (record.name, record.funcName, *map(tidy_words, names[:1]))
        self.errors.append(LoggedError(tidy_words(message), source, origin))


def tidy_words(words: str) -> str:
    """Put another program's words on one line, with no path that lasts only for this run."""
    words = " ".join(words.replace(os.path.join(os.getcwd(), ""), "").split())
    folder = _SLASH.join(map(re.escape, re.split(_SLASH, gettempdir())))
    temporary = f"{folder}{_SLASH}{_RANDOM_NAME}"
    words = re.sub(f"{temporary}{_SLASH}{_RANDOM_NAME}{_SLASH}", "", words)  # Our scratch folders.
    return re.sub(rf"{temporary}(?!\w|{_SLASH})(?:\.\w+)?", "a temporary file", words)


def words_of_error(error: BaseException) -> str:
    return tidy_words(f"{type(error).__name__}: {error}").rstrip(".")
