"""Telling IndexNow, which Bing, Yandex, Seznam, Naver and others share. Google takes no part."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from urllib.parse import urlsplit

from ..values import urls
from ..values.errors import CannotRun
from ..values.problems import counted, quoted
from ..web.client import Client, RequestFailed, Response
from .calls import Caller, Refused, Report, field, is_busy, its_words, json_in, when_to_return
from .changes import Change

MOST_URLS = 10_000  # In one request.
_VARIABLE = "NEWS_SITEMAP_INDEXNOW_URL"
_ENDPOINT = "https://api.indexnow.org/indexnow"
_KEY_FILE_BYTES = 1024
_FAULTS = {
    400: "It calls the request malformed. Check the key, and report this if the key is sound.",
    403: "It cannot confirm the key. Make sure that {key_url} holds the key and lets crawlers in.",
    422: "It says that the addresses do not fit the host or {key_url}. Check SITEURL and the key.",
}


class IndexNow:
    name = "IndexNow"

    def __init__(self, key: str, client: Client, on_retry: Callable[[str], None]) -> None:
        self._key = key
        self._client = client
        self._caller = Caller(self.name, client, on_retry)
        self._why_not_live = cache(self._check_key_file)
        self._endpoint = os.environ.get(_VARIABLE, "").strip() or _ENDPOINT
        if not urls.is_web(self._endpoint):
            raise CannotRun(f"{_VARIABLE}: {quoted(self._endpoint)} is no http or https address.")

    def tell(self, changes: Sequence[Change], *, dry_run: bool) -> Iterator[Report]:
        # A story that only aged out has not changed.
        pages = [change for change in changes if change.change != "expired"]
        if not pages:
            yield Report("nothing to send, as stories have only aged out.")
        by_key_url: dict[str, dict[str, None]] = {}
        for index in dict.fromkeys(change.index for change in pages):
            own = [change.url for change in pages if change.index == index]
            yield from self._sort_by_key_file(index, own, by_key_url, dry_run)

        for key_url, unique in by_key_url.items():
            addresses = list(unique)
            for start in range(0, len(addresses), MOST_URLS):
                batch = addresses[start : start + MOST_URLS]
                if dry_run:
                    yield Report(f"would send these to {self._endpoint}, with {key_url}:")
                    yield from (Report(f"  {address}") for address in batch)
                else:
                    yield self._send(batch, key_url)

    def _sort_by_key_file(
        self,
        index: str,
        addresses: list[str],
        by_key_url: dict[str, dict[str, None]],
        dry_run: bool,
    ) -> Iterator[Report]:
        """Put each address under the first live key file whose folder covers it."""
        places = [f"{folder}{self._key}.txt" for folder in (urls.folder(index), urls.root(index))]
        if all(map(self._why_not_live, places)):
            yield Report(
                f"the key is not live at {places[0]} ({self._why_not_live(places[0])}). "
                "Set NEWS_SITEMAP_INDEXNOW_KEY to this key, then build and deploy.",
                is_failure=not dry_run,
            )
            if dry_run:  # The deploy may bring it.
                by_key_url.setdefault(places[0], {}).update(dict.fromkeys(addresses))
            return
        uncovered = []
        for address in addresses:
            covering = (place for place in places if address.startswith(urls.folder(place)))
            if key_url := next((place for place in covering if not self._why_not_live(place)), ""):
                by_key_url.setdefault(key_url, {})[address] = None
            else:
                uncovered.append(address)
        if uncovered:
            yield Report(
                f"not sent: {counted(len(uncovered), 'page')} outside the key's folder, such as "
                f"{uncovered[0]}. Put the key file at the root of that page's host too."
            )

    def _check_key_file(self, key_url: str) -> str:
        """Say why the key is not live at this address, or nothing."""
        try:
            response = self._client.get(key_url, urls.root(key_url), _KEY_FILE_BYTES)
        except RequestFailed as error:
            return str(error)
        if not response.is_success:
            return response.describe()
        is_key = response.body.decode("utf-8-sig", errors="replace").strip() == self._key
        return "" if is_key else "The file holds other text"

    def _send(self, addresses: list[str], key_url: str) -> Report:
        host = urlsplit(key_url).netloc
        payload = {"host": host, "key": self._key, "urlList": addresses}
        if urls.folder(key_url) != urls.root(key_url):
            payload["keyLocation"] = key_url
        pages = f"{counted(len(addresses), 'page')} of {host}"
        try:
            response = self._caller.call("POST", self._endpoint, {}, payload)
        except Refused as error:
            return Report(f"could not send {pages}. {error}", is_failure=True)
        if response.status == 202:
            return Report(f"took {pages}, and has yet to check the key. That needs no action.")
        if response.is_success:
            return Report(f"took {pages}.")
        words = its_words(field(json_in(response), "message"))
        fault = f"refused {pages} with HTTP {response.status}. {_fault(response, key_url)}{words}"
        return Report(fault, is_failure=True)


def _fault(response: Response, key_url: str) -> str:
    if response.status == 403 and b"SiteVerificationNotCompleted" in response.body:
        return "It is still verifying this site, as on first use. That passes; run again later."
    if response.status == 429:
        return f"It has had too many requests. {when_to_return(response)}"
    if is_busy(response):
        return f"The fault is on its side. {when_to_return(response)}"
    unexpected = f"That is no answer of IndexNow's. Check {_VARIABLE} and any proxy."
    return _FAULTS.get(response.status, unexpected).format(key_url=key_url)
