"""Search Console's API: properties, sitemaps and the inspection of pages."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any
from urllib.parse import quote, urlsplit

from ..values import urls
from ..web.client import Response
from .calls import Caller, Refused, Report, field, is_busy, its_words, json_in, when_to_return
from .changes import Change
from .credentials import client_for_secrets, token_source
from .published import Published

_VARIABLE = "NEWS_SITEMAP_SEARCH_CONSOLE_URL"
_ROOT = "https://searchconsole.googleapis.com/"
_WRITE_SCOPE = "https://www.googleapis.com/auth/webmasters"
_READ_SCOPE = f"{_WRITE_SCOPE}.readonly"
# Google spells these both as SITE_FULL_USER and as siteFullUser.
_MAY_SUBMIT = ("siteowner", "sitefulluser")
_MAY_NOT_READ = "siteunverifieduser"
_ADD_USER = "In Search Console, add the account under Settings, Users and permissions, as Full."


class SearchConsole:
    name = "Search Console"

    def __init__(self, on_retry: Callable[[str], None], *, to_submit: bool) -> None:
        self._to_submit = to_submit
        self._root = (os.environ.get(_VARIABLE, "").strip() or _ROOT).rstrip("/")
        self._caller = Caller(self.name, client_for_secrets(self._root, _VARIABLE), on_retry)
        self._get_token = token_source(_WRITE_SCOPE if to_submit else _READ_SCOPE)

    def __enter__(self) -> "SearchConsole":
        return self

    def __exit__(self, *exception: object) -> None:
        self._caller.client.close()

    def submit(self, sitemaps: Mapping[str, Sequence[str]]) -> Iterator[Report]:
        """Submit each index with its files, under the index's property."""
        for index, files in sitemaps.items():
            try:
                site = self.property_of(index)
                for url in files:
                    self._call("PUT", _sitemap_path(site, url))
                    yield Report(f"submitted {url} under {site}.")
            except Refused as error:
                yield Report(f"could not submit {index}. {error}", is_failure=True)

    def sitemap(self, site: str, url: str) -> Any:
        """Return what Google knows of a sitemap, or None if it was never submitted."""
        try:
            return self._json("GET", _sitemap_path(site, url))
        except Refused as error:
            if error.status == 404:
                return None
            raise

    def inspect(self, site: str, url: str) -> Any:
        request = {"inspectionUrl": url, "siteUrl": site}
        answer = self._json("POST", "v1/urlInspection/index:inspect", request)
        return field(answer, "inspectionResult", "indexStatusResult")

    def property_of(self, url: str) -> str:
        """Choose the narrowest property that covers an address and that the account may use."""
        covering = [site for site in self._permissions if _covers(site, url)]
        if usable := [site for site in covering if self._may_use(site)]:
            return max(usable, key=lambda site: (urls.is_web(site), len(site)))
        if covering:
            raise Refused(f"The account has too few rights in {covering[0]}. {_ADD_USER}", 400)
        raise Refused(f"The account has no property that covers {url}. {_ADD_USER}", 400)

    def _may_use(self, site: str) -> bool:
        level = self._permissions[site]
        if self._to_submit and level:
            return level in _MAY_SUBMIT
        return level != _MAY_NOT_READ

    @cached_property
    def _permissions(self) -> dict[str, str]:
        entries = field(self._json("GET", "webmasters/v3/sites"), "siteEntry")
        permissions = {}
        for entry in entries if isinstance(entries, list) else ():
            level = str(field(entry, "permissionLevel") or "")
            permissions[str(field(entry, "siteUrl"))] = level.replace("_", "").lower()
        return permissions

    @cached_property
    def _token(self) -> str:
        return self._get_token()

    def _json(self, method: str, path: str, payload: object = None) -> dict[str, Any]:
        answer = json_in(self._call(method, path, payload))
        if not isinstance(answer, dict):
            raise Refused(f"The answer is not Google's JSON. Check {_VARIABLE} and any proxy.")
        return answer

    def _call(self, method: str, path: str, payload: object = None) -> Response:
        headers = {"Authorization": f"Bearer {self._token}"}
        try:
            response = self._caller.call(method, f"{self._root}/{path}", headers, payload)
        except Refused as error:
            raise Refused(str(error).replace(self._token, "(token)")) from None
        # A server could echo the token.
        response = response._replace(body=response.body.replace(self._token.encode(), b"(token)"))
        if response.is_success:
            return response
        words = str(field(json_in(response), "error", "message") or "")
        words = its_words(words.replace(self._token, "(token)"))
        raise Refused(f"HTTP {response.status}: {_fault(response)}{words}", response.status)


def files_to_submit(
    changes: Sequence[Change], live: Mapping[str, Published]
) -> dict[str, list[str]]:
    """Return each index that changed, with itself and its parts that hold or held a change."""
    news = {index: published.news() for index, published in live.items()}
    files: dict[str, dict[str, None]] = {}
    for change in changes:
        own = files.setdefault(change.index, {change.index: None})
        placed = news.get(change.index, {}).get(change.url)
        part = placed.part if placed else change.part
        is_gone = change.index in live and part not in live[change.index].parts
        if part and not is_gone:
            own[part] = None
    return {index: list(own) for index, own in files.items()}


def _covers(site: str, url: str) -> bool:
    if site.startswith("sc-domain:"):
        domain = urlsplit(urls.comparable(f"https://{site.removeprefix('sc-domain:')}/")).hostname
        return f".{urlsplit(url).hostname}".endswith(f".{domain}")
    return urls.is_web(site) and urls.comparable(url).startswith(urls.comparable(site))


def _sitemap_path(site: str, url: str) -> str:
    return f"webmasters/v3/sites/{quote(site, safe='')}/sitemaps/{quote(url, safe='')}"


def _fault(response: Response) -> str:
    body = response.body.lower()
    if response.status == 401:
        return "The token is not valid or has run out. Get a new one."
    if response.status == 403 and b"scope" in body:
        return f"The token's scope is too narrow. Get one for {_WRITE_SCOPE}."
    if response.status == 403 and (b"disabled" in body or b"has not been used" in body):
        return "The API is off. Enable the Search Console API in the account's Cloud project."
    if response.status == 403:
        return f"The account may not do this in that property. {_ADD_USER}"
    if response.status == 429:
        return f"The quota is used up. {when_to_return(response)}"
    if is_busy(response):
        return f"The fault is on Google's side. {when_to_return(response)}"
    if response.status in (400, 404):
        return "Google does not take that address. Check that it lies in the property."
    return f"That is no answer of the API's, and is not followed. Check {_VARIABLE} and any proxy."
