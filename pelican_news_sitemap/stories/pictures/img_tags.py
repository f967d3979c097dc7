"""The <img> tags of a story's text, each with the addresses that it offers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

_LAZY_SRC = ("data-src", "data-lazy-src", "data-original", "data-lazy")
_LAZY_SRCSET = ("data-srcset", "data-lazy-srcset")
_HIDING_STYLES = {("display", "none"), ("visibility", "hidden"), ("visibility", "collapse")}
_PIXELS = re.compile(r"(\d{1,6})(?:\.\d*+)?\s*+(?:px)?", re.A | re.I)
# As in the HTML standard: an address may hold commas, but one at its end closes the candidate.
_CANDIDATE = re.compile(r"([^\s,]\S*+)(?:(?<=,)|((?:[^,(]++|\([^)]*+\)?)*+))", re.A)
_DESCRIPTOR = re.compile(r"(?:(\d{1,6})w(?:\s++\d++h)?|(\d{0,3}\.?\d{1,9})x)?", re.A)


class Offer(NamedTuple):
    """One address of a picture, with the number that a srcset gives it."""

    link: str
    width: int = 0
    density: float = 1


class ImgTag(NamedTuple):
    offers: list[Offer]
    classes: str
    width: int | None
    height: int | None
    is_hidden: bool
    leads_to: str  # The link around it.


def has_img(html: str) -> bool:
    """Most texts have no picture, and to parse each of them would slow a build."""
    return "<img" in html.lower()


def img_tags(html: str) -> Iterator[ImgTag]:
    if not has_img(html):
        return
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.HTML(f"<body>{html}".encode(errors="replace"), parser)
    sources: list[Element] = []  # Those of a <picture> come before its <img>.
    for element in root.iter("picture", "source", "img"):
        if element.tag == "img" and _around(element, "template", "textarea") is None:
            yield _img_tag(element, [] if _around(element, "picture") is None else sources)
        if element.tag == "source":
            sources.append(element)
        else:
            sources = []


def _img_tag(img: Element, sources: Sequence[Element]) -> ImgTag:
    style = _style_of(img)
    width, height = _side("width", img, style), _side("height", img, style)
    link = _around(img, "a")
    return ImgTag(
        offers=_offers(img, sources),
        classes=img.get("class", "").lower(),
        width=width,
        height=height,
        is_hidden="hidden" in img.attrib
        or 0 in (width, height)
        or not _HIDING_STYLES.isdisjoint(style.items()),
        leads_to="" if link is None else _first_of(link, ["href"]),
    )


def _around(element: Element, *names: str) -> Element | None:
    return next(element.iterancestors(*names), None)


def _offers(img: Element, sources: Sequence[Element]) -> list[Offer]:
    """A lazy loader keeps the picture in its own attributes, and a placeholder in src."""
    lazy = [Offer(_first_of(img, _LAZY_SRC))]
    plain = [Offer(_first_of(img, ["src"]))]
    for tag in (img, *sources):
        if srcset := _first_of(tag, _LAZY_SRCSET):
            lazy += _candidates(srcset)
        else:
            plain += _candidates(tag.get("srcset", ""))
    if any(offer.link for offer in lazy):
        placeholder = plain[0].link
        plain = [offer for offer in plain if offer.link != placeholder]
    # Where src is in the srcset too, the srcset knows more of it.
    by_link = {offer.link: offer for offer in (*lazy, *plain) if offer.link}
    return list(by_link.values())


def _first_of(element: Element, attributes: Sequence[str]) -> str:
    return next(filter(None, (element.get(name, "").strip() for name in attributes)), "")


def _candidates(srcset: str) -> Iterator[Offer]:
    for link, descriptor in _CANDIDATE.findall(srcset):
        if numbers := _DESCRIPTOR.fullmatch(descriptor.strip()):
            yield Offer(link.rstrip(","), int(numbers[1] or 0), float(numbers[2] or 1))


def _style_of(img: Element) -> dict[str, str]:
    declarations = (each.partition(":") for each in img.get("style", "").lower().split(";"))
    return {key.strip(): value.partition("!")[0].strip() for key, _, value in declarations}


def _side(name: str, img: Element, style: dict[str, str]) -> int | None:
    """reST puts the size in the style, which overrules the attribute if it is in pixels."""
    for value in (style.get(name, ""), _first_of(img, [name])):
        if pixels := _PIXELS.fullmatch(value):
            return int(pixels[1])
    return None
