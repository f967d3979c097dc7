"""Tags put into a page's bytes. Every other byte stays."""

import html
import json
from collections.abc import Iterator
from typing import NamedTuple

from ..values import rules
from .robots_tags import robots_tags
from .scan import Scan, Tag, scan
from .structured_data import Node, has_markup, is_article, is_website

# Marks our tags, so that the next run can replace them. A comment would not survive a minifier.
_MARK = "data-news-sitemap"
_CHARSET_REACH = 1024  # A browser looks for the charset in so many bytes.


class Additions(NamedTuple):
    """What a page should have."""

    article: Node | None = None
    website: Node | None = None
    googlebot_news: str = ""  # The content of that meta tag.


class Completed(NamedTuple):
    page: bytes
    has_own_article: bool


def complete(page: bytes, additions: Additions) -> Completed:
    """Add what the page lacks, in place of anything that an earlier run added."""
    tags = scan(page)
    if ours := [tag for tag in tags.tags if _MARK in tag.attributes]:
        page = _without(page, ours)
        tags = scan(page)

    has_own_article = bool(additions.article) and has_markup(tags, is_article)
    new = list(_meta_tags(tags, additions))
    if additions.article and not has_own_article:
        new.append(_script(additions.article))
    if additions.website and not has_markup(tags, is_website):
        new.append(_script(additions.website))

    place = _place(tags)
    # ASCII reads the same whatever charset the page declares.
    added = "".join(new).encode("ascii", "xmlcharrefreplace")
    return Completed(page[:place] + added + page[place:], has_own_article)


def _without(page: bytes, tags: list[Tag]) -> bytes:
    pieces = []
    position = 0
    for tag in tags:
        pieces.append(page[position : tag.start])
        position = tag.end
    return b"".join(pieces) + page[position:]


def _meta_tags(tags: Scan, additions: Additions) -> Iterator[str]:
    own = list(robots_tags(tags))
    sets_preview = any("max-image-preview" in content.lower() for _, content in own)
    if additions.article and not sets_preview:
        yield _meta("robots", "max-image-preview:large")
    bars_news = any(name == "googlebot-news" and rules.bars_indexing(text) for name, text in own)
    if additions.googlebot_news and not bars_news:
        yield _meta("googlebot-news", additions.googlebot_news)


def _meta(name: str, content: str) -> str:
    return f'<meta name="{name}" content="{html.escape(content)}" {_MARK}="" />'


def _script(node: Node) -> str:
    # With no "<" left, no text can end the block or open a comment in it.
    data = json.dumps(node).replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026")
    return f'<script type="application/ld+json" {_MARK}="">{data}</script>'


def _place(tags: Scan) -> int:
    """Return the end of the head, unless that would push the charset out of reach."""
    for meta in tags.named("meta"):
        equivalent = meta.attributes.get("http-equiv", "").lower()
        if meta.start < _CHARSET_REACH and (
            "charset" in meta.attributes or equivalent == "content-type"
        ):
            return max(tags.head_end, meta.end)
    return tags.head_end
