"""A page's microdata, in the shape of JSON-LD."""

from collections.abc import Iterator
from typing import Any

from lxml import etree
from lxml.etree import _Element as Element

_MAIN_PROPERTIES = {"mainEntity", "blogPost", "blogPosts"}
_BESIDE_THE_STORY = ("aside", "blockquote", "nav")
_VALUE_ATTRIBUTES = {"a": "href", "img": "src", "link": "href", "time": "datetime"}
_WORDS = ("headline", "name")
_PROPERTIES = (*_WORDS, "url", "contentUrl", "mainEntityOfPage", "datePublished", "dateModified")


def items_in(page: bytes) -> list[dict[str, Any]]:
    """Return the things that a page describes, but not those that it quotes or mentions."""
    root = etree.HTML(page, etree.HTMLParser(encoding="utf-8"))
    scopes = root.xpath("//*[@itemscope]") if root is not None else []
    return [_item(scope) for scope in scopes if _is_main(scope)]


def _is_main(scope: Element) -> bool:
    around = list(scope.iterancestors())
    if any(each.tag in _BESIDE_THE_STORY for each in (scope, *around)):
        return False
    is_nested = any("itemscope" in each.attrib for each in around)
    return not is_nested or set(scope.get("itemprop", "").split()) <= _MAIN_PROPERTIES


def _item(scope: Element) -> dict[str, Any]:
    item: dict[str, Any] = {"@type": scope.get("itemtype", "").split(), "@id": scope.get("itemid")}
    headline_link = None
    for element in _properties(scope):
        for name in element.get("itemprop", "").split():
            if name in _PROPERTIES and not item.get(name):
                item[name] = _value(element, name)
            if name == "image":
                picture = _item(element) if "itemscope" in element.attrib else _value(element, name)
                item.setdefault(name, []).append(picture)
            if name == "headline":
                headline_link = headline_link or _link_at(element)
    # In a list of other stories, the link in a headline is often an item's only address.
    if not (item.get("url") or item.get("mainEntityOfPage") or item["@id"]):
        item["url"] = headline_link
    return item


def _properties(scope: Element) -> Iterator[Element]:
    """Yield in the page's order, and pass over those of items inside this one."""
    waiting = list(reversed(scope))
    while waiting:
        element = waiting.pop()
        if element.get("itemprop"):
            yield element
        if element.get("itemscope") is None:
            waiting += reversed(element)


def _value(element: Element, name: str) -> str:
    attributes = ["content", "itemid"]
    if name not in _WORDS:
        attributes.append(_VALUE_ATTRIBUTES.get(str(element.tag), "content"))
    given = next(filter(None, map(element.get, attributes)), "")
    is_item = "itemscope" in element.attrib
    return (given or ("" if is_item else "".join(element.itertext()))).strip()


def _link_at(element: Element) -> str | None:
    links = element.xpath("ancestor-or-self::a/@href | .//a/@href")
    return str(links[0]) if links else None
