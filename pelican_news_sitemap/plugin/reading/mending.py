"""One of Pelican's articles as it would be with more fields. No other plugin sees it."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from pelican import signals

from ...values import text
from . import internals


def with_fields(content: Any, typed: Mapping[str, Sequence[str]]) -> Any:
    """Return a copy that has these fields, each given as its lines. Raise what Pelican would.

    Only what the fields change is put in the copy, so it keeps what plugins have made of the rest.
    """
    fields = internals.read_fields(typed, content.settings)
    several = text.as_list(content.metadata.get("categories"))
    if "category" in fields and several and hasattr(several[0], "ancestors"):
        kind: Any = type(several[0])  # That of pelican-more-categories, which splits at commas.
        names = str(fields["category"]).split(",")
        fields["categories"] = [kind(name, content.settings) for name in names]

    with signals.content_object_init.muted():
        before = vars(internals.made_anew(content, {}))
        after = vars(internals.made_anew(content, fields))
    mended = copy.copy(content)
    for name, value in after.items():
        # Unlike ==, this tells two offsets apart, and takes an impossible one.
        if name not in before or (value is not before[name] and repr(value) != repr(before[name])):
            vars(mended)[name] = value
    return mended
