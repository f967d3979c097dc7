"""Tags put into a page's bytes. Every other byte stays."""

import html
import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..values import rules, same_page
from .robots_tags import robots_tags
from .scan import Scan, Tag, scan
from .structured_data import Node, about, described, is_article, is_website, pictures_of, text_of

# Marks our tags, so that the next run can replace them. A comment would not survive a minifier.
_MARK = "data-news-sitemap"
_CHARSET_REACH = 1024  # A browser looks for the charset in so many bytes.


class Additions(NamedTuple):
    """What a page should have."""

    article: Node | None = None
    website: Node | None = None
    googlebot_news: str = ""  # The content of that meta tag.
    is_themes_file: Callable[[str], bool] = lambda link: False  # Takes a link on the page.


class Completed(NamedTuple):
    page: bytes
    has_own_article: bool


def complete(page: bytes, additions: Additions) -> Completed:
    """Add what the page lacks, in place of anything that an earlier run added."""
    tags = scan(page)
    if ours := [tag for tag in tags.tags if _MARK in tag.attributes]:
        page = _without(page, ours)
        tags = scan(page)

    own_articles = _own(page, tags, additions.article, is_article, "headline")
    if additions.article and additions.article.get("image"):
        own_articles = [each for each in own_articles if _has_picture(each, tags, additions)]
    has_own_article = bool(own_articles)
    new = list(_meta_tags(tags, additions))
    if additions.article and not has_own_article:
        new.append(_script(additions.article))
    if additions.website and not _own(page, tags, additions.website, is_website, "name"):
        new.append(_script(additions.website))

    place = tags.head_end
    charset = _charset_within_reach(tags)
    if new and charset and charset.start >= place:  # Our tags would push it out of reach.
        if charset.in_head:
            place = charset.end
        else:
            new.insert(0, _copy_of(charset))
    # ASCII reads the same whatever charset the page declares.
    added = "".join(new).encode("ascii", "xmlcharrefreplace")
    return Completed(page[:place] + added + page[place:], has_own_article)


def _own(
    page: bytes, tags: Scan, ours: Node | None, is_wanted: Callable[[str], bool], key: str
) -> list[Node]:
    """Return the page's own markup that says what ours would: at least the `key`."""
    if not ours:
        return []
    useful = [node for node in described(page, tags, is_wanted) if text_of(node, key)]
    return about(useful, partial(same_page.may_mean, page=ours["url"]))


def _has_picture(article: Node, tags: Scan, additions: Additions) -> bool:
    """A theme that knows of no picture names its favicon, a stock picture, or a bare folder."""
    return not all(
        link.endswith("/") or _is_favicon(link, tags) or additions.is_themes_file(link)
        for link in pictures_of(article)
    )


def _is_favicon(link: str, tags: Scan) -> bool:
    name = _file_name(link)
    links = (tag.attributes for tag in tags.named("link"))
    icons = (each.get("href", "") for each in links if "icon" in each.get("rel", "").lower())
    return name.startswith("favicon") or name.endswith(".ico") or name in map(_file_name, icons)


def _file_name(link: str) -> str:
    return link.partition("?")[0].rpartition("/")[2].lower()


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


def _charset_within_reach(tags: Scan) -> Tag | None:
    for meta in tags.named("meta"):
        equivalent = meta.attributes.get("http-equiv", "").lower()
        is_charset = "charset" in meta.attributes or equivalent == "content-type"
        if is_charset and meta.start < _CHARSET_REACH:
            return meta
    return None


def _copy_of(charset: Tag) -> str:
    given = charset.attributes
    names = [name for name in ("charset", "http-equiv", "content") if name in given]
    attributes = " ".join(f'{name}="{html.escape(given[name])}"' for name in names)
    return f'<meta {attributes} {_MARK}="" />'
