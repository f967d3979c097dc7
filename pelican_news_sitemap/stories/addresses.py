"""An article's address, and whether its page is there."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote, urljoin

from ..values import rules, text, urls
from ..values.same_page import files_behind, may_share_a_file
from .records import Article
from .settings import Settings

CANONICAL_FIELDS = ("canonical", "canonical_url", "external_canonical")


def address_of(article: Article, settings: Settings) -> tuple[str, str]:
    """Return the article's address, and why Google would refuse it."""
    loc = page_address(article.url, article.save_as, settings)
    if not loc:
        return "", "is not an address"
    # Google indexes the canonical spelling, so any other would be a detour.
    for _, link in canonical_links(article):
        readings = _readings(link, loc, settings)
        loc = next((each for each in readings if _is_same_file(each, loc, article, settings)), loc)
    is_on_site = settings.has_address and loc.startswith(settings.base)
    return loc, rules.address_fault(loc) if is_on_site else ""


def page_address(url: str, save_as: str, settings: Settings) -> str:
    """Return the address of what Pelican links as `url`, or nothing if that is no address."""
    try:
        return urls.address(settings.base, url, save_as)
    except ValueError:
        return ""


def canonical_links(article: Article) -> list[tuple[str, str]]:
    """Return each field that names a canonical page, with its link."""
    links = []
    for name in CANONICAL_FIELDS:
        if name in article.fields:
            link = text.unquoted(text.as_text(article.fields[name]))
            if link and text.flag(link) is None:
                links.append((name, link))
    return links


def points_to(link: str, page: str, settings: Settings) -> bool:
    """Tell whether a canonical link is to its own page. A looser guess might list a copy."""
    return any(may_share_a_file(each, page) for each in _readings(link, page, settings))


def leads_to_page(loc: str, save_as: str, settings: Settings) -> bool:
    """Tell whether an ordinary web server answers this address with this file."""
    if "?" in loc:  # What a query selects is up to the server.
        return True
    path = unquote(loc.removeprefix(settings.base))
    last_slash = "/" if path.endswith("/") else ""
    return _from_root(save_as) in files_behind(_from_root(path).rstrip("/") + last_slash)


def _is_same_file(other: str, loc: str, article: Article, settings: Settings) -> bool:
    if not other.startswith(f"{settings.base}/") or "?" in other + loc:
        return False
    return all(leads_to_page(each, article.save_as, settings) for each in (other, loc))


def _readings(link: str, page: str, settings: Settings) -> Iterator[str]:
    """Yield the addresses that a link means from the site's root, and from the page."""
    base = settings.base
    try:
        readings = (urls.address(base, link), urls.address(urls.origin(base), urljoin(page, link)))
    except ValueError:
        return
    for reading in readings:
        # Without an absolute SITEURL, only paths can be compared.
        yield reading if settings.has_address else reading.removeprefix(urls.origin(reading))


def _from_root(path: str) -> str:
    return posixpath.normpath("/" + path.replace("\\", "/").lstrip("/"))
