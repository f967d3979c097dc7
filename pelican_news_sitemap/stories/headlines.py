"""Remarks on a headline. The title itself is never changed."""

import re
from collections.abc import Iterator
from datetime import datetime

from dateutil import parser

from ..sitemap.entry import NewsEntry
from ..values import text
from ..values.problems import Problem
from .records import Article

_SEPARATOR = re.compile(r" (?:[-–—·•»/]|::|--) | ?[|｜] ?|[:,] (?=[Bb]y )| \((?=[^()]*\)$)")
_LONGEST_DATE = 40


def headline_remarks(article: Article, entry: NewsEntry) -> Iterator[Problem]:
    """Find what Google does not want in a title."""
    for piece in _SEPARATOR.split(entry.title)[1:]:
        if "(" not in piece:
            piece = piece.removesuffix(")")
        if what := _what_it_is(piece, article, entry):
            fix = "Google wants the headline alone; add news_title."
            yield Problem("title", piece, f"is {what}. {fix}")


def _what_it_is(piece: str, article: Article, entry: NewsEntry) -> str:
    words = text.folded(piece)
    if text.folded(entry.name) in (words, words.rpartition(" (")[0]):
        return "the publication's name"
    if words.removeprefix("by ") in (text.folded(str(author)) for author in article.authors):
        return "the author"
    if len(piece) < _LONGEST_DATE and _names_day(piece, entry.date.text[:10]):
        return "the date"
    return ""


def _names_day(piece: str, day: str) -> bool:
    """Tell whether these words name the day, by at least its month and number."""
    wanted = datetime.fromisoformat(day)
    # What the words leave out is filled in from a date that differs in both.
    other_month = 3 if wanted.month == 1 else 1
    other_day = wanted.day % 2 + 1
    filler = datetime(wanted.year, other_month, other_day)
    try:
        readings = [
            parser.parse(piece, default=filler, dayfirst=day_first, ignoretz=True)
            for day_first in (False, True)
        ]
    except (ValueError, ArithmeticError):
        return False
    return any(reading.date() == wanted.date() for reading in readings)
