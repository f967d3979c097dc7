"""Fields of any name that were typed, but that Pelican did not read as those fields."""

from collections.abc import Iterator, Sequence

from ..values import text
from ..values.problems import Problem, Remark
from .cut_off import HIDDEN_VALUE, Break, ValueLine, find_break, quoted_line, value_lines
from .exclusions import SECRET_FIELD, withholds
from .field_lists import fields_in_text, why_in_text
from .records import Article, LostField
from .typed import candidates, words_of

PAGE_STAYS = "the article is left out of the sitemap, but its page is public"
_OTHER_FORMATS = (".rst", ".html", ".htm")
_COLON_FIX = 'Type a plain colon straight after the name, as in "Name: value".'
_LIST_FAULT = (
    "is empty, as Markdown took its list, and all after it, for the article's text. "
    "Indent the items by four spaces, or use pelican-yaml-metadata, with no space after either ---"
)


def problem_of(field: LostField, loss: str) -> Problem:
    """`loss` is what the want of the field costs."""
    kind = Remark if field.may_be_text else Problem
    value = HIDDEN_VALUE if field.name == SECRET_FIELD else field.value
    sentence = f"{field.fault}, so {loss}. {field.fix}" if field.fix else f"{field.fault}."
    return kind(field.name, value, sentence)


def lost_fields(article: Article, head: str) -> list[LostField]:
    """Return each once, whether or not anything reads a field of its name."""
    html = article.content.html_as_read()
    lost = _in_field_lists(article, html)
    if not head.isascii():
        lost += _misnamed(article, head)
    if not article.source.endswith(_OTHER_FORMATS) and (found := find_break(head)):
        lost += _cut_off(found, html)
    return list({each.name: each for each in lost}.values()) if lost else lost


def taken_for_text(name: str, value: str, why: str) -> LostField:
    fault = f"is taken for text, as {why}. Keep only one {name.capitalize()}"
    return LostField(name, value, [value], fault, may_be_text=True)


def _in_field_lists(article: Article, html: str) -> list[LostField]:
    fields = fields_in_text(html)
    if not fields:
        return []
    why = why_in_text(html, article.title)
    # The story has its heading, so a title in its text is that of something else.
    return [taken_for_text(name, value, why) for name, value in fields if name != "title"]


def _misnamed(article: Article, head: str) -> Iterator[LostField]:
    """To YAML, a no-break space before the colon is a part of the name."""
    for name in article.content.names_with_a_space():
        value = ", ".join(map(str, text.leaves(article.fields[name])))
        for typed in candidates(head, name):
            yield _with_odd_colon(name, value, [value], typed.line, head.split("\n"))


def _cut_off(found: Break, html: str) -> Iterator[LostField]:
    by_name: dict[str, list[ValueLine]] = {}
    for each in value_lines(found):
        by_name.setdefault(each.name, []).append(each)
    in_text = ""
    for name, lines in by_name.items():
        if lost := _first_that_counts(lines, found):
            in_text = in_text or _letters_of(html)
            if _letters_of(_words_in_text(lost, found)) in in_text:
                values = [lost.value] if name == "status" else _values_of(lines)
                yield _after_break(lost, values, found)


def _words_in_text(lost: ValueLine, found: Break) -> list[str]:
    """Return the lines that show the loss. Another reader, such as YAML's, reads past a break."""
    first = lost.line if lost.colon else found.line
    # Markdown drops any line that begins like a fence.
    return [each for each in found.block[first - 1 : lost.line] if each[:3] not in ("---", "...")]


def _first_that_counts(lines: Sequence[ValueLine], found: Break) -> ValueLine | None:
    """Return the first lost line of a field. A second Title is text, and a Status may be."""
    name = lines[0].name
    lost = [each for each in lines if each.line >= found.line]
    if lines[0].line < found.line and name == "title":
        return None
    if lines[0].line < found.line and name == "status" and lines[0].value:
        lost = [each for each in lost if withholds(each.value)]
    return next((each for each in lost if withholds(each.value)), lost[0] if lost else None)


def _values_of(lines: Sequence[ValueLine]) -> list[str]:
    if items := [each.value for each in lines if each.is_item]:
        return [", ".join(items)]
    return [each.value for each in lines]


def _after_break(lost: ValueLine, values: list[str], found: Break) -> LostField:
    if not lost.colon.isascii():
        return _with_odd_colon(lost.name, lost.value, values, lost.line, found.block)
    if lost.is_item and lost.line == found.line and lost.name.startswith("news_"):
        return LostField(lost.name, "", values, _LIST_FAULT)
    return LostField(lost.name, lost.value, values, f"is not read, as {found.cause}", found.fix)


def _with_odd_colon(
    name: str, value: str, values: list[str], line: int, source: Sequence[str]
) -> LostField:
    words = quoted_line(source[line - 1])
    fault = f"is not read, as line {line}, {words}, has another sign after the name"
    return LostField(name, value, values, fault, _COLON_FIX)


def _letters_of(value: object) -> str:
    """Markdown's emphasis can join two words."""
    return words_of(value).replace(" ", "")
