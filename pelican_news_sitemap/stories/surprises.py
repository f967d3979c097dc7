"""Remarks on a listed story, where an editor's change has not done what it seems to."""

from collections.abc import Iterator

from ..values.problems import Problem, short_path
from .records import Article, Site
from .sources import typed_fields

_NO_CORRECTION = "is before Date, so no correction is announced"


def surprises(article: Article, site: Site) -> Iterator[Problem]:
    if original := site.withheld_original(article):
        source, status = original
        fault = f"is listed, but its original, {short_path(source)}, has the status {status}"
        fix = "To withdraw or hold back a story, do so in each of its languages."
        yield Problem("lang", article.language, f"{fault}. {fix}")

    modified = article.modified
    if not modified:
        return
    typed = [each.value for each in typed_fields(article.source, "modified")]
    if len(typed) > 1:
        fault = f"is typed more than once, and only {modified.text} counts"
        fix = "Keep one line, with the time of the latest correction."
        yield Problem("modified", typed[-1], f"{fault}. {fix}")
    elif modified.start < article.date.start:
        hint = "" if modified.has_time else " A day alone means its first minute."
        sentence = f"{_NO_CORRECTION}.{hint} Give the day and the time of the correction."
        yield Problem("modified", typed[0] if typed else modified.text, sentence)
