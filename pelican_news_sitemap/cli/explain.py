"""The `explain` command."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from tempfile import TemporaryDirectory

from rich.text import Text

from ..plugin import build
from ..plugin.dry_run import DryRun, dry_run
from ..plugin.summary import summarise
from ..sitemap.entry import NewsEntry
from ..stories import lookup
from ..stories.addresses import address_of
from ..stories.records import Decision
from ..stories.selection import Selection, select
from ..values import urls
from ..values.errors import CannotRun, OutputError
from ..values.problems import printable, quoted, short_path
from ..values.window import DAY
from .arguments import RECENT_DAYS
from .named_story import entry_as_json, print_entry
from .terminal import clock, console, new_table, note, print_json, print_table, say
from .wording import detail

_NO_ARTICLE = (
    "Pelican made no article of it. It may be a page or a static file, lie outside "
    "ARTICLE_PATHS, or have an extension that Pelican does not read."
)


def run(args: Namespace) -> int:
    overrides, names = _part_overrides_from_names(args)
    with TemporaryDirectory() as scratch:
        return _explain(_read_site(args, overrides, scratch), names, args)


def _explain(reading: DryRun, names: Sequence[str], args: Namespace) -> int:
    sites = reading.sites
    checked = build.check_settings(sites)
    if checked.errors:
        raise CannotRun(" ".join(checked.errors))

    now = build.read_clock(sites) if reading.now is None else reading.now
    selections = select(sites, now, whole_archive=True)
    decisions = [each for selection in selections for each in selection.decisions]
    decisions.sort(key=lambda each: -each.article.date.start)

    found = lookup.Found(decisions, set(), [], [])
    if names:
        found = lookup.look_up(names, decisions, sites[0].content_folder)
    elif not args.all:
        found = found._replace(decisions=list(lookup.recent(decisions, now - RECENT_DAYS * DAY)))

    notes = checked.warnings
    notes += [f"{name}: {_NO_ARTICLE}" for name in found.no_article]
    notes += [_not_found(name, decisions) for name in found.unknown]
    if not (found.decisions or names):
        notes.append("The site has no article." if args.all else "No recent article; try --all.")
    if not sites[0].settings.has_address:
        notes += _suggest_publishing_settings(args.settings)
    notes.append(_what_a_build_would_say(reading, selections, now))

    if args.json:
        print_json({"articles": [_as_json(each, now, found) for each in found.decisions]})
    else:
        shown = [each for each in found.decisions if args.all or not each.article.is_copy]
        _print_decisions(shown, now)
        for each in shown:
            if entry := _entry_to_show(each, found):
                print_entry(each, entry)
    for line in notes:
        (note if args.json else say)(line)
    return 2 if found.unknown else 0


def _part_overrides_from_names(args: Namespace) -> tuple[list[str], list[str]]:
    """argparse hands -e every word that follows it."""
    names = [each for each in args.extra_settings if "=" not in each or urls.is_web(each)]
    overrides = [each for each in args.extra_settings if each not in names]
    return overrides, names + args.sources


def _read_site(args: Namespace, overrides: Sequence[str], scratch: str) -> DryRun:
    numbers = count(1)
    read_now = None if args.now is None else partial(clock, args.now)
    with console(stderr=True).status("Reading the site") as status:

        def show_progress() -> None:
            status.update(f"Reading the site: {next(numbers):,} articles")

        return dry_run(args.settings, overrides, read_now, show_progress, scratch)


def _not_found(name: str, decisions: Sequence[Decision]) -> str:
    line = f"{name}: no such file, and no story's address, slug or title."
    slug = lookup.nearest(name, decisions)
    return f"{line} Did you mean {quoted(slug)}?" if slug else line


def _suggest_publishing_settings(settings_file: str) -> Iterator[str]:
    other = os.path.join(os.path.dirname(settings_file), "publishconf.py")
    if os.path.isfile(other) and not os.path.samefile(other, settings_file):
        yield f"These settings have no absolute SITEURL. For the real addresses, add -s {other}."


def _what_a_build_would_say(reading: DryRun, selections: Sequence[Selection], now: float) -> str:
    if not reading.is_plugin_on:
        return 'The plugin is off, so nothing would be written. Add "news_sitemap" to PLUGINS.'
    if not any(site.settings.save_as for site in reading.sites):
        return "NEWS_SITEMAP_SAVE_AS turns the plugin off, so nothing would be written."
    try:
        build.check_names(selections)
    except OutputError as error:
        return str(error)
    return summarise(reading.sites, selections, now)


def _entry_to_show(decision: Decision, found: lookup.Found) -> NewsEntry | None:
    is_named = decision.article.source in found.singled_out
    return (decision.entry or decision.untimely_entry) if is_named else None


def _as_json(decision: Decision, now: float, found: lookup.Found) -> dict[str, object]:
    article = decision.article
    is_article = decision.reason not in ("unreadable", "skipped")
    loc = address_of(article, decision.site.settings)[0] if is_article else ""
    row: dict[str, object] = {
        "source": short_path(article.source),
        "url": loc or None,
        "date": article.date.text or None,
        "reason": decision.reason,
        "detail": detail(decision, now),
        "problems": [str(each) for each in (*decision.problems, *decision.remarks)],
    }
    if entry := _entry_to_show(decision, found):
        row |= entry_as_json(decision, entry)
    return row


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
        for problem in each.problems:
            why.append(f"\n! {problem}", "yellow")
        for remark in each.remarks:
            why.append(f"\n? {remark}", "cyan")
        table.add_row(verdict, source, date, why)
    print_table(table)
