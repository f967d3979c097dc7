"""The `explain` command."""

import math
import os
from argparse import Namespace
from collections.abc import Sequence
from itertools import count

from rich.text import Text

from ..plugin import build
from ..plugin.dry_run import DryRun, dry_run
from ..plugin.summary import summarise
from ..stories.decisions import address_of
from ..stories.lookup import look_up
from ..stories.records import Decision
from ..stories.selection import Selection, select
from ..values.errors import CannotRun
from ..values.problems import printable, short_path
from ..values.window import DAY, HOUR
from .arguments import RECENT_DAYS
from .terminal import clock, console, new_table, note, print_json, print_table, say
from .wording import detail, problems

_NO_ARTICLE = (
    "Pelican made no article of it. It may be a page, lack a title or a "
    "date, have Status: skip, lie outside ARTICLE_PATHS, or have an extension that "
    "Pelican does not read, such as .MD for .md."
)


def run(args: Namespace) -> int:
    overrides, names = _part_overrides_from_names(args)
    reading = _read_site(args.settings, overrides)
    sites = reading.sites
    settings = sites[0].settings
    checked = build.check_settings(sites)
    if checked.errors:
        raise CannotRun(" ".join(checked.errors))

    now = build.read_clock(sites) if args.now is None else clock(args.now, settings.timezone)
    look_back = math.inf if args.all or names else RECENT_DAYS * DAY - settings.max_age_hours * HOUR
    selections = select(sites, now, look_back)
    decisions = [each for selection in selections for each in selection.decisions]
    decisions.sort(key=lambda each: -each.article.date.start)

    notes = checked.warnings
    unknown: list[str] = []
    if names:
        decisions, no_article, unknown = look_up(names, decisions, sites[0].content_folder)
        notes += [f"{name}: {_NO_ARTICLE}" for name in no_article]
        notes += [f"{name}: no such file, so no article." for name in unknown]
    elif not decisions:
        notes.append("The site has no article." if args.all else "No recent article; try --all.")
    notes.append(_what_a_build_would_say(reading, selections, now))

    if args.json:
        print_json({"articles": [_as_json(each, now) for each in decisions]})
    else:
        _print_decisions([each for each in decisions if args.all or not each.article.is_copy], now)
    for line in notes:
        (note if args.json else say)(line)
    return 2 if unknown else 0


def _part_overrides_from_names(args: Namespace) -> tuple[list[str], list[str]]:
    """argparse hands -e every word that follows it."""
    names = [each for each in args.extra_settings if "=" not in each and os.path.exists(each)]
    overrides = [each for each in args.extra_settings if each not in names]
    return overrides, names + args.sources


def _read_site(settings_file: str, overrides: Sequence[str]) -> DryRun:
    numbers = count(1)
    with console(stderr=True).status("Reading the site") as status:

        def show_progress() -> None:
            status.update(f"Reading the site: {next(numbers):,} articles")

        return dry_run(settings_file, overrides, show_progress)


def _what_a_build_would_say(reading: DryRun, selections: Sequence[Selection], now: float) -> str:
    if not reading.is_plugin_on:
        return 'The plugin is off, so nothing would be written. Add "news_sitemap" to PLUGINS.'
    if not any(site.settings.save_as for site in reading.sites):
        return "NEWS_SITEMAP_SAVE_AS turns the plugin off, so nothing would be written."
    return summarise(reading.sites, selections, now)


def _as_json(decision: Decision, now: float) -> dict[str, object]:
    article = decision.article
    loc, _ = address_of(article, decision.site.settings)
    return {
        "source": short_path(article.source),
        "url": loc or None,
        "date": article.date.text or None,
        "reason": decision.reason,
        "detail": detail(decision, now),
        "problems": problems(decision),
    }


def _print_decisions(decisions: Sequence[Decision], now: float) -> None:
    if not decisions:
        return
    table = new_table()
    table.add_column("", no_wrap=True, min_width=3)
    table.add_column("Source", overflow="fold")
    table.add_column("Date", min_width=10)
    table.add_column("Why", overflow="fold")
    for each in decisions:
        verdict = Text("in", "bold green") if each.entry else Text("out", "bold red")
        source = Text(printable(short_path(each.article.source)))
        date = each.article.date.text[:16].replace("T", " ")
        why = Text(detail(each, now))
        for problem in problems(each):
            why.append(f"\n! {problem}", "yellow")
        table.add_row(verdict, source, date, why)
    print_table(table)
