"""`explain --check --record`: it adds what became of the pages, and tells each thing once."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ....stories.remarks.day_first import day_first_remark
from ....stories.remarks.surprises import without_its_original
from ....values.problems import Remark
from ....values.window import DAY
from .. import keys
from ..messages import Message
from ..telling.explanation import Explanation
from ..telling.report import Report
from ..telling.rows import Row
from .comparison import Change, Comparison
from .page_news import few_of_each_kind, message_of, still_deployed
from .stopped import withdrawn_before_a_crash, withdrawn_meanwhile
from .told import Told

_NOTICE = 14 * DAY  # A date's two readings are at least 27 days apart.

News = list[tuple[Change, Message]]


class Alarm(NamedTuple):
    """What one run with the record has to tell."""

    untold: Report
    older_faults: int
    save: Callable[[], None]  # Call it once all is told.


def alarm_of(report: Report, explanation: Explanation, told: Told, *, is_named: bool) -> Alarm:
    older_faults = {each.key for each in report.only_faults().only(told.has).all_messages()}
    comparison = Comparison(told.pages, explanation) if explanation.has_read_stories else None
    if comparison:
        rows = [_reviewed(row, comparison, explanation.now, is_named) for row in report.rows]
        report = report._replace(rows=rows)
    news = _worth_telling(_news(comparison, explanation, told), report.rows, is_named)
    found = [each.key for each in (*report.all_messages(), *(message for _, message in news))]

    if not comparison:
        save = partial(told.save_stopped_run, found)
    elif is_named or explanation.sites[0].has_source_in_flux:
        save = partial(told.save_partial_run, found)
    elif explanation.is_stopped:  # The pages stay as they are, and so does what was told of them.
        down = (keys.of_page(each.address, "down") for each in (told.pages or {}).values())
        save = partial(told.save_whole_run, [*found, *filter(told.has_found, down)], told.pages)
    else:
        save = partial(told.save_whole_run, found, comparison.pages)
    untold_news = [(change, message) for change, message in news if not told.has(message)]
    report = _with_news(report, few_of_each_kind(untold_news))
    return Alarm(report.only(lambda each: not told.has(each)), len(older_faults), save)


def _news(comparison: Comparison | None, explanation: Explanation, told: Told) -> News:
    if comparison and not explanation.is_stopped:
        return [(each, message_of(each, comparison, explanation)) for each in comparison.changes]
    if comparison:
        withdrawn = withdrawn_meanwhile(comparison)
    else:
        withdrawn = withdrawn_before_a_crash(told.pages or {}, explanation.sources)
    return [
        (each, still_deployed(each, comparison, explanation))
        for each in withdrawn
        if each.page.address and not told.has_found(keys.of_page(each.page.address, "down"))
    ]


def _reviewed(row: Row, comparison: Comparison, now: float, is_named: bool) -> Row:
    """An old story gets no remark, unless it is named or new. Its date may be misread then."""
    article = row.decision.article
    is_old = row.decision.settings.window(now).is_too_old(article.date)
    if is_old and not is_named and article.name not in comparison.newly_public:
        kept = [each for each in row.messages if each.is_fault or each.is_in_decision]
        return row._replace(messages=kept)
    return row.with_problems("remark", _day_first(row, now))


def _worth_telling(news: News, rows: Sequence[Row], is_named: bool) -> News:
    names = {row.decision.article.name for row in rows}
    said_to_be_public = {
        row.decision.article.name for row in rows for each in row.messages if each.page == "live"
    }
    return [
        (change, message)
        for change, message in news
        if change.name in names or not is_named
        if change.event != "other language" or change.name not in said_to_be_public
    ]


def _day_first(row: Row, now: float) -> Iterator[Remark]:
    """Tell at once what the window would bring up only when the date's other reading has come."""
    decision = row.decision
    ahead = max(_NOTICE, decision.article.date.start - now)
    soon = decision.settings.window(now)._replace(future_minutes=ahead / 60)
    if decision.without_clock.entry and (remark := day_first_remark(decision.article, soon)):
        yield remark


def _with_news(report: Report, news: News) -> Report:
    """Put each message first under its story. A deleted one has no row."""
    rows = report.rows
    for change, message in news:
        rows = [_led_by(change, message, row) if _is_on(message, row) else row for row in rows]
    on_deleted = [message for _, message in news if not message.source]
    return report._replace(rows=rows, messages=[*on_deleted, *report.messages])


def _is_on(message: Message, row: Row) -> bool:
    article = row.decision.article
    return bool(message.source) and article.source == message.source and not article.is_copy


def _led_by(change: Change, message: Message, row: Row) -> Row:
    others = row.messages
    if change.event == "other language":  # The remark says the same, but with no address.
        remarks = list(without_its_original(row.decision.article))
        others = [each for each in others if each.problem not in remarks]
    return row._replace(messages=[message, *others])
