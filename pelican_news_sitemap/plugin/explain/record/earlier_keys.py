"""The keys by which the records of earlier formats know a message."""

from collections.abc import Iterator
from itertools import product

from ....values.problems import gist, quoted
from ..messages import Message

Stored = tuple[str, ...]

# A record of format 7 knows a lost field by the gist of one of these sentences.
_CUT_OFF = """is not read, as line 1, "", ends Markdown's front matter, so {}. {}"""
_COSTS = (
    "the article is left out of the sitemap, but its page is public",
    "it is left out",
    "the article is not listed",
)
_FIXES = (
    "Remove that line.",
    'Write each field on one line, as "", and leave a blank line before the text. '
    "Only a summary or a news_ field may go on in lines indented by four spaces.",
)
_IN_TEXT = "is taken for text, as {}. Keep only one {}."
_PLACES = (
    "it lies outside the front matter; move it there",
    "fields count only straight below the top heading; move it up there",
    "the story has a second top heading; underline that one with another sign",
    "the story does not begin with a heading; put one first, with the fields below it",
)
_REPEATED = 'is ignored, as line 1 has the Status "", and {} counts. Keep only the right line.'
_MISNAMED = "does not hold the story back, as Pelican has no such field. {}{}"
_RENAMINGS = ("Write Status: draft in its place.", 'Did you mean ""?')
_LIST = (
    "is empty, as Markdown took its list, and all after it, for the article's text. "
    "Indent the items by four spaces, or use pelican-yaml-metadata, with no space after either ---."
)


def in_format_7(message: Message) -> Iterator[Stored]:
    yield from (each.stored for each in message.keys_in_format_7)
    if message.problem and message.problem.fixes_of_loss:
        place, field, value, _, *waiting = message.key.stored
        yield (place, field, "", gist(_LIST), *waiting)
        for sentence in _sentences_on(field):
            yield (place, field, value, gist(sentence), *waiting)


def in_format_5(message: Message) -> list[Stored]:
    """That format knew a message by its words, in which docutils gave a source's whole path."""
    place = message.key.subject[0]
    if problem := message.problem:
        return [(place, problem.field, problem.text, quoted(problem.value))]
    with_whole_path = message.text.replace(place, message.source, 1)
    pelicans_words = message.text.partition(": ")[2]
    return [(message.text,), (pelicans_words,), (place, message.text), (place, with_whole_path)]


def _sentences_on(field: str) -> Iterator[str]:
    for cost, fix in product(_COSTS, _FIXES):
        yield _CUT_OFF.format(cost, fix)
    for place in _PLACES:
        yield _IN_TEXT.format(place, field.capitalize())
    for outcome in ("only that", "neither"):
        yield _REPEATED.format(outcome)
    for fix, more in product(_RENAMINGS, ("", " Then change the Status that it has.")):
        yield _MISNAMED.format(fix, more)
