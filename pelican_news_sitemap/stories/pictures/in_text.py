"""The verdict on each picture in a story's text. The first one wins, unless it is an ornament."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args
from urllib.parse import unquote

from ...values import rules, urls
from ..records import Article, Picture, Size
from ..settings import IN_TEXT
from .files import PictureFiles
from .img_tags import ImgTag, Offer, img_tags
from .links import as_a_browser_reads, in_output, local_file

NO_SUCH_FILE = "the site has no such file"
_ICON_CLASSES = ("emoji", "smiley", "avatar")
_SHORTEST_SIDE = 100  # Pixels.
_NARROWEST = 400  # Pixels. A narrower picture is likely a portrait, a logo or a thumbnail.
_MOST_STRETCH = 3  # One side, divided by the other.
# Most SVG in a text is a badge, and the services that draw badges leave the ending out.
_BADGE = re.compile(r"//(?:[\w.-]++(?<=\.shields\.io)|badgen\.net)/|(?:\.svgz?|/badge/?)$", re.I)

Rank = Literal["passed over", "second choice", "good"]
_WORST_FIRST = get_args(Rank)


class Verdict(NamedTuple):
    picture: Picture
    rank: Rank
    reason: str = ""
    width: float = 0  # As far as it is known, from the file, the srcset or the tag.
    density: float = 1  # By the srcset. It orders the versions whose width is not known.


def verdicts_on_text(article: Article, files: PictureFiles, page: str) -> Iterator[Verdict]:
    for tag in img_tags(article.content.html()):
        yield _judge(tag, page, files)


def best_of(verdicts: Iterable[Verdict]) -> Verdict | None:
    """Return the first good one, or else the first second choice."""
    second_choice = None
    for verdict in verdicts:
        if verdict.rank == "good":
            return verdict
        if verdict.rank == "second choice":
            second_choice = second_choice or verdict
    return second_choice


def _judge(tag: ImgTag, page: str, files: PictureFiles) -> Verdict:
    """Judge each version of a picture, and take the widest of the best rank."""
    versions = [_judge_version(offer, tag, page, files) for offer in tag.offers or [Offer("")]]
    if tag.leads_to:
        linked = _judge_version(Offer(tag.leads_to), tag, page, files)
        if not linked.picture.is_remote:  # On another site, "File:a.jpg" may be a page.
            versions.append(linked)
    usable = [each for each in versions if each.rank != "passed over"]
    best = max(usable, key=_merit, default=versions[0])
    if tag.is_hidden:
        return Verdict(best.picture, "passed over", "its tag hides it")
    if icon := next((name for name in _ICON_CLASSES if name in tag.classes), ""):
        return Verdict(best.picture, "passed over", f'its class holds "{icon}"')
    return best


def _merit(version: Verdict) -> tuple[int, float, float]:
    return _WORST_FIRST.index(version.rank), version.width, version.density


def _judge_version(offer: Offer, tag: ImgTag, page: str, files: PictureFiles) -> Verdict:
    picture, fault = _picture_of(offer, tag, page, files)
    size = picture.size
    if not fault and size and size.pixels < rules.MIN_PIXELS:
        fault = f"it is under {rules.MIN_PIXELS:,} pixels"
    if fault:
        return Verdict(picture, "passed over", fault)
    width = size.width if size else offer.width or (tag.width or 0) * offer.density
    reason = _why_second_choice(picture, width)
    return Verdict(picture, "second choice" if reason else "good", reason, width, offer.density)


def _why_second_choice(picture: Picture, width: float) -> str:
    size = picture.size
    if size and max(size) > _MOST_STRETCH * min(size):
        return "one side is over three times the other"
    if 0 < width < _NARROWEST:
        return f"it is under {_NARROWEST} pixels wide"
    if not size and not picture.is_remote:
        return "its size cannot be read"
    return ""


def _picture_of(offer: Offer, tag: ImgTag, page: str, files: PictureFiles) -> tuple[Picture, str]:
    """Return what a build can know of one address, and why it cannot be used."""
    address = as_a_browser_reads(offer.link, page, files.base)
    if not address:
        return Picture(offer.link, IN_TEXT), "it has no address that Google takes"
    file = local_file(address, files)
    fault = _format_fault(address.partition("?")[0])
    size = None
    if file is None:
        size = _size_by_tag(offer, tag)
        fault = fault or _remote_fault(offer, tag, files)
    elif not file:
        fault = NO_SUCH_FILE
    elif not fault:
        size, fault = files.measure(file)
    return Picture(address, IN_TEXT, is_remote=file is None, size=size), fault


def _format_fault(path: str) -> str:
    if _BADGE.search(path):
        return "it is SVG or a badge"
    kind = rules.refused_picture_format(path)
    return f"Google does not take {kind}" if kind else ""


def _remote_fault(offer: Offer, tag: ImgTag, files: PictureFiles) -> str:
    if not urls.is_absolute(offer.link) and in_output(unquote(offer.link), files):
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
