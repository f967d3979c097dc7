"""The index's `Sitemap:` line in robots.txt."""

import re
import time
from collections.abc import Collection
from pathlib import Path

from . import atomic, compressed
from .compressed import MadeBySite
from .robots_rules import sitemaps_in

_TIME_TO_COPY = 0.5  # Seconds. An empty file may be one that a second build is about to fill.


def announce(
    path: Path, old: bytes, index_url: str, former_urls: Collection[str], made_by_site: MadeBySite
) -> None:
    """Add the line unless it is there. Those added for former addresses make way for it."""
    lines = _without_former(old.splitlines(keepends=True), former_urls)
    if index_url not in sitemaps_in(old, len(old)):
        first_ending = re.search(rb"\r\n?|\n", old)
        newline = first_ending[0] if first_ending else b"\n"
        if lines and not lines[-1].endswith((b"\n", b"\r")):
            lines.append(newline)
        lines.append(_line(index_url) + newline)
    new = b"".join(lines)
    if new == old:
        return
    if not old and path.exists():
        time.sleep(_TIME_TO_COPY)
    # Pelican writes in place and takes no lock, so a second build may be at the same file.
    compressed.replace({path: new}, made_by_site, lambda: atomic.read(path) == old)


def _without_former(lines: list[bytes], former_urls: Collection[str]) -> list[bytes]:
    """The plugin only ever appends, so a line above any other kind of line is the user's."""
    former_lines = {_line(url) for url in former_urls}
    start = len(lines)
    while start and lines[start - 1].startswith(_line("")):
        start -= 1
    kept = [line for line in lines[start:] if line.rstrip(b"\r\n") not in former_lines]
    return lines[:start] + kept


def _line(url: str) -> bytes:
    return f"Sitemap: {url}".encode()
