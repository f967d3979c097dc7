"""How to keep a source off the site, with no advice that would make a file of it."""

import glob
import json
import os
from functools import cache

from ...reading import internals
from ...reading.runs import Run


def keep_out_fix(source: str, run: Run) -> str:
    """Say how to keep a story off the site.

    A draft gets a page by default. A skipped source is copied, if it lies among the static files.
    """
    if _path_of(source, run) in _copied_files(run) or not internals.knows_skip():
        return ignore_fix(source, run)
    return "write Status: skip"


def ignore_fix(source: str, run: Run) -> str:
    """IGNORE_FILES goes by a file's name alone, so it could take a story with it."""
    name = os.path.basename(source)
    outcomes = internals.what_was_read(run.generator)
    namesakes = {path for path in outcomes if outcomes[path] and os.path.basename(path) == name}
    path = _path_of(source, run)
    is_shared = any(os.path.normpath(each) != path for each in namesakes)
    if is_shared or path in map(os.path.normpath, internals.linked_files(run.generator)):
        return "move it out of the content folder"
    names = [*run.pelican_settings["IGNORE_FILES"], glob.escape(name)]
    return f"set IGNORE_FILES = {json.dumps(names, ensure_ascii=False)}"


@cache
def _copied_files(run: Run) -> set[str]:
    settings = run.pelican_settings
    static = internals.files_in(
        run.generator, settings["STATIC_PATHS"], settings["STATIC_EXCLUDES"]
    )
    return set(map(os.path.normpath, static | internals.linked_files(run.generator)))


def _path_of(source: str, run: Run) -> str:
    return os.path.relpath(source, run.pelican_settings["PATH"])
