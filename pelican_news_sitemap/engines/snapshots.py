"""What an index leads to at one moment, in the output folder or on the live site."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..sitemap import file_bytes, indexes, reader, robots_sitemaps
from ..sitemap.entry import Entry, NewsEntry, news_in
from ..sitemap.walk import OtherFormat, SitemapFile, walk
from ..values import urls
from ..values.errors import BotWall, CannotRun, Gone, Unreadable
from ..values.problems import short_path
from ..web.finder import Get, SitemapFinder


class Placed(NamedTuple):
    entry: NewsEntry
    part: str


class Snapshot:
    def __init__(self, url: str, parts: dict[str, list[Entry]]) -> None:
        self.url = url  # The address of the index.
        self.parts = parts  # By address. A sitemap with no index is its own part.
        self.news = {
            entry.loc: Placed(entry, part)
            for part, entries in parts.items()
            for entry in news_in(entries)
        }

    def outline(self, named_as: str) -> robots_sitemaps.Outline:
        part_urls = [url for url in self.parts if url != self.url]
        is_ordinary = bool(self.parts) and not any(map(may_hold_news, self.parts.values()))
        own_urls = (named_as, self.url)
        return robots_sitemaps.Outline(own_urls, part_urls, bool(self.news), is_ordinary)


def may_hold_news(entries: list[Entry]) -> bool:
    """Tell whether it has news, or only the one bare address that an empty window keeps."""
    return len(entries) <= 1 or bool(news_in(entries))


class SnapshotReader:
    """Reads built and live sitemaps. It raises CannotRun for what it cannot read whole."""

    def __init__(self, get: Get) -> None:
        self._get = get
        # Once deployed, a part has the bytes that were built, and parsing is half of a long run.
        self._parsed: dict[bytes, reader.Contents] = {}

    @property
    def _finder(self) -> SitemapFinder:
        """Make a new finder for each use, since a deploy may change robots.txt."""
        return SitemapFinder(self._get, urls.root)

    def in_output(self, target: Path) -> dict[Path, Snapshot]:
        """Read each index in an output folder, or the one named."""
        in_use, _ = indexes.indexes_in_target(target)
        return {index: self._on_disk(index) for index in in_use}

    def live(self, url: str) -> Snapshot | None:
        """Read the live copy of a built index, under that one's address, if the site has one."""
        file = self._finder.sitemap_at(url)
        return None if isinstance(file.fault, Gone) else self._read(file._replace(final_url=url))

    def at_address(self, typed: str) -> list[Snapshot]:
        """Read a sitemap, or each news sitemap that a site's robots.txt names."""
        search = self._finder.search(typed)
        if not search.robots_url:
            return [self._read(file) for file in search.files]
        fix = search.advice or "Add a Sitemap: line for it, or give the sitemap's own address."
        trouble = CannotRun(f"{search.robots_url} names no news sitemap. {fix}")
        found = []
        for file in search.files:
            try:
                snapshot = self._read(file, robots_sitemaps.MOST_FILES)
                found.append((snapshot, snapshot.outline(file.url)))
            except CannotRun as error:
                is_on_host = urls.root(file.url) in urls.with_https(urls.root(search.robots_url))
                if is_on_host and robots_sitemaps.is_named_for_news(file.url):
                    raise
                trouble = error  # It matters only if no other is found.
        if news := robots_sitemaps.news_among(found):
            return list({each.url: each for each in news}.values())
        raise trouble

    def _read(self, file: SitemapFile, most_parts: int | None = None) -> Snapshot:
        if isinstance(file.fault, Gone):
            fix = "Deploy it, or correct the address."
            raise CannotRun(f"{file.url} is not on the live site. {fix}")
        with _naming(file.url):
            first = self._parse(file.whole())
        if not first.rows:
            return Snapshot(file.final_url, {file.final_url: first.entries})
        part_urls = robots_sitemaps.worth_reading(list(first.rows), most_parts)
        finder = self._finder
        return self._follow(
            file.final_url, part_urls, lambda url: finder.sitemap_at(url).whole(), str
        )

    def _on_disk(self, index: Path) -> Snapshot:
        layout = indexes.read_layout(index)
        if not layout:
            raise CannotRun(
                f"{short_path(index)} is not a sound index of this plugin's. "
                "Build the site, and name its output folder."
            )
        with _naming(short_path(index)):
            part_urls = self._parse(file_bytes.read_file(index)).rows
        return self._follow(
            layout.index_url,
            part_urls,
            lambda url: file_bytes.read_file(layout.path(url)),
            lambda url: short_path(layout.path(url)),
        )

    def _follow(
        self,
        index_url: str,
        part_urls: Iterable[str],
        fetch: Callable[[str], bytes],
        name_of: Callable[[str], str],
    ) -> Snapshot:
        parts = {}
        for part in walk(index_url, part_urls, fetch):
            if not isinstance(part.fault, OtherFormat):
                with _naming(name_of(part.url)):
                    parts[part.url] = self._parse(part.whole()).entries
        return Snapshot(index_url, parts)

    def _parse(self, data: bytes) -> reader.Contents:
        digest = hashlib.sha256(data).digest()
        if digest not in self._parsed:
            self._parsed[digest] = reader.read(data)
        return self._parsed[digest]


@contextmanager
def _naming(file: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        fix = error.fix if isinstance(error, BotWall) else "`pelican-news-sitemap check` says more."
        raise CannotRun(f"{file}: {error}. {fix}") from None
