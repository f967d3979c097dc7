"""Requests that are bounded in time, in size and in where they go."""

import ssl
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urljoin

import httpx

from ..values import rules, urls
from ..values.inflate import inflated, joined
from ..values.problems import quoted
from .environment import new_session

TIMEOUT = 15  # Seconds for a whole request.
MAX_REDIRECTS = 10  # As many as Google follows.
BOT_WALL_FIX = (
    "That says nothing of what a search engine gets. Let the user agent pelican-news-sitemap "
    "through, or run this from an address that is let in."
)
_HEADERS = {"User-Agent": "pelican-news-sitemap", "Accept": "*/*", "Accept-Encoding": "gzip"}
_BOT_WALL_HEADERS = ("cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated")
_MOST_CODINGS = 5


class RequestFailed(Exception):
    """There is no whole answer. The message is a sentence without its full stop."""

    def __init__(self, fault: str, *, may_pass: bool = False, may_have_arrived: bool = False):
        super().__init__(fault)
        self.may_pass = may_pass
        self.may_have_arrived = may_have_arrived


class TimedOut(RequestFailed):
    pass


class BadRedirect(RequestFailed):
    """A redirect leads to no address, or a chain of them never ends."""


class RedirectNotFollowed(RequestFailed):
    """A redirect leads out of the host or the folder that the caller allowed."""

    def __init__(self, location: str, scope: str) -> None:
        where = "on another host"
        if urls.is_insecure_twin(location, urls.root(scope)):
            where = "from https to http"
        elif location.startswith(urls.with_https(urls.root(scope))):
            where = f"outside {scope}"
        super().__init__(f"It redirects to {quoted(location)}, {where}, which is not followed")
        self.location = location


class Response(NamedTuple):
    url: str  # After any redirects.
    status: int
    headers: httpx.Headers
    body: bytes  # At most one byte more than the limit.

    @property
    def is_success(self) -> bool:
        return httpx.codes.is_success(self.status)

    @property
    def is_gone(self) -> bool:
        return self.status in (404, 410)

    @property
    def is_busy(self) -> bool:
        return self.status == 429 or self.status >= 500

    @property
    def is_bot_wall(self) -> bool:
        return any(name in self.headers for name in _BOT_WALL_HEADERS)

    def describe(self) -> str:
        answer = f"HTTP {self.status} {httpx.codes.get_reason_phrase(self.status)}".strip()
        return f"{'A bot wall' if self.is_bot_wall else 'The server'} answers {answer}"


class Client:
    """Keeps connections open between requests. Threads may share it."""

    def __init__(
        self, *, use_proxy: bool = True, use_caches: bool = True, timeout: float | None = None
    ) -> None:
        self._timeout = timeout
        self._get_headers = {} if use_caches else {"Cache-Control": "no-cache"}
        self._use_proxy = use_proxy

    def __enter__(self) -> "Client":
        _ = self._httpx  # A fault in the environment shows now, and is not taken for the site's.
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if "_httpx" in vars(self):
            self._httpx.close()

    def get(self, url: str, scope: str, limit: int = rules.MAX_BYTES) -> Response:
        """Fetch an address. Redirects are followed below `scope`, and from http to https."""
        for _ in range(MAX_REDIRECTS + 1):
            response = self.send("GET", url, self._get_headers, limit=limit)
            location = _location(response)
            if not location:
                return response
            url = _resolve(location, url)
            if not url.startswith(urls.with_https(scope)):
                raise RedirectNotFollowed(url, scope)
        raise BadRedirect(f"It redirects more than {MAX_REDIRECTS} times")

    def send(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        body: bytes | None = None,
        limit: int = rules.MAX_BYTES,
    ) -> Response:
        """Make one request, and follow no redirect."""
        seconds = self._timeout or TIMEOUT
        try:
            request = httpx.Request(method, url, headers=_HEADERS | dict(headers), content=body)
            request.extensions["timeout"] = httpx.Timeout(seconds).as_dict()
            return self._fetch_with_deadline(url, request, limit, seconds)
        except (TimeoutError, httpx.TimeoutException):
            fault = f"The request timed out after {seconds:g} seconds"
            raise TimedOut(fault, may_pass=True, may_have_arrived=True) from None
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error, ValueError) as error:
            reason = str(error).rstrip(".") or type(error).__name__
            raise RequestFailed(
                f"The request failed: {reason}",
                may_pass=not _is_lasting(error),
                may_have_arrived=not isinstance(error, httpx.ConnectError),
            ) from None

    @cached_property
    def _httpx(self) -> httpx.Client:
        return new_session(use_proxy=self._use_proxy)

    def _fetch_with_deadline(
        self, url: str, request: httpx.Request, limit: int, seconds: float
    ) -> Response:
        """A socket's time-out starts anew with each byte, so a slow server needs a second clock."""
        session = self._httpx
        deadline = time.monotonic() + seconds
        result: Future[Response] = Future()

        def fetch() -> None:
            try:
                answer = session.send(request, stream=True)
                try:
                    body = b"" if answer.has_redirect_location else _body(answer, limit, deadline)
                finally:
                    answer.close()
                result.set_result(Response(url, answer.status_code, answer.headers, body))
            except Exception as error:
                result.set_exception(error)

        threading.Thread(target=fetch, daemon=True).start()
        return result.result(seconds)


def _body(answer: httpx.Response, limit: int, deadline: float) -> bytes:
    # httpx's own decoding has no bound, and takes a cut stream for a whole one.
    chunks = _until(deadline, answer.iter_raw())
    codings = answer.headers.get_list("Content-Encoding", split_commas=True)
    if len(codings) > _MOST_CODINGS:
        raise ValueError(f"the answer is encoded {len(codings):,} times over")
    for coding in reversed(codings):
        if coding.lower() in ("gzip", "x-gzip", "deflate"):
            chunks = _until(deadline, inflated(chunks))
        elif coding.lower() in ("br", "zstd", "compress"):
            raise ValueError(f"the answer is encoded as {coding}, which was not asked for")
    return joined(chunks, limit)


def _until(deadline: float, chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if time.monotonic() > deadline:
            raise TimeoutError
        yield chunk


def _location(response: Response) -> str:
    if not httpx.codes.is_redirect(response.status):
        return ""
    for name, value in response.headers.raw:
        if name.lower() == b"location":
            return value.decode(errors="surrogateescape")
    return ""


def _resolve(location: str, url: str) -> str:
    try:
        target = urljoin(url, location)
        if urls.is_web(target):
            return urls.normalise(target)
    except ValueError:
        pass
    raise BadRedirect(f"It redirects to {quoted(location)}, which is no web address")


def _is_lasting(error: BaseException | None) -> bool:
    """Tell whether a second try would fail alike."""
    if not isinstance(error, httpx.TransportError):
        return True
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None
