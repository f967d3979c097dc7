"""Fields that Markdown took for text, because a line above them ended the front matter."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..values import text
from ..values.problems import Problem, quoted
from .records import Article
from .typed import TypedField, candidates, words_of

_FIELD_LINES = re.compile(
    r"(?:---.*\n)?(?: {0,3}(?P<last>[\w-]++):.*\n|(?: {4}| {0,3}\t)[ \t]*+\S.*\n)*", re.A
)
_FENCE = r"(?:---|\.\.\.)(?:\s|$)"
_LINES = rf"(?:(?!{_FENCE})[ \t]*+\S.*\n)*"
# Between two fences, a blank line before a further field or a comment does not end the block.
_FENCED_LINES = rf"{_LINES}(?:(?:[ \t]*+\n)+(?=[\w.-]++:|#){_LINES})*(?={_FENCE})"
PAGE_STAYS = "the article is left out of the sitemap, but its page is public"
_LIST_FIX = (
    "Indent the items by four spaces, or use pelican-yaml-metadata, with no space after either ---."
)


class Break(NamedTuple):
    """The line at which Markdown stops reading a source's first block as front matter."""

    line: int
    rest: str  # The block from that line on.
    field_above: str

    @property
    def words(self) -> str:
        return self.rest.partition("\n")[0]

    @property
    def cause(self) -> str:
        return f"line {self.line}, {quoted(self.words)}, ends Markdown's front matter"

    @property
    def fix(self) -> str:
        if not self.words.strip() or self.words.lstrip().startswith("#"):
            return "Remove that line."
        return (
            'Write each field on one line, as "Name: value", and leave a blank line before the '
            "text. Only a summary or a news_ field may go on in lines indented by four spaces."
        )


def find_break(head: str) -> Break | None:
    read = _FIELD_LINES.match(head)
    if not (read and read.end()):
        return None
    after = head[read.end() :]
    is_fenced = head.startswith("---")
    if after.startswith("\n") and not is_fenced:
        return None
    rest = (is_fenced and re.match(_FENCED_LINES, after)) or re.match(_LINES, after)
    if not (rest and rest[0]):
        return None
    return Break(read[0].count("\n") + 1, rest[0], text.field_name(read["last"] or ""))


def lost_fields(
    article: Article, found: Break, names: Iterable[str], loss: str
) -> Iterator[Problem]:
    """Complain of each of these fields that comes after the break. `loss` is what that costs."""
    for name in names:
        for field in candidates(found.rest, name):
            if not field.states(article.fields.get(name)) and _is_in_text(article, name, field):
                sentence = f"is not read, as {found.cause}, so {loss}. {found.fix}"
                yield Problem(name, field.lines[0], sentence)


def emptied_list(article: Article, found: Break) -> Iterator[Problem]:
    """Complain if the break is the first item in the list of one of our fields."""
    name = found.field_above
    is_item = found.words.lstrip().startswith(("- ", "* "))
    if is_item and name.startswith("news_") and article.fields.get(name) == "":
        fault = "is empty, as Markdown took its list, and all after it, for the article's text"
        yield Problem(name, "", f"{fault}. {_LIST_FIX}")


def _is_in_text(article: Article, name: str, field: TypedField) -> bool:
    """Another reader, such as YAML's, reads on where Markdown stops."""
    return words_of([name, field.lines[0]]) in words_of(article.content.html_as_read())
