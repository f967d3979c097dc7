"""Search Console's API: properties, sitemaps and the inspection of pages."""

import os
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any
from urllib.parse import quote, urlsplit

from ..values import urls
from ..web.client import Response
from . import google_errors
from .calls import Caller, Notice, Refusal, Refused, field, is_stand_in, its_words, json_in
from .credentials import client_for_secrets, find_credentials
from .google_errors import ADD_USER, WRITE_SCOPE
from .record import Record
from .record_file import SEARCH_CONSOLE
from .states import States

INSPECTION_TIME = 60  # Seconds. One usually takes 6 to 10.
_VARIABLE = "NEWS_SITEMAP_SEARCH_CONSOLE_URL"
_ROOT = "https://searchconsole.googleapis.com/"
_READ_SCOPE = f"{WRITE_SCOPE}.readonly"
# Google spells these both as SITE_FULL_USER and as siteFullUser.
_MAY_SUBMIT = ("siteowner", "sitefulluser")
_MAY_NOT_READ = "siteunverifieduser"
_SUCCESSES = (200, 204)
_CHECK_ROOT = f"Check {_VARIABLE} and any proxy."
_NOT_GOOGLES = f"The answer is not Google's JSON, and may be a bot wall's. {_CHECK_ROOT}"


class SearchConsole:
    name = "Search Console"

    def __init__(self, on_retry: Callable[[str], None], *, to_submit: bool) -> None:
        self._to_submit = to_submit
        self._root = (os.environ.get(_VARIABLE, "").strip() or _ROOT).rstrip("/")
        client = client_for_secrets(self._root, _VARIABLE, None if to_submit else INSPECTION_TIME)
        self._caller = Caller(self.name, client, on_retry, google_errors.is_busy)
        self._credentials = find_credentials(WRITE_SCOPE if to_submit else _READ_SCOPE, on_retry)

    def __enter__(self) -> "SearchConsole":
        return self

    def __exit__(self, *exception: object) -> None:
        self._caller.client.close()

    def submit(self, files: States, record: Record) -> Iterator[Notice]:
        """Submit each index with its parts, under the index's property."""
        for index in dict.fromkeys(state.sitemap for state in files.values()):
            own = {url: state for url, state in files.items() if state.sitemap == index}
            try:
                site = self.property_of(index)
                for url, state in own.items():
                    with record.telling(SEARCH_CONSOLE, {url: state}):
                        self._call("PUT", _sitemap_path(site, url))
                    yield Notice(f"submitted {url} under {site}.")
            except Refused as error:
                yield Notice(f"could not submit {index}. {error}", is_failure=True)

    def sitemap(self, site: str, url: str) -> Any:
        """Return what Google knows of a sitemap, or None if it was never submitted."""
        try:
            return self._json("GET", _sitemap_path(site, url))
        except Refused as error:
            if error.kind is Refusal.NOT_FOUND:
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
        lack = f"too few rights in {covering[0]}" if covering else f"no property that covers {url}"
        raise Refused(f"The account has {lack}. {ADD_USER}", Refusal.BAD_ADDRESS)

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
        return self._credentials.get_token()

    def _json(self, method: str, path: str, payload: object = None) -> dict[str, Any]:
        answer = json_in(self._call(method, path, payload))
        if not isinstance(answer, dict):
            raise Refused(_NOT_GOOGLES)
        return answer

    def _call(self, method: str, path: str, payload: object = None) -> Response:
        headers = {"Authorization": f"Bearer {self._token}"}
        if self._credentials.quota_project:
            headers["x-goog-user-project"] = self._credentials.quota_project
        try:
            response = self._caller.call(
                method, f"{self._root}/{path}", headers, payload, self._explain, _SUCCESSES
            )
        except Refused as error:
            error.args = (self._hidden(str(error)),)
            raise
        return response._replace(body=response.body.replace(self._token.encode(), b"(token)"))

    def _explain(self, response: Response) -> str:
        if response.is_success or is_stand_in(response):
            return _NOT_GOOGLES
        words = str(field(json_in(response), "error", "message") or "")
        fix = google_errors.advice(response)
        fix = fix or f"That is no answer of the API's, and is not followed. {_CHECK_ROOT}"
        return fix + its_words(self._hidden(words))

    def _hidden(self, words: str) -> str:
        """A server could echo the token."""
        return words.replace(self._token, "(token)")


def would_submit(files: States, record: Record) -> Iterator[Notice]:
    return (Notice(f"would submit {url}") for url in files)


def _covers(site: str, url: str) -> bool:
    if site.startswith("sc-domain:"):
        domain = urls.comparable(f"https://{site.removeprefix('sc-domain:')}/")
        ending = "." + urls.origin(domain).removeprefix("https://")
        return f".{urlsplit(url).hostname}".endswith(ending)
    return urls.is_web(site) and urls.comparable(url).startswith(urls.comparable(site))


def _sitemap_path(site: str, url: str) -> str:
    return f"webmasters/v3/sites/{quote(site, safe='')}/sitemaps/{quote(url, safe='')}"
