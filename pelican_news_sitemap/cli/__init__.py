"""The command line: its arguments and exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from .. import rules
from ..files import OutputError
from ..problems import printable
from .check import check
from .expire import expire
from .explain import RECENT_DAYS, explain
from .terminal import CannotRun

__all__: list[str] = []


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    args = _parser().parse_args(argv)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # Python would otherwise complain as it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        print("pelican-news-sitemap: interrupted.", file=sys.stderr)
    except (CannotRun, OutputError, OSError) as error:
        print(f"pelican-news-sitemap: {printable(str(error))}", file=sys.stderr)
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pelican-news-sitemap",
        description="Explain, check and expire Google News sitemaps.",
        epilog="Exit status: 0 if all is fine, 1 if check found errors, 2 if it could not run.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    command = commands.add_parser(
        "explain",
        help="say why each article is in the sitemap or out",
        description="Read a Pelican site and say why each article is in the sitemap or out. "
        "The output folder is left alone.",
    )
    command.set_defaults(run=explain)
    add = command.add_argument
    add("sources", nargs="*", metavar="SOURCE", help="only these files or folders, at any age")
    add("-s", "--settings", default="pelicanconf.py", help="Pelican's settings (%(default)s)")
    add(
        "-e",
        "--extra-settings",
        action="extend",
        nargs="+",
        default=[],
        metavar="NAME=JSON",
        help="override settings, as with pelican -e",
    )
    add("--all", action="store_true", help=f"every article, not only the last {RECENT_DAYS} days'")
    add("--json", action="store_true", help="print JSON")
    _add_now(command, "the site's TIMEZONE")

    command = commands.add_parser(
        "check",
        help="find what Google would refuse in any news sitemap",
        description="Check a news sitemap, or an index and its parts, against Google's rules.",
    )
    command.set_defaults(run=check)
    add = command.add_argument
    add("target", metavar="TARGET", help="a file (gzipped or not), an output folder or a URL")
    add("--strict", action="store_true", help="fail on warnings too")
    add("--json", action="store_true", help="print JSON")
    _add_now(command, "UTC")

    command = commands.add_parser(
        "expire",
        help="drop aged-out articles without a build",
        description="Remove what has aged out from files that this plugin wrote. "
        "It needs no sources, so it suits a cron job on the web server.",
    )
    command.set_defaults(run=expire)
    add = command.add_argument
    add("target", metavar="TARGET", help="the index file or the output folder")
    add(
        "--max-age-hours", default=rules.MAX_AGE_HOURS, metavar="N", help="the window (%(default)s)"
    )
    add("--timezone", default="UTC", metavar="ZONE", help="for dates with no time (%(default)s)")
    _add_now(command, "--timezone")
    return parser


def _add_now(command: argparse.ArgumentParser, zone: str) -> None:
    text = f"act as if it were this time, such as 2026-07-10T14:00; with no offset, in {zone}"
    command.add_argument("--now", metavar="TIME", help=text)
