"""A host that answers a missing story with its home page, and status 200."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from ..values import html_text, urls
from .entries import Listed
from .host import Page
from .page_rules import PageFault, canonicals_of

CATCH_ALL = PageFault(
    "page-missing",
    "The server answers with the home page",
    "Deploy the story's page, and have the host answer 404 for a missing one.",
)


class Likeness(NamedTuple):
    """Enough of a page to compare it with a home page, without keeping it."""

    url: str  # After any redirects.
    digest: bytes  # Empty if it is not HTML.
    canonicals: list[str]


def likeness_of(page: Page) -> Likeness:
    # The words alone, since a host may put a new token into the tags of each answer.
    words = html_text.plain_text(page.html.decode(errors="replace")).encode()
    digest = hashlib.sha256(words or page.html).digest() if page.html else b""
    return Likeness(page.url, digest, canonicals_of(page))


class HomePages:
    def __init__(self, pages: Iterable[Page]) -> None:
        self._homes = list(map(likeness_of, pages))

    def stand_in_for(self, entry: Listed, answer: Likeness) -> bool:
        """A story may itself be the home page, or be shown there whole."""
        if any(urls.may_mean(link, entry.url) for link in answer.canonicals):
            return False
        return any(
            answer.url == home.url or (answer.digest and answer.digest == home.digest)
            for home in self._homes
            if not urls.may_mean(home.url, entry.url)
        )
