"""The rows of `explain`, as a table or as JSON."""

from collections.abc import Sequence

from rich.text import Text

from ..plugin.explain.messages import Message
from ..plugin.explain.telling.explanation import Explanation
from ..plugin.explain.telling.rows import Row
from ..stories.addresses import address_of
from ..stories.records import Decision
from ..values.problems import printable
from .named_story import entry_as_json, print_entry
from .terminal import new_table, note, print_json, print_table, say
from .wording import date_in_site_zone, detail

_MARKS = {"warning": ("!", "yellow"), "remark": ("?", "cyan")}


def print_as_table(
    rows: Sequence[Row],
    lines: Sequence[str],
    explanation: Explanation,
    singled_out: Sequence[Decision],
) -> None:
    if rows:
        _print_rows(rows, explanation.now)
    named = set(map(id, singled_out))
    for decision, *_ in rows:
        if id(decision) in named and (entry := decision.without_clock.entry):
            print_entry(decision, entry, explanation.pictures_of(decision, entry))
    for line in lines:
        say(line)


def print_as_json(
    rows: Sequence[Row], lines: Sequence[str], explanation: Explanation, *, has_entries: bool
) -> None:
    articles = []
    for row in rows:
        article = _as_json(row, explanation.now)
        if has_entries and (entry := row.decision.without_clock.entry):
            article |= entry_as_json(entry, explanation.pictures_of(row.decision, entry))
        articles.append(article)
    print_json({"articles": articles})
    for line in lines:
        note(line)


def _as_json(row: Row, now: float) -> dict[str, object]:
    decision = row.decision
    article = decision.article
    loc = address_of(article, decision.settings)[0] if decision.has_article else ""
    return {
        "source": article.name,
        "url": loc or None,
        "date": article.date.text or None,
        "reason": decision.reason,
        "detail": detail(row, now),
        "problems": [each.text for each in row.messages if not each.is_in_decision],
    }


def _print_rows(rows: Sequence[Row], now: float) -> None:
    table = new_table()
    table.add_column("", no_wrap=True, min_width=3)
    table.add_column("Source", overflow="fold")
    table.add_column("Date", min_width=10)
    table.add_column("Why", overflow="fold")
    for row in rows:
        decision = row.decision
        date = date_in_site_zone(decision)
        table.add_row(_verdict(row), Text(printable(decision.article.name)), date, _why(row, now))
    print_table(table)


def _verdict(row: Row) -> Text:
    if row.decision.entry:
        return Text("in", "bold green")
    is_live = any(each.page == "live" for each in row.messages)  # "out" would read as withdrawn.
    return Text("live" if is_live else "out", "bold red")


def _why(row: Row, now: float) -> Text:
    """News of the story's page takes the place of its reason, unless that holds a message too."""
    on_page = [_marked(each) for each in row.messages if each.page]
    others = [_marked(each) for each in row.messages if not (each.page or each.is_in_decision)]
    needs_reason = not on_page or any(each.is_in_decision for each in row.messages)
    reason = [Text(detail(row, now))] if needs_reason else []
    return Text("\n").join([*on_page, *reason, *others])


def _marked(message: Message) -> Text:
    mark, colour = _MARKS[message.severity]
    return Text(f"{mark} {printable(message.text)}", colour)
