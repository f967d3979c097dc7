"""The index's `Sitemap:` line in robots.txt."""

import re
from collections.abc import Collection
from pathlib import Path

from . import atomic


def announce(path: Path, index_url: str, former_urls: Collection[str]) -> None:
    """Add the line unless it is there. Those added for former addresses make way for it."""
    old = atomic.read(path)
    lines = _without_former(old.splitlines(keepends=True), former_urls)
    if not names(old, index_url):
        first_ending = re.search(rb"\r\n?|\n", old)
        newline = first_ending[0] if first_ending else b"\n"
        if lines and not lines[-1].endswith((b"\n", b"\r")):
            lines.append(newline)
        lines.append(_line(index_url) + newline)
    new = b"".join(lines)
    if new != old:
        atomic.replace({path: new})


def names(robots_txt: bytes, url: str) -> bool:
    """Tell whether a `Sitemap:` line, however it is typed, has this address."""
    line = rb"(?:^|[\r\n]|\xef\xbb\xbf)[ \t]*(?i:sitemap)[ \t]*:[ \t]*%b(?:[\s#]|$)"
    return bool(re.search(line % re.escape(url.encode()), robots_txt))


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
