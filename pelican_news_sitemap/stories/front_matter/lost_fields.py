"""Fields of any name that were typed, but that Pelican did not read as those fields."""

from collections.abc import Iterator, Sequence

from ...values import text
from ..exclusions import keeps_out
from ..records import Article, LostField
from ..settings import Settings
from . import endings
from .endings import Ending
from .extent import is_rest
from .field_lists import fields_in_text
from .plain_values import takes_plainly
from .reading import Reading
from .repeated import ignored_value
from .typed import TypedField, before_comment, candidates, quoting_fix, setting_behind, words_of
from .withholding import OTHER_GENERATORS, may_mean_status, would_withhold

_HEADLINE_FIELDS = ("title", "news_title")


def lost_fields(article: Article, head: str, settings: Settings) -> list[LostField]:
    """Return one for each name, whether or not anything reads a field of that name."""
    reading = Reading.of(article, head)
    in_text = reading.in_text()
    found = list(_taken_for_text(in_text, article, reading, settings)) if in_text else []
    if is_rest(article.source):
        found += _in_field_lists(article, reading, settings)
    if reading.front_matter.is_fenced:
        found += _with_a_space_in_the_name(article, reading, settings)
        found += _cut_by_a_comment(reading)
    found += _ignored_statuses(article, reading, settings)
    return _gravest_of_each(found) if found else found


def _gravest_of_each(found: list[LostField]) -> list[LostField]:
    by_name: dict[str, LostField] = {}
    for each in sorted(found, key=lambda each: (each.may_be_text, not each.withholds)):
        by_name.setdefault(each.name, each)
    return list(by_name.values())


def _taken_for_text(
    fields: list[TypedField], article: Article, reading: Reading, settings: Settings
) -> Iterator[LostField]:
    """Sift those in the front matter's last lines, and in the text's first paragraphs."""
    meant = {each.line: _lines_that_count(each, article, reading, settings) for each in fields}
    lost = [each for each in fields if meant[each.line]]
    for field, ending in zip(lost, endings.endings_of(lost, reading), strict=True):
        yield _not_read(field, meant[field.line], ending, article, reading)


def _lines_that_count(
    field: TypedField, article: Article, reading: Reading, settings: Settings
) -> list[str]:
    """Return the lines that would give a field its value, or none if this one is just text."""
    name = field.name
    lines = field.meant_lines(is_yaml=reading.front_matter.is_fenced)
    value = " ".join(lines)
    is_as_read = name in article.fields and words_of(article.fields[name]) == words_of(value)
    if is_as_read or not _counts(name, value, article, settings):
        return []
    if would_withhold(name, value, article.status) or keeps_out(name, value):
        return lines
    if field.line > reading.front_matter.last_line:
        return [] if _may_be_a_fact(name, article, reading) else lines
    earlier = [each.value for each in _other_lines(field, reading) if each.value]
    return [] if earlier and name == "title" else list(dict.fromkeys([*earlier, *lines]))


def _may_be_a_fact(name: str, article: Article, reading: Reading) -> bool:
    """A box of facts may open the text, with an event's date or a book's title."""
    if name == "date":
        return bool(article.date.text) and not article.is_dated_by_file
    if name in article.fields:  # Its line may lie inside YAML's braces.
        return any(candidates(reading.front_matter.text, name))
    return name in reading.typed_names


def _other_lines(field: TypedField, reading: Reading) -> list[TypedField]:
    """Return the lines of the same name that Pelican did read."""
    seen = reading.above_text(field.name) if field.name in reading.fields else []
    return [each for each in seen if each.line != field.line]


def _counts(name: str, value: str, article: Article, settings: Settings) -> bool:
    return would_withhold(name, value, article.status) or takes_plainly(name, value, settings)


def _with_a_space_in_the_name(
    article: Article, reading: Reading, settings: Settings
) -> Iterator[LostField]:
    """To YAML, a no-break space before the colon is a part of the name."""
    for name in () if reading.head.isascii() else article.content.names_with_a_space():
        for field in reading.front_matter.named(name):
            lines = field.meant_lines(is_yaml=True)
            if not field.colon.isascii() and _counts(name, " ".join(lines), article, settings):
                yield _not_read(field, lines, endings.odd_colon(field, reading), article, reading)


def _in_field_lists(article: Article, reading: Reading, settings: Settings) -> Iterator[LostField]:
    """Further on in a reST text, a list may be a box of facts. One that withholds is none."""
    fields = fields_in_text(reading.html)
    if not fields:
        return
    ending = endings.in_field_list(0, reading)
    for name, value in fields:
        # The story has its heading, so a title in its text is that of something else.
        if name != "title" and _counts(name, value, article, settings):
            lost = _not_read(TypedField(name, 0, [value]), [value], ending, article, reading)
            yield lost._replace(may_be_text=not lost.withholds)


def _ignored_statuses(
    article: Article, reading: Reading, settings: Settings
) -> Iterator[LostField]:
    """Find a second Status, one on the text's last line, and one under another name."""
    second = ignored_value(article, reading, "status", settings.timezone)
    if second and would_withhold("status", second.value, article.status):
        yield second._replace(withholds=True)
    last = reading.closing_status()
    if last and would_withhold("status", last.value, article.status):
        yield _not_read(last, last.lines, endings.at_the_end(last), article, reading)
    for name in filter(may_mean_status, article.fields):
        value = text.word(article.fields[name])
        if name != "status" and would_withhold(name, value, article.status):
            is_a_default = bool(setting_behind(article, name))
            yield _misnamed(name, value, (), article)._replace(may_be_text=is_a_default)


def _cut_by_a_comment(reading: Reading) -> Iterator[LostField]:
    for name in _HEADLINE_FIELDS if "#" in reading.front_matter.text else ():
        for field in reading.front_matter.named(name)[-1:]:
            read = words_of(reading.fields.get(name))
            is_cut = read == words_of(before_comment(field.whole)) != words_of(field.whole)
            if is_cut and field.whole[0] not in "\"'":
                fault = "is cut short, as YAML takes all from # on for a comment"
                fix = f"If that is a part of the headline, {quoting_fix(field)}"
                yield LostField(name, field.whole, fault, (fix,), [field.whole], may_be_text=True)


def _not_read(
    field: TypedField, lines: Sequence[str], ending: Ending, article: Article, reading: Reading
) -> LostField:
    name = field.name
    value = " ".join(field.meant_lines(is_yaml=reading.front_matter.is_fenced))
    withholds = would_withhold(name, value, article.status)
    if withholds and name != "status":
        return _misnamed(name, value, ending.fixes, article)
    is_begun = 0 < field.line < ending.line <= field.last_line and field.lines[0]
    fault = f"is {'read only in part' if is_begun else 'not read'}, as {ending.cause}"
    fixes = ending.fixes
    if _other_lines(field, reading):
        fixes += (f"Keep only one {name.capitalize()}.",)
    return LostField(name, value, fault, fixes, lines, withholds)


def _misnamed(name: str, value: str, more_fixes: tuple[str, ...], article: Article) -> LostField:
    fix = 'Did you mean "Status"?'
    if name in OTHER_GENERATORS:
        fix = "Write Status: draft in its place."
    if "status" in article.fields:
        fix += " Then change the Status that it has."
    fault = "is ignored, as Pelican has no such field"
    return LostField(name, value, fault, (fix, *more_fixes), withholds=True)
