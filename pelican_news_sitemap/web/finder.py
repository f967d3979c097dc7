"""Fetch a live sitemap. Given a site's address, find its sitemaps in robots.txt."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..sitemap import robots_rules, robots_sitemaps, xml_elements
from ..sitemap.file_bytes import unpack
from ..sitemap.walk import CHECK_IT_ALONE, SitemapFile, refuse_if_elsewhere
from ..values import rules, urls
from ..values.errors import BotWall, CannotRun, Gone, ServerFault, Unreadable
from .client import (
    BOT_WALL_FIX,
    BadRedirect,
    RedirectNotFollowed,
    RequestFailed,
    Response,
    TimedOut,
)
from .failures import Failures, gave_up

Get = Callable[[str, str, int], Response]  # As Client.get.


class Search(NamedTuple):
    files: Iterable[SitemapFile]
    robots_url: str = ""  # The robots.txt that named them, if one did. Then some may be ordinary.
    advice: str = ""  # How to mend a line of that file which Google ignores.


class SitemapFinder:
    def __init__(self, get: Get, scope_of: Callable[[str], str]) -> None:
        """`scope_of` gives the folder or the root inside which a sitemap may redirect."""
        self._get = get
        self._scope_of = scope_of
        self._robots_txt: dict[str, Response] = {}  # By its address.

    def search(self, typed: str) -> Search:
        url = robots_sitemaps.site_meant_by(urls.typed_address(typed))
        if url == urls.root(url):
            return self._search_robots_txt(url)
        file = self.sitemap_at(url)
        # A site may also lie in a folder of its host.
        if (
            file.final_url.endswith("/")
            and _is_no_sitemap(file)
            and self._names_any(file.final_url)
        ):
            return self._search_robots_txt(file.final_url)
        return Search([file])

    def sitemap_at(self, url: str) -> SitemapFile:
        try:
            response = self.get(url, self._scope_of(urls.comparable(url)))
            return SitemapFile(url, response.url, unpack(body_of(response)), response.headers)
        except Unreadable as fault:
            return SitemapFile(url, url, fault=fault)

    def robots_txt(self, url: str) -> bytes:
        """Return the rules that Google obeys on an address's host, or raise Unreadable."""
        response = self._ask_for_robots_txt(url)
        return b"" if robots_sitemaps.means_no_robots_txt(response.status) else body_of(response)

    def get(
        self, url: str, scope: str, if_slow: str = "unreachable", limit: int = rules.MAX_BYTES
    ) -> Response:
        """Raise Unreadable if there is no answer. `if_slow` is the code for a time-out."""
        try:
            response = self._get(url, scope, limit)
        except RequestFailed as error:
            raise as_unreadable(error, if_slow) from None
        refuse_if_walled(response)
        return response

    def _ask_for_robots_txt(self, url: str) -> Response:
        address = robots_sitemaps.robots_url(url)
        if address not in self._robots_txt:
            response = self.get(address, urls.root(url), limit=robots_rules.MAX_BYTES)
            self._robots_txt[address] = response
        return self._robots_txt[address]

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

    def _each_of(self, addresses: list[str], site_url: str) -> Iterator[SitemapFile]:
        failures = Failures()
        for place, url in enumerate(addresses):
            try:
                refuse_if_elsewhere(url, site_url)
                file = self.sitemap_at(url)
            except Unreadable as fault:
                file = SitemapFile(url, site_url, fault=fault)  # Nothing is asked of that host.
            if isinstance(file.fault, BotWall):
                raise CannotRun(f"{url}: {file.fault}. {file.fault.fix}")
            failures.note(place, file.fault)
            if failures.are_too_many:
                stop = gave_up(len(addresses) - place - 1, "sitemap")
                raise CannotRun(f"{site_url}: {stop}. {stop.fix}")
            yield file

    def _required_robots_txt(self, site_url: str) -> bytes:
        """A file that the server refuses to show may well name sitemaps."""
        try:
            response = self._ask_for_robots_txt(site_url)
            return b"" if response.is_gone else body_of(response)
        except Unreadable as error:
            address = robots_sitemaps.robots_url(site_url)
            fix = error.fix if isinstance(error, BotWall) else "Give the sitemap's own address."
            raise CannotRun(f"{address}: {error}. {fix}") from None


def refuse_if_walled(response: Response) -> None:
    if response.is_bot_wall:
        raise BotWall("not-checked", response.describe(), fix=BOT_WALL_FIX)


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


def _is_no_sitemap(file: SitemapFile) -> bool:
    try:
        xml_elements.root_name(file.data)
    except Unreadable:
        # A failing server says nothing of whether the file is there.
        return not isinstance(file.fault, ServerFault)
    return False
