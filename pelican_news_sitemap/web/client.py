"""Requests that are bounded in time, in size and in where they go."""

import ssl
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from ..values import rules, urls
from ..values.problems import quoted

TIMEOUT = 15  # Seconds for a whole request.
MAX_REDIRECTS = 10  # As many as Google follows.
_HEADERS = {"User-Agent": "pelican-news-sitemap", "Accept": "*/*", "Accept-Encoding": "gzip"}
_PROXYS_OWN_STATUSES = (407, 502, 503, 504)


class RequestFailed(Exception):
    """There is no whole answer. The message is a sentence without its full stop."""


class TimedOut(RequestFailed):
    pass


class BadRedirect(RequestFailed):
    """It leads to no address, or never ends."""


class RedirectNotFollowed(RequestFailed):
    """It leads out of the host or the folder that the caller allowed."""

    def __init__(self, location: str, scope: str) -> None:
        where = f"on another host or outside {scope}"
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

    def describe(self) -> str:
        answer = f"HTTP {self.status} {httpx.codes.get_reason_phrase(self.status)}".strip()
        route = _route(self.url) if self.status in _PROXYS_OWN_STATUSES else ""
        return f"The server answers {answer}{route}"


class Client:
    """Keeps connections open between requests. Threads may share it."""

    def __init__(self, *, use_proxy: bool = True, use_caches: bool = True) -> None:
        self._get_headers = {} if use_caches else {"Cache-Control": "no-cache"}
        self._use_proxy = use_proxy

    def __enter__(self) -> "Client":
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
        try:
            request = httpx.Request(method, url, headers=_HEADERS | dict(headers), content=body)
            return self._fetch_with_deadline(url, request, limit)
        except (TimeoutError, httpx.TimeoutException):
            fault = f"The request timed out after {TIMEOUT} seconds"
            raise TimedOut(fault + _route(url)) from None
        # ImportError: a SOCKS proxy needs a package that is not there.
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error, ValueError, ImportError) as error:
            reason = str(error).rstrip(".") or type(error).__name__
            raise RequestFailed(f"The request failed{_route(url)}: {reason}") from None

    @cached_property
    def _httpx(self) -> httpx.Client:
        system_certificates = ssl.create_default_context()
        return httpx.Client(verify=system_certificates, timeout=TIMEOUT, trust_env=self._use_proxy)

    def _fetch_with_deadline(self, url: str, request: httpx.Request, limit: int) -> Response:
        """A socket's time-out starts anew with each byte, so a slow server needs a second clock."""
        session = self._httpx
        deadline = time.monotonic() + TIMEOUT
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
        return result.result(TIMEOUT)


def _body(answer: httpx.Response, limit: int, deadline: float) -> bytes:
    # httpx's own decoding has no bound, and takes a cut stream for a whole one.
    chunks = _until(deadline, answer.iter_raw())
    for coding in reversed(answer.headers.get_list("Content-Encoding", split_commas=True)):
        if coding.lower() in ("gzip", "x-gzip", "deflate"):
            chunks = _until(deadline, _inflated(chunks))
        elif coding.lower() in ("br", "zstd", "compress"):
            raise ValueError(f"the answer is encoded as {coding}, which was not asked for")
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > limit:
            break
    return bytes(body[: limit + 1])


def _until(deadline: float, chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if time.monotonic() > deadline:
            raise TimeoutError
        yield chunk


def _inflated(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Inflate a megabyte at a time, so that the reader can stop at its limit."""
    inflater = None
    for chunk in chunks:
        while chunk:
            if inflater is None or inflater.eof:
                inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # Takes gzip and deflate.
            yield inflater.decompress(chunk, 2**20)
            chunk = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
    if inflater and not inflater.eof:
        yield inflater.flush()
        if not inflater.eof:
            raise ValueError("the compressed answer is cut short")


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


def _route(url: str) -> str:
    """Name the proxy that a request goes through, without its password."""
    parts = urlsplit(url)
    proxies = getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.netloc):
        return ""
    host_and_port = proxy.rpartition("@")[2].rpartition("://")[2].rstrip("/")
    return f" through the proxy {host_and_port}"
