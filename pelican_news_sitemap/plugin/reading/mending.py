"""One of Pelican's articles as it would be with more fields. No other plugin sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from pelican import signals

from ...values import text
from . import internals
from .runs import Run
from .statuses import status_of, with_status


def with_fields(content: Any, typed: Mapping[str, Sequence[str]], run: Run) -> Any:
    """Return a copy that has these fields, each given as its lines. Raise what Pelican would.

    Only what the fields change is put in the copy, so it keeps what plugins have made of the rest.
    It has the status that it would have when due, so no clock plays a part.
    """
    fields = internals.read_fields(typed, content.settings)
    several = text.as_list(content.metadata.get("categories"))
    if "category" in fields and several and hasattr(several[0], "ancestors"):
        kind: Any = type(several[0])  # That of pelican-more-categories, which splits at commas.
        names = str(fields["category"]).split(",")
        fields["categories"] = [kind(name, content.settings) for name in names]

    settings = content.settings | {"WITH_FUTURE_DATES": True}
    with signals.content_object_init.muted():
        before = vars(internals.made_anew(content, {}, settings))
        after = vars(internals.made_anew(content, fields, settings))
    is_waiting = status_of(content, run) == "waiting"
    mended = with_status(content, "published" if is_waiting else content.status)
    for name, value in after.items():
        # Unlike ==, this tells two offsets apart, and takes an impossible one.
        if name not in before or (value is not before[name] and repr(value) != repr(before[name])):
            vars(mended)[name] = value
    return mended
