"""The command line: arguments, words and exit codes. Each command is a module with a `run`."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..values.errors import CannotRun, kind_and_place
from .arguments import make_parser
from .terminal import note

__all__: list[str] = []


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    args = make_parser().parse_args(argv)
    try:
        # Only the command that runs is imported: Pelican and httpx are slow to load.
        status: int = import_module(f".{args.command}", __name__).run(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # Python would otherwise complain as it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        note("pelican-news-sitemap: interrupted.")
    except (CannotRun, OSError) as error:
        note(f"pelican-news-sitemap: {error}")
    except Exception as error:  # Python's own exit status, 1, would read as a finding or a change.
        fault = f"stopped by a fault of its own ({kind_and_place(error)})"
        note(f"pelican-news-sitemap: {fault}. Please report it.")
    return 2
