"""A sitemap's files in their folder: their dates, and the order in which they change."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC
from pathlib import Path

from ..values import rules, window
from ..values.errors import CannotRun
from ..values.problems import short_path
from . import atomic, compressed, reader, render, signature
from .compressed import MadeBySite
from .entry import Entry
from .layout import Layout, layout_of_index

_HEAD = 2048  # Bytes, enough to hold the signature and the namespaces.


def write_sitemap(
    entries: Sequence[Entry],
    layout: Layout,
    now: float,
    made_by_site: MadeBySite = lambda path: False,
    may_go_on: Callable[[], bool] = lambda: True,
) -> None:
    """Prepare the parts, then write them. The caller holds the folder's lock."""
    write_parts(prepare_parts(entries, layout, made_by_site), layout, now, made_by_site, may_go_on)


def prepare_parts(
    entries: Sequence[Entry], layout: Layout, made_by_site: MadeBySite
) -> list[bytes]:
    """Render the parts, or raise CannotRun if they may not be written. This changes no file."""
    if len(entries) > layout.max_urls * rules.MAX_LOCS:
        raise CannotRun(
            f"Cannot write {short_path(layout.index)}: an index takes {rules.MAX_LOCS:,} parts, "
            f"too few for {len(entries):,} articles. Raise NEWS_SITEMAP_MAX_URLS."
        )
    parts = list(render.render_parts(entries, layout.max_urls, layout.stylesheet))
    if taken := next(filter(made_by_site, layout.files(len(parts))), None):
        raise CannotRun(
            f"The site itself makes {short_path(taken)}, so that file is kept and no news sitemap "
            "is written. Remove it from the site, or set NEWS_SITEMAP_SAVE_AS to another name."
        )
    return parts


def write_parts(
    parts: Sequence[bytes],
    layout: Layout,
    now: float,
    made_by_site: MadeBySite,
    may_go_on: Callable[[], bool] = lambda: True,
) -> Layout | None:
    """Bring the parts and the index up to date.

    Return the layout that the index had before, whose addresses differ if SITEURL has changed.
    """
    old_index = atomic.read(layout.index)
    old_dates = reader.read_if_sound(old_index).rows
    old_checksums = signature.checksums_in_index(old_index)

    files = {layout.part(number): part for number, part in enumerate(parts, 1)}
    rows = []
    for path, part in files.items():
        checksum = signature.checksum(part)
        lastmod = window.local_time(now, UTC).isoformat()
        # A killed build may have replaced the part and not the index.
        if checksum in old_checksums and atomic.read(path) == part:
            with suppress(ValueError):
                lastmod = window.read_w3c(old_dates.get(layout.url(path), ""), UTC).text
        rows.append(render.IndexRow(layout.url(path), lastmod, checksum))

    # New stories push older ones into later parts, so those go first. The index goes after
    # all that it names, and leftover parts after the index that named them.
    files = dict(reversed(files.items()))
    files[layout.index] = render.render_index(rows, layout.stylesheet)
    compressed.replace(files, made_by_site, may_go_on)

    with atomic.explain_os_errors(layout.folder, "remove an old file from"):
        leftovers = _leftovers(layout, len(rows), old_dates)
    for path in leftovers:
        if not made_by_site(path):
            compressed.remove(path, made_by_site)
    return layout_of_index(layout.index, next(iter(old_dates), ""))


def write_stylesheet(path: Path, made_by_site: MadeBySite) -> None:
    """Write the readable view, unless a stylesheet of the user's lies there."""
    found = atomic.read(path)
    if not made_by_site(path) and (not found or signature.is_in(found)):
        compressed.replace({path: Path(__file__).with_name("view.css").read_bytes()}, made_by_site)


def is_own_part(path: Path, number: int) -> bool:
    return signature.is_in_part(_head(path), number)


def is_unsigned_part(path: Path) -> bool:
    """Tell whether a file is a news sitemap with no comment of ours, as after a minifier."""
    head = _head(path)
    return rules.NEWS_NS.encode() in head and not signature.is_in(head)


def _head(path: Path) -> bytes:
    return atomic.read(path, _HEAD) if path.is_file() else b""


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
