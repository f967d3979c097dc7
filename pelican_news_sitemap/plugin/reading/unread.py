"""Sources of which Pelican made no article."""

import os
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from ...stories.front_matter.extent import read_front_matter
from . import internals
from .runs import Run


def unread_sources(run: Run, *, is_thorough: bool) -> Iterator[str]:
    """Find those that Pelican failed on. A thorough search also finds those it passed over."""
    generator = run.generator
    outcomes = internals.what_was_read(generator)
    if all(outcomes.values()) and not is_thorough:
        return
    failed = {name for name, content in outcomes.items() if content is None}
    static = static_paths(run)
    articles = {content.relative_source_path for content in run.contents}
    for name in _source_names(generator):
        is_passed_over = is_thorough and name not in outcomes and name not in articles
        if name in failed or is_passed_over:
            source = _whole_path(name, generator)
            if not is_below(name, static) or has_status(source):
                yield source


def source_files(generator: Any) -> list[str]:
    """Return the files that Pelican takes for articles, on the main site or on any subsite."""
    subsites = (generator.settings.get("I18N_SUBSITES") or {}).values()
    generators = [generator, *(internals.on_subsite(generator, own) for own in subsites)]
    return sorted({_whole_path(name, each) for each in generators for name in _source_names(each)})


def has_status(source: str) -> bool:
    """Such a file is a story wherever it lies, and may be one that must not be copied."""
    return bool(read_front_matter(source).named("status"))


def static_paths(run: Run) -> list[str]:
    """Return the templates and static paths, but no folder that also holds stories."""
    settings = run.pelican_settings
    sources = filter(None, (content.relative_source_path for content in run.contents))
    story_folders = {*map(os.path.dirname, sources), *settings["ARTICLE_PATHS"]}
    return [
        path
        for path in (*settings["STATIC_PATHS"], *(settings["TEMPLATE_PAGES"] or ()))
        if not any(is_below(folder, [path]) for folder in story_folders)
    ]


def is_below(name: str, paths: list[str]) -> bool:
    return any(PurePath(name).is_relative_to(path) for path in paths)


def _whole_path(name: str, generator: Any) -> str:
    return str(os.path.abspath(os.path.join(generator.path, name)))


def _source_names(generator: Any) -> list[str]:
    settings = generator.settings
    extensions = internals.readable_endings(generator) | internals.markdown_endings()
    extensions -= {name for name, reader in settings["READERS"].items() if reader is None}
    names = internals.files_in(generator, settings["ARTICLE_PATHS"], settings["ARTICLE_EXCLUDES"])
    paths = (PurePath(name) for name in names)
    return sorted(path.as_posix() for path in paths if path.suffix[1:].lower() in extensions)
