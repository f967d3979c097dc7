"""What is wrong with a value, in words that are safe to print."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

_LONGEST_QUOTE = 200
_PARTICULARS = r'"[^"]*+"|https?://\S++|\d[\d,]*+(?: min| h| days?)?'


class Problem(NamedTuple):
    """A field or setting, its value, and the rest of a sentence that ends with the fix."""

    field: str
    value: object
    text: str
    has_one_fix: bool = False  # One setting mends it for every article.
    fixes_of_loss: tuple[str, ...] = ()  # For a lost field, the sentences that end its text.

    def __str__(self) -> str:
        return printable(f"{self.field}: {quoted(self.value)} {self.text}")


class Remark(Problem):
    """A problem that may be meant. `explain` shows it, and a build only counts it."""

    __slots__ = ()


def without_fixes_given(words: str, problem: Problem, given: set[str]) -> str:
    """Say a fix once for the lost fields of one story. `given` collects those that were said."""
    for fix in given.intersection(problem.fixes_of_loss):
        words = words.replace(printable(f" {fix}"), "")
    given.update(problem.fixes_of_loss)
    return words


def quoted(value: object) -> str:
    return f'"{shortened(value)}"' if isinstance(value, str) else shortened(repr(value))


def shortened(text: str) -> str:
    return text[:_LONGEST_QUOTE] + "..." if len(text) > _LONGEST_QUOTE else text


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def gist(sentence: str) -> str:
    """Take out what differs from place to place: values, addresses, ages and other numbers."""
    return re.sub(_PARTICULARS, "", sentence)


def closest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """Return the choice that a word is most likely a misspelling of, if any."""
    from difflib import get_close_matches

    by_key = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower()[:_LONGEST_QUOTE], by_key, n=1, cutoff=likeness)
    return by_key[close[0]] if close else ""


def advice(word: str, choices: Collection[str]) -> str:
    """Suggest the closest of the choices, or list them all."""
    if close := closest(word, choices):
        return f'Did you mean "{close}"?'
    return f"Use one of: {', '.join(choices)}."


def short_path(path: str | Path) -> str:
    """Name a file from the working folder, if it lies there."""
    return _from_folder(path, os.getcwd())


@cache  # With a record, `explain` asks five times for the name of each story.
def _from_folder(file: str | Path, folder: str) -> str:
    path = Path(file)
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def joined(words: Sequence[str]) -> str:
    """Make "a, b and c"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
