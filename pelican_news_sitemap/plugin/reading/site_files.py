"""The files that Pelican puts in the output."""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from ...sitemap.atomic import read_if_possible
from ...stories.pictures.size import Measurement
from ...values.problems import short_path
from . import internals
from .names import content_name
from .runs import Run, was_written


class SiteFiles:
    """The `PictureFiles` of one site, and what else the plugin asks about its output."""

    def __init__(self, run: Run, main: "SiteFiles | None") -> None:
        self.base = run.settings.base
        self.content_folder: str = run.pelican_settings["PATH"]
        self.main = main
        self._run = run
        self._settings = run.pelican_settings
        self._output = run.settings.output

    def static_file(self, source: str) -> tuple[str, str] | None:
        static = self._static_by_source.get(os.path.abspath(source))
        if not (static and os.path.isfile(static.source_path)):  # It may be a dangling link.
            return None
        return static.url, static.save_as.replace(os.sep, "/")

    def file_behind(self, name: str) -> str:
        # A source comes first: markup is added before Pelican copies the static files.
        name = os.path.normpath(name)
        if source := self._static_sources.get(name) or self._theme_source(name):
            return source if os.path.isfile(source) else ""
        written = os.path.join(self._settings["OUTPUT_PATH"], name)
        return written if os.path.isfile(written) else ""

    def measure(self, file: str) -> Measurement:
        return self.main.measure(file) if self.main else self._run.measure(file)

    def is_in_theme(self, name: str) -> bool:
        name = os.path.normpath(name)
        folder = os.path.normpath(self._settings["THEME_STATIC_DIR"] or ".")
        is_in_folder = name.startswith(folder + os.sep) or bool(self._theme_source(name))
        return is_in_folder and name not in self._static_sources

    def files_ending_in(self, path: str) -> list[str]:
        return self._static_files_by_end.get(tuple(path.lstrip("/").split("/")), [])

    def overwriter_of(self, content: Any, save_as: str) -> str:
        """Name another source whose file takes the place of this article's page, if any."""
        other = self._overwriters.get(os.path.normpath(save_as), content)
        if other is content:
            return ""
        return short_path(other) if isinstance(other, str) else content_name(other)

    @cached_property
    def robots_txt(self) -> bytes:
        return self.text_of("robots.txt")

    def text_of(self, name: str) -> bytes:
        """Return what a small file of the output will hold."""
        return read_if_possible(self._output / name)

    def maker_of(self, path: Path) -> str:
        """Return the source of a file that the site itself puts at this path, if any."""
        name = os.path.relpath(path, self._output)
        source = self._file_sources.get(name) or self._theme_source(name)
        return source or ("a template" if self.was_rendered(name) else "")

    def was_rendered(self, name: str) -> bool:
        """Tell whether Pelican's writer wrote this file, as a page or a feed."""
        path = os.path.abspath(os.path.join(self._output, name))
        return was_written(path.replace(os.sep, "/"))

    @cached_property
    def _static_files(self) -> list[Any]:
        return internals.static_files(self._run.generator)

    @cached_property
    def _static_by_source(self) -> dict[str, Any]:
        return {os.path.abspath(static.source_path): static for static in self._static_files}

    @cached_property
    def _static_sources(self) -> dict[str, str]:
        """Map names in the output to the static files that are copied there."""
        return {os.path.normpath(each.save_as): each.source_path for each in self._static_files}

    @cached_property
    def _static_files_by_end(self) -> dict[tuple[str, ...], list[str]]:
        by_end = defaultdict(list)
        for name, source in self._all_static_files():
            parts = PurePath(source).parts
            for start in range(len(parts)):
                by_end[parts[start:]].append(PurePath(name).as_posix())
        return by_end

    def _all_static_files(self) -> Iterator[tuple[str | Path, str | Path]]:
        """Yield each one's name in the output, and its source's path in its own folder."""
        for name, source in self._static_sources.items():
            if os.path.isfile(source):
                yield name, os.path.relpath(source, self.content_folder)
        for folder in self._settings["THEME_STATIC_PATHS"]:
            root = Path(self._settings["THEME"], folder)
            for path in root.rglob("*"):
                in_theme = path.relative_to(root)
                yield Path(self._settings["THEME_STATIC_DIR"] or ".", in_theme), in_theme

    @cached_property
    def _overwriters(self) -> dict[str, Any]:
        """Map names in the output to the article, page or file that wins them."""
        sources = {}
        for content in (*self._run.contents, *self._run.pages):
            if save_as := internals.own_save_as(content):
                sources[os.path.normpath(save_as)] = content
        return sources | self._file_sources

    @cached_property
    def _file_sources(self) -> dict[str, str]:
        """Map names in the output to their template or static file. The later one wins."""
        sources = {}
        for source, name in (self._settings["TEMPLATE_PAGES"] or {}).items():
            if name:  # Pelican skips a page that has none.
                sources[os.path.normpath(name)] = os.path.join(self._settings["PATH"], source)
        return sources | self._static_sources

    def _theme_source(self, name: str) -> str:
        in_theme = os.path.relpath(name, self._settings["THEME_STATIC_DIR"] or ".")
        if in_theme.startswith(".."):
            return ""
        for folder in self._settings["THEME_STATIC_PATHS"]:
            source = os.path.join(self._settings["THEME"], folder, in_theme)
            if os.path.isfile(source):
                return source
        return ""
