"""The public stories of a run, as the record keeps them."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....stories.addresses import address_of
from ....stories.records import Article, Decision
from ....values import html_text, urls
from ..telling.explanation import Explanation
from .output import Output


class Page(NamedTuple):
    """A row of the record. One of format 6 has only the first three parts."""

    text: str  # A digest of its source.
    story: str  # A digest of what its languages have in common, if the site ties them.
    language: str
    address: str = ""  # On the main site's host it is only the path, as SITEURL varies by settings.
    former_address: str = ""
    slug: str = ""
    likeness: Sequence[str] = ()  # Digests of its headline with its date, and of its body.
    # Each of its files in the output, with the headline that it was given. Its own page is first.
    files: Mapping[str, str] = {}

    @property
    def own_file(self) -> str:
        return next(iter(self.files))

    @property
    def signs(self) -> list[tuple[str, str]]:
        """That by which it is known under another name, at another address."""
        return [(self.language, each) for each in (self.text, *self.likeness, self.story) if each]


Pages = Mapping[str, Page]  # By the names of their sources.


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def page_without_address(article: Article) -> Page:
    headline = html_text.plain_text(article.title)
    parts = (headline and f"{headline}\n{article.date.text}", article.content.html_as_read())
    return Page(
        digest(article.content.head()),
        article.story and digest(article.story),
        article.language,
        likeness=[digest(each) for each in parts if each],
    )


def public_page(decision: Decision, explanation: Explanation, output: Output) -> Page | None:
    """Return the row of a story that a build at this moment would publish, even if hidden."""
    article = decision.article
    if article.status not in ("published", "hidden") or article.source in explanation.waiting:
        return None
    files = output.pages_of(decision)
    if not files:
        return None
    address, _ = address_of(article, decision.settings)
    host = explanation.host
    return page_without_address(article)._replace(
        address=address.removeprefix(host) if urls.origin(address) == host else address,
        slug=article.slug,
        files=dict.fromkeys(files, html_text.plain_text(article.title)),
    )


def whole_address(page: Page, explanation: Explanation) -> str:
    return page.address if urls.is_web(page.address) else explanation.host + page.address
