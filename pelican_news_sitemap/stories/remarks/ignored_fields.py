"""Fields that were typed, but that Pelican did not read. A story may stay live for want of one."""

import re
from collections.abc import Iterable, Iterator
from datetime import tzinfo
from functools import cache

from ...values import text
from ...values.problems import Problem, Remark, closest, quoted
from .. import cut_off
from ..field_lists import fields_in_text, why_in_text
from ..records import Article
from ..typed import TypedField, in_front_matter, read_text, setting_behind, words_of
from ..typed_dates import gives, lines_that_give

# These decide whether a story is listed, and each takes one value.
DECIDING_FIELDS = ("status", "date", "news_sitemap")
_WITHHOLDING_STATUSES = ("draft", "hidden", "skip")
_STATUS_LINE = r"""(?im)^ {0,3}:?status[ \t]*+:[ \t]*+["']?(\w++)["']?[ \t]*+$"""
_FIRST_PARAGRAPH = r"\s*+<p>(?!<code|<tt)(.*)"


def ignored_fields(article: Article) -> Iterator[Remark]:
    """Find those that lie in the text, or that have a misspelled name."""
    html = article.content.html_as_read()
    yield from _misspelled_status(article)
    in_field_lists = fields_in_text(html, DECIDING_FIELDS)
    why = why_in_text(html, article.title) if in_field_lists else ""
    for name, value in in_field_lists:
        if not _was_read(article, name, [value]):
            yield _taken_for_text(name, value, why)
    if "status" in html.lower() and "status" not in dict(in_field_lists):
        yield from _status_in_text(article, html)


def unread_withholding(article: Article, zone: tzinfo) -> Iterator[Remark]:
    """Find each Status in a source that would withhold the story, if Pelican had read it."""
    for each in filter(None, (repeated_field(article, "status", zone), *ignored_fields(article))):
        is_status = each.field == "status" or _is_like_status(each.field)
        if is_status and _withholds(str(each.value)) and not setting_behind(article, each.field):
            yield each


def repeated_field(article: Article, name: str, zone: tzinfo) -> Remark | None:
    """Remark on a field that is typed again with another value. `zone` is the site's."""
    typed = in_front_matter(article.source, article.content.head(), name)
    if len({text.folded(each.value) for each in typed}) < 2:
        return None
    if name in ("date", "modified"):
        read = lines_that_give(article, name, typed, zone)
    else:
        read = [each for each in typed if _was_read(article, name, each.spellings())]
    ignored = [each for each in typed if each not in read]
    if not ignored:
        return None
    other = (read or ignored)[0]
    *_, lost = [each for each in ignored if _withholds(each.value)] or ignored
    outcome = "only that counts" if read else "neither counts"
    fault = f"is ignored, as line {other.line} has the {name.capitalize()} {quoted(other.value)}"
    return Remark(name, lost.value, f"{fault}, and {outcome}. Keep only the right line.")


def _withholds(status: str) -> bool:
    return any(map(TypedField(0, [status]).states, _WITHHOLDING_STATUSES))


def _was_read(article: Article, name: str, spellings: Iterable[str]) -> bool:
    """Tell whether a field that is typed in one of these ways has the value that Pelican has."""
    if name == "date":
        return bool(article.date.text) and any(gives(article.date, each) for each in spellings)
    if name == "news_sitemap":
        flag = text.flag(article.fields.get(name))
        return flag is not None and flag in map(text.flag, spellings)
    return words_of(article.fields.get(name, "published")) in map(words_of, spellings)


def _status_in_text(article: Article, html: str) -> Iterator[Remark]:
    lost: list[Problem] = []
    if found := cut_off.find_break(article.content.head()):
        lost += cut_off.lost_fields(article, found, ["status"], cut_off.PAGE_STAYS)
    if lost:
        yield from (Remark(*each) for each in lost)
        return
    for status in _at_either_end(article.source, html):
        if _withholds(status) and not _was_read(article, "status", [status]):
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
        if _withholds(value) and not _was_read(article, "status", [value]):
            sentence = "does not hold the story back, as Pelican has no such field."
            fix = " Then change the Status that it has." if "status" in article.fields else ""
            yield Remark(name, value, f'{sentence} Did you mean "Status"?{fix}')


@cache
def _is_like_status(name: str) -> bool:
    return name != "status" and bool(closest(name, ["status"], likeness=0.8))
