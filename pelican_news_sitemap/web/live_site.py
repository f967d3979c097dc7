"""From a live address to its sitemaps, for every command. A site's leads there by robots.txt."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ..sitemap import robots_rules, robots_sitemaps, xml_elements
from ..sitemap.file_bytes import unpack
from ..sitemap.walk import CHECK_IT_ALONE, refuse_if_elsewhere
from ..values import rules, urls
from ..values.errors import CannotRun, Gone, ServerFault, Unreadable
from .client import BadRedirect, RedirectNotFollowed, RequestFailed, Response, TimedOut
from .failures import Failures, gave_up

Get = Callable[[str, str, int], Response]  # As Client.get.


class LiveFile(NamedTuple):
    named: str  # The address that was given.
    url: str  # The same after any redirects. Its parts and its key file lie beside this one.
    data: bytes = b""
    headers: Mapping[str, str] = {}
    fault: Unreadable | None = None

    def whole(self) -> bytes:
        """Return the bytes, or raise what kept them from being read."""
        if self.fault:
            raise self.fault
        return self.data


class Search(NamedTuple):
    files: Iterable[LiveFile]
    robots_url: str = ""  # If that named them. Then some may be ordinary sitemaps.
    advice: str = ""  # On a line of it that Google ignores.


class LiveSite:
    def __init__(self, get: Get, scope_of: Callable[[str], str]) -> None:
        """`scope_of` gives the folder or the root inside which a sitemap may redirect."""
        self._get = get
        self._scope_of = scope_of
        self._robots_txt: dict[str, bytes] = {}  # By its address.

    def search(self, typed: str) -> Search:
        url = robots_sitemaps.site_meant_by(urls.typed_address(typed))
        if url == urls.root(url):
            return self._search_robots_txt(url)
        file = self.sitemap_at(url)
        # A site may also lie in a folder of its host.
        if file.url.endswith("/") and _is_no_sitemap(file) and self._names_any(file.url):
            return self._search_robots_txt(file.url)
        return Search([file])

    def sitemap_at(self, url: str) -> LiveFile:
        try:
            response = self.get(url, self._scope_of(urls.comparable(url)))
            return LiveFile(url, response.url, unpack(body_of(response)), response.headers)
        except Unreadable as fault:
            return LiveFile(url, url, fault=fault)

    def robots_txt(self, url: str) -> bytes:
        """Return that of an address's host, or raise Unreadable."""
        address = robots_sitemaps.robots_url(url)
        if address not in self._robots_txt:
            response = self.get(address, urls.root(url), limit=robots_rules.MAX_BYTES)
            is_absent = robots_sitemaps.means_no_robots_txt(response.status)
            self._robots_txt[address] = b"" if is_absent else body_of(response)
        return self._robots_txt[address]

    def get(
        self, url: str, scope: str, if_slow: str = "unreachable", limit: int = rules.MAX_BYTES
    ) -> Response:
        """Raise Unreadable if there is no answer. `if_slow` is the code for a time-out."""
        try:
            return self._get(url, scope, limit)
        except RequestFailed as error:
            raise as_unreadable(error, if_slow) from None

    def _names_any(self, site_url: str) -> bool:
        robots_txt = self._required_robots_txt(site_url)
        has_relative_line = robots_sitemaps.relative_line_advice(site_url, robots_txt)
        return bool(robots_sitemaps.named_sitemaps(site_url, robots_txt) or has_relative_line)

    def _search_robots_txt(self, site_url: str) -> Search:
        robots_txt = self._required_robots_txt(site_url)
        addresses = robots_sitemaps.named_sitemaps(site_url, robots_txt)
        if not addresses:
            raise robots_sitemaps.none_named(site_url, robots_txt)
        advice = robots_sitemaps.relative_line_advice(site_url, robots_txt)
        files = self._each_of(addresses, site_url)
        return Search(files, robots_sitemaps.robots_url(site_url), advice)

    def _each_of(self, addresses: list[str], site_url: str) -> Iterator[LiveFile]:
        failures = Failures()
        for place, url in enumerate(addresses):
            try:
                refuse_if_elsewhere(url, site_url)
                file = self.sitemap_at(url)
            except Unreadable as fault:
                file = LiveFile(url, site_url, fault=fault)  # Nothing is asked of that host.
            failures.note(place, file.fault)
            if failures.are_too_many:
                stop = gave_up(len(addresses) - place - 1, "sitemap")
                raise CannotRun(f"{site_url}: {stop}. {stop.fix}")
            yield file

    def _required_robots_txt(self, site_url: str) -> bytes:
        try:
            return self.robots_txt(site_url)
        except Unreadable as error:
            address = robots_sitemaps.robots_url(site_url)
            raise CannotRun(f"{address}: {error}. Give the sitemap's own address.") from None


def body_of(response: Response) -> bytes:
    if response.is_success:
        return response.body
    kind = Gone if response.is_gone else ServerFault if response.is_busy else Unreadable
    raise kind("http-error", response.describe())


def as_unreadable(error: RequestFailed, if_slow: str) -> Unreadable:
    if isinstance(error, RedirectNotFollowed):
        return Unreadable("not-checked", str(error), fix=CHECK_IT_ALONE)
    if isinstance(error, BadRedirect):
        return Unreadable("redirect", str(error))
    if isinstance(error, TimedOut):
        return ServerFault(if_slow, str(error), fix="Try again, or make the server quicker.")
    return ServerFault("unreachable", str(error))


def _is_no_sitemap(file: LiveFile) -> bool:
    try:
        xml_elements.root_name(file.data)
    except Unreadable:
        return not isinstance(file.fault, ServerFault)  # That says nothing of the file.
    return False
