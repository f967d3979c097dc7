"""The first picture in a story's text that is no icon, badge or broken link."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote, urljoin, urlsplit

from ..values import html_text, rules, urls
from ..values.picture_size import Size, read_size
from .picture_links import in_output, owners_of_files
from .records import Article, Picture, Site
from .settings import IN_TEXT

_INERT_TAGS = ("template", "textarea")
# Most SVG in a text is a badge, and the services that draw badges leave the ending out.
_BADGE = re.compile(r"//(?:[\w.-]++(?<=\.shields\.io)|badgen\.net)/|(?:\.svgz?|/badge/?)$", re.I)
_PIXELS = re.compile(r"(\d{1,6})(?:\.\d*+)?\s*+(?:px)?", re.A | re.I)


def first_usable(article: Article, site: Site, loc: str) -> Picture | None:
    for tag in _img_tags(site.html_of(article)):
        link = tag.get("src") or tag.get("srcset", "").partition(" ")[0]
        address = _as_a_browser_reads(link, loc, site)
        picture = Picture(address, IN_TEXT, size_in_tag=_size_in(tag))
        if address and _is_usable(picture, link, site):
            return picture
    return None


def local_file(address: str, site: Site) -> str | None:
    """Return the file at an address of the site, "" if it is missing, or None if it is remote."""
    _, secure = urls.with_https(address.partition("?")[0])
    for owner in owners_of_files(site):
        _, root = urls.with_https(f"{owner.settings.base}/")
        if secure.startswith(root):
            name = posixpath.normpath(unquote(secure.removeprefix(root), errors="surrogateescape"))
            return "" if name.startswith(("/", "../")) else owner.file_behind(name)
    return None


def _img_tags(html: str) -> Iterator[dict[str, str]]:
    if "<img" not in html.lower():  # Reading every tag of every text would slow a build.
        return
    inert = 0
    for markup in html_text.find_markup(html):
        is_end_tag = html.startswith("</", markup.start)
        if markup.name in _INERT_TAGS:
            inert = max(0, inert - 1) if is_end_tag else inert + 1
        elif markup.name == "img" and not (inert or is_end_tag):
            yield html_text.attributes(html[markup.start + len("<img") : markup.end - 1])


def _as_a_browser_reads(link: str, page: str, site: Site) -> str:
    """Return nothing for what is no web address, such as a data: one."""
    base = site.settings.base
    link = link.replace("\\", "/")
    try:
        if urls.is_web(link) and link.startswith(f"{base}/"):  # Most do, and urljoin is slow.
            address = urls.address(base, link.removeprefix(f"{base}/"))
        elif link and urlsplit(link).scheme in ("", "http", "https"):
            address = urls.address(urls.origin(base), urljoin(page, link))
        else:
            return ""
    except ValueError:
        return ""
    return "" if site.settings.has_address and rules.address_fault(address) else address


def _is_usable(picture: Picture, link: str, site: Site) -> bool:
    path = picture.address.partition("?")[0]
    if _BADGE.search(path) or rules.refused_picture_format(path):
        return False
    file = local_file(picture.address, site)
    if file is not None:
        size = read_size(file) if file else None
        return size is not None and size.pixels >= rules.MIN_PIXELS
    if not urls.is_absolute(link) and in_output(unquote(link), site):
        return False  # It means the site's file, but lacks the site's folder, so it is broken.
    return picture.size_in_tag is None or picture.size_in_tag.pixels >= rules.MIN_PIXELS


def _size_in(tag: dict[str, str]) -> Size | None:
    """reST puts the size in the style, which overrules the attributes."""
    declarations = (each.partition(":") for each in tag.get("style", "").lower().split(";"))
    given = tag | {name.strip(): value.strip() for name, _, value in declarations}
    width = _PIXELS.fullmatch(given.get("width", ""))
    height = _PIXELS.fullmatch(given.get("height", ""))
    return Size(int(width[1]), int(height[1])) if width and height else None
