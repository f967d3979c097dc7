"""An article's address, and whether its page is there."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote, urljoin

from ..values import rules, text, urls
from .records import Article
from .settings import Settings

CANONICAL_FIELDS = ("canonical", "canonical_url", "external_canonical")


def address_of(article: Article, settings: Settings) -> tuple[str, str]:
    """Return the article's address, and why Google would refuse it."""
    try:
        loc = urls.address(settings.base, article.url, article.save_as)
    except ValueError:
        return "", "is not an address"
    # Google indexes the canonical spelling, so any other would be a detour.
    for _, link in canonical_links(article):
        readings = _readings(link, loc, settings)
        loc = next((each for each in readings if _is_same_file(each, loc, article, settings)), loc)
    is_on_site = settings.has_address and loc.startswith(settings.base)
    return loc, rules.address_fault(loc) if is_on_site else ""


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
    """Tell whether a link on a page can mean that page itself."""
    return _page_key(page) in map(_page_key, _readings(link, page, settings))


def leads_to_page(loc: str, article: Article, settings: Settings) -> bool:
    """Tell whether an ordinary web server answers this address with the article's page."""
    if "?" in loc:  # What a query selects is up to the server.
        return True
    typed_path = unquote(loc.removeprefix(settings.base))
    path = _from_root(typed_path)
    file = _from_root(article.save_as)
    stem = posixpath.splitext(file)[0]
    if stem == posixpath.join(path, "index"):
        return True
    return path in (file, stem) and not typed_path.endswith("/")


def _is_same_file(other: str, loc: str, article: Article, settings: Settings) -> bool:
    if not other.startswith(f"{settings.base}/") or "?" in other + loc:
        return False
    return leads_to_page(other, article, settings) and leads_to_page(loc, article, settings)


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


def _page_key(url: str) -> str:
    return unquote(url).removesuffix("index.html").rstrip("/")


def _from_root(path: str) -> str:
    return posixpath.normpath("/" + path.replace("\\", "/").lstrip("/"))
