"""Describe a story and a site in schema.org's terms, with the values of the sitemap's entry."""

from collections.abc import Sequence
from typing import NamedTuple

from ..sitemap.entry import NewsEntry
from ..stories.settings import Settings
from ..values import text
from ..values.window import with_time
from .structured_data import Node

_CONTEXT = "https://schema.org"


class Author(NamedTuple):
    name: str
    url: str  # Empty if the site has no page for this author.


class BeyondEntry(NamedTuple):
    """What a page tells of a story, and the sitemap does not."""

    authors: Sequence[Author]
    description: str
    modified: str  # This date always has a time.
    logo: str


def news_article(entry: NewsEntry, more: BeyondEntry, settings: Settings) -> Node:
    node = _known(
        {
            "@context": _CONTEXT,
            "@type": "NewsArticle",
            "url": entry.loc,
            "mainEntityOfPage": entry.loc,  # By this, Google ties the picture to the page.
            "headline": entry.title,
            "description": more.description,
            "datePublished": with_time(entry.date),
            "dateModified": more.modified,
            "inLanguage": entry.language,
            "image": list(entry.images),
            "author": [_author(author, entry.name, settings) for author in more.authors],
            "publisher": _publisher(entry.name, more.logo, settings),
        }
    )
    if entry.access:
        node["isAccessibleForFree"] = False
    return node


def website(settings: Settings) -> Node:
    return {"@context": _CONTEXT, "@type": "WebSite", "name": settings.name, "url": _home(settings)}


def _author(author: Author, publication: str, settings: Settings) -> Node:
    name = text.folded(author.name)
    is_organization = name == text.folded(publication) or name in settings.organizations
    kind = "Organization" if is_organization else "Person"
    return _known({"@type": kind, "name": author.name, "url": author.url})


def _publisher(name: str, logo: str, settings: Settings) -> Node:
    node = {"@type": "Organization", "name": name}
    if name != settings.name:  # The site's address and logo are not this publication's.
        return node
    return _known(node | {"url": _home(settings), "logo": logo})


def _home(settings: Settings) -> str:
    return f"{settings.base}/"


def _known(node: Node) -> Node:
    return {key: value for key, value in node.items() if value}
