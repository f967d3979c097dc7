"""The decisions that `explain` has found, as a table or as JSON."""

from argparse import Namespace
from collections.abc import Sequence

from rich.text import Text

from ..sitemap.entry import NewsEntry
from ..stories import lookup
from ..stories.addresses import address_of
from ..stories.records import Decision
from ..values.problems import printable, short_path
from .named_story import entry_as_json, print_entry
from .terminal import new_table, print_json, print_table
from .wording import detail


def print_found(found: lookup.Found, now: float, args: Namespace) -> None:
    if args.json:
        print_json({"articles": [_as_json(each, now, found) for each in found.decisions]})
        return
    shown = [each for each in found.decisions if args.all or args.check or not each.article.is_copy]
    _print_decisions(shown, now)
    for each in shown:
        if entry := _entry_to_show(each, found):
            print_entry(each, entry)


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
