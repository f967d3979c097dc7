"""The builds in progress. Subsites' runs nest, and autoreload reuses the process."""

import locale
import time
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from typing import Any

from ...sitemap.layout import Layout
from ...stories.pictures.size import measure
from ...stories.settings import read_settings

_PUBLISHED_LISTS = ("articles", "translations")
_UNPUBLISHED_LISTS = ("hidden_articles", "hidden_translations", "drafts", "drafts_translations")
ARTICLE_LISTS = _PUBLISHED_LISTS + _UNPUBLISHED_LISTS
_PAGE_LISTS = ("pages", "hidden_pages", "draft_pages")


class Run:
    """Pelican's run over one site, seen through its ArticlesGenerator."""

    def __init__(self, generator: Any, *, is_subsite: bool) -> None:
        self.generator = generator
        # Not the articles' own settings: those may come from the cache.
        self.pelican_settings = generator.settings
        self.settings = read_settings(generator.settings, is_subsite)
        # A subsite's addresses may hold the names of months, and its locale is gone by the end.
        self.time_locale = locale.setlocale(locale.LC_TIME) if is_subsite else ""
        self.earlier_indexes: Sequence[Layout] = ()
        self.measure = cache(measure)
        self.embargo_clock = time.time()  # A story that is dated after it waits.

    @cached_property
    def link_root(self) -> str:
        """The base for links in a text. Pelican has already made the text with SITEURL."""
        if self.settings.has_address:
            return str(self.pelican_settings["SITEURL"])
        return f"{self.settings.base}/"

    @cached_property
    def contents(self) -> list[Any]:
        return self._articles_in(_PUBLISHED_LISTS) + self.unpublished

    @property
    def unpublished(self) -> list[Any]:
        # A subsite makes its drafts of others' stories anew, without a date that a plugin gave.
        return [each for each in self._articles_in(_UNPUBLISHED_LISTS) if hasattr(each, "date")]

    @property
    def pages(self) -> list[Any]:
        context = self.generator.context
        originals = [page for name in _PAGE_LISTS for page in context.get(name, ())]
        return originals + [other for page in originals for other in page.translations]

    def _articles_in(self, lists: Sequence[str]) -> list[Any]:
        return list(chain.from_iterable(getattr(self.generator, name) for name in lists))


# The runs of each build, main site first, by the id of the main site's settings.
_builds: dict[int, list[Run]] = {}
# The pages and feeds that Pelican has written since the latest build began.
_written: set[str] = set()


def begin(generator: Any) -> list[Run]:
    """Record a run, and return all the runs of its build so far."""
    found = find(generator.settings)
    if found and found[0].generator is generator:  # A dry run begins it too.
        return found[1]
    key = id(generator.settings)
    _builds.pop(key, None)  # Under --autoreload, a run that failed has left its build here.
    if _builds and _is_subsite(generator.settings):
        runs = next(reversed(_builds.values()))
        runs.append(Run(generator, is_subsite=True))
    else:
        runs = _builds[key] = [Run(generator, is_subsite=False)]
        _written.clear()
    return runs


def note_written(path: str, **unused: object) -> None:
    _written.add(path)


def was_written(path: str) -> bool:
    return path in _written


def find(pelican_settings: object) -> tuple[Run, list[Run]] | None:
    """Return the run that has these settings, and all the runs of its build."""
    for runs in _builds.values():
        for run in runs:
            if run.pelican_settings is pelican_settings:
                return run, runs
    return None


def end(pelican_settings: object) -> list[Run]:
    """Return all the runs of a build if its main site is ending, which it does last."""
    return _builds.pop(id(pelican_settings), [])


def _is_subsite(settings: dict[str, Any]) -> bool:
    # pelican-i18n-subsites fills in each subsite's output folder before it builds any.
    subsites = (settings.get("I18N_SUBSITES") or {}).values()
    return any(overrides.get("OUTPUT_PATH") == settings["OUTPUT_PATH"] for overrides in subsites)
