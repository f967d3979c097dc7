"""The one walk from an index to its parts, on disk or on a server."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..values import urls
from ..values.errors import Unreadable
from . import xml_elements

CHECK_IT_ALONE = "Check that address by itself."


class OtherFormat(Unreadable):
    """A part is a feed or plain text. Google takes those, but they hold no news."""


class Part(NamedTuple):
    url: str
    data: bytes = b""
    fault: Unreadable | None = None

    def whole(self) -> bytes:
        """Return the bytes, or raise what kept them from being read."""
        if self.fault:
            raise self.fault
        return self.data


def walk(index_url: str, part_urls: Iterable[str], fetch: Callable[[str], bytes]) -> Iterator[Part]:
    """Fetch each part in turn, but none from another host. `fetch` raises Unreadable."""
    for url in part_urls:
        try:
            refuse_if_elsewhere(url, index_url)
            data = fetch(url)
            _refuse_other_kinds(data)
        except Unreadable as fault:
            yield Part(url, fault=fault)
        else:
            yield Part(url, data)


def refuse_if_elsewhere(url: str, home: str) -> None:
    """Raise Unreadable unless an address is on the host of `home`, and no less secure."""
    url = urls.comparable(url)
    root = urls.root(urls.comparable(home))
    if url.startswith(urls.with_https(root)):
        return
    if urls.is_insecure_twin(url, root):
        fault = "It has http where the site has https, so it is not read"
        raise Unreadable("not-checked", fault, fix="Write that address with https.")
    fault = "It lies on another host, which Google takes only if you have verified both"
    raise Unreadable("not-checked", f"{fault}, so it is not read", fix=CHECK_IT_ALONE)


def _refuse_other_kinds(data: bytes) -> None:
    if kind := xml_elements.other_format(data):
        fault = f"It is {kind}, which Google takes and this checker does not read"
        raise OtherFormat("not-checked", fault, fix="It cannot hold news entries.")
    if xml_elements.is_index(data):
        raise Unreadable("nested-index", "It is an index itself")
