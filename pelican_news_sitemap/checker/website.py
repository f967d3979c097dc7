"""A live site. No request leaves its host, and no part is asked for outside its folder."""

from ..sitemap import named, robots_rules
from ..sitemap.file_bytes import unpack
from ..sitemap.walk import CHECK_IT_ALONE, refuse_if_elsewhere
from ..values import rules, urls
from ..values.errors import Unreadable
from ..web.client import BadRedirect, Client, RedirectNotFollowed, RequestFailed, Response, TimedOut
from .host import Page


class Website:
    """The `Host` of a live address."""

    has_all_pages = True

    def __init__(self, url: str, client: Client) -> None:
        self.url = url
        self._client = client
        self._robots_txt: bytes | None = None
        self._is_asked_to_stop = False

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
        return unpack(_body(response))

    def read(self, url: str) -> bytes:
        return unpack(_body(self._get(url, urls.folder(self.url), if_slow="not-checked")))

    def name(self, url: str) -> str:
        return url

    def robots_txt(self) -> bytes:
        if self._robots_txt is None:
            root = urls.root(self.url)
            response = self._get(self.robots_url, root, "unreachable", robots_rules.MAX_BYTES)
            is_absent = named.means_no_robots_txt(response.status)
            self._robots_txt = b"" if is_absent else _body(response)
        return self._robots_txt

    def lacks_page(self, url: str) -> bool:
        return False

    def page(self, url: str) -> Page:
        root = urls.root(self.url)
        refuse_if_elsewhere(url, root)
        if self._is_asked_to_stop:
            raise _too_many_requests()
        try:
            response = self._client.get(url, root)
        except RedirectNotFollowed as redirect:
            return Page(redirect.location)
        except RequestFailed as error:
            raise _unreadable(error, if_slow="not-checked") from None
        if response.status == 429:
            self._is_asked_to_stop = True
            raise _too_many_requests()
        return _page_in(response)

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
        return Unreadable(if_slow, str(error), fix="Try again, or make the server quicker.")
    return Unreadable("unreachable", str(error))


def _too_many_requests() -> Unreadable:
    fault = "The server has answered HTTP 429, so no more pages are asked for"
    return Unreadable("not-checked", fault, fix="Try again later.")


def _body(response: Response) -> bytes:
    if not response.is_success:
        raise Unreadable("http-error", response.describe())
    return response.body


def _page_in(response: Response) -> Page:
    if response.is_gone:
        raise Unreadable("page-missing", response.describe())
    body = _body(response)
    headers = response.headers
    is_html = "html" in headers.get("Content-Type", "html").lower()
    robots_headers = headers.get_list("X-Robots-Tag")
    return Page(response.url, body if is_html else b"", robots_headers, headers.get_list("Link"))
