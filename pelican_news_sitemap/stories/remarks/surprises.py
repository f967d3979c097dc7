"""Remarks on a listed story, where what an editor typed does not do what it seems to."""

from collections.abc import Iterator
from functools import cache

from ...sitemap.entry import NewsEntry
from ...values import text
from ...values.problems import Remark, closest
from ...values.window import PublicationDate
from ..records import Article, WithheldOriginal
from ..settings import PREFIX
from ..typed import candidates, read_head
from ..typed_dates import gives

_DEFAULT_SITENAME = "A Pelican Blog"
_STATUSES = ("published", "draft", "hidden", "skip")
_WORDS_LIKE_STATUS = ("stats", "states", "statue", "statute")


def surprises(article: Article, entry: NewsEntry) -> Iterator[Remark]:
    if entry.name == _DEFAULT_SITENAME:
        fix = f"Set SITENAME or {PREFIX}NAME to the name that Google News shows."
        sentence = f"is Pelican's default, and is given as the publication's name. {fix}"
        yield Remark("SITENAME", entry.name, sentence, has_one_fix=True)
    if article.withheld_original:
        yield from _without_its_original(article, article.withheld_original)
    if article.modified:
        yield from _modified_slips(article, article.modified)
    yield from _misspelled_status(article)


def _without_its_original(article: Article, original: WithheldOriginal) -> Iterator[Remark]:
    state = f"has the status {original.status}"
    if original.status == "scheduled":
        if original.date.start <= article.date.start:
            return
        state = f"is embargoed until {original.date.text}"
    fault = f"is published while its original, {original.name}, {state}"
    fix = "To withdraw or hold back a story, do so in each of its languages."
    yield Remark("lang", article.language, f"{fault}. {fix}")


def _modified_slips(article: Article, modified: PublicationDate) -> Iterator[Remark]:
    typed = _modified_lines(article.source, modified)
    if len(typed) > 1:
        fault = f"is typed more than once, and only {modified.text} counts"
        fix = "Keep one line, with the time of the latest correction."
        yield Remark("modified", typed[-1], f"{fault}. {fix}")
    elif modified.start < article.date.start:
        hint = "" if modified.has_time else " A day alone means its first minute."
        fix = "Give the day and the time of the correction."
        sentence = f"is before Date, so no correction is announced.{hint} {fix}"
        yield Remark("modified", typed[0] if typed else modified.text, sentence)


def _modified_lines(source: str, modified: PublicationDate) -> list[str]:
    """Return each Modified in the block of lines that has the one that Pelican read."""
    for block in read_head(source).split("\n\n"):
        fields = list(candidates(f"{block}\n", "modified"))
        spellings = (each for field in fields for each in field.spellings())
        if any(gives(modified, each) for each in spellings):
            return [field.value for field in fields]
    return []


def _misspelled_status(article: Article) -> Iterator[Remark]:
    for name in filter(_is_like_status, article.fields):
        value = text.word(article.fields[name])
        if name not in _WORDS_LIKE_STATUS or value.lower() in _STATUSES:
            sentence = "does not hold the story back, as Pelican has no such field."
            yield Remark(name, value, f'{sentence} Did you mean "Status"?')


@cache
def _is_like_status(name: str) -> bool:
    return name != "status" and bool(closest(name, ["status"], likeness=0.8))
