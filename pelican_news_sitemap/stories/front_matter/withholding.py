"""The typed lines that are meant to keep a story off the site."""

from functools import cache

from ...values import text
from ...values.problems import closest
from .extent import read_front_matter
from .typed import before_comment

_WITHHOLDING_STATUSES = ("draft", "hidden", "skip")
# The fields by which Hugo and Jekyll withhold a story, each with the value that does so.
OTHER_GENERATORS = {"draft": True, "published": False}


def withheld_as(status: str) -> str:
    """Return the status that a typed one means, if that holds a story back."""
    meant = text.word(before_comment(status)).lower()
    return meant if meant in _WITHHOLDING_STATUSES else ""


def withholding_statuses(source: str) -> set[str]:
    """Go by the lines alone, for a source of which Pelican has made no story."""
    typed = read_front_matter(source).named("status")
    return {withheld_as(each.value) for each in typed} - {""}


def would_withhold(name: str, value: str, status: str) -> bool:
    """Tell whether a field is meant to hold back, or further back, a story of this status."""
    if status == "draft" or not may_mean_status(name):
        return False
    if name in OTHER_GENERATORS:
        return status != "hidden" and text.flag(value) is OTHER_GENERATORS[name]
    return withheld_as(value) not in ("", status)


@cache
def may_mean_status(name: str) -> bool:
    return name in OTHER_GENERATORS or bool(closest(name, ["status"], likeness=0.8))
