"""A live site. No request leaves the folder of the address that the user gave."""

import threading
from concurrent.futures import Future
from http.client import HTTPException
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urljoin

from .. import rules, urls
from ..problems import quoted
from .findings import Refusal
from .reading import unpack

TIMEOUT = 15  # Seconds for a whole request.
MAX_REDIRECTS = 5


class NotFound(Refusal):
    """The server says that there is no such file."""


class Website:
    def __init__(self, url: str) -> None:
        """Fetch the first file, whose address sets the folder."""
        self.url, self.first = _follow(url, urls.folder(url))

    def read(self, url: str) -> bytes:
        return _follow(url, urls.folder(self.url))[1]

    def name(self, url: str) -> str:
        return url

    def robots_txt(self) -> bytes:
        root = urls.root(self.url)
        try:
            return _follow(f"{root}robots.txt", root)[1]
        except NotFound:
            return b""

    def lacks_page(self, url: str) -> bool:
        return False  # Articles are not fetched.


class _NoRedirect(request.HTTPRedirectHandler):
    def redirect_request(self, *args: object, **kwargs: object) -> None:
        return None


def _follow(url: str, folder: str) -> tuple[str, bytes]:
    allowed = (folder, folder.replace("http://", "https://", 1))
    for _ in range(MAX_REDIRECTS + 1):
        try:
            return url, unpack(_in_time(url))
        except HTTPError as error:
            error.close()
            location = error.headers.get("Location")
            if error.code // 100 != 3 or not location:
                # To Google, every 4xx but 429 means that there is no robots.txt.
                kind = NotFound if error.code // 100 == 4 and error.code != 429 else Refusal
                raise kind(
                    "http-error", f"The server answers HTTP {error.code} {error.reason}"
                ) from None
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            raise Refusal("unreachable", f"The request failed: {reason}") from error
        try:
            url = urls.normalise(urljoin(url, location))
        except ValueError:
            url = ""
        if not url.startswith(allowed):
            fault = f"It redirects to {quoted(location)}, on another host or outside {folder}"
            raise Refusal("redirect", f"{fault}, which is not followed")
    raise Refusal("redirect", f"It redirects more than {MAX_REDIRECTS} times")


def _in_time(url: str) -> bytes:
    """A socket's time-out starts anew with each byte, so a slow server needs a second clock."""
    result: Future[bytes] = Future()

    def download() -> None:
        try:
            asked = request.Request(url, headers={"User-Agent": "pelican-news-sitemap"})
            with request.build_opener(_NoRedirect).open(asked, timeout=TIMEOUT) as response:
                result.set_result(response.read(rules.MAX_BYTES + 1))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=download, daemon=True).start()
    try:
        return result.result(TIMEOUT)
    except TimeoutError:
        raise TimeoutError(f"timed out after {TIMEOUT} seconds") from None
