"""A sitemap's files: their names, their dates, and the order in which they change."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from pathlib import Path

from . import files, rules, sitemap, urls, window
from .problems import short_path
from .records import Entry
from .settings import PREFIX, Settings

_HEAD = 2048  # Bytes, enough to hold the signature.


@dataclass(frozen=True)
class Layout:
    first_part: Path
    folder_url: str
    max_urls: int
    stylesheet: str = ""  # What the xml-stylesheet instruction says.

    @classmethod
    def of(cls, settings: Settings) -> "Layout":
        first = settings.output / settings.save_as
        link = f'type="text/css" href="./{urls.escape_name(first.stem)}.css"'.replace("&", "%26")
        return cls(
            first, settings.folder_url, settings.max_urls, link if settings.stylesheet else ""
        )

    @property
    def index(self) -> Path:
        return self._sibling("index")

    def part(self, number: int) -> Path:
        return self.first_part if number == 1 else self._sibling(number)

    def url(self, path: Path) -> str:
        return self.folder_url + urls.escape_name(path.name)

    def _sibling(self, ending: object) -> Path:
        return self.first_part.with_stem(f"{self.first_part.stem}-{ending}")


def write_sitemap(entries: Sequence[Entry], layout: Layout, now: float) -> list[Path]:
    """Bring the parts and the index up to date, and return the files that changed or went."""
    if len(entries) > layout.max_urls * rules.MAX_LOCS:
        raise files.OutputError(
            f"Cannot write {short_path(layout.index)}: an index takes {rules.MAX_LOCS:,} parts, "
            f"too few for {len(entries):,} articles. Raise {PREFIX}MAX_URLS."
        )
    old_index = files.read(layout.index)
    old_dates = sitemap.read_index(old_index)
    old_checksums = set(old_index.partition(b"-->")[0].decode(errors="replace").split())
    changed: dict[Path, bytes] = {}
    listing = []
    parts = sitemap.render_parts(entries, layout.max_urls, layout.stylesheet)
    for number, part in enumerate(parts, 1):
        path, checksum = layout.part(number), sitemap.checksum(part)
        if files.read(path) != part:
            changed[path] = part
        lastmod = window.local_time(now, UTC).isoformat()
        # A killed build may have replaced the part and not the index.
        if path not in changed and checksum in old_checksums:
            with suppress(ValueError):
                lastmod = window.read_w3c(old_dates.get(layout.url(path), ""), UTC).text
        listing.append((layout.url(path), lastmod, checksum))

    # New stories push older ones into later parts, so those go first. The index goes after
    # all that it names, and leftover parts after the index that named them.
    changed = dict(reversed(changed.items()))
    if (index := sitemap.render_index(listing, layout.stylesheet)) != old_index:
        changed[layout.index] = index
    files.replace(layout.index.parent, {path.name: data for path, data in changed.items()})
    return [*changed, *_remove_parts(layout, after=len(listing))]


def write_stylesheet(layout: Layout) -> None:
    path = layout.first_part.with_suffix(".css")
    if (css := Path(__file__).with_name("view.css").read_bytes()) != files.read(path):
        files.replace(path.parent, {path.name: css})


def is_own_part(path: Path, number: int) -> bool:
    return path.is_file() and sitemap.part_signature(number).encode() in files.read(path, _HEAD)


def _remove_parts(layout: Layout, after: int) -> list[Path]:
    removed = []
    with files.naming(layout.index.parent, "remove an old part from"):
        for path in list(layout.index.parent.glob(f"*-[0-9]*{layout.first_part.suffix}")):
            number = int(match[1]) if (match := re.search(r"-([0-9]+)$", path.stem)) else 0
            if number > after and path == layout.part(number) and is_own_part(path, number):
                path.unlink()
                removed.append(path)
    return removed
