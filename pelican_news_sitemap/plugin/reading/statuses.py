"""A story's status, and whether it is a draft only until its date."""

import copy
from typing import Any

from ...values import text
from . import dates
from .runs import Run

_IS_WITHHELD = "news_sitemap_is_withheld"  # On the article, so that its copies have it too.


def note_before_embargo(content: Any) -> None:
    """Call this before Pelican looks at the date, to know a story that a plugin has withheld."""
    if content.status == "draft" and _own_status(content) != "draft":
        setattr(content, _IS_WITHHELD, True)


def status_of(content: Any, run: Run) -> str:
    """Return Pelican's status, or "waiting" for a story that only its date holds back."""
    status = str(content.status)
    if status == "draft" and is_held_back(content, run) and status_when_due(content) == "published":
        return "waiting"
    return status


def is_held_back(content: Any, run: Run) -> bool:
    """A draft whose date has come is a plugin's doing, unless the cache has kept it one."""
    if content.status != "draft" or status_when_due(content) == "draft":
        return False
    return is_from_cache(content, run) or dates.published(content).start > run.embargo_clock


def is_from_cache(content: Any, run: Run) -> bool:
    return content.settings is not run.pelican_settings


def status_when_due(content: Any) -> str:
    """Return the status that an article has, or that it would have but for its date."""
    # The article's own settings count, since the cache keeps them with the status that they gave.
    if content.status != "draft" or content.settings["WITH_FUTURE_DATES"]:
        return str(content.status)
    return "draft" if hasattr(content, _IS_WITHHELD) else _own_status(content)


def with_status(content: Any, status: str) -> Any:
    """Return a copy, since other plugins may hold the article itself."""
    twin = copy.copy(content)
    twin.status = status
    return twin


def _own_status(content: Any) -> str:
    fields = {text.field_name(key): value for key, value in content.metadata.items()}
    return str(fields.get("status", "published")).lower()
