"""What is wrong with a value, in words that are safe to print."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_LONGEST_QUOTE = 200


class Problem(NamedTuple):
    """A field or setting, its value, and the rest of a sentence that ends with the fix."""

    field: str
    value: object
    text: str
    has_one_fix: bool = False  # One setting mends it for every article.

    def __str__(self) -> str:
        return printable(f"{self.field}: {quoted(self.value)} {self.text}")


def quoted(value: object) -> str:
    text = value if isinstance(value, str) else repr(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def advice(word: str, choices: Iterable[str]) -> str:
    """Suggest the closest of the choices, or list them all."""
    from difflib import get_close_matches

    by_key = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(word.lower()[:_LONGEST_QUOTE], by_key, n=1):
        return f'Did you mean "{by_key[close[0]]}"?'
    return f"Use one of: {', '.join(by_key.values())}."


def short_path(path: str | Path) -> str:
    """Name a file from the working folder, if it lies there."""
    path, here = Path(path), Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
