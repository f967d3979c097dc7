"""The things that a page's own structured data describes."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from .scan import Scan, Tag

Node = dict[str, Any]

_TYPE = re.compile(rb'"@type"\s*+:\s*+\[?\s*+"([^"]*+)"')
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


def has_markup(page: Scan, is_wanted: Callable[[str], bool]) -> bool:
    """Tell whether a page has JSON-LD or microdata of a type, even if it is broken."""
    types = [name for tag in page.tags for name in tag.attributes.get("itemtype", "").split()]
    for block in json_ld_blocks(page):
        try:
            types += [name for node in nodes_in(block) for name in types_of(node)]
        except ValueError:
            types += [name.decode(errors="replace") for name in _TYPE.findall(block.content)]
    return any(map(is_wanted, types))


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _main_nodes(value: Any) -> Iterator[Node]:
    if isinstance(value, list):
        for each in value:
            yield from _main_nodes(each)
    elif isinstance(value, dict):
        yield value
        yield from _main_nodes(value.get("@graph"))
        yield from _main_nodes(value.get("mainEntity"))
