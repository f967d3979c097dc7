"""The `status` command."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import UTC
from pathlib import Path

from rich.text import Text

from ..engines import status
from ..engines.calls import Caller, Refused
from ..engines.search_console import SearchConsole
from ..engines.snapshots import Snapshot, SnapshotReader
from ..engines.status import SitemapStatus, StoryStatus
from ..values import rules, urls
from ..values.errors import CannotRun
from ..values.problems import counted, printable
from ..values.window import HOUR, read_w3c, span
from ..web.client import Client
from .terminal import (
    clock,
    invalid,
    new_table,
    note,
    print_json,
    print_table,
    progress_bar,
    read_number,
    say,
)

_DAILY_QUOTA = 2000  # Google allows one property so many inspections a day.
_STYLES = {"PASS": "green", "FAIL": "red"}
_LATE_FIX = "Run `check --pages`, or request indexing in Search Console."
_GOOGLE_NEWS = (
    "To see which stories Google News has shown, open Search Console's report under "
    "Performance, Google News."
)


def run(args: Namespace) -> int:
    now = clock(args.now, UTC)
    if not 0 <= args.limit <= _DAILY_QUOTA:
        raise invalid("--limit", args.limit, f"a number from 0 to {_DAILY_QUOTA}, a day's quota")
    due = None
    if args.late_hours is not None:
        due = now - read_number("--late-hours", args.late_hours, 0, rules.MAX_AGE_HOURS) * HOUR
    with SearchConsole(note, to_submit=False) as console:
        snapshots = _read_target(args.target)
        try:
            sitemaps = list(status.sitemap_statuses(snapshots, console))
        except Refused as error:
            raise CannotRun(f"{console.name}: {error}") from None
        entries = status.choose_stories(snapshots, args.limit, due)
        with progress_bar("Asking about stories") as on_story:
            inspection = status.inspect_stories(entries, console, on_story)

    stories = inspection.stories
    if args.json:
        sitemap_rows = [each._asdict() for each in sitemaps]
        print_json({"sitemaps": sitemap_rows, "stories": [each._asdict() for each in stories]})
    else:
        for sitemap in sitemaps:
            say(_sitemap_line(sitemap, now))
        print()
        _print_stories(stories, now)
    for line in inspection.notes:
        note(line)
    late = status.late_stories(inspection, due)
    for story in late:
        fault = f"has had no crawl since {story.date}"
        if state := inspection.failed.get(story.url):
            fault = f"failed or was barred at Google's last fetch ({state})"
        note(f"Late: {story.url} {fault}. {_LATE_FIX}")
    (note if args.json else say)(_GOOGLE_NEWS)
    if late or any(sitemap.errors for sitemap in sitemaps):
        return 1
    return 2 if inspection.could_not_ask else 0


def _read_target(target: str) -> list[Snapshot]:
    with Client() as client:
        reader = SnapshotReader(Caller("The site", client, note).get)
        if urls.is_web(target):
            return reader.at_address(target)
        return list(reader.in_output(Path(target)).values())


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
