"""Fields that were typed, but that Pelican did not read. A story may stay live for want of one."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from ...values import text
from ...values.problems import Problem, Remark, closest, quoted
from .. import cut_off
from ..field_lists import fields_in_text, why_in_text
from ..records import Article, Decision
from ..typed import in_front_matter, read_head, read_text, words_of
from ..typed_dates import gives

DECIDING_FIELDS = ("status", "date", "news_sitemap")
_WITHHOLDING_STATUSES = ("draft", "hidden", "skip")
_WORDS_LIKE_STATUS = ("stats", "states", "statue", "statute")
_STATUS_LINE = r"""(?im)^ {0,3}:?status[ \t]*+:[ \t]*+["']?(\w++)["']?[ \t]*+$"""
_FIRST_PARAGRAPH = r"\s*+<p>(?!<code|<tt)(.*)"


def ignored_fields(decision: Decision) -> Iterator[Remark]:
    """Find those that lie in the text, or that have a misspelled name."""
    article = decision.article
    html = article.content.html_as_read()
    yield from _misspelled_status(article)
    in_field_lists = fields_in_text(html)
    for name, value in in_field_lists:
        if name in DECIDING_FIELDS and not _was_read(article, name, [value]):
            yield _taken_for_text(name, value, why_in_text(html, article.title))
    if "status" in html.lower() and "status" not in dict(in_field_lists):
        yield from _status_in_text(decision, html)


def repeated_field(article: Article, name: str, head: str) -> Remark | None:
    """Remark on a field that is typed again with another value."""
    typed = in_front_matter(article.source, head, name)
    if len(typed) < 2 or len({words_of(each.value) for each in typed}) < 2:
        return None
    ignored = [each for each in typed if not _was_read(article, name, each.spellings())]
    if not ignored:
        return None
    read = [each for each in typed if each not in ignored]
    other = (read or ignored)[0]
    outcome = "only that counts" if read else "neither counts"
    fault = f"is ignored, as line {other.line} has the {name.capitalize()} {quoted(other.value)}"
    return Remark(name, ignored[-1].value, f"{fault}, and {outcome}. Keep only the right line.")


def _was_read(article: Article, name: str, spellings: Iterable[str]) -> bool:
    """Tell whether a field that is typed in one of these ways has the value that Pelican has."""
    if name in ("date", "modified"):
        date = article.date if name == "date" else article.modified
        return any(gives(date, each) for each in spellings) if date and date.text else False
    if name == "news_sitemap":
        flag = text.flag(article.fields.get(name))
        return flag is not None and flag in map(text.flag, spellings)
    return words_of(article.fields.get(name, "published")) in map(words_of, spellings)


def _status_in_text(decision: Decision, html: str) -> Iterator[Remark]:
    article = decision.article
    lost: list[Problem] = []
    if found := cut_off.find_break(read_head(article.source)):
        lost += cut_off.lost_fields(article, found, ["status"], cut_off.PAGE_STAYS)
    if lost:
        yield from (Remark(*each) for each in lost if each not in decision.problems)
        return
    for status in _at_either_end(article.source, html):
        if status.lower() in _WITHHOLDING_STATUSES and not _was_read(article, "status", [status]):
            why = "it lies outside the front matter; move it there"
            yield _taken_for_text("status", status, why)
            return


def _at_either_end(source: str, html: str) -> Iterator[str]:
    """Yield the value of the text's first or last line, if that line is only a Status."""
    start = re.match(_FIRST_PARAGRAPH, html)
    opening = words_of(start[1]) if start else ""
    typed = read_text(source).rstrip()
    for line in re.finditer(_STATUS_LINE, typed):
        is_first = f"{opening} ".startswith(f"{words_of(line[0])} ")
        if is_first or line.end() == len(typed):
            yield line[1]


def _taken_for_text(name: str, value: str, why: str) -> Remark:
    return Remark(name, value, f"is taken for text, as {why}. Keep only one {name.capitalize()}.")


def _misspelled_status(article: Article) -> Iterator[Remark]:
    for name in filter(_is_like_status, article.fields):
        value = text.word(article.fields[name])
        if name not in _WORDS_LIKE_STATUS or value.lower() in ("published", *_WITHHOLDING_STATUSES):
            sentence = "does not hold the story back, as Pelican has no such field."
            fix = " Then change the Status that it has." if "status" in article.fields else ""
            yield Remark(name, value, f'{sentence} Did you mean "Status"?{fix}')


@cache
def _is_like_status(name: str) -> bool:
    return name != "status" and bool(closest(name, ["status"], likeness=0.8))
