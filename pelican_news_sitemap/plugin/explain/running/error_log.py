"""The errors of Pelican and its plugins, in words that are the same at each run."""

import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import gettempdir
from typing import NamedTuple

from .. import keys
from ..keys import Key

_SLASH = r"[/\\]+"
_RANDOM_NAME = r"tmp\w{8}"  # As the module tempfile makes them.


class LoggedError(NamedTuple):
    text: str
    source: str  # The file that it is about, if any.
    key: Key
    cause: BaseException | None


class ErrorLog(logging.Handler):
    def __init__(self, content_folder: str = "") -> None:
        super().__init__(logging.ERROR)
        self.content_folder = content_folder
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
        paths = (os.path.abspath(os.path.join(self.content_folder, name)) for name in names)
        missing = getattr(cause, "filename", None)
        source = next((path for path in paths if path == missing or os.path.isfile(path)), "")
        key = keys.logged(record.name, record.funcName, *map(tidy_words, names[:1]))
        self.errors.append(LoggedError(tidy_words(message), source, key, cause))


def tidy_words(words: str) -> str:
    """Put another program's words on one line, with no path that lasts only for this run."""
    words = " ".join(_from_working_folder(words).split())
    folder = _SLASH.join(map(re.escape, re.split(_SLASH, gettempdir())))
    temporary = f"{folder}{_SLASH}{_RANDOM_NAME}"
    words = re.sub(f"{temporary}{_SLASH}{_RANDOM_NAME}{_SLASH}", "", words)  # Our scratch folders.
    return re.sub(rf"{temporary}(?!\w|{_SLASH})(?:\.\w+)?", "a temporary file", words)


def _from_working_folder(words: str) -> str:
    """Shorten the paths that begin with it. From the root, those cannot be told from links."""
    here = os.getcwd()
    if here == os.path.dirname(here):
        return words
    return re.sub(rf"(?<![\w./\\-]){re.escape(here + os.sep)}", "", words)


def words_of_error(error: BaseException) -> str:
    return tidy_words(f"{type(error).__name__}: {error}").rstrip(".")
