"""The `explain` command."""

import math
import os
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from rich.table import Table
from rich.text import Text

from .. import build, report
from ..decisions import address_of
from ..problems import printable, short_path
from ..records import Decision
from ..selection import select
from ..window import DAY, HOUR
from .terminal import CannotRun, clock, console, print_json
from .wording import detail, remarks

RECENT_DAYS = 7


def explain(args: Namespace) -> int:
    from .rehearsal import rehearse  # Slow to import, and no other command needs it.

    # argparse hands -e every word that follows it.
    named = [each for each in args.extra_settings if "=" not in each and os.path.exists(each)]
    overrides = [each for each in args.extra_settings if each not in named]
    named += args.sources
    sites, is_loaded = rehearse(args.settings, overrides)
    settings = sites[0].settings
    outcome = build.check_settings(sites)
    if outcome.errors:
        raise CannotRun(" ".join(outcome.errors))

    now = build.read_clock(sites) if args.now is None else clock(args.now, settings.timezone)
    look_back = math.inf if args.all or named else RECENT_DAYS * DAY - settings.max_age_hours * HOUR
    selections = select(sites, now, look_back)
    decisions = [each for selection in selections for each in selection.decisions]
    decisions.sort(key=lambda each: -each.article.date.start)

    notes = outcome.warnings
    paths = {name: _locate(name, sites[0].content) for name in named}
    if paths:
        decisions, found = _among(decisions, set(paths.values()))
        notes += _without_article(paths, found)
    elif not decisions:
        notes.append("The site has no article." if args.all else "No recent article; try --all.")
    if not is_loaded:
        notes.append(
            'The plugin is off, so nothing would be written. Add "news_sitemap" to PLUGINS.'
        )
    elif not any(site.settings.save_as for site in sites):
        notes.append("NEWS_SITEMAP_SAVE_AS turns the plugin off, so nothing would be written.")
    else:
        notes.append(report.summary(sites, selections, now))

    if args.json:
        print_json({"articles": [_as_json(each, now) for each in decisions]})
    else:
        _print_table([each for each in decisions if args.all or not each.article.is_copy], now)
    for note in notes:
        console(stderr=args.json).out(note)
    return 0 if all(path.exists() for path in paths.values()) else 2


def _locate(name: str, content: str) -> Path:
    return (Path(name) if os.path.exists(name) else Path(content, name)).resolve()


def _among(decisions: Iterable[Decision], paths: set[Path]) -> tuple[list[Decision], set[Path]]:
    """Return the decisions on sources at or below these paths, and the paths that have any."""
    kept, found = [], set()
    for each in decisions:
        source = Path(each.article.source).resolve()
        if matches := paths & {source, *source.parents}:
            kept.append(each)
            found |= matches
    return kept, found


def _without_article(paths: Mapping[str, Path], found: set[Path]) -> Iterator[str]:
    for name, path in paths.items():
        if not path.exists():
            yield printable(f"{name}: no such file, so no article.")
        elif path not in found:
            yield printable(
                f"{name}: Pelican made no article of it. It may be a page, lack a title or a "
                "date, have Status: skip, lie outside ARTICLE_PATHS, or have an extension that "
                "Pelican does not read, such as .MD for .md."
            )


def _as_json(decision: Decision, now: float) -> dict[str, object]:
    article = decision.article
    return {
        "source": short_path(article.source),
        "url": address_of(article, decision.site.settings)[0] or None,
        "date": article.date.text or None,
        "reason": decision.reason,
        "detail": detail(decision, now),
        "problems": remarks(decision),
    }


def _print_table(decisions: Sequence[Decision], now: float) -> None:
    if not decisions:
        return
    table = Table(box=None, pad_edge=False)
    table.add_column("", no_wrap=True, min_width=3)
    table.add_column("Source", overflow="fold")
    table.add_column("Date", min_width=10)
    table.add_column("Why", overflow="fold")
    for each in decisions:
        why = Text(detail(each, now))
        for remark in remarks(each):
            why.append(f"\n! {remark}", "yellow")
        verdict = Text("in", "bold green") if each.entry else Text("out", "bold red")
        date = each.article.date.text[:16].replace("T", " ")
        table.add_row(verdict, Text(printable(short_path(each.article.source))), date, why)
    out = console()
    with out.capture() as captured:
        out.print(table)
    print(*(line.rstrip() for line in captured.get().splitlines()), "", sep="\n")
