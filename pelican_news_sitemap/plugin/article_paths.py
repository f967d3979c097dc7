"""An article's `url` and `save_as`.

Pelican works out each from scratch, which would be the plugin's largest cost. So the usual
patterns are filled in here, once the first article has shown that Pelican's result is the same.
"""

import locale
from collections import defaultdict
from datetime import datetime
from string import Formatter
from typing import Any

_USUAL_PLACEHOLDERS = {"slug", "lang", "date", "category", "author"}


class ArticlePaths:
    def __init__(self, time_locale: str) -> None:
        self._time_locale = time_locale
        self._is_usual: dict[tuple[type, object, object], bool] = {}

    def of(self, content: Any) -> tuple[str, str]:
        if not self._time_locale:
            return self._in_current_locale(content)
        current = locale.setlocale(locale.LC_TIME)
        locale.setlocale(locale.LC_TIME, self._time_locale)
        try:
            return self._in_current_locale(content)
        finally:
            locale.setlocale(locale.LC_TIME, current)

    def _in_current_locale(self, content: Any) -> tuple[str, str]:
        if content.status != "published" or has_own_paths(content):
            return _from_pelican(content)
        settings = content.settings
        if content.in_default_lang:
            url, save_as = settings["ARTICLE_URL"], settings["ARTICLE_SAVE_AS"]
        else:
            url, save_as = settings["ARTICLE_LANG_URL"], settings["ARTICLE_LANG_SAVE_AS"]

        kind = (type(content), url, save_as)
        if kind not in self._is_usual:
            self._is_usual[kind] = (
                _has_usual_placeholders(url)
                and _has_usual_placeholders(save_as)
                and _filled_in(url, save_as, content) == _from_pelican(content)
            )
        return _filled_in(url, save_as, content) if self._is_usual[kind] else _from_pelican(content)


def has_own_paths(content: Any) -> bool:
    return hasattr(content, "override_url") or hasattr(content, "override_save_as")


def sample_paths(settings: Any) -> tuple[str, str]:
    """Return the paths that the site's patterns give any article."""
    values: dict[str, object] = defaultdict(lambda: "x")
    values["date"] = datetime(2026, 7, 10)
    try:
        url = str(settings["ARTICLE_URL"]).format_map(values)
        return url, str(settings["ARTICLE_SAVE_AS"] or "").format_map(values)
    except (ValueError, AttributeError, LookupError):  # A field of the site's own, in its own form.
        return "", ""


def _from_pelican(content: Any) -> tuple[str, str]:
    return str(content.url), str(content.save_as or "")


def _has_usual_placeholders(pattern: object) -> bool:
    if not isinstance(pattern, str):
        return False
    names = {name for _, name, _, _ in Formatter().parse(pattern) if name is not None}
    return names <= _USUAL_PLACEHOLDERS


def _filled_in(url: str, save_as: str, content: Any) -> tuple[str, str]:
    values = {"slug": getattr(content, "slug", ""), "lang": content.lang, "date": content.date}
    for label in ("category", "author"):
        if label in url or label in save_as:
            values[label] = getattr(content, label).slug if hasattr(content, label) else ""
    filled_url = url.format_map(values)
    if save_as.startswith(url) and "{" not in (ending := save_as.removeprefix(url)):
        return filled_url, filled_url + ending  # Formatting a date is slow.
    return filled_url, save_as.format_map(values)
