"""The builds in progress. Subsites' runs nest, and autoreload reuses the process."""

import locale
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from ..sitemap.layout import Layout
from .log import PageTally

_ARTICLE_LISTS = (
    "articles",
    "translations",
    "hidden_articles",
    "hidden_translations",
    "drafts",
    "drafts_translations",
)


class Run:
    """Pelican's run over one site, seen through its ArticlesGenerator."""

    def __init__(self, generator: Any) -> None:
        self.generator = generator
        self.time_locale = ""  # A subsite's, whose addresses may hold the names of months.
        self.writer: Any = None
        self.is_dry = False
        self.earlier_indexes: Sequence[Layout] = ()
        self.empty_at_start: Path | None = None  # The sitemap's folder, if it was.
        self.pages: PageTally | None = None

    @property
    def pelican_settings(self) -> Any:
        # Not the articles' own settings: those may come from the cache.
        return self.generator.settings

    @cached_property
    def contents(self) -> list[Any]:
        return list(chain.from_iterable(getattr(self.generator, name) for name in _ARTICLE_LISTS))


# The runs of each build, main site first, by the id of the main site's settings.
_builds: dict[int, list[Run]] = {}


def begin(generator: Any) -> list[Run]:
    """Record a run, and return all the runs of its build so far."""
    run = Run(generator)
    key = id(generator.settings)
    # Under --autoreload, a run that failed has left its build here.
    has_failed_before = _builds.pop(key, None) is not None

    if _builds and not has_failed_before and _is_subsite(generator.settings):
        run.time_locale = locale.setlocale(locale.LC_TIME)
        runs = list(_builds.values())[-1]
        runs.append(run)
    else:
        runs = _builds[key] = [run]
    return runs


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
