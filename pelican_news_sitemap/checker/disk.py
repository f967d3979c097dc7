"""A site on disk. No file outside the folder that the user gave is read."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from ..sitemap import file_bytes, signature
from ..values import rules, urls
from ..values.errors import Unreadable
from ..values.problems import short_path
from ..values.same_page import files_behind
from .storage import NotInFolder, Page, refuse_if_empty

_USUAL_NAME = re.compile(r"(news.?sitemap|sitemap.?news)(.index)?\.xml(\.gz)?", re.I)
_SAMPLE = 100  # So many addresses are tried, to learn where a folder is served.


class DiskStorage:
    """The `Storage` of a sitemap on disk. Its address follows from those that it lists."""

    def __init__(self, path: Path, root: Path | None, locs: Sequence[str], is_index: bool) -> None:
        self.has_all_pages = root is not None
        self._root = root or path.parent
        self._real_root = self._root.resolve()
        start = path.parent if is_index else self._root
        start_url = _served_at(start, locs)
        self.url = start_url + urls.escape_name(path.relative_to(start).as_posix())
        # Go up while each folder has the name that the address gives it.
        # A subsite's folder may be the root of another host.
        while start != self._root and unquote(start_url).endswith(f"/{start.name}/"):
            if start_url == urls.root(start_url):
                break
            start = start.parent
            start_url = urls.folder(start_url.removesuffix("/"))
        self._top = start
        self._top_url = start_url

    def read(self, url: str) -> bytes:
        if not url.startswith(self._top_url):
            raise Unreadable("not-checked", "Only its server can tell which file this is")
        path = self._path(url)
        if not os.path.isfile(path):
            raise Unreadable("part-missing", f"There is no file {short_path(path)}")
        return file_bytes.unpack(self._read_inside(path))

    def name(self, url: str) -> str:
        return short_path(self._path(url))

    def fix_if_stale(self, url: str) -> str:
        return ""

    def robots_txt(self) -> bytes:
        path = self._top / "robots.txt"
        is_read = self.has_all_pages and self._top_url == urls.root(self._top_url)
        return file_bytes.read_bytes(path) if is_read and path.is_file() else b""

    def lacks_page(self, url: str) -> bool:
        return self.has_all_pages and self._covers(url) and not _page_at(self._top, self._name(url))

    def lacks_picture(self, url: str) -> bool:
        # A query after a picture's name only gets past caches.
        url = url.partition("?")[0] if rules.is_named_as_picture(url) else url
        return self._covers(url) and not os.path.isfile(self._path(url))

    def home_pages(self) -> Iterator[Page]:
        return iter(())

    def page(self, url: str) -> Page:
        if not self._covers(url):
            raise Unreadable("not-checked", "Only its server can tell which page this is")
        path = _page_at(self._top, self._name(url))
        if not path:
            raise NotInFolder("page-missing", "The folder has no page for it")
        body = self._read_inside(path, rules.MAX_PAGE_BYTES)
        refuse_if_empty(body)
        return Page(url, body)

    def _covers(self, url: str) -> bool:
        # What a query selects is up to the server.
        return url.startswith(self._top_url) and "?" not in url

    def _read_inside(self, path: Path, limit: int = rules.MAX_BYTES) -> bytes:
        if not path.resolve().is_relative_to(self._real_root):
            raise Unreadable("not-checked", "It leads out of the folder, so it is not read")
        return file_bytes.read_bytes(path, limit)

    def _path(self, url: str) -> Path:
        return self._top / self._name(url)

    def _name(self, url: str) -> str:
        name = url.removeprefix(self._top_url).partition("?")[0]
        return unquote(name, errors="surrogateescape").lstrip("/")


def _page_at(folder: Path, path: str) -> Path | None:
    files = (folder / name for name in files_behind(path))
    return next(filter(os.path.isfile, files), None)


def _served_at(folder: Path, locs: Sequence[str]) -> str:
    """Find a folder's address, by matching the ends of listed addresses with its pages."""
    if not locs:
        return ""
    usual_root = Counter(map(urls.root, locs)).most_common(1)[0][0]
    usual = [loc for loc in locs if loc.startswith(usual_root)][:_SAMPLE]
    paths = [loc.removeprefix(usual_root).partition("?")[0].rstrip("/").split("/") for loc in usual]
    for depth in range(max(map(len, paths), default=0)):
        for names in paths:
            below = unquote("/".join(names[depth:])).lstrip("/")
            if below and _page_at(folder, below):
                return usual_root + "".join(f"{name}/" for name in names[:depth])
    return usual_root


def is_news(name: str, head: bytes) -> bool:
    """Tell a news sitemap, even a broken one, from a site's ordinary sitemaps."""
    return bool(_USUAL_NAME.fullmatch(name)) or b"/sitemap-news" in head or signature.is_in(head)


def find_sitemaps(root: Path) -> Iterator[Path]:
    """Yield a folder's indexes, then its news sitemaps."""
    found = []
    for path in sorted(root.rglob("*.[xX][mM][lL]*")):
        is_copy = path.suffix == ".gz" and path.with_suffix("").is_file()
        is_inside = path.is_file() and path.resolve().is_relative_to(root.resolve())
        if path.suffix.lower() in (".xml", ".gz") and is_inside and not is_copy:
            head = file_bytes.read_head(path)
            if re.search(rb"<(\w+:)?sitemapindex\b", head):
                yield path
            elif is_news(path.name, head if re.search(rb"<(\w+:)?urlset\b", head) else b""):
                found.append(path)
    yield from found
