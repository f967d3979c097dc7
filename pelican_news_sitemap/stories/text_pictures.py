"""The verdict on each picture in a story's text, and the one that wins."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from ..values import rules, urls
from .img_tags import ImgTag, Offer, img_tags
from .picture_links import as_a_browser_reads, in_output, local_file
from .picture_size import Size
from .records import Article, Picture, Site
from .settings import IN_TEXT

_ICON_CLASSES = ("emoji", "smiley", "avatar")
_SHORTEST_SIDE = 100  # Pixels.
_MOST_STRETCH = 3  # One side, divided by the other.
# Most SVG in a text is a badge, and the services that draw badges leave the ending out.
_BADGE = re.compile(r"//(?:[\w.-]++(?<=\.shields\.io)|badgen\.net)/|(?:\.svgz?|/badge/?)$", re.I)


class Verdict(NamedTuple):
    picture: Picture
    rank: Literal["good", "second choice", "passed over"]
    reason: str = ""


class _Version(NamedTuple):
    """One of a picture's addresses, as far as a build can know it."""

    offer: Offer
    picture: Picture
    fault: str  # Why it cannot be used.


def verdicts_on_text(article: Article, site: Site, loc: str) -> Iterator[Verdict]:
    return (judge(tag, loc, site) for tag in img_tags(site.html_of(article)))


def best_of(verdicts: Iterable[Verdict]) -> Verdict | None:
    """Return the first good one, or else the first second choice."""
    second_choice = None
    for verdict in verdicts:
        if verdict.rank == "good":
            return verdict
        if verdict.rank == "second choice":
            second_choice = second_choice or verdict
    return second_choice


def judge(tag: ImgTag, page: str, site: Site) -> Verdict:
    picture, fault = _largest_version(tag, page, site)
    if icon := next((name for name in _ICON_CLASSES if name in tag.classes), ""):
        return Verdict(picture, "passed over", f'its class holds "{icon}"')
    if fault:
        return Verdict(picture, "passed over", fault)

    size = picture.size
    if size and max(size) > _MOST_STRETCH * min(size):
        return Verdict(picture, "second choice", "one side is over three times the other")
    if size and size.pixels < rules.DISCOVER_PIXELS:
        return Verdict(picture, "second choice", f"it is under {rules.DISCOVER_PIXELS:,} pixels")
    if not size and not picture.is_remote:
        return Verdict(picture, "second choice", "its size cannot be read")
    if not size and tag.leads_to and not rules.is_named_as_picture(tag.leads_to):
        return Verdict(picture, "second choice", "it has no size, and links to no picture")
    return Verdict(picture, "good")


def _largest_version(tag: ImgTag, page: str, site: Site) -> tuple[Picture, str]:
    """If no address is usable, return the first with its fault."""
    versions = [_version(offer, tag, page, site) for offer in tag.offers or [Offer("")]]
    if tag.leads_to:
        linked = _version(Offer(tag.leads_to), tag, page, site)
        if not linked.picture.is_remote:  # On another site, "File:a.jpg" may be a page.
            versions.append(linked)

    usable = [each for each in versions if not each.fault]
    local = [each for each in usable if not each.picture.is_remote]
    remote = [each for each in usable if each.picture.is_remote]
    finalists = [max(local, key=_pixels)] if local else []
    finalists += [max(remote, key=_srcset_numbers)] if remote else []
    largest = max(finalists, key=_width, default=versions[0])
    return largest.picture, largest.fault


def _pixels(version: _Version) -> int:
    return version.picture.size.pixels if version.picture.size else 0


def _srcset_numbers(version: _Version) -> tuple[int, float]:
    return version.offer.width, version.offer.density


def _width(version: _Version) -> int:
    return version.picture.size.width if version.picture.size else version.offer.width


def _version(offer: Offer, tag: ImgTag, page: str, site: Site) -> _Version:
    address = as_a_browser_reads(offer.link, page, site)
    if not address:
        return _Version(offer, Picture(offer.link, IN_TEXT), "it has no address that Google takes")
    file = local_file(address, site)
    fault = _format_fault(address.partition("?")[0])
    size = None
    if file is None:
        size = _size_by_tag(offer, tag)
        fault = fault or _remote_fault(offer, tag, site)
    elif not file:
        fault = "the site has no such file"
    elif not fault:
        size, fault = site.measure(file)
    if not fault and size and size.pixels < rules.MIN_PIXELS:
        fault = f"it is under {rules.MIN_PIXELS:,} pixels"
    return _Version(offer, Picture(address, IN_TEXT, is_remote=file is None, size=size), fault)


def _format_fault(path: str) -> str:
    if _BADGE.search(path):
        return "it is SVG or a badge"
    kind = rules.refused_picture_format(path)
    return f"Google does not take {kind}" if kind else ""


def _remote_fault(offer: Offer, tag: ImgTag, site: Site) -> str:
    if not urls.is_absolute(offer.link) and in_output(unquote(offer.link), site):
        return "its link lacks the site's folder, so it is broken"
    if any(side is not None and side < _SHORTEST_SIDE for side in (tag.width, tag.height)):
        return f"its tag gives a side under {_SHORTEST_SIDE} pixels"
    return ""


def _size_by_tag(offer: Offer, tag: ImgTag) -> Size | None:
    """The tag has the size on the page, and a srcset says how much larger the file is."""
    if not (tag.width and tag.height):
        return None
    scale = offer.width / tag.width if offer.width else offer.density
    return Size(round(tag.width * scale), round(tag.height * scale))
