"""Every command's arguments."""

from argparse import Action, ArgumentParser
from typing import Any

from ..values import rules

RECENT_DAYS = 7
_NAME = "pelican-news-sitemap"


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog=_NAME,
        description="Follow a story from its source to Google News.",
        epilog="Exit status: 0 fine, 1 a finding, a change or a refusal, 2 could not run.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="print the version")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", dest="command", required=True
    )
    for name, summary, add_arguments in _COMMANDS:
        command = commands.add_parser(name, help=summary, description=add_arguments.__doc__)
        add_arguments(command)
    return parser


class _ShowVersion(Action):
    def __call__(self, parser: ArgumentParser, *unused: Any, **also_unused: Any) -> None:
        from importlib.metadata import version  # This import would slow every command.

        print(_NAME, version(_NAME))
        parser.exit()


def _explain(command: ArgumentParser) -> None:
    """Read a Pelican site and say why each article is in the sitemap or out.
    The output folder is left alone."""
    add = command.add_argument
    names = "only these files, folders or addresses, or parts of a title or a slug"
    add("sources", nargs="*", metavar="SOURCE", help=names)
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
    add("--check", action="store_true", help="print only what needs a person, and then exit with 1")
    add("--record", metavar="FILE", help="with --check: keep here what was found, and tell it once")
    form = command.add_mutually_exclusive_group().add_argument
    form("--json", action="store_true", help="print JSON")
    form("--github", action="store_true", help="print annotations for GitHub Actions")
    _add_now(command, "the site's TIMEZONE")


def _check(command: ArgumentParser) -> None:
    """Check a news sitemap, or an index and its parts, against Google's rules."""
    add = command.add_argument
    add("target", metavar="TARGET", help="a file, an output folder, or a sitemap's or a site's URL")
    add("--strict", action="store_true", help="fail on warnings too")
    add("--pages", action="store_true", help="read each story's page too")
    add("--grace-hours", default=0, metavar="N", help="how long past two days an entry may stay")
    _add_json(command)
    _add_now(command, "UTC")


def _expire(command: ArgumentParser) -> None:
    """Remove what has aged out from files that this plugin wrote.
    It needs no sources, so it suits a cron job on the web server."""
    add = command.add_argument
    add("target", metavar="TARGET", help="the index file or the output folder")
    _add_max_age(command)
    add("--timezone", default="UTC", metavar="ZONE", help="for dates with no time (%(default)s)")
    _add_now(command, "--timezone")


def _diff(command: ArgumentParser) -> None:
    """Compare the news sitemap in the output folder with the live site's."""
    add = command.add_argument
    add("target", metavar="TARGET", help="the output folder, or an index in it")
    add("--exit-code", action="store_true", help="exit with 1 if anything changed")
    _add_json(command)
    _add_max_age(command)
    _add_now(command, "UTC")


def _notify(command: ArgumentParser) -> None:
    """After a deploy, tell search engines what is new, as soon as the live site shows it."""
    add = command.add_argument
    kinds = "the output folder, a site's or a sitemap's URL, or the JSON of diff (- for the input)"
    add("source", metavar="SOURCE", help=kinds)
    add("--record", metavar="FILE", help="keep here what each service took, and send only the rest")
    key = command.add_mutually_exclusive_group().add_argument
    key("--indexnow", action="store_true", help="tell IndexNow, with the key in the output folder")
    key("--indexnow-key", metavar="KEY", help="tell IndexNow, with this key")
    add("--url", action="append", default=[], metavar="ADDRESS", help="tell IndexNow of this too")
    add("--search-console", action="store_true", help="submit the changed files to Google")
    # GitHub Pages caches a file for 600 seconds.
    add("--wait", default=660, metavar="SECONDS", help="how long to wait at most (%(default)s)")
    add("--dry-run", action="store_true", help="only show what would be sent")
    _add_max_age(command)
    _add_now(command, "UTC")


def _status(command: ArgumentParser) -> None:
    """Ask Search Console when it last read the sitemap, and what it knows of each new story."""
    add = command.add_argument
    add("target", metavar="TARGET", help="a site's or a sitemap's URL, or the output folder")
    add("--late-hours", metavar="N", help="fail if a story this old has had no good crawl")
    add("--limit", default=50, type=int, metavar="N", help="the newest N stories (%(default)s)")
    _add_json(command)
    _add_now(command, "UTC")


def _add_json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")


def _add_max_age(command: ArgumentParser) -> None:
    text = "the site's window (%(default)s)"
    command.add_argument("--max-age-hours", default=rules.MAX_AGE_HOURS, metavar="N", help=text)


def _add_now(command: ArgumentParser, zone: str) -> None:
    text = f"act as if it were this time, such as 2026-07-10T14:00; with no offset, in {zone}"
    command.add_argument("--now", metavar="TIME", help=text)


_COMMANDS = (
    ("explain", "say why each article is in the sitemap or out", _explain),
    ("check", "find what Google would refuse in any news sitemap", _check),
    ("expire", "drop aged-out articles without a build", _expire),
    ("diff", "show what a deploy would change in the news sitemap", _diff),
    ("notify", "tell IndexNow and Search Console of the changes", _notify),
    ("status", "ask Search Console what Google has seen", _status),
)
