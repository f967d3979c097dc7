"""A live site. No request leaves its host, and no part is asked for outside its folder."""

from collections.abc import Iterator
from contextlib import suppress

from ..sitemap import named, robots_rules
from ..sitemap.file_bytes import unpack
from ..sitemap.walk import CHECK_IT_ALONE, refuse_if_elsewhere
from ..values import rules, urls
from ..values.errors import Unreadable
from ..web.client import BadRedirect, Client, RedirectNotFollowed, RequestFailed, Response, TimedOut
from .caches import cache_advice
from .host import AskedToStop, Page, ServerFault, refuse_if_empty

_DEEPEST_HOME = 2  # Folders below the root.


class Website:
    """The `Host` of a live address."""

    has_all_pages = True

    def __init__(self, url: str, client: Client) -> None:
        self.url = url
        self._client = client
        self._robots_txt: bytes | None = None
        self._cache_advice: dict[str, str] = {}  # By address.

    @property
    def robots_url(self) -> str:
        return named.robots_url(self.url)

    def at(self, url: str) -> "Website":
        """Return the host of another file of this site."""
        other = Website(url, self._client)
        if other.robots_url == self.robots_url:
            other._robots_txt = self._robots_txt
        return other

    def read_first(self) -> bytes:
        """Fetch the file that was named. Its address after any redirects sets the folder."""
        response = self._get(self.url, urls.folder(self.url), if_slow="unreachable")
        self.url = response.url
        return self._sitemap_in(response, self.url)

    def read(self, url: str) -> bytes:
        return self._sitemap_in(self._get(url, urls.folder(self.url), if_slow="not-checked"), url)

    def name(self, url: str) -> str:
        return url

    def fix_if_stale(self, url: str) -> str:
        return self._cache_advice.get(url, "")

    def robots_txt(self) -> bytes:
        if self._robots_txt is None:
            root = urls.root(self.url)
            response = self._get(self.robots_url, root, "unreachable", robots_rules.MAX_BYTES)
            is_absent = named.means_no_robots_txt(response.status)
            self._robots_txt = b"" if is_absent else _body(response)
        return self._robots_txt

    def lacks_page(self, url: str) -> bool:
        return False

    def home_pages(self) -> Iterator[Page]:
        """A site's home is the host's root, or a folder on the way to the sitemap."""
        root = urls.root(self.url)
        names = urls.folder(self.url).removeprefix(root).split("/")[:-1]
        for depth in range(min(len(names), _DEEPEST_HOME) + 1):
            url = root + "".join(f"{name}/" for name in names[:depth])
            with suppress(Unreadable):
                if robots_rules.Rules(self._robots_txt or b"").allow(url):
                    yield self.page(url)

    def page(self, url: str) -> Page:
        root = urls.root(self.url)
        refuse_if_elsewhere(url, root)
        try:
            response = self._client.get(url, root, rules.MAX_PAGE_BYTES)
        except RedirectNotFollowed as redirect:
            return Page(redirect.location)
        except RequestFailed as error:
            raise _unreadable(error, if_slow="not-checked") from None
        return _page_in(response)

    def _sitemap_in(self, response: Response, url: str) -> bytes:
        self._cache_advice[url] = cache_advice(response.headers)
        return unpack(_body(response))

    def _get(self, url: str, scope: str, if_slow: str, limit: int = rules.MAX_BYTES) -> Response:
        try:
            return self._client.get(url, scope, limit)
        except RequestFailed as error:
            raise _unreadable(error, if_slow) from None


def _unreadable(error: RequestFailed, if_slow: str) -> Unreadable:
    if isinstance(error, RedirectNotFollowed):
        return Unreadable("not-checked", str(error), fix=CHECK_IT_ALONE)
    if isinstance(error, BadRedirect):
        return Unreadable("redirect", str(error))
    if isinstance(error, TimedOut):
        return ServerFault(if_slow, str(error), fix="Try again, or make the server quicker.")
    return ServerFault("unreachable", str(error))


def _body(response: Response) -> bytes:
    if response.is_busy:
        raise ServerFault("http-error", response.describe())
    if not response.is_success:
        raise Unreadable("http-error", response.describe())
    return response.body


def _page_in(response: Response) -> Page:
    if response.is_gone:
        raise Unreadable("page-missing", response.describe())
    if response.status == 429:
        raise AskedToStop("not-checked", response.describe(), fix="Try again later.")
    body = _body(response)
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
