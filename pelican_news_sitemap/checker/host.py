"""Where a sitemap's files and pages are: on disk or on a server."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Page(NamedTuple):
    url: str  # After any redirects.
    html: bytes = b""  # Empty for any other kind of file.
    robots_headers: Sequence[str] = ()
    link_headers: Sequence[str] = ()


class Host(Protocol):
    """Its methods raise Unreadable, with the code of a finding."""

    url: str  # The first file's.
    has_all_pages: bool  # Not so the folder of a file that was named alone.

    def read(self, url: str) -> bytes: ...

    def name(self, url: str) -> str:
        """Return what a report calls this file."""

    def robots_txt(self) -> bytes: ...

    def lacks_page(self, url: str) -> bool:
        """Tell whether a page is missing, if that takes no request."""

    def page(self, url: str) -> Page: ...
