"""What an index leads to at one moment, in the output folder or on the live site."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..sitemap import file_bytes, indexes, named, reader
from ..sitemap.entry import Entry, NewsEntry, news_in
from ..sitemap.walk import OtherFormat, refuse_if_elsewhere, walk
from ..values import urls
from ..values.errors import CannotRun, Unreadable
from ..values.problems import short_path
from ..web.client import RequestFailed, Response


class Placed(NamedTuple):
    entry: NewsEntry
    part: str


class Snapshot:
    def __init__(self, url: str, parts: dict[str, list[Entry]]) -> None:
        self.url = url  # The index's.
        self.parts = parts  # By address. A sitemap with no index is its own part.
        self.news = {
            entry.loc: Placed(entry, part)
            for part, entries in parts.items()
            for entry in news_in(entries)
        }


class SnapshotReader:
    """Each method raises CannotRun for what cannot be read whole."""

    def __init__(self, get: Callable[[str, str], Response]) -> None:
        self._get = get
        # Once deployed, a part has the bytes that were built, and parsing is half of a long run.
        self._parsed: dict[bytes, reader.Contents] = {}

    def in_output(self, target: Path) -> dict[Path, Snapshot]:
        """Read each index in an output folder, or the one named."""
        in_use, _ = indexes.indexes_in_target(target)
        return {index: self._on_disk(index) for index in in_use}

    def live(self, url: str, most_parts: int | None = None) -> Snapshot | None:
        """Return None if the site has no such file."""
        with _naming(url):
            response = self._answer(url)
            if response.is_gone:
                return None
            first = self._parse(_body(response))
        if not first.rows:
            return Snapshot(url, {url: first.entries})
        part_urls = named.worth_reading(list(first.rows), most_parts)
        return self._follow(url, part_urls, lambda part: _body(self._answer(part)), str)

    def at_address(self, typed: str) -> list[Snapshot]:
        """Read a sitemap, or each news sitemap that a site's robots.txt names."""
        url = named.site_meant_by(urls.typed_address(typed))
        if url.endswith("/"):
            robots_txt = self._robots_txt(url)
            if addresses := named.named_sitemaps(url, robots_txt):
                return self._news_among(addresses, url)
            if url == urls.root(url) or named.relative_line_advice(url, robots_txt):
                raise named.none_named(url, robots_txt)
        return [self._required(url)]

    def _required(self, url: str, most_parts: int | None = None) -> Snapshot:
        if snapshot := self.live(url, most_parts):
            return snapshot
        raise CannotRun(f"{url} is not on the live site. Deploy it, or correct the address.")

    def _robots_txt(self, site_url: str) -> bytes:
        url = named.robots_url(site_url)
        with _naming(url):
            response = self._answer(url)
            return b"" if named.means_no_robots_txt(response.status) else _body(response)

    def _news_among(self, addresses: Iterable[str], site_url: str) -> list[Snapshot]:
        found = []
        trouble = CannotRun(
            f"{named.robots_url(site_url)} names no news sitemap. Add a Sitemap: line for it, "
            "or give the sitemap's own address."
        )
        for url in addresses:
            try:
                with _naming(url):
                    refuse_if_elsewhere(url, site_url)
                snapshot = self._required(url, named.MOST_FILES)
            except CannotRun as error:
                if named.is_named_for_news(url) and url.startswith(urls.with_https(site_url)):
                    raise
                trouble = error  # It matters only if no other is found.
            else:
                if snapshot.news or any(map(named.is_named_for_news, (url, *snapshot.parts))):
                    found.append(snapshot)
        if not found:
            raise trouble
        in_parts = {part for each in found for part in each.parts if part != each.url}
        return [each for each in found if each.url not in in_parts]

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

    def _answer(self, url: str) -> Response:
        try:
            return self._get(url, urls.root(urls.comparable(url)))
        except RequestFailed as error:
            raise Unreadable("unreachable", str(error)) from None


def _body(response: Response) -> bytes:
    if not response.is_success:
        raise Unreadable("http-error", response.describe())
    return file_bytes.unpack(response.body)


@contextmanager
def _naming(file: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise CannotRun(f"{file}: {error}. `pelican-news-sitemap check` says more.") from None
