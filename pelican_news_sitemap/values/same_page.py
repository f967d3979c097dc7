"""Is this the same page? The build, `explain` and `check` all ask here.

There are three questions, since each has another judge:

- Google takes two addresses for one page only if they are equal: `exact_key`.
- A web server answers several addresses with one file: `files_behind`.
- A person or a theme that names a page may spell it in any of its ways: `loose_key`.
"""

import re
from urllib.parse import unquote, urljoin

from . import urls

HTML_ENDINGS = (".html", ".htm", ".xhtml", ".shtml")
SCRIPT_ENDINGS = (".php", ".asp", ".aspx", ".jsp")
_ENDINGS = HTML_ENDINGS + SCRIPT_ENDINGS
_LAST_ENDING = f"(?:{'|'.join(map(re.escape, _ENDINGS))})$"


def exact_key(url: str) -> str:
    """Spell an address so that only a real difference shows."""
    return unquote(urls.comparable(url))


def files_behind(path: str) -> list[str]:
    """Return the files with which an ordinary web server may answer a path, likeliest first."""
    if not path or path.endswith("/"):
        return [f"{path}index{ending}" for ending in (*_ENDINGS, "")]
    return [path, *(path + ending for ending in _ENDINGS), *files_behind(f"{path}/")]


def may_share_a_file(url: str, other: str) -> bool:
    return not set(files_behind(unquote(url))).isdisjoint(files_behind(unquote(other)))


def loose_key(url: str) -> str:
    """Spell an address or a path without what differs between its page's spellings."""
    _, secure = urls.with_https(exact_key(url.partition("#")[0]))
    return re.sub(_LAST_ENDING, "", secure).removesuffix("/index").rstrip("/")


def may_mean(link: str, page: str) -> bool:
    """Tell whether a link on a page is meant for that page, however it is spelled."""
    try:
        own, linked = loose_key(page), loose_key(urljoin(page, link))
    except ValueError:
        return False
    # Themes also write the path from the site's root, with no SITEURL before it.
    return linked == own or own.endswith(f"/{loose_key(link)}")
