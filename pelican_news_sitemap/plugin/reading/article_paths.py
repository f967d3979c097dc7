"""An article's `url` and `save_as`.

Pelican works out each from scratch, which would be the plugin's largest cost. So the usual
patterns are filled in here, but only where Pelican is sure to give the same.
"""

import locale
from collections.abc import Callable
from string import Formatter
from typing import Any

from . import internals
from .statuses import with_status

_USUAL_PLACEHOLDERS = {"slug", "lang", "date", "category", "author"}

Paths = tuple[str, str]


class ArticlePaths:
    def __init__(self, time_locale: str) -> None:
        self._time_locale = time_locale
        # The key is an article's class, its settings, and whether it is an original.
        # An article from the cache has settings of its own.
        self._ways: dict[tuple[type, int, bool], Callable[[Any], Paths]] = {}

    def of(self, content: Any, has_own_paths: bool) -> Paths:
        if not self._time_locale:
            return self._in_current_locale(content, has_own_paths)
        current = locale.setlocale(locale.LC_TIME)
        locale.setlocale(locale.LC_TIME, self._time_locale)
        try:
            return self._in_current_locale(content, has_own_paths)
        finally:
            locale.setlocale(locale.LC_TIME, current)

    def once_published(self, draft: Any) -> Paths:
        published = with_status(draft, "published")
        try:
            return self.of(published, has_own_paths=True)
        except (LookupError, AttributeError):  # The pattern names a field that the draft lacks.
            return "", ""

    def _in_current_locale(self, content: Any, has_own_paths: bool) -> Paths:
        if has_own_paths or content.status != "published" or internals.is_patched(content):
            return _from_pelican(content)
        kind = (type(content), id(content.settings), content.in_default_lang)
        if kind not in self._ways:
            self._ways[kind] = _quickest_way(content)
        return self._ways[kind](content)


def _from_pelican(content: Any) -> Paths:
    return str(content.url), str(content.save_as or "")


def _has_usual_placeholders(pattern: object) -> bool:
    if not isinstance(pattern, str):
        return False
    for _, name, form, _ in Formatter().parse(pattern):
        has_inner_placeholder = "{" in (form or "")
        if name is not None and (name not in _USUAL_PLACEHOLDERS or has_inner_placeholder):
            return False
    return True


def _quickest_way(first: Any) -> Callable[[Any], Paths]:
    if not internals.has_pelicans_paths(type(first)):
        return _from_pelican
    prefix = "ARTICLE" if first.in_default_lang else "ARTICLE_LANG"
    url = first.settings[f"{prefix}_URL"]
    save_as = first.settings[f"{prefix}_SAVE_AS"]
    if not (_has_usual_placeholders(url) and _has_usual_placeholders(save_as)):
        return _from_pelican
    labels = [label for label in ("category", "author") if label in url + save_as]

    def fill_in(content: Any) -> Paths:
        values = {"slug": getattr(content, "slug", ""), "lang": content.lang, "date": content.date}
        for label in labels:
            values[label] = getattr(content, label).slug if hasattr(content, label) else ""
        return url.format_map(values), save_as.format_map(values)

    return fill_in if fill_in(first) == _from_pelican(first) else _from_pelican
