"""The files that Pelican puts in the output, or in a dry run would put there."""

import os
from functools import cached_property
from pathlib import Path
from typing import Any

from .runs import Run

_TEXT_FILES = (".xml", ".css", ".txt", ".html", ".htm")


class SiteFiles:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._settings = run.pelican_settings

    def static_file(self, source: str) -> tuple[str, str] | None:
        static = self._static_by_source.get(os.path.abspath(source))
        if not static:
            return None
        return static.url, static.save_as.replace(os.sep, "/")

    def has_file(self, name: str) -> bool:
        return (
            os.path.isfile(os.path.join(self._settings["OUTPUT_PATH"], name))
            or os.path.normpath(name) in self._static_names
            or bool(self._theme_source(name))
        )

    def maker_of(self, path: Path) -> str:
        name = os.path.relpath(path, self._settings["OUTPUT_PATH"])
        source = self._text_sources.get(name) or self._theme_source(name)
        return source or ("a template" if self.was_rendered(name) else "")

    def was_rendered(self, name: str) -> bool:
        """Tell whether Pelican's writer wrote this file, as a page or a feed."""
        # Asking the writer spares a handler of ours for every page that it writes.
        written = getattr(self._run.writer, "_written_files", ())
        path = os.path.abspath(os.path.join(self._settings["OUTPUT_PATH"], name))
        return path.replace(os.sep, "/") in written

    @cached_property
    def _static_files(self) -> list[Any]:
        return list(self._run.generator.context.get("staticfiles", ()))

    @cached_property
    def _static_by_source(self) -> dict[str, Any]:
        return {os.path.abspath(static.source_path): static for static in self._static_files}

    @cached_property
    def _static_names(self) -> set[str]:
        return {os.path.normpath(static.save_as) for static in self._static_files}

    @cached_property
    def _text_sources(self) -> dict[str, str]:
        """Map names in the output to their template or static file. The later one wins."""
        sources = {}
        for source, name in (self._settings["TEMPLATE_PAGES"] or {}).items():
            sources[os.path.normpath(name)] = os.path.join(self._settings["PATH"], source)
        for static in self._static_files:
            # save_as is slow, and a site may have many thousands of pictures.
            is_renamed = "path" in static.metadata or "save_as" in static.metadata
            if is_renamed or static.source_path.lower().endswith(_TEXT_FILES):
                sources[os.path.normpath(static.save_as)] = static.source_path
        return sources

    def _theme_source(self, name: str) -> str:
        in_theme = os.path.relpath(name, self._settings["THEME_STATIC_DIR"] or ".")
        if in_theme.startswith(".."):
            return ""
        for folder in self._settings["THEME_STATIC_PATHS"]:
            source = os.path.join(self._settings["THEME"], folder, in_theme)
            if os.path.isfile(source):
                return source
        return ""
