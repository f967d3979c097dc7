"""An article's image as an absolute address."""

import os
import posixpath
import re
from urllib.parse import unquote

from ..values import rules, text, urls
from ..values.patterns import lazy
from ..values.problems import Problem
from .records import Article, Site

_PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg", ".bmp")
_LINK = lazy(r"[{|](?:static|attach|filename)[|}]\s*(.*)", re.I)


def image_address(
    article: Article, site: Site, problems: list[Problem], remarks: list[Problem]
) -> str:
    """Resolve the first image field that the article has."""
    for field in site.settings.image_fields:
        if field not in article.fields:
            continue
        typed = text.as_text(article.fields[field] or "").strip()
        if not typed:
            continue
        link = text.unquoted(typed.splitlines()[0])
        try:
            return _resolve(link, article, site)
        except ValueError as fault:
            fix = "Give a full URL, or the path of a file in STATIC_PATHS."
            problem = Problem(field, link, f"{fault}, so it is left out. {fix}")
            if field == "news_image":
                problems.append(problem)
            elif _names_missing_file(link, site):
                remarks.append(problem)
            return ""
    return ""


def _names_missing_file(link: str, site: Site) -> bool:
    """A theme's field may hold a switch or a colour, or a name that the theme looks up itself."""
    if not link.lower().partition("?")[0].endswith(_PICTURES):
        return False
    is_bare_name = "/" not in link and "{" not in link
    return not (is_bare_name and any(s and s.has_file_named(link) for s in (site, site.main)))


def _resolve(link: str, article: Article, site: Site) -> str:
    try:
        is_local = not urls.is_absolute(link)
        loc = _find(link, article, site) if is_local else urls.address(site.settings.base, link)
    except ValueError:
        raise ValueError("is not an address") from None
    if not loc:
        raise ValueError("is not a file that the build wrote")
    if site.settings.has_address and (fault := rules.address_fault(loc)):
        raise ValueError(fault)
    return loc


def _find(link: str, article: Article, site: Site) -> str:
    """Look in the site, then in the main site, whose static files a subsite shares."""
    static = _LINK().fullmatch(link)
    typed = (static[1] if static else link).replace("\\", "/")
    encoded, mark, query = typed.partition("#")[0].partition("?")
    for owner in filter(None, (site, site.main)):
        for path, suffix in ((typed, ""), (unquote(encoded), mark + query)):
            found = _by_source(path, article, owner) if static else _by_output(path, article, owner)
            if found:
                loc = urls.address(owner.settings.base, *found)
                return urls.address("", loc + suffix) if suffix else loc
    return ""


def _by_source(path: str, article: Article, site: Site) -> tuple[str, str] | None:
    start = site.content_folder if path.startswith("/") else os.path.dirname(article.source)
    return site.static_file(os.path.join(start, path.lstrip("/")))


def _by_output(path: str, article: Article, site: Site) -> tuple[str, str] | None:
    # pelican-featured-image passes on an <img src>, which may start from the page.
    for start in ("", posixpath.dirname(article.save_as)):
        name = posixpath.normpath(posixpath.join(start, path).lstrip("/"))
        if not name.startswith("../") and site.has_file(name):
            return name, name
    return None
