"""Addresses: absolute, encoded once, and spelled in one way."""

import re
from urllib.parse import quote, urlsplit

from .errors import CannotRun

_SAFE = "/:@!$&'()*+,;="
# Most paths have nothing to encode or resolve, and passing that by speeds up a build.
_PLAIN_PATH = re.compile(r"[\w-][\w/-]*+(?:\.\w++)?", re.A)
_ABSOLUTE = re.compile(r"(?:[a-z][a-z0-9+.-]*:)?//", re.I)
_LONE_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
DEFAULT_PORTS = {"http": 80, "https": 443}


def is_web(url: str) -> bool:
    return url[:8].lower().startswith(("http://", "https://"))


def is_absolute(url: str) -> bool:
    """Tell whether a link names a host, with a scheme or without."""
    return bool(_ABSOLUTE.match(url))


def is_plain_path(path: str) -> bool:
    return bool(_PLAIN_PATH.fullmatch(path))


def origin(url: str) -> str:
    return "/".join(url.split("/", 3)[:3]) if is_web(url) else ""


def root(url: str) -> str:
    return f"{origin(url)}/"


def folder(url: str) -> str:
    return url.partition("?")[0].rpartition("/")[0] + "/"


def escape_name(path: str) -> str:
    """Encode a file's path, in which `?`, `#` and `%` are plain characters."""
    return quote(path, _SAFE, errors="surrogateescape")


def _escape_link(link: str) -> str:
    """Encode what the author left raw. Escapes and the query stay; a fragment goes."""
    link = _LONE_PERCENT.sub("%25", link.partition("#")[0])
    return quote(link, _SAFE + "%?", errors="surrogateescape")


def _without_dots(link: str) -> str:
    path, mark, query = link.partition("?")
    kept: list[str] = []
    dots = ""
    for segment in path.split("/")[1:]:
        dots = segment.lower().replace("%2e", ".")
        if dots == "..":
            del kept[-1:]
        elif dots != ".":
            kept.append(segment)
    if dots in (".", ".."):  # These name a folder.
        kept.append("")
    return "/" + "/".join(kept) + mark + query


def normalise(url: str) -> str:
    """Spell an absolute address as a sitemap does, or raise ValueError."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    if not host.isascii():
        import idna  # The standard library's codec turns faß into fass.

        host = idna.encode(host, uts46=True).decode()
    if ":" in host:
        host = f"[{host}]"
    if parts.port not in (None, DEFAULT_PORTS.get(parts.scheme)):
        host += f":{parts.port}"
    link = _escape_link(parts.path + (f"?{parts.query}" if parts.query else ""))
    return f"{parts.scheme}://{host}{_without_dots(link)}"


def comparable(url: str) -> str:
    """Normalise an address if that can be done."""
    try:
        return normalise(url) if is_web(url) else url
    except ValueError:
        return url


def typed_address(url: str) -> str:
    """Normalise an address that was given to a command."""
    try:
        return normalise(url)
    except ValueError as error:
        raise CannotRun(f"{url} is not a valid address: {error}.") from None


def with_https(url: str) -> tuple[str, str]:
    """Return an address, and the same over https, which is the same site."""
    return url, url.replace("http://", "https://", 1)


def is_loopback(url: str) -> bool:
    from ipaddress import ip_address

    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_insecure_twin(url: str, scope: str) -> bool:
    """Tell whether only its http keeps an address from lying below an https one."""
    return url.startswith("http://") and with_https(url)[1].startswith(scope)


def site_base(siteurl: str) -> str:
    """Return SITEURL with no last slash; only its path if it is not absolute."""
    if is_web(siteurl):
        return normalise(siteurl).rstrip("/")
    return _escape_link(urlsplit(siteurl).path).rstrip("/") if siteurl.startswith("/") else ""


def address(base: str, url: str, save_as: str = "") -> str:
    """Return the address of what Pelican links as `url` and writes to `save_as`."""
    if is_plain_path(url):
        return f"{base}/{url}"
    path = url.lstrip("/")
    if save_as.lstrip("/").startswith(path.rstrip("/")):
        path = escape_name(path)
    elif is_absolute(url):
        scheme = urlsplit(base).scheme or "https"
        return normalise(f"{scheme}:{url}" if url.startswith("//") else url)
    else:
        path = _escape_link(path)
    host = origin(base)
    return host + _without_dots(f"{base.removeprefix(host)}/{path}")
