"""How to keep a source off the site, with no advice that would make a file of it."""

import glob
import json
import os
from collections.abc import Iterable

from pelican.contents import Article

from ...reading import internals
from ...reading.runs import Run


def keep_out_fix(source: str, run: Run) -> str:
    """Say how to keep a story off the site.

    A draft gets a page by default. A skipped source is copied, if it lies among the static files.
    """
    settings = run.pelican_settings
    static = run.generator.get_files(settings["STATIC_PATHS"], settings["STATIC_EXCLUDES"], False)
    would_be_copied = _is_among(source, {*static, *internals.linked_files(run.generator)}, run)
    if would_be_copied or "skip" not in Article.allowed_statuses:
        return ignore_fix(source, run)
    return "write Status: skip"


def ignore_fix(source: str, run: Run) -> str:
    """IGNORE_FILES goes by a file's name alone, so it could take a story with it."""
    name = os.path.basename(source)
    outcomes = internals.what_was_read(run.generator)
    namesakes = {path for path in outcomes if outcomes[path] and os.path.basename(path) == name}
    is_shared = any(not _is_among(source, [path], run) for path in namesakes)
    if is_shared or _is_among(source, internals.linked_files(run.generator), run):
        return "move it out of the content folder"
    names = [*run.pelican_settings["IGNORE_FILES"], glob.escape(name)]
    return f"set IGNORE_FILES = {json.dumps(names, ensure_ascii=False)}"


def _is_among(source: str, paths: Iterable[str], run: Run) -> bool:
    return os.path.relpath(source, run.generator.path) in map(os.path.normpath, paths)
