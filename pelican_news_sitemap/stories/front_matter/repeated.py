"""A field that is typed twice, of which Pelican keeps one value or none."""

from collections.abc import Iterable
from datetime import tzinfo

from ...values import text
from ...values.problems import Problem, Remark, joined, quoted
from ..records import Article, LostField
from .dates import lines_that_give
from .losses import problem_of
from .reading import Reading
from .typed import TypedField, words_of
from .withholding import withheld_as

# These decide whether a story is listed, and each takes one value.
DECIDING_FIELDS = ("status", "date", "news_sitemap")


def repeated_field(article: Article, name: str, zone: tzinfo) -> Remark | None:
    """Remark on a field that is typed again with another value. `zone` is the site's."""
    lost = ignored_value(article, Reading.of(article, article.content.head()), name, zone)
    return Remark(*problem_of(lost)) if lost else None


def ignored_value(article: Article, reading: Reading, name: str, zone: tzinfo) -> LostField | None:
    """Return the line that does not count. Of several, it is one that withholds, or the last."""
    typed = reading.repeats_of(name)
    if not typed or len({text.folded(each.value) for each in typed}) < 2:
        return None
    if name in ("date", "modified"):
        read = lines_that_give(article, name, typed, zone)
    else:
        read = [each for each in typed if _was_read(article, name, each.spellings())]
    ignored = [each for each in typed if each not in read]
    if not ignored:
        return None
    other = (read or ignored)[0]
    *_, lost = [each for each in ignored if withheld_as(each.value)] or ignored
    outcome = "only that counts" if read else "neither counts"
    fault = f"is ignored, as line {other.line} has the {name.capitalize()} {quoted(other.value)}"
    return LostField(name, lost.value, f"{fault}, and {outcome}", ("Keep only the right line.",))


def joined_headline(article: Article, name: str) -> Problem | None:
    """Markdown makes a list of two headlines, so the entry has both."""
    typed = Reading.of(article, article.content.head()).repeats_of(name)
    if not typed:
        return None
    fault = f"is two headlines in one, as {typed_again(typed)}"
    both = " ".join(each.value for each in typed)
    return Problem(name, both, f"{fault}. Keep only the right line.")


def typed_again(lines: list[TypedField]) -> str:
    numbers = joined([str(each.line) for each in lines])
    return f"lines {numbers} each have a {lines[0].name.capitalize()}"


def _was_read(article: Article, name: str, spellings: Iterable[str]) -> bool:
    """Tell whether a field that is typed in one of these ways has the value that Pelican has."""
    if name == "news_sitemap":
        flag = text.flag(article.fields.get(name))
        return flag is not None and flag in map(text.flag, spellings)
    return words_of(article.fields.get(name, "published")) in map(words_of, spellings)
