"""The folders that stand in for a site's output in a dry run."""

import errno
import os
import shutil
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir, mkdtemp
from typing import Any

from ....values.errors import CannotRun

_ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
# No story's name or text can bring these about.
_DISK_TROUBLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO)


class Scratch:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._real_folders: dict[str, Path] = {}

    def divert(self, settings: dict[str, Any]) -> None:
        """Send all the writing of a site and its subsites to new folders."""
        main = self.real_output(settings)
        main_copy = Path(mkdtemp(dir=self._folder), main.name)
        for language, own in {"": settings, **(settings.get("I18N_SUBSITES") or {})}.items():
            real = self.real_output(own) if "OUTPUT_PATH" in own else main / language
            if real.is_relative_to(main):  # A subsite finds the theme's files by a path with "..".
                diverted = main_copy / real.relative_to(main)
            else:
                diverted = Path(mkdtemp(dir=self._folder), real.name)
            diverted.mkdir(parents=True, exist_ok=True)
            self._real_folders[str(diverted)] = real
            own.update(OUTPUT_PATH=str(diverted), CACHE_CONTENT=False)

    def real_output(self, settings: Mapping[str, Any]) -> Path:
        folder = settings["OUTPUT_PATH"]
        return self._real_folders.get(folder) or Path(os.path.abspath(folder))


@contextmanager
def new_scratch() -> Iterator[Scratch]:
    """It will hold embargoed pages, so it is removed even if the process is told to end."""
    with minding_the_disk():
        folder = TemporaryDirectory()
    with _removed_at_a_signal(folder.name), folder:
        yield Scratch(folder.name)


@contextmanager
def minding_the_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        stop_if_disk_failed(error)
        raise


def stop_if_disk_failed(error: BaseException | None) -> None:
    """Raise CannotRun if this error is the scratch folder's own, as then no result is true."""
    if not (isinstance(error, OSError) and error.errno in _DISK_TROUBLE):
        return
    files = [str(each) for each in (error.filename, error.filename2) if each]
    if not files or Path(files[-1]).is_relative_to(gettempdir()):
        raise CannotRun(
            f"Cannot write the scratch folder in {gettempdir()}: {error.strerror}. "
            "Make room there, or name another folder in TMPDIR."
        )


@contextmanager
def _removed_at_a_signal(folder: str) -> Iterator[None]:
    """The handler raises nothing, since a plugin might catch that and go on."""
    owner = os.getpid()

    def remove_and_end(number: int, frame: object) -> None:
        if os.getpid() == owner:  # A plugin's forked worker has this handler too.
            shutil.rmtree(folder, ignore_errors=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    with ExitStack() as stack:
        for each in _ENDING_SIGNALS:
            if signal.getsignal(each) == signal.SIG_DFL:  # Under nohup, SIGHUP ends nothing.
                signal.signal(each, remove_and_end)
                stack.callback(signal.signal, each, signal.SIG_DFL)
        yield
