"""Fields that were typed, but that Pelican did not read. A story may stay live for want of one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from functools import cache

from ...values import text
from ...values.problems import Remark, closest, quoted
from ..exclusions import WITHHOLDING_STATUSES, withholds
from ..lost_fields import PAGE_STAYS, lost_fields, problem_of, taken_for_text
from ..records import Article, LostField
from ..typed import COLON, TypedField, in_front_matter, read_text, setting_behind, words_of
from ..typed_dates import lines_that_give

# These decide whether a story is listed, and each takes one value.
DECIDING_FIELDS = ("status", "date", "news_sitemap")
# The fields by which Hugo and Jekyll withhold a story, each with the value that does so.
_OTHER_GENERATORS = {"draft": True, "published": False}
_STATUS_LINE = rf"""(?im)^ {{0,3}}:?status{COLON}[^\S\n]*+["']?(\w++)["']?[ \t]*+$"""
_FIRST_PARAGRAPH = r"\s*+<p>(?!<code|<tt)(.*)"


def ignored_withholding(article: Article, lost: Sequence[LostField]) -> Iterator[Remark]:
    """Find each line that is meant to withhold a story, but lies in its text or is misnamed."""
    yield from _under_another_name(article, lost)
    statuses = lost and [each for each in lost if each.name == "status"]
    for field in statuses or _at_either_end(article):
        if withholds(field.value) and not _has_status(article, field.value):
            yield Remark(*problem_of(field, PAGE_STAYS))
            return


def unread_withholding(article: Article, zone: tzinfo) -> Iterator[Remark]:
    """Find each line of a source that would withhold the story, if Pelican had understood it."""
    second = repeated_field(article, "status", zone)
    if second and withholds(str(second.value)):
        yield second
    for each in ignored_withholding(article, lost_fields(article, article.content.head())):
        if each.field == "status" or not setting_behind(article, each.field):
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
    *_, lost = [each for each in ignored if withholds(each.value)] or ignored
    outcome = "only that counts" if read else "neither counts"
    fault = f"is ignored, as line {other.line} has the {name.capitalize()} {quoted(other.value)}"
    return Remark(name, lost.value, f"{fault}, and {outcome}. Keep only the right line.")


def _was_read(article: Article, name: str, spellings: Iterable[str]) -> bool:
    """Tell whether a field that is typed in one of these ways has the value that Pelican has."""
    if name == "news_sitemap":
        flag = text.flag(article.fields.get(name))
        return flag is not None and flag in map(text.flag, spellings)
    return words_of(article.fields.get(name, "published")) in map(words_of, spellings)


def _has_status(article: Article, typed: str) -> bool:
    return TypedField(0, [typed]).states(article.status)


def _at_either_end(article: Article) -> Iterator[LostField]:
    """Yield the text's first or last line, if that line is only a Status."""
    html = article.content.html_as_read()
    if "status" not in html.lower():
        return
    start = re.match(_FIRST_PARAGRAPH, html)
    opening = words_of(start[1]) if start else ""
    typed = read_text(article.source).rstrip()
    for line in re.finditer(_STATUS_LINE, typed):
        is_first = f"{opening} ".startswith(f"{words_of(line[0])} ")
        if is_first or line.end() == len(typed):
            why = "it lies outside the front matter; move it there"
            yield taken_for_text("status", line[1], why)


def _under_another_name(article: Article, lost: Sequence[LostField]) -> Iterator[Remark]:
    fields = (
        {each.name: each.value for each in lost} | {**article.fields} if lost else article.fields
    )
    for name in filter(_may_mean_status, fields):
        value = text.word(fields[name])
        if name in _OTHER_GENERATORS:
            is_ignored = article.status not in WITHHOLDING_STATUSES
            is_ignored &= text.flag(value) is _OTHER_GENERATORS[name]
            fix = "Write Status: draft in its place."
        else:
            is_ignored = withholds(value) and not _has_status(article, value)
            fix = 'Did you mean "Status"?'
        if is_ignored:
            fault = "does not hold the story back, as Pelican has no such field."
            fix += " Then change the Status that it has." if "status" in article.fields else ""
            yield Remark(name, value, f"{fault} {fix}")


@cache
def _may_mean_status(name: str) -> bool:
    is_misspelled = name != "status" and bool(closest(name, ["status"], likeness=0.8))
    return is_misspelled or name in _OTHER_GENERATORS
