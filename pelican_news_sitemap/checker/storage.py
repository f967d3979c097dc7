"""Where a sitemap's files and pages are: on disk or on a server."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from ..values.errors import Unreadable
from ..values.prolog import after_bom


class Page(NamedTuple):
    url: str  # After any redirects.
    html: bytes = b""  # Up to a byte more than Google reads. Empty for any other kind of file.
    robots_headers: Sequence[str] = ()
    link_headers: Sequence[str] = ()
    refresh_headers: Sequence[str] = ()


class NotInFolder(Unreadable):
    """A folder has no file for a page."""


def refuse_if_empty(body: bytes) -> None:
    if not body[after_bom(body) :].strip():
        raise Unreadable("page-missing", "Its page is empty", fix="Build and deploy it again.")


class Storage(Protocol):
    """A folder or a server, as the checker reads it. A failure to read raises Unreadable."""

    url: str  # The address of the sitemap or index at which the check starts.
    has_all_pages: bool  # This is False for a file that was named without its site's folder.

    def read(self, url: str) -> bytes: ...

    def name(self, url: str) -> str:
        """Return what a report calls this file."""

    def fix_if_stale(self, url: str) -> str:
        """Return what would help if this file is stale, where that is not the usual."""

    def robots_txt(self) -> bytes: ...

    def lacks_page(self, url: str) -> bool:
        """Tell whether a page is missing, if that takes no request."""

    def lacks_picture(self, url: str) -> bool:
        """Tell whether a picture on this host is surely missing."""

    def home_pages(self) -> Iterator[Page]:
        """Yield the pages with which this host might answer for a missing one."""

    def page(self, url: str) -> Page: ...
