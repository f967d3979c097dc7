"""The folders that stand in for a site's output in a dry run."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import mkdtemp
from typing import Any


class Scratch:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._real_folders: dict[str, Path] = {}

    def divert(self, settings: dict[str, Any]) -> None:
        """Send all the writing of a site and its subsites to new folders."""
        main = self.real_output(settings)
        main_copy = Path(mkdtemp(dir=self._folder), main.name)
        for language, own in {"": settings, **(settings.get("I18N_SUBSITES") or {})}.items():
            real = self.real_output(own) if "OUTPUT_PATH" in own else main / language
            if real.is_relative_to(main):  # A subsite finds the theme's files by a path with "..".
                diverted = main_copy / real.relative_to(main)
            else:
                diverted = Path(mkdtemp(dir=self._folder), real.name)
            diverted.mkdir(parents=True, exist_ok=True)
            self._real_folders[str(diverted)] = real
            own.update(OUTPUT_PATH=str(diverted), CACHE_CONTENT=False)

    def real_output(self, settings: Mapping[str, Any]) -> Path:
        folder = settings["OUTPUT_PATH"]
        return self._real_folders.get(folder) or Path(os.path.abspath(folder))
