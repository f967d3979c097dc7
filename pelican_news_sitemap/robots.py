"""The index's `Sitemap:` line in robots.txt."""

import re

from . import files, sitemap, urls
from .output import Layout
from .problems import Problem
from .settings import PREFIX, Settings


def published_address(layout: Layout) -> str:
    """Return the address that the index on disk was written for, if there is one."""
    first_part = next(iter(sitemap.read_index(files.read(layout.index))), "")
    return first_part and urls.folder(first_part) + urls.escape_name(layout.index.name)


def announce(index_url: str, former_url: str, settings: Settings) -> list[Problem]:
    """Add the line unless it is there. The one added for a former address makes way for it."""
    path = settings.output / "robots.txt"
    text = files.read(path)
    obstacle = ""
    if settings.base != urls.origin(settings.base):
        obstacle = (
            f"SITEURL has a sub-path, and crawlers read only {urls.origin(index_url)}/robots.txt. "
            f'Put "Sitemap: {index_url}" in that file, and turn this setting off.'
        )
    elif b"\0" in text:
        obstacle = "robots.txt is not UTF-8, so crawlers cannot read it. Save it as UTF-8."
    if obstacle:
        return [Problem(f"{PREFIX}ROBOTS_TXT", True, f"has no effect: {obstacle}")]

    line = rb"(?:^|[\r\n]|\xef\xbb\xbf)[ \t]*(?i:sitemap)[ \t]*:[ \t]*%b(?:[\s#]|$)"
    if re.search(line % re.escape(index_url.encode()), text):
        files.replace(path.parent, {})
        return []
    newline = ending[0] if (ending := re.search(rb"\r\n?|\n", text)) else b"\n"
    lines = text.splitlines(keepends=True)
    if lines and lines[-1] == f"Sitemap: {former_url}".encode() + newline:
        lines.pop()
    if lines and not lines[-1].endswith((b"\n", b"\r")):
        lines.append(newline)
    lines.append(f"Sitemap: {index_url}".encode() + newline)
    files.replace(path.parent, {path.name: b"".join(lines)})
    return []
