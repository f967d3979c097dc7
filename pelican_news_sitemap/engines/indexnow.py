"""Telling IndexNow, which Bing, Yandex, Seznam, Naver and others share. Google takes no part."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from urllib.parse import urlsplit

from ..values import urls
from ..values.errors import CannotRun
from ..values.problems import counted, quoted
from ..web.client import Response
from .calls import Caller, Notice, Refused, field, is_stand_in, its_words, json_in, when_to_return
from .key_files import KeyFile, LiveKeys, places
from .record import Record
from .record_file import INDEXNOW
from .states import States

MOST_URLS = 10_000  # IndexNow takes no more in one request.
_VARIABLE = "NEWS_SITEMAP_INDEXNOW_URL"
_ENDPOINT = "https://api.indexnow.org/indexnow"
_TAKEN = (200, 202)
_FAULTS = {
    400: "It calls the request malformed. Check the key, and report this if the key is sound.",
    403: "It cannot confirm the key. Make sure that {key_url} holds the key and lets crawlers in.",
    422: "It says that the addresses do not fit the host or {key_url}. Check SITEURL and the key.",
}


class IndexNow:
    name = "IndexNow"

    def __init__(self, keys_for: Callable[[str], Sequence[str]], site: Caller, is_dry: bool):
        """`keys_for` takes an index's address."""
        self._keys_for = keys_for
        self._live_keys = LiveKeys(site)
        self._caller = site._replace(name=self.name)
        self._is_dry = is_dry
        self._endpoint = os.environ.get(_VARIABLE, "").strip() or _ENDPOINT
        if not urls.is_web(self._endpoint):
            raise CannotRun(f"{_VARIABLE}: {quoted(self._endpoint)} is no http or https address.")

    def tell(self, stories: States, others: Mapping[str, str], record: Record) -> Iterator[Notice]:
        """Send stories, and other addresses, which come with their index and are not recorded."""
        by_index = defaultdict(list)
        index_of = {loc: state.sitemap for loc, state in stories.items()}
        for address, index in {**index_of, **others}.items():
            by_index[index].append(address)
        by_key_file: dict[KeyFile, list[str]] = defaultdict(list)
        for index, addresses in by_index.items():
            yield from self._sort_by_key_file(index, addresses, others, by_key_file)

        for key_file, addresses in by_key_file.items():
            for start in range(0, len(addresses), MOST_URLS):
                batch = addresses[start : start + MOST_URLS]
                if self._is_dry:
                    yield Notice(f"would send these to {self._endpoint}, with {key_file.url}:")
                    yield from (Notice(f"  {address}") for address in batch)
                else:
                    yield self._send(batch, key_file, stories, record)

    def _sort_by_key_file(
        self,
        index: str,
        addresses: list[str],
        asked_for: Mapping[str, str],
        by_key_file: dict[KeyFile, list[str]],
    ) -> Iterator[Notice]:
        """Put each address under the first live key file whose folder covers it."""
        files = places(self._keys_for(index), index)
        why_not_live = self._live_keys.why_not_live
        if all(map(why_not_live, files)):
            fault = f"the key is not live at {files[0].url}. {why_not_live(files[0])}"
            yield Notice(fault, is_failure=not self._is_dry)
            if self._is_dry:  # The deploy that follows a dry run may bring the key file.
                by_key_file[files[0]] += addresses
            return
        uncovered = []
        for address in addresses:
            usable = (file for file in files if file.covers(address) and not why_not_live(file))
            if key_file := next(usable, None):
                by_key_file[key_file].append(address)
            else:
                uncovered.append(address)
        if uncovered:
            yield Notice(
                f"not sent: {counted(len(uncovered), 'page')} outside the key's folder, such as "
                f"{uncovered[0]}. Put the key file at the root of that page's host too.",
                is_failure=any(address in asked_for for address in uncovered),
            )

    def _send(self, batch: list[str], key_file: KeyFile, stories: States, record: Record) -> Notice:
        host = urlsplit(key_file.url).netloc
        payload = {"host": host, "key": key_file.key, "urlList": batch}
        if urls.folder(key_file.url) != urls.root(key_file.url):
            payload["keyLocation"] = key_file.url
        pages = f"{counted(len(batch), 'page')} of {host}"
        explain = partial(_explain, key_url=key_file.url)
        try:
            with record.telling(INDEXNOW, {loc: stories[loc] for loc in batch if loc in stories}):
                response = self._caller.call("POST", self._endpoint, {}, payload, explain, _TAKEN)
        except Refused as error:
            return Notice(f"could not send {pages}. {error}", is_failure=True)
        if response.status == 202:
            return Notice(f"took {pages}, and has yet to check the key. That needs no action.")
        return Notice(f"took {pages}.")


def _explain(response: Response, key_url: str) -> str:
    return _fault(response, key_url) + its_words(field(json_in(response), "message"))


def _fault(response: Response, key_url: str) -> str:
    answer = json_in(response)
    if "SiteVerificationNotCompleted" in (field(answer, "errorCode"), field(answer, "code")):
        return "It is still verifying this site, as on first use. That passes; run again later."
    if response.status == 429:
        return f"It has had too many requests. {when_to_return(response)}"
    if response.is_busy:
        return f"The fault is on its side. {when_to_return(response)}"
    unexpected = f"That is no answer of IndexNow's. Check {_VARIABLE} and any proxy."
    if is_stand_in(response):
        return unexpected
    return _FAULTS.get(response.status, unexpected).format(key_url=key_url)
