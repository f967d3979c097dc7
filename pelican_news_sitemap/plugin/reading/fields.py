"""The fields of Pelican's articles, and the settings that give fields to many at once."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from pelican.urlwrappers import Category

from ...stories.exclusions import FIELDS_BY_REASON
from ...stories.front_matter.repeated import DECIDING_FIELDS
from ...stories.front_matter.typed import candidates, read_head
from ...stories.records import Defaults
from ...values import text
from . import internals
from .names import source_of
from .runs import Run


class FieldReader:
    def __init__(self, run: Run) -> None:
        self._settings = run.pelican_settings
        # Other plugins set these as attributes, not as metadata.
        self._attributes = ("category", "categories", "tags", *run.settings.image_fields)
        self._needs_category = run.settings.has_filters and not self._settings["CATEGORY_SAVE_AS"]
        self._site_defaults = [("DEFAULT_METADATA", dict(self._settings["DEFAULT_METADATA"]))]
        self._folder_defaults = _folder_defaults(self._settings)

    def fields_of(self, content: Any) -> Mapping[str, object]:
        """Return the metadata under keys of one spelling."""
        fields = {text.field_name(key): value for key, value in content.metadata.items()}
        attributes = vars(content)
        for name in self._attributes:
            if value := attributes.get(name):
                fields[name] = value
        if self._needs_category:
            fields["category"] = self._category_with_pages(content, fields.get("category"))
        # Most need no change, and a copy for each would be a fifth of the plugin's memory.
        return content.metadata if fields == content.metadata else fields

    def defaults_of(self, source: str) -> Defaults:
        own = [
            ("EXTRA_PATH_METADATA", fields)
            for folder, fields in self._folder_defaults
            if source.startswith(folder)
        ]
        return own + self._site_defaults if own else self._site_defaults

    def _category_with_pages(self, content: Any, given: object) -> object:
        """Without category pages, Pelican 4.12 takes no category from a folder or the default."""
        if given and not self._is_default_category(source_of(content), given):
            return given
        with_pages = self._settings | {"CATEGORY_SAVE_AS": "{slug}.html"}
        name = internals.fields_in_path(content, with_pages).get("category") or given
        return Category(str(name or self._settings["DEFAULT_CATEGORY"]), self._settings)

    def _is_default_category(self, source: str, given: object) -> bool:
        if not any(given == fields.get("category") for _, fields in self.defaults_of(source)):
            return False
        return not any(each.states(given) for each in candidates(read_head(source), "category"))


def _folder_defaults(settings: Mapping[str, Any]) -> list[tuple[str, Mapping[str, object]]]:
    """Return each folder, with a last slash, and its fields. The deepest come first."""
    by_folder = {}
    for name, fields in settings["EXTRA_PATH_METADATA"].items():
        if os.path.isdir(path := _named_by(name, settings)):
            by_folder[os.path.join(path, "")] = fields
    return sorted(by_folder.items(), reverse=True)


def stray_defaults(runs: Sequence[Run]) -> list[str]:
    """Return each key of EXTRA_PATH_METADATA that would decide on stories, but names nothing."""
    defaults = [
        (key, fields, run)
        for run in runs
        for key, fields in run.pelican_settings["EXTRA_PATH_METADATA"].items()
    ]
    deciding = dict.fromkeys(
        str(key)
        for key, fields, run in defaults
        if isinstance(fields, Mapping) and any(_decides(*each, run) for each in fields.items())
    )
    for key, _, run in defaults:  # A subsite may have a PATH of its own.
        if str(key) in deciding and os.path.exists(_named_by(key, run.pelican_settings)):
            del deciding[str(key)]
    return list(deciding)


def _decides(key: object, value: object, run: Run) -> bool:
    name = text.field_name(str(key))
    if name in ("category", "tags"):
        return run.settings.has_filters
    if name == "save_as":  # With a value, it most likely places a static file.
        return not value
    return any(name in each for each in (DECIDING_FIELDS, *FIELDS_BY_REASON.values()))


def _named_by(key: object, settings: Mapping[str, Any]) -> str:
    """Return what a key names. Pelican compares it with plain paths from PATH, letter by letter."""
    steps = str(key).removesuffix("/").split("/")
    if key != "" and {"", ".", ".."}.intersection(steps):
        return ""
    return os.path.abspath(os.path.join(settings["PATH"], *steps))
