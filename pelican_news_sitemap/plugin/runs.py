"""The builds in progress. Subsites' runs nest, and autoreload reuses the process."""

import locale
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from typing import Any

from ..sitemap.layout import Layout
from ..stories.picture_size import measure
from ..stories.settings import read_settings
from .outcome import PageTally

_PUBLISHED_LISTS = ("articles", "translations")
_UNPUBLISHED_LISTS = ("hidden_articles", "hidden_translations", "drafts", "drafts_translations")


class Run:
    """Pelican's run over one site, seen through its ArticlesGenerator."""

    def __init__(self, generator: Any) -> None:
        self.generator = generator
        # Not the articles' own settings: those may come from the cache.
        self.pelican_settings = generator.settings
        self.settings = read_settings(generator.settings)
        self.time_locale = ""  # A subsite's, whose addresses may hold the names of months.
        self.is_dry = False
        self.earlier_indexes: Sequence[Layout] = ()
        self.pages: PageTally | None = None
        self.measure = cache(measure)

    @cached_property
    def link_root(self) -> str:
        """Where links in a text start. With SITEURL, Pelican has that text ready."""
        if self.settings.has_address:
            return str(self.pelican_settings["SITEURL"])
        return f"{self.settings.base}/"

    @cached_property
    def contents(self) -> list[Any]:
        return self._articles_in(_PUBLISHED_LISTS) + self.unpublished

    @property
    def unpublished(self) -> list[Any]:
        return self._articles_in(_UNPUBLISHED_LISTS)

    def _articles_in(self, lists: Sequence[str]) -> list[Any]:
        return list(chain.from_iterable(getattr(self.generator, name) for name in lists))


# The runs of each build, main site first, by the id of the main site's settings.
_builds: dict[int, list[Run]] = {}
# The pages and feeds that Pelican has written since the latest build began.
_written: set[str] = set()


def begin(generator: Any) -> list[Run]:
    """Record a run, and return all the runs of its build so far."""
    key = id(generator.settings)
    _builds.pop(key, None)  # Under --autoreload, a run that failed has left its build here.
    if _builds and _is_subsite(generator.settings):
        runs = next(reversed(_builds.values()))
        subsite = Run(generator)
        subsite.time_locale = locale.setlocale(locale.LC_TIME)
        runs.append(subsite)
    else:
        runs = _builds[key] = [Run(generator)]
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
