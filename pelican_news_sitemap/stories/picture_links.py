"""A picture as people name it in a field, turned into its address."""

import os
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from ..values import rules, text, urls
from .records import Article, Site

_PELICANS_LINK = r"(?i)[{|](?:static|attach|filename)[|}]\s*(.*)"
_PATH_KEYS = ("path", "url", "src")
_PAIR = re.compile(r"""\s*+["']?(\w++)["']?\s*+:(?:\s++(.*)|$)""")
_NEXT_PAIR = r""",\s*+(?=["']?\w++["']?\s*+:\s)"""
_FIX = "Give a full URL, or the path of a file in STATIC_PATHS."

Found = tuple[str, str]  # A file's url and save_as.


class BadLink(Exception):
    """The message is the rest of a sentence about the link, with the fix."""

    def __init__(self, fault: str, fix: str = _FIX) -> None:
        super().__init__(f"{fault}, so it is left out. {fix}")


class Start(NamedTuple):
    """The folders from which a relative link may start."""

    source_folder: str
    page_folder: str  # In the output.


def start_of(article: Article) -> Start:
    return Start(os.path.dirname(article.source), posixpath.dirname(article.save_as))


def link_in(value: object) -> str:
    """Return the first line, or a mapping's path. Without YAML, a mapping arrives as text."""
    lines = text.as_text(value or "").strip().splitlines() or [""]
    first = text.unquoted(lines[0])
    if first.startswith("{") and first.endswith("}"):
        lines = re.split(_NEXT_PAIR, first[1:-1])
    if not _PAIR.match(lines[0]):
        return first
    pairs = {pair[1].lower(): pair[2] for pair in map(_PAIR.match, reversed(lines)) if pair}
    return next((text.unquoted(pairs[key]) for key in _PATH_KEYS if pairs.get(key)), first)


def resolve(link: str, start: Start, site: Site) -> str:
    """Return an address that Google takes, or raise BadLink."""
    try:
        if urls.is_absolute(link):
            address = urls.address(site.settings.base, link)
        else:
            address = _find(link, start, site)
    except ValueError:
        raise BadLink("is not an address") from None
    if kind := rules.refused_picture_format((address or link).partition("?")[0]):
        fault = f"is in the format {kind}, which Google does not take"
        raise BadLink(fault, f"Save it as {rules.PICTURE_FORMATS}.")
    if not address:
        raise BadLink("is not a file that the build wrote")
    if site.settings.has_address and (fault := rules.address_fault(address)):
        raise BadLink(fault)
    return address


def is_meant_as_file(link: str, site: Site) -> bool:
    """A theme's field may hold a switch or a colour, or a name that the theme looks up itself."""
    path = link.lower().partition("#")[0].partition("?")[0]
    if rules.refused_picture_format(path):
        return True
    is_bare_name = "/" not in link and "{" not in link
    if is_bare_name and any(owner.has_file_named(link) for owner in owners_of_files(site)):
        return False
    return path.endswith(rules.PICTURE_ENDINGS)


def owners_of_files(site: Site) -> list[Site]:
    """A subsite shares the main site's static files."""
    return [site, site.main] if site.main else [site]


def in_output(path: str, site: Site) -> str:
    """Return a path from the site's root as a name in its output, if there is such a file."""
    name = posixpath.normpath(path.lstrip("/"))
    return name if not name.startswith("../") and site.file_behind(name) else ""


def _find(link: str, start: Start, site: Site) -> str:
    pelicans = re.fullmatch(_PELICANS_LINK, link)
    typed = (pelicans[1] if pelicans else link).replace("\\", "/")
    encoded, mark, query = typed.partition("#")[0].partition("?")
    for owner in owners_of_files(site):
        for path, suffix in ((typed, ""), (unquote(encoded), mark + query)):
            if pelicans:
                found = _by_source(path, start, owner)
            else:
                found = next(filter(None, _readings(path, start, owner)), None)
            if found:
                address = urls.address(owner.settings.base, *found)
                return urls.address("", address + suffix) if suffix else address
    return ""


def _readings(path: str, start: Start, site: Site) -> Iterator[Found | None]:
    """Look for each file that a plain path may mean, the likeliest first."""
    from_page = posixpath.join(start.page_folder, path)
    if path.startswith(("./", "../")):
        yield _by_source(path, start, site)
        if os.path.isfile(os.path.join(start.source_folder, path)):
            # Pelican does not publish it. A plugin may, but the root's is another picture.
            yield _by_output(from_page, site) if start.page_folder else None
            return
    yield _by_output(path, site)
    yield _by_output(from_page, site)
    if not path.startswith("/"):
        yield _by_source(path, start, site)
    base = site.settings.base
    own_folder = unquote(base.removeprefix(urls.origin(base)))
    yield _by_output(f"/{path.lstrip('/')}".removeprefix(f"{own_folder}/"), site)


def _by_source(path: str, start: Start, site: Site) -> Found | None:
    folder = site.content_folder if path.startswith("/") else start.source_folder
    return site.static_file(os.path.join(folder, path.lstrip("/")))


def _by_output(path: str, site: Site) -> Found | None:
    name = in_output(path, site)
    return (name, name) if name else None
