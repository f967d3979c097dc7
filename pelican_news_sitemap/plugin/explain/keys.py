"""The keys by which a message is known again. The record stores them, so no shape may change.

A key holds nothing that varies while the fault stays: no line's number, no temporary path, and
none of another program's words. A `name` is what messages call a source.
"""

from typing import Literal, NamedTuple

from ...stories.causes import place_of
from ...stories.records import Article
from ...values.problems import Problem, gist

PublicFileKind = Literal["public early", "own page", "among the drafts", "source"]
PageEvent = Literal["moved", "down", "left", "other language", "late", "stuck"]


class Key(NamedTuple):
    subject: tuple[str, ...]  # Two runs of Pelican that share it have met the same fault.
    detail: tuple[str, ...] = ()  # What tells that fault's messages apart.

    @property
    def stored(self) -> tuple[str, ...]:
        return self.subject + self.detail


def own_words(text: str) -> Key:
    """Words of our own on the whole site, which never vary."""
    return Key((text,))


def of_problem(article: Article, problem: Problem) -> Key:
    if problem.has_one_fix:
        return own_words(problem.text)
    value = problem.value if isinstance(problem.value, str) else ""
    return Key((place_of(article, problem), problem.field), (value, gist(problem.text)))


def before_it_is_due(key: Key) -> Key:
    return key._replace(detail=(*key.detail, "waiting"))


def never_listed(reason: str) -> Key:
    return Key(("never listed", reason))


def public_file(name: str, kind: PublicFileKind) -> Key:
    return Key((name, kind))


def of_page(address: str, event: PageEvent) -> Key:
    return Key((address, event))


def unread(name: str, field: str, *faulty_line: str) -> Key:
    """In place of a field, it may have another part of the source that is at fault."""
    return Key((name, field), faulty_line)


def capital_skip(name: str) -> Key:
    return Key((name, "capital skip"))


def logged(logger: str, function: str, *first_argument: str) -> Key:
    return Key((logger, function), first_argument)


def logged_on(name: str, key: Key) -> Key:
    return Key((name, *key.subject), key.detail)


def crash(kind_of_error: str, *names: str) -> Key:
    return Key(("crash", kind_of_error), names)


def clash(file: str) -> Key:
    return Key(("one file", file))


def in_the_way(path: str) -> Key:
    return Key(("in the way", path))


def failed_step(step: str, maker: str, place: str) -> Key:
    return Key((step, maker), (place,))


def draft_without_category() -> Key:
    return Key(("draft", "category"))


def in_theme(template: str, *name: str) -> Key:
    return Key(("theme", template), name)
