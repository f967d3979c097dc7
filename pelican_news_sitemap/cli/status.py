"""The `status` command."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import UTC
from pathlib import Path

from rich.text import Text

from ..engines import status
from ..engines.calls import Refused
from ..engines.published import Published, read_output, require_live
from ..engines.search_console import SearchConsole
from ..engines.status import SitemapStatus, StoryStatus
from ..values import urls
from ..values.errors import CannotRun
from ..values.problems import counted, printable
from ..values.window import read_w3c, span
from ..web.client import Client
from .terminal import (
    clock,
    invalid,
    new_table,
    note,
    print_json,
    print_table,
    progress_bar,
    say,
)

_DAILY_QUOTA = 2000  # Inspections of one property.
_STYLES = {"PASS": "green", "FAIL": "red"}
_CAVEAT = "Search Console does not tell whether a story is in Google News."


def run(args: Namespace) -> int:
    now = clock(args.now, UTC)
    if not 0 <= args.limit <= _DAILY_QUOTA:
        raise invalid("--limit", args.limit, f"a number from 0 to {_DAILY_QUOTA}, a day's quota")
    with SearchConsole(note, to_submit=False) as console:
        published = _read_target(args.target)
        try:
            sitemaps = list(status.sitemap_statuses(published, console))
        except Refused as error:
            raise CannotRun(f"{console.name}: {error}") from None
        entries = status.newest_stories(published, args.limit)
        with progress_bar("Asking about stories") as on_story:
            stories, notes = status.inspect_stories(entries, console, on_story)

    if args.json:
        sitemap_rows = [each._asdict() for each in sitemaps]
        print_json({"sitemaps": sitemap_rows, "stories": [each._asdict() for each in stories]})
    else:
        for sitemap in sitemaps:
            say(_sitemap_line(sitemap, now))
        print()
        _print_stories(stories, now)
    for line in notes:
        note(line)
    (note if args.json else say)(_CAVEAT)
    return 1 if any(sitemap.errors for sitemap in sitemaps) else 0


def _read_target(target: str) -> list[Published]:
    if not urls.is_web(target):
        return read_output(Path(target))
    with Client() as client:
        return [require_live(target, client)]


def _sitemap_line(sitemap: SitemapStatus, now: float) -> str:
    if not (sitemap.submitted or sitemap.downloaded or sitemap.errors):
        return f"{sitemap.url}: never submitted. Submit it with `notify --search-console`."
    read = f"last read {_ago(sitemap.downloaded, now)}" if sitemap.downloaded else "not read yet"
    counts = f"{counted(sitemap.errors or 0, 'error')}, {counted(sitemap.warnings or 0, 'warning')}"
    fix = " `pelican-news-sitemap check` on that address may name them." if sitemap.errors else ""
    return f"{sitemap.url}: {read}; {counts}.{fix}"


def _print_stories(stories: Sequence[StoryStatus], now: float) -> None:
    if not stories:
        return
    table = new_table()
    for title in ("Date", "Story", "Verdict", "Last crawl", "Google says"):
        table.add_column(title, overflow="fold")
    for story in stories:
        says = story.coverage or ""
        if story.canonical and story.canonical != story.url:
            says += f" (its canonical: {story.canonical})"
        table.add_row(
            story.date[:16].replace("T", " "),
            Text(f"{printable(story.title)}\n{printable(story.url)}"),
            Text(printable(story.verdict or "unknown"), _STYLES.get(story.verdict or "", "")),
            Text(printable(_ago(story.crawled, now) if story.crawled else "none known")),
            Text(printable(says.strip())),
        )
    print_table(table)


def _ago(timestamp: str, now: float) -> str:
    try:
        return f"{span(now - read_w3c(timestamp, UTC).start)} ago ({timestamp})"
    except ValueError:
        return timestamp
