"""A story and a site in schema.org's words. Every value comes from the sitemap's entry."""

from collections.abc import Sequence
from typing import NamedTuple

from ..sitemap.entry import NewsEntry
from ..stories.settings import Settings
from .structured_data import Node

_CONTEXT = "https://schema.org"


class Author(NamedTuple):
    name: str
    url: str  # Empty if the site has no page for this author.


def news_article(entry: NewsEntry, authors: Sequence[Author], settings: Settings) -> Node:
    home = _home(settings) if entry.name == settings.name else ""
    node = _known(
        {
            "@context": _CONTEXT,
            "@type": "NewsArticle",
            "url": entry.loc,
            "headline": entry.title,
            "datePublished": entry.date.text,
            "dateModified": entry.lastmod,
            "inLanguage": entry.language,
            "image": [entry.image] if entry.image else [],
            "author": [_author(author, entry.name) for author in authors],
            "publisher": _known({"@type": "Organization", "name": entry.name, "url": home}),
        }
    )
    if entry.access:
        node["isAccessibleForFree"] = False
    return node


def website(settings: Settings) -> Node:
    return {"@context": _CONTEXT, "@type": "WebSite", "name": settings.name, "url": _home(settings)}


def _author(author: Author, publication: str) -> Node:
    kind = "Organization" if author.name == publication else "Person"
    return _known({"@type": kind, "name": author.name, "url": author.url})


def _home(settings: Settings) -> str:
    return f"{settings.base}/"


def _known(node: Node) -> Node:
    return {key: value for key, value in node.items() if value}
