"""The things that a page's own structured data describes."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ..values.text import as_list
from . import microdata
from .scan import Scan, Tag

Node = dict[str, Any]

_OPENINGS = ("<!--", "//<![CDATA[", "/*<![CDATA[*/", "<![CDATA[")
_CLOSINGS = ("-->", "//]]>", "/*]]>*/", "]]>")


def json_ld_blocks(page: Scan) -> Iterator[Tag]:
    for tag in page.named("script"):
        if tag.attributes.get("type", "").lower().startswith("application/ld+json"):
            yield tag


def nodes_in(block: Tag) -> list[Node]:
    """Return the things that a block describes, but not those that they merely mention.

    Raise ValueError if it is not JSON. A raw line break in a string is common, and passes.
    """
    source = block.content.decode(errors="replace").strip()
    for opening, closing in zip(_OPENINGS, _CLOSINGS, strict=True):
        source = source.removeprefix(opening).removesuffix(closing).strip()
    if not source:
        return []
    try:
        return list(_main_nodes(json.loads(source, strict=False, parse_int=str)))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def types_of(node: Node) -> list[str]:
    return [each for each in as_list(node.get("@type")) if isinstance(each, str)]


def is_article(type_name: str) -> bool:
    """Tell schema.org's Article and its kinds, by name or by address."""
    return type_name.endswith(("Article", "BlogPosting", "SocialMediaPosting", "Report"))


def is_website(type_name: str) -> bool:
    return type_name.endswith("WebSite")


def described(page: bytes, tags: Scan, is_wanted: Callable[[str], bool]) -> list[Node]:
    """Return the things of a type in a page's microdata, and in what is readable of its JSON-LD."""
    nodes = []
    for block in json_ld_blocks(tags):
        with suppress(ValueError):
            nodes += nodes_in(block)
    itemtypes = (name for tag in tags.tags for name in tag.attributes.get("itemtype", "").split())
    if any(map(is_wanted, itemtypes)):
        nodes += microdata.items_in(page)
    return [node for node in nodes if any(map(is_wanted, types_of(node)))]


def about(nodes: list[Node], is_own_link: Callable[[str], bool]) -> list[Node]:
    """Return those that name the page's address, or else those that name none."""
    named = [node for node in nodes if any(map(is_own_link, links_of(node)))]
    return named or [node for node in nodes if not links_of(node)]


def links_of(node: Node) -> list[str]:
    """Return where a thing says that it is. Its @id counts only if nothing else tells."""
    links = [*as_list(node.get("url")), *as_list(node.get("mainEntityOfPage"))]
    links = [link.get("@id", link.get("url")) if isinstance(link, dict) else link for link in links]
    named = [link.strip() for link in links if isinstance(link, str) and link.strip()]
    identifier = node.get("@id")
    if not named and isinstance(identifier, str) and identifier.startswith(("http", "/")):
        return [identifier]
    return named


def pictures_of(node: Node) -> list[str]:
    """Return the links to a thing's pictures, each given as text or as an ImageObject."""
    links = []
    for picture in as_list(node.get("image")):
        if isinstance(picture, dict):
            keys = ("contentUrl", "url", "@id")
            links.append(next(filter(None, (text_of(picture, key) for key in keys)), ""))
        elif isinstance(picture, str):
            links.append(picture.strip())
    return list(filter(None, links))


def text_of(node: Node, name: str) -> str:
    """Return a property's text, however JSON-LD wraps it."""
    for value in as_list(node.get(name)):
        words = value.get("@value") if isinstance(value, dict) else value
        if isinstance(words, str) and words.strip():
            return words.strip()
    return ""


def _main_nodes(value: Any) -> Iterator[Node]:
    if isinstance(value, list):
        for each in value:
            yield from _main_nodes(each)
    elif isinstance(value, dict):
        yield value
        yield from _main_nodes(value.get("@graph"))
        yield from _main_nodes(value.get("mainEntity"))
