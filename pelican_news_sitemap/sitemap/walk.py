"""The one walk from an index to its parts, on disk or on a server."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ..values import urls
from ..values.errors import Unreadable
from . import xml_elements

CHECK_IT_ALONE = "Check that address by itself."


class OtherFormat(Unreadable):
    """A part is a feed or plain text. Google takes those, but they hold no news."""


class SitemapFile(NamedTuple):
    """A sitemap or an index as it was fetched, or the fault that kept it from being read."""

    url: str  # The address that was asked for.
    final_url: str  # The same after any redirects. Its parts and its key file lie beside this one.
    data: bytes = b""
    headers: Mapping[str, str] = {}
    fault: Unreadable | None = None

    def whole(self) -> bytes:
        """Return the bytes, or raise what kept them from being read."""
        if self.fault:
            raise self.fault
        return self.data


def walk(
    index_url: str, part_urls: Iterable[str], fetch: Callable[[str], bytes]
) -> Iterator[SitemapFile]:
    """Fetch each part in turn, but none from another host. `fetch` raises Unreadable."""
    for url in part_urls:
        try:
            refuse_if_elsewhere(url, index_url)
            data = fetch(url)
            _refuse_other_kinds(data)
        except Unreadable as fault:
            yield SitemapFile(url, url, fault=fault)
        else:
            yield SitemapFile(url, url, data)


def refuse_if_elsewhere(url: str, home: str) -> None:
    """Raise Unreadable unless an address is on the host of `home`, and no less secure."""
    url = urls.comparable(url)
    root = urls.root(urls.comparable(home))
    if url.startswith(urls.with_https(root)):
        return
    fault = "It lies on another host, which Google takes only if you have verified both"
    if urls.is_insecure_twin(url, root):
        fault = "It has http where the site has https"
    fix = fix_if_built_for_elsewhere(url, root) or CHECK_IT_ALONE
    raise Unreadable("not-checked", f"{fault}, so it is not read", fix=fix)


def fix_if_built_for_elsewhere(url: str, home: str) -> str:
    """Give the fix for an address that surely comes from the wrong base, as in a preview."""
    origin = urls.origin(home)
    has_other_scheme = urls.with_https(urls.root(url))[1] == urls.with_https(urls.root(home))[1]
    if urls.origin(url) == origin or not (has_other_scheme or urls.is_loopback(url)):
        return ""
    return f"Make the addresses begin with {origin}; in Pelican, that is SITEURL."


def _refuse_other_kinds(data: bytes) -> None:
    if kind := xml_elements.other_format(data):
        fault = f"It is {kind}, which Google takes and this checker does not read"
        raise OtherFormat("not-checked", fault, fix="It cannot hold news entries.")
    if xml_elements.is_index(data):
        raise Unreadable("nested-index", "It is an index itself")
