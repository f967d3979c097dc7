"""A live site. No request leaves its host, and no part is asked for outside its folder."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ..sitemap import robots_rules, robots_sitemaps
from ..sitemap.file_bytes import unpack
from ..sitemap.walk import SitemapFile, refuse_if_elsewhere
from ..values import rules, urls
from ..values.errors import AskedToStop, ServerFault, Unreadable
from ..values.problems import quoted
from ..values.window import Window, span
from ..web.client import Client, RedirectNotFollowed, RequestFailed, Response
from ..web.finder import SitemapFinder, as_unreadable, body_of, refuse_if_walled
from .document import check_document, unread_document
from .storage import Page, refuse_if_empty
from .tree import Discovery, Tree, read_tree

_DEEPEST_HOME = 2  # A site's home lies at most so many folders below the host's root.
_LONG_AGE = 600  # Seconds. A younger copy is stale because the site's own file is.
_STATUS_HEADERS = (
    "Cache-Status",
    "CF-Cache-Status",
    "X-Cache",
    "X-Cache-Status",
    "X-Proxy-Cache",
    "X-Vercel-Cache",
)
_FROM_STORE = re.compile(r"hit|stale|updating", re.I)
_PURGE = "Purge it, have the cache keep this file for minutes at most, and check again."


def find_live(typed: str, client: Client, window: Window) -> Discovery:
    finder = SitemapFinder(client.get, urls.folder)

    def tree_of(file: SitemapFile, most_parts: int | None) -> Tree:
        if file.fault:
            first = unread_document(file.url, file.fault)
        else:
            first = check_document(file.data, file.url, window, _cache_advice(file.headers))
        return read_tree(first, ServerStorage(file.final_url, finder, client), window, most_parts)

    search = finder.search(typed)
    if not search.robots_url:
        [file] = search.files
        if file.fault:
            raise file.fault
        return Discovery([tree_of(file, None)])
    trees = [tree_of(file, robots_sitemaps.MOST_FILES) for file in search.files]
    if news := robots_sitemaps.news_among([(tree, tree.outline()) for tree in trees]):
        return Discovery(news)
    return Discovery(trees, search.robots_url, search.advice)


class ServerStorage:
    """The `Storage` of a live address."""

    has_all_pages = True

    def __init__(self, url: str, finder: SitemapFinder, client: Client) -> None:
        self.url = url
        self._finder = finder
        self._client = client
        self._robots_txt = b""  # It is empty until it has been read.
        self._fixes_if_stale: dict[str, str] = {}  # By address.

    def read(self, url: str) -> bytes:
        response = self._finder.get(url, urls.folder(self.url), if_slow="not-checked")
        self._fixes_if_stale[url] = _cache_advice(response.headers)
        return unpack(body_of(response))

    def name(self, url: str) -> str:
        return url

    def fix_if_stale(self, url: str) -> str:
        return self._fixes_if_stale.get(url, "")

    def robots_txt(self) -> bytes:
        self._robots_txt = self._finder.robots_txt(self.url)
        return self._robots_txt

    def lacks_page(self, url: str) -> bool:
        return False

    def lacks_picture(self, url: str) -> bool:
        refuse_if_elsewhere(url, self.url)
        response = self._finder.get(url, urls.root(self.url), limit=0)
        _refuse_if_busy(response)
        return response.is_gone

    def home_pages(self) -> Iterator[Page]:
        """A site's home is the host's root, or a folder on the way to the sitemap."""
        root = urls.root(self.url)
        names = urls.folder(self.url).removeprefix(root).split("/")[:-1]
        for depth in range(min(len(names), _DEEPEST_HOME) + 1):
            url = root + "".join(f"{name}/" for name in names[:depth])
            with suppress(Unreadable):
                if robots_rules.Rules(self._robots_txt).allow(url):
                    yield self.page(url)

    def page(self, url: str) -> Page:
        root = urls.root(self.url)
        refuse_if_elsewhere(url, root)
        try:
            response = self._client.get(url, root, rules.MAX_PAGE_BYTES)
        except RedirectNotFollowed as redirect:
            return Page(redirect.location)
        except RequestFailed as error:
            raise as_unreadable(error, if_slow="not-checked") from None
        return _page_in(response)


def _page_in(response: Response) -> Page:
    refuse_if_walled(response)
    _refuse_if_busy(response)
    if response.is_gone:
        raise Unreadable("page-missing", response.describe())
    body = body_of(response)
    refuse_if_empty(body)
    headers = response.headers
    is_html = "html" in headers.get("Content-Type", "html").lower()
    return Page(
        response.url,
        html=body if is_html else b"",
        robots_headers=headers.get_list("X-Robots-Tag"),
        link_headers=headers.get_list("Link"),
        refresh_headers=headers.get_list("Refresh"),
    )


def _refuse_if_busy(response: Response) -> None:
    if response.status == 429:
        raise AskedToStop("not-checked", response.describe(), fix="Try again later.")
    if response.is_busy:
        raise ServerFault("http-error", response.describe())


def _cache_advice(headers: Mapping[str, str]) -> str:
    """Say if a cache, and not the site, may be what keeps a file stale."""
    if age := re.match(r"\d{1,10}", headers.get("Age", ""), re.A):
        seconds = int(age[0])
        is_long = seconds >= _LONG_AGE
        return f"A cache has kept this copy for {span(seconds)}. {_PURGE}" if is_long else ""
    for name in _STATUS_HEADERS:
        if _FROM_STORE.search(headers.get(name, "")):
            return f"This copy came from a cache ({name}: {quoted(headers[name])}). {_PURGE}"
    return ""
