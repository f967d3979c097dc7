"""The <img> tags of a story's text, each with the addresses that it offers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..values import html_text

_INERT_TAGS = ("template", "textarea")
_PIXELS = re.compile(r"(\d{1,6})(?:\.\d*+)?\s*+(?:px)?\s*+(?:!important)?", re.A | re.I)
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
    leads_to: str  # The link around it.


def img_tags(html: str) -> Iterator[ImgTag]:
    if "<img" not in html.lower():  # Reading every tag of every text would slow a build.
        return
    inert = 0
    leads_to = ""
    for tag in html_text.find_markup(html):
        is_end_tag = html.startswith("</", tag.start)
        if tag.name in _INERT_TAGS:
            inert = max(0, inert - 1) if is_end_tag else inert + 1
        elif tag.name == "a" and not inert:
            leads_to = "" if is_end_tag else html_text.attributes_of(tag, html).get("href", "")
        elif tag.name == "img" and not (inert or is_end_tag):
            given = html_text.attributes_of(tag, html)
            width, height = _side("width", given), _side("height", given)
            yield ImgTag(_offers(given), given.get("class", "").lower(), width, height, leads_to)


def _offers(given: dict[str, str]) -> list[Offer]:
    """A lazy loader keeps the picture in its own attributes, and a placeholder in src."""
    src = given.get("src", "")
    real = given.get("data-src") or given.get("data-lazy-src") or src
    placeholder = "" if real == src else src
    offers = [Offer(real), *_candidates(given.get("data-srcset") or given.get("srcset", ""))]
    return [offer for offer in offers if offer.link not in ("", placeholder)]


def _candidates(srcset: str) -> Iterator[Offer]:
    for link, descriptor in _CANDIDATE.findall(srcset):
        if numbers := _DESCRIPTOR.fullmatch(descriptor.strip()):
            yield Offer(link.rstrip(","), int(numbers[1] or 0), float(numbers[2] or 1))


def _side(name: str, given: dict[str, str]) -> int | None:
    """reST puts the size in the style, which overrules the attribute if it is in pixels."""
    declarations = (each.partition(":") for each in given.get("style", "").lower().split(";"))
    values = [value.strip() for key, _, value in declarations if key.strip() == name]
    for value in (*reversed(values), given.get(name, "")):
        if pixels := _PIXELS.fullmatch(value):
            return int(pixels[1])
    return None
