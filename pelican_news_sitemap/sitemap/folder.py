"""A sitemap's files in their folder: their dates, and the order in which they change."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC
from pathlib import Path
from typing import NamedTuple

from ..values import rules, window
from ..values.errors import OutputError
from ..values.problems import short_path
from . import atomic, reader, render, signature
from .entry import Entry
from .layout import Layout, layout_of_index

_HEAD = 2048  # Bytes, enough to hold the signature and the namespaces.


class Written(NamedTuple):
    changed: list[Path]  # With the files that went.
    former: Layout | None  # The same files had other addresses if SITEURL has changed.


def write_sitemap(
    entries: Sequence[Entry],
    layout: Layout,
    now: float,
    is_users: Callable[[Path], object] = lambda path: False,
    last_check: Callable[[], None] | None = None,
) -> Written:
    """Bring the parts and the index up to date.

    The caller holds the folder's lock. `is_users` tells which files the site itself makes.
    """
    if len(entries) > layout.max_urls * rules.MAX_LOCS:
        raise OutputError(
            f"Cannot write {short_path(layout.index)}: an index takes {rules.MAX_LOCS:,} parts, "
            f"too few for {len(entries):,} articles. Raise NEWS_SITEMAP_MAX_URLS."
        )
    claim(layout.index, is_users)
    old_index = atomic.read(layout.index)
    old_dates = reader.read_if_sound(old_index).rows
    old_checksums = signature.checksums_in_index(old_index)

    changed: dict[Path, bytes] = {}
    rows = []
    parts = render.render_parts(entries, layout.max_urls, layout.stylesheet)
    for number, part in enumerate(parts, 1):
        path = layout.part(number)
        claim(path, is_users)
        if atomic.read(path) != part:
            changed[path] = part
        checksum = signature.checksum(part)
        lastmod = window.local_time(now, UTC).isoformat()
        # A killed build may have replaced the part and not the index.
        if path not in changed and checksum in old_checksums:
            with suppress(ValueError):
                lastmod = window.read_w3c(old_dates.get(layout.url(path), ""), UTC).text
        rows.append(render.IndexRow(layout.url(path), lastmod, checksum))

    # New stories push older ones into later parts, so those go first. The index goes after
    # all that it names, and leftover parts after the index that named them.
    changed = dict(reversed(changed.items()))
    index = render.render_index(rows, layout.stylesheet)
    if index != old_index:
        changed[layout.index] = index
    atomic.replace(changed, last_check)

    with atomic.explain_os_errors(layout.folder, "remove an old file from"):
        leftovers = _leftovers(layout, len(rows), old_dates)
        leftovers = [path for path in leftovers if not is_users(path)]
        for path in leftovers:
            path.unlink(missing_ok=True)
    former = layout_of_index(layout.index, next(iter(old_dates), ""))
    return Written([*changed, *leftovers], former)


def write_stylesheet(path: Path) -> None:
    """Write the readable view, unless a stylesheet of the user's lies there."""
    css = Path(__file__).with_name("view.css").read_bytes()
    found = atomic.read(path)
    if found != css and (not found or signature.is_in(found)):
        atomic.replace({path: css})


def is_own_part(path: Path, number: int) -> bool:
    return signature.is_in_part(_head(path), number)


def is_unsigned_part(path: Path) -> bool:
    """Tell whether a file is a news sitemap with no comment of ours, as after a minifier."""
    head = _head(path)
    return rules.NEWS_NS.encode() in head and not signature.is_in(head)


def _head(path: Path) -> bytes:
    return atomic.read(path, _HEAD) if path.is_file() else b""


def claim(path: Path, is_users: Callable[[Path], object]) -> None:
    if is_users(path):
        raise OutputError(
            f"The site itself makes {short_path(path)}, so that file is kept and no news sitemap "
            "is written. Remove it from the site, or set NEWS_SITEMAP_SAVE_AS to another name."
        )


def _leftovers(layout: Layout, part_count: int, old_listing: Mapping[str, str]) -> list[Path]:
    """Return the parts that are no longer needed, and what a killed process left."""
    once_named = {url.rpartition("/")[2] for url in old_listing}
    beginnings = (".", layout.first_part.stem)
    found = []
    for name in os.listdir(layout.folder):
        if not name.startswith(beginnings):
            continue
        path = layout.folder / name
        number = layout.later_part_number(name)
        if number > part_count:
            was_named = layout.url(path).rpartition("/")[2] in once_named
            if is_own_part(path, number) or (was_named and is_unsigned_part(path)):
                found.append(path)
        elif atomic.is_temporary(name):
            found.append(path)
    return found
