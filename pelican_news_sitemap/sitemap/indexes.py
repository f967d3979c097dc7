"""Finding this plugin's indexes in an output folder."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from ..values import rules
from ..values.errors import CannotRun
from . import atomic, reader, signature
from .entry import Entry
from .folder import is_unsigned_part
from .layout import Layout, is_index_name, layout_of_index


def read_layout(index: Path) -> Layout | None:
    """Return the layout of an index that this plugin wrote, with its comment or minified."""
    data = atomic.read_if_possible(index, rules.MAX_BYTES)
    first_part_url = next(iter(reader.read_if_sound(data).rows), "")
    layout = layout_of_index(index, first_part_url)
    if layout and (signature.is_in_index(data) or is_unsigned_part(layout.first_part)):
        return layout
    return None


def first_entries(layout: Layout) -> list[Entry]:
    data = atomic.read_if_possible(layout.first_part, rules.MAX_BYTES)
    return reader.read_if_sound(data).entries


def index_paths(folder: Path, most_names: int | None = None) -> Iterator[Path]:
    """Yield the files that are named like an index, highest first. Stop after so many names."""
    waiting = deque([str(folder)])
    seen = 0
    while waiting:
        with suppress(OSError), os.scandir(waiting.popleft()) as children:
            for child in children:
                seen += 1
                if most_names and seen > most_names:
                    return
                if child.is_dir(follow_symlinks=False):
                    waiting.append(child.path)
                elif is_index_name(child.name):
                    yield Path(child.path)


def indexes_in_target(target: Path) -> tuple[list[Path], list[Path]]:
    """Return the indexes in use in a folder, and the stray copies of them; or the one named."""
    if target.is_file():
        return [target], []
    if not target.is_dir():
        raise CannotRun(f"{target}: no such file or folder. Name the index or the output folder.")
    in_use, strays = _indexes_in_folder(target)
    if not in_use:
        raise CannotRun(
            f"{target} holds no index that this plugin wrote. "
            "Build the site first, with an absolute SITEURL."
        )
    return in_use, strays


def _indexes_in_folder(folder: Path) -> tuple[list[Path], list[Path]]:
    by_address: dict[str, list[Layout]] = {}
    strays = []
    for path in sorted(index_paths(folder)):
        layout = read_layout(path)
        if layout and layout.first_part.is_file():
            by_address.setdefault(layout.index_url, []).append(layout)
        elif signature.is_in_index(atomic.read_if_possible(path, rules.MAX_BYTES)):
            strays.append(path)
    in_use = []
    for layouts in by_address.values():
        layouts.sort(key=lambda layout: _distance_from_address(layout, folder))
        in_use.append(layouts[0].index)
        strays += [copy.index for copy in layouts[1:]]
    # With no sound index, the fault in a damaged one is what the user needs to hear.
    return (in_use, strays) if in_use else (strays, [])


def _distance_from_address(layout: Layout, root: Path) -> tuple[int, int]:
    """Rank the copies of an index. The one in use lies in the folders that its address names."""
    on_disk = layout.folder.relative_to(root).parts
    in_address = unquote(layout.folder_url).split("/")[3:]
    return len(set(on_disk) ^ set(filter(None, in_address))), len(on_disk)
