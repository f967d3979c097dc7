"""A picture's link, in a field or on a page, turned into its address and its file."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from ...values import rules, urls
from ..records import Article
from .files import PictureFiles

_PELICANS_LINK = r"(?i)[{|](?:static|attach|filename)[|}]\s*(.*)"
_FIX = "Give a full URL, or the path of a file in STATIC_PATHS."

Paths = tuple[str, str]  # A file's url and save_as.


class BadLink(Exception):
    """The message is the rest of a sentence about the link, with the fix."""

    def __init__(self, fault: str, fix: str = _FIX) -> None:
        super().__init__(f"{fault}, so it is left out. {fix}")


class Start(NamedTuple):
    """The folders from which a relative link may start."""

    source_folder: str
    page_folder: str  # This one is a folder of the output.


def start_of(article: Article, files: PictureFiles) -> Start:
    source_folder = os.path.dirname(article.source) or files.content_folder
    return Start(source_folder, posixpath.dirname(article.save_as))


def resolve(link: str, start: Start, files: PictureFiles, own_field: str) -> str:
    """Return an address that Google takes, or raise BadLink. No theme reads `own_field`."""
    try:
        if urls.is_absolute(link):
            address = urls.address(files.base, link)
        else:
            address = _find(link, start, files)
    except ValueError:
        raise BadLink("is not an address") from None
    if kind := rules.refused_picture_format((address or link).partition("?")[0]):
        fault = f"is in the format {kind}, which Google does not take"
        raise BadLink(fault, f"Give a picture in {rules.PICTURE_FORMATS}.")
    if not address:
        namesake = _only_namesake(link, files)
        fix = f"If it means {namesake}, give that path in {own_field}." if namesake else _FIX
        raise BadLink("is not a file that the build wrote", fix)
    if urls.is_web(files.base) and (fault := rules.address_fault(address)):
        raise BadLink(fault)
    return address


def is_file(link: str, start: Start, files: PictureFiles) -> bool:
    """Tell whether a link leads to a file of the site's own."""
    with suppress(ValueError):
        return not urls.is_absolute(link) and bool(_find(link, start, files))
    return False


def is_meant_as_file(link: str, files: PictureFiles) -> bool:
    """A theme's field may hold a switch or a colour, or a name that the theme looks up itself."""
    if rules.refused_picture_format(link.partition("#")[0].partition("?")[0]):
        return True
    if "/" not in link and any(owner.files_ending_in(link) for owner in _owners_of(files)):
        return rules.is_named_as_picture(_only_namesake(link, files))
    return rules.is_named_as_picture(link)


def _only_namesake(link: str, files: PictureFiles) -> str:
    """Return the site's own static file whose path ends in this link, if no other's does."""
    found = {path: owner for owner in _owners_of(files) for path in owner.files_ending_in(link)}
    own = [path for path, owner in found.items() if not owner.is_in_theme(path)]
    return own[0] if len(own) == len(found) == 1 else ""


def _owners_of(files: PictureFiles) -> list[PictureFiles]:
    """A subsite shares the main site's static files."""
    return [files, files.main] if files.main else [files]


def in_output(path: str, files: PictureFiles) -> str:
    """Return a path from the site's root as a name in its output, if there is such a file."""
    name = posixpath.normpath(path.lstrip("/"))
    return name if not name.startswith("../") and files.file_behind(name) else ""


def as_a_browser_reads(link: str, page: str, base: str) -> str:
    """Return nothing for what is no web address, such as a data: one."""
    if not link or len(link) >= rules.LOC_LENGTHS.stop:
        return ""
    link = link.replace("\\", "/")
    try:
        if link.startswith(f"{base}/") and urls.is_plain_path(link.removeprefix(f"{base}/")):
            address = link  # Most links are such, and urljoin is slow.
        elif urlsplit(link).scheme in ("", "http", "https"):
            address = urls.address(urls.origin(base), urljoin(page, link))
        else:
            return ""
    except ValueError:
        return ""
    return "" if urls.is_web(base) and rules.address_fault(address) else address


def local_file(address: str, files: PictureFiles) -> str | None:
    """Return the file at an address of the site, "" if it is missing, or None if it is remote."""
    for owner, name in _names_of(address, files):
        return "" if name.startswith(("/", "../")) else owner.file_behind(name)
    return None


def is_themes_file(link: str, page: str, files: PictureFiles) -> bool:
    """Themes also write a path from the site's root, with no SITEURL before it."""
    names = [
        *_names_of(as_a_browser_reads(link, page, files.base), files),
        (files, link.lstrip("/")),
    ]
    return any(owner.is_in_theme(name) for owner, name in names)


def _names_of(address: str, files: PictureFiles) -> Iterator[tuple[PictureFiles, str]]:
    """Yield each site that covers an address, with the name that it has in that site's output."""
    _, secure = urls.with_https(address.partition("?")[0])
    for owner in _owners_of(files):
        _, root = urls.with_https(f"{owner.base}/")
        if secure.startswith(root):
            name = unquote(secure.removeprefix(root), errors="surrogateescape")
            yield owner, posixpath.normpath(name)


def _find(link: str, start: Start, files: PictureFiles) -> str:
    pelicans = re.fullmatch(_PELICANS_LINK, link)
    typed = (pelicans[1] if pelicans else link).replace("\\", "/")
    encoded, mark, query = typed.partition("#")[0].partition("?")
    for owner in _owners_of(files):
        for path, suffix in ((typed, ""), (unquote(encoded), mark + query)):
            if pelicans:
                found = _by_source(path, start, owner)
            else:
                found = next(filter(None, _readings(path, start, owner)), None)
            if found:
                address = urls.address(owner.base, *found)
                return urls.address("", address + suffix) if suffix else address
    return ""


def _readings(path: str, start: Start, files: PictureFiles) -> Iterator[Paths | None]:
    """Look for each file that a plain path may mean, the likeliest first."""
    from_page = posixpath.join(start.page_folder, path)
    if path.startswith(("./", "../")):
        yield _by_source(path, start, files)
        if os.path.lexists(os.path.join(start.source_folder, path)):
            # Pelican does not publish it. A plugin may, but the root's is another picture.
            yield _by_output(from_page, files) if start.page_folder else None
            return
    yield _by_output(path, files)
    yield _by_output(from_page, files)
    if not path.startswith("/"):
        yield _by_source(path, start, files)
    base = files.base
    own_folder = unquote(base.removeprefix(urls.origin(base)))
    yield _by_output(f"/{path.lstrip('/')}".removeprefix(f"{own_folder}/"), files)


def _by_source(path: str, start: Start, files: PictureFiles) -> Paths | None:
    folder = files.content_folder if path.startswith("/") else start.source_folder
    return files.static_file(os.path.join(folder, path.lstrip("/")))


def _by_output(path: str, files: PictureFiles) -> Paths | None:
    name = in_output(path, files)
    return (name, name) if name else None
