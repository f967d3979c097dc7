"""What an index leads to, in the output folder or on the live site."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from lxml.etree import _Element as Element

from ..sitemap import indexes, parse, reading
from ..sitemap.entry import BareAddress, Entry, NewsEntry, news_in
from ..sitemap.tags import SITEMAP
from ..values import rules, urls
from ..values.errors import CannotRun, Unreadable
from ..values.problems import quoted, short_path
from ..values.window import FIRST_ZONE
from ..web.client import Client, RequestFailed


class Placed(NamedTuple):
    entry: NewsEntry
    part: str


class Published(NamedTuple):
    url: str  # The index's.
    parts: dict[str, list[Entry]]  # By address. A sitemap with no index is its own part.

    def news(self) -> dict[str, Placed]:
        """Return the news entries by address. A bare address is no story."""
        return {
            entry.loc: Placed(entry, part)
            for part, entries in self.parts.items()
            for entry in news_in(entries)
        }


class _File(NamedTuple):
    part_urls: list[str]  # If it is an index.
    entries: list[Entry]


def read_output(target: Path) -> list[Published]:
    """Read each index in an output folder, or the one named."""
    in_use, _ = indexes.indexes_in_target(target)
    return [_read_from_disk(index) for index in in_use]


def read_live(url: str, client: Client) -> Published | None:
    """Return None if the site has no such file. Any other trouble raises CannotRun."""
    data = _download(url, client)
    if data is None:
        return None
    with _naming(url):
        first = _parse(data)
    if not first.part_urls:
        return Published(url, {url: first.entries})
    return Published(url, {part: _live_part(part, url, client) for part in first.part_urls})


def require_live(url: str, client: Client) -> Published:
    if published := read_live(urls.typed_address(url), client):
        return published
    raise CannotRun(f"{url} is not on the live site. Deploy it, or correct the address.")


def _read_from_disk(index: Path) -> Published:
    layout = indexes.read_layout(index)
    if not layout:
        raise CannotRun(
            f"{short_path(index)} is not a sound index of this plugin's. "
            "Build the site, and name its output folder."
        )
    with _naming(short_path(index)):
        part_urls = _parse(reading.read_file(index)).part_urls
    parts = {}
    for number, url in enumerate(part_urls, 1):
        with _naming(short_path(layout.part(number))):
            parts[url] = _entries_of_part(reading.read_file(layout.part(number)))
    return Published(layout.index_url, parts)


def _live_part(url: str, index_url: str, client: Client) -> list[Entry]:
    if not urls.comparable(url).startswith(urls.with_https(urls.root(index_url))):
        raise CannotRun(f"{index_url} names {quoted(url)}, on another host, which is not read.")
    data = _download(url, client)
    if data is None:
        raise CannotRun(f"{index_url} names {quoted(url)}, which is not there. Deploy again.")
    with _naming(url):
        return [] if reading.other_format(data) else _entries_of_part(data)


def _download(url: str, client: Client) -> bytes | None:
    try:
        response = client.get(url, urls.root(urls.comparable(url)))
    except RequestFailed as error:
        raise CannotRun(f"{url}: {error}.") from None
    if response.is_gone:
        return None
    if not response.is_success:
        raise CannotRun(f"{url}: {response.describe()}.")
    with _naming(url):
        return reading.unpack(response.body)


def _entries_of_part(data: bytes) -> list[Entry]:
    file = _parse(data)
    if file.part_urls:
        raise Unreadable("nested-index", "It is an index, where a part should be")
    return file.entries


def _parse(data: bytes) -> _File:
    children = reading.elements(data)
    root = next(children)
    if root.tag == f"{SITEMAP}sitemapindex":
        rows = (each for each in children if each.tag == f"{SITEMAP}sitemap")
        file = _File([parse.text_at(row, f"{SITEMAP}loc") for row in rows], [])
        if not file.part_urls:
            raise Unreadable("empty", "The index names no file")
    elif root.tag == f"{SITEMAP}urlset":
        rows = (each for each in children if each.tag == f"{SITEMAP}url")
        file = _File([], [_entry(row) for row in rows])
    else:
        raise Unreadable("namespace", f"Its root is not in {rules.SITEMAP_NS}")
    for loc in (*file.part_urls, *(entry.loc for entry in news_in(file.entries))):
        if fault := rules.address_fault(loc):
            raise Unreadable("invalid-address", f"{quoted(loc)} {fault}")
    return file


def _entry(url: Element) -> Entry:
    # The site's zone is unknown. In this one, a day with no time is the first to age out.
    entry = parse.read_entry(url, FIRST_ZONE)
    if isinstance(entry, BareAddress) and url.find("{*}news") is not None:
        raise Unreadable("namespace", f"<news> is not in {rules.NEWS_NS}")
    return entry


@contextmanager
def _naming(file: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise CannotRun(f"{file}: {error}. `pelican-news-sitemap check` says more.") from None
