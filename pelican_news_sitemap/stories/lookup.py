"""The decisions on the stories that a user has named."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .records import Decision


class Found(NamedTuple):
    decisions: list[Decision]
    no_article: list[str]  # Files and folders of which Pelican made none.
    unknown: list[str]


def look_up(names: Sequence[str], decisions: Iterable[Decision], content_folder: str) -> Found:
    """Find the sources at or below each path, from the working folder or from the content."""
    paths = {name: _locate(name, content_folder) for name in names}
    wanted = set(paths.values())
    kept = []
    matched: set[Path] = set()
    for each in decisions:
        source = Path(each.article.source).resolve()
        if matches := wanted & {source, *source.parents}:
            kept.append(each)
            matched |= matches
    unmatched = [name for name in names if paths[name] not in matched]
    no_article = [name for name in unmatched if paths[name].exists()]
    return Found(kept, no_article, [name for name in unmatched if name not in no_article])


def _locate(name: str, content_folder: str) -> Path:
    return (Path(name) if os.path.exists(name) else Path(content_folder, name)).resolve()
