"""Pelican's articles as plain records."""

import locale
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from pathlib import Path
from typing import Any

from . import languages, text, window
from .layout import Layout
from .records import Article, Site
from .settings import read_settings

_LISTS = (
    "articles",
    "translations",
    "hidden_articles",
    "hidden_translations",
    "drafts",
    "drafts_translations",
)
_OVERRIDES = {"override_url", "override_save_as"}


@dataclass
class Run:
    """Pelican's run over one site, seen through its ArticlesGenerator."""

    generator: Any
    time_locale: str = ""  # A subsite's, whose addresses may hold the names of months.
    writer: Any = None
    earlier_indexes: Sequence[Layout] = ()

    @cached_property
    def contents(self) -> list[Any]:
        return [content for name in _LISTS for content in getattr(self.generator, name)]

    @cached_property
    def _static_files(self) -> dict[str, Any]:
        files = self.generator.context.get("staticfiles", ())
        return {os.path.abspath(static.source_path): static for static in files}

    @cached_property
    def _static_outputs(self) -> set[str]:
        return {os.path.normpath(static.save_as) for static in self._static_files.values()}

    def static_file(self, source: str) -> tuple[str, str] | None:
        static = self._static_files.get(os.path.abspath(source))
        return (static.url, static.save_as.replace(os.sep, "/")) if static else None

    def has_file(self, path: str) -> bool:
        # `explain` copies nothing, so what a build would copy counts too.
        settings = self.generator.settings
        in_theme = os.path.relpath(path, settings["THEME_STATIC_DIR"] or ".")
        return (
            os.path.isfile(os.path.join(settings["OUTPUT_PATH"], path))
            or os.path.normpath(path) in self._static_outputs
            or any(
                os.path.isfile(os.path.join(settings["THEME"], folder, in_theme))
                for folder in settings["THEME_STATIC_PATHS"]
                if not in_theme.startswith("..")
            )
        )

    def maker_of(self, path: Path) -> str:
        settings = self.generator.settings
        name = os.path.relpath(path, settings["OUTPUT_PATH"])
        for source, static in self._static_files.items():
            if os.path.normpath(static.save_as) == name:
                return str(source)
        for source, target in (settings["TEMPLATE_PAGES"] or {}).items():
            if os.path.normpath(target) == name:
                return os.path.join(settings["PATH"], source)
        in_theme = os.path.relpath(name, settings["THEME_STATIC_DIR"] or ".")
        for folder in settings["THEME_STATIC_PATHS"]:
            source = os.path.join(settings["THEME"], folder, in_theme)
            if os.path.isfile(source) and not in_theme.startswith(".."):
                return str(source)
        written = getattr(self.writer, "_written_files", ())
        return "a template" if os.path.abspath(path) in written else ""

    def labels(self, field: str) -> list[object]:
        values = (getattr(content, field, None) for content in self.contents)
        return list(
            {str(label): label for value in values for label in text.as_list(value)}.values()
        )

    def paths(self, content: Any) -> tuple[str, str]:
        if not self.time_locale:
            return _paths(content)
        current = locale.setlocale(locale.LC_TIME)
        locale.setlocale(locale.LC_TIME, self.time_locale)
        try:
            return _paths(content)
        finally:
            locale.setlocale(locale.LC_TIME, current)


def read_sites(runs: Sequence[Run]) -> list[Site]:
    """Describe the main site, which comes first, and its subsites."""
    owners = _owners(runs) if len(runs) > 1 else {}
    main = _site(runs[0], owners, None)
    return [main, *(_site(run, owners, main) for run in runs[1:])]


def _owners(runs: Sequence[Run]) -> dict[str, Run]:
    """Give each source to the site whose language it has, else to the first that publishes it."""
    best: dict[str, tuple[tuple[bool, bool], Run]] = {}
    for run in runs:
        own = languages.normal_tag(run.generator.settings["DEFAULT_LANG"])
        for content in run.contents:
            native = languages.normal_tag(languages.typed_tag(content.lang) or own) == own
            rank = (content.status == "published", native)
            if content.source_path not in best or rank > best[content.source_path][0]:
                best[content.source_path] = (rank, run)
    return {source: run for source, (_, run) in best.items()}


def _site(run: Run, owners: dict[str, Run], main: Site | None) -> Site:
    # Not the articles' own settings: those may come from the cache.
    pelican = run.generator.settings
    settings = read_settings(pelican)
    attributes = ("category", "tags", *settings.image_fields)

    def record(content: Any, published: window.PublicationDate) -> Article:
        fields = _fields(content, attributes)
        status = content.status
        if status == "draft" and not pelican["WITH_FUTURE_DATES"]:
            typed = str(fields.get("status", "published")).lower()
            status = "scheduled" if typed == "published" else status
        source, others = str(content.source_path), content.translations
        return Article(
            source,
            status,
            published,
            *run.paths(content),
            content.title,
            languages.typed_tag(fields.get("lang")) or settings.language,
            getattr(content, "authors", ()),
            fields,
            min(source, *(str(other.source_path) for other in others)) if others else "",
            owners.get(source, run) is not run,
        )

    def articles(since: float) -> Iterator[Article]:
        near = [(_date(c), c) for c in run.contents if not _is_long_before(c.date, since)]
        near.sort(key=lambda pair: pair[0].end, reverse=True)
        return (record(content, published) for published, content in near if published.end >= since)

    return Site(
        settings,
        articles,
        run.labels,
        run.static_file,
        run.has_file,
        run.maker_of,
        pelican["PATH"],
        main,
    )


def _fields(content: Any, attributes: Sequence[str]) -> Mapping[str, object]:
    """Return the metadata under keys of one spelling. It is copied only if it must change."""
    fields: dict[str, object] = content.metadata
    keys = ",".join(fields)
    if text.field_name(keys) != keys:
        fields = {text.field_name(key): value for key, value in fields.items()}
    for name in attributes:  # Other plugins set attributes, not metadata.
        if (value := getattr(content, name, None)) and value is not fields.get(name):
            fields = fields | {name: value}
    return fields


def _paths(content: Any) -> tuple[str, str]:
    """Return `url` and `save_as`. They are a build's largest cost, so one gives both if it can."""
    url = str(content.url)
    if content.status == "published" and not content.__dict__.keys() & _OVERRIDES:
        kind = "ARTICLE" if content.in_default_lang else "ARTICLE_LANG"
        pattern, save_as = content.settings[f"{kind}_URL"], content.settings[f"{kind}_SAVE_AS"]
        if save_as in (pattern, f"{pattern}.html", f"{pattern}index.html"):
            return url, url + str(save_as).removeprefix(str(pattern))
    return url, str(content.save_as or "")


def _is_long_before(moment: datetime, instant: float) -> bool:
    """Rule out the archive cheaply. Midnight may stand for a whole day."""
    if moment.tzinfo is None:
        return False
    return moment.timestamp() + (1 if moment.hour else 2 * window.DAY) < instant


def _date(content: Any) -> window.PublicationDate:
    moment, typed = content.date, content.metadata.get("date")
    if moment.tzinfo is None:  # Set by another plugin.
        moment = moment.replace(tzinfo=content.timezone)
    if typed is None and moment.year == date.max.year:
        return window.exact_time(moment)._replace(text="")
    if moment.time() == time.min and getattr(typed, "tzinfo", None) is None:
        return window.whole_day(moment.date(), moment.tzinfo)
    return window.exact_time(moment)
