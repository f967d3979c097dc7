"""Remarks on a headline. The title itself is never changed."""

import html
import re
from datetime import datetime
from html.entities import html5

from dateutil import parser

from ...sitemap.entry import NewsEntry
from ...values import html_text, text
from ...values.problems import Problem, Remark, quoted
from ..front_matter.extent import opens_with_a_fence
from ..front_matter.repeated import joined_headline
from ..front_matter.typed import candidates, read_head
from ..records import Article

_LONGEST_HEADLINE = 1000  # A longer text is not worth the search.
_LONGEST_DATE = 40
_SEPARATOR = r" (?:[-–—·•»/]|::|--) | ?[|｜] ?|[:,] (?=[Bb]y )| \((?=[^()]*\)$)"
_LATEX = r"""(?x)\\[a-zA-Z]++\{                      # \emph{
    |\\\([^()]++\\\)                        # \(x\)
    |(?<![\w$])\$(?:[a-zA-Z]|(?=[^$]*[\\^_{=])[^\s$][^$]*+)(?<!\s)\$(?![\w$])  # $x$, $x^2$
    """
_MARKDOWN = r"""(?x)(?<![\w*])(\*\*?)\w[^*]*+(?<!\s)\1(?![\w*])  # *one*, **two**
    |(?<!\w)_[^\W_][^_]*+(?<!\s)_(?!\w)            # _one_
    |(?<![\w`])`[^`\s][^`]*+`(?![\w`])              # `code`
    |\[[^\[\]]++\]\((?:https?:|/|\{)                # [a link](https:
    |^\#{1,6}[ ](?=[A-Z])                           # a heading
    """
_AFTER_AMPERSAND = r"&([A-Za-z0-9]{1,32};?)"
_MARKS = "\"'“‘\\>|"  # Typogrify curls the quotes.
_YAML_QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?:\s++#.*)?"""
_VOID_TAGS = {"", "br", "wbr"}


def headline_remarks(article: Article, entry: NewsEntry) -> list[Problem]:
    """Find what looks damaged in a title, and what Google does not want there."""
    own_title = article.fields.get("news_title")
    field = "news_title" if own_title else "title"
    if isinstance(own_title or article.title, list) and (twice := joined_headline(article, field)):
        return [twice]
    typed = text.as_text(own_title or article.title)
    if len(typed) > _LONGEST_HEADLINE:
        return []
    if text.is_plain(typed) and ", by " not in typed.lower():
        return []
    remarks: list[Problem] = []
    if _has_yaml_marks(article.source, field, entry.title):
        fault = "shows YAML's marks, as no YAML reader read its front matter"
        fix = "Remove them, or use pelican-yaml-metadata, with no space after either ---."
        remarks.append(Remark(field, entry.title, f"{fault}. {fix}"))
    elif damage := _damage(typed, entry.title):
        remarks.append(Remark(field, typed, damage))
    for piece in re.split(_SEPARATOR, entry.title)[1:]:
        if "(" not in piece:
            piece = piece.removesuffix(")")
        if what := _what_it_is(piece, article, entry):
            fix = "Google wants the headline alone; add news_title."
            remarks.append(Remark(field, piece, f"is {what}. {fix}"))
    return remarks


def _has_yaml_marks(source: str, field: str, shown: str) -> bool:
    """A YAML reader takes off the marks, so that the headline begins with fewer than were typed."""
    marks = _leading_marks(shown)
    head = read_head(source) if marks else ""
    if not opens_with_a_fence(head):
        return False
    for typed in candidates(head, field):
        if typed.holds(shown) and _leading_marks(typed.lines[0]) == marks:
            return typed.is_block or bool(re.fullmatch(_YAML_QUOTED, typed.whole))
    return False


def _leading_marks(headline: str) -> int:
    return len(headline) - len(headline.lstrip(_MARKS))


def _damage(typed: str, shown: str) -> str:
    """Say what a reader will find odd, with the fix."""
    if lost := _lone_tag(typed):
        return f"loses {lost}, which is taken for a tag. If it is text, write &lt; for <."
    if entity := _unended_entity(typed):
        sign = quoted(html.unescape(entity))
        return f"shows {entity} as {sign}, as a browser does. If that is text, write &amp; for &."
    if entity := text.first_entity(shown):
        return f"shows {entity} to readers. If it was escaped twice, escape it once."
    # A tag such as <code> may hold such signs on purpose.
    unmarked = shown if "<code" not in typed and "<tt" not in typed else ""
    for name, pattern in (("LaTeX", _LATEX), ("Markdown", _MARKDOWN)):
        if re.search(pattern, unmarked):
            return f"seems to hold {name}, which is shown as typed. Reword it, or add news_title."
    return ""


def _lone_tag(typed: str) -> str:
    """Return a tag that has no partner, as in "The <dialog> element"."""
    tags = [(tag.name, typed[tag.start : tag.end]) for tag in html_text.find_markup(typed)]
    closed = {name for name, tag in tags if tag.startswith("</")}
    opened = {name for name, tag in tags if not tag.startswith("</")}
    for name, tag in tags:
        is_deliberate = name in _VOID_TAGS or '="' in tag or tag.endswith("/>")
        if name not in opened & closed and not is_deliberate:
            return tag
    return ""


def _unended_entity(typed: str) -> str:
    """Return an entity that only begins a word, as &reg does in "Sign&register"."""
    for word in re.findall(_AFTER_AMPERSAND, typed):
        starts = [word[:length] for length in range(len(word)) if word[:length] in html5]
        if starts and word not in html5:
            return f"&{starts[-1]}"
    return ""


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
