"""What a robots.txt allows, read the way Google's own parser, google/robotstxt, reads it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote_from_bytes

MAX_BYTES = 500 * 1024  # Google reads no more of the file,
_MAX_LINE = 8 * 2083 - 1  # and no more of a line.
NEWS_CRAWLERS = ("Googlebot-News", "Googlebot")  # The first of these that the file names decides.
IMAGE_CRAWLERS = ("Googlebot-Image", "Googlebot")

# A key counts if it begins with one of these. Google forgives the typos.
_SPELLINGS = {
    "user-agent": (b"user-agent", b"useragent", b"user agent"),
    "allow": (b"allow",),
    "disallow": (b"disallow", b"dissallow", b"dissalow", b"disalow", b"diasllow", b"disallaw"),
    "sitemap": (b"sitemap", b"site-map"),
}
# A version, as in Googlebot/2.1, is not part of the name.
_CRAWLER_NAME = re.compile(rb"\*(?!\S)|[A-Za-z_-]*")
_ESCAPE_OR_HIGH_BYTE = re.compile(rb"%[0-9a-fA-F]{2}|[\x80-\xff]")
_PATH = re.compile(r"(?:[^/?;#]*//)?[^/?;#]*([^#]*)")


class _Rule(NamedTuple):
    """Rules sort by their strength: the longer wins, and of equals the one that allows."""

    length: int
    allows: bool
    pattern: str


class Rules:
    """The rules of one robots.txt for one crawler."""

    def __init__(self, robots_txt: bytes, crawlers: Sequence[str] = NEWS_CRAWLERS) -> None:
        groups = _groups(robots_txt)
        names = [name.lower() for name in (*crawlers, "*")]
        own = next((groups[name] for name in names if name in groups), [])
        self._rules = sorted({rule for group in own for rule in group}, reverse=True)

    def allow(self, url: str) -> bool:
        match = _PATH.match(url)
        path = match[1] if match else ""
        if not path.startswith("/"):
            path = f"/{path}"
        for rule in self._rules:
            if _matches(rule.pattern, path):
                return rule.allows
        return True


def sitemaps_in(robots_txt: bytes, limit: int = MAX_BYTES) -> list[str]:
    values = (value for key, value in _lines(robots_txt[:limit]) if key == "sitemap" and value)
    return [value.decode(errors="replace") for value in values]


def _groups(robots_txt: bytes) -> dict[str, list[list[_Rule]]]:
    """Return the groups of rules under each crawler's name. Only a rule ends a list of names."""
    groups: dict[str, list[list[_Rule]]] = {}
    group: list[_Rule] = []
    is_listing_names = False
    for key, value in _lines(robots_txt[:MAX_BYTES]):
        if key == "user-agent":
            if not is_listing_names:
                group = []
            is_listing_names = True
            own = groups.setdefault(_crawler_name(value), [])
            if not own or own[-1] is not group:
                own.append(group)
        elif key in ("allow", "disallow"):
            is_listing_names = False
            group += _rules(value, allows=key == "allow")
    return groups


def _lines(text: bytes) -> Iterator[tuple[str, bytes]]:
    for byte in (b"\xef", b"\xbb", b"\xbf"):  # Even a part of a BOM is skipped.
        if not text.startswith(byte):
            break
        text = text[1:]
    for line in text.splitlines():
        typed_key, value = _key_and_value(line[:_MAX_LINE].partition(b"#")[0].strip())
        for key, spellings in _SPELLINGS.items():
            if typed_key.lower().startswith(spellings):
                yield key, value.strip()


def _key_and_value(line: bytes) -> tuple[bytes, bytes]:
    key, colon, value = line.partition(b":")
    if colon:
        return key, value
    words = line.split()  # Two words need no colon.
    return (words[0], words[1]) if len(words) == 2 else (b"", b"")


def _crawler_name(value: bytes) -> str:
    match = _CRAWLER_NAME.match(value)
    return match[0].decode().lower() if match else ""


def _rules(value: bytes, allows: bool) -> Iterator[_Rule]:
    pattern = _ESCAPE_OR_HIGH_BYTE.sub(_escaped, value).decode()
    if pattern:
        yield _Rule(len(pattern), allows, pattern)
    folder, slash, name = pattern.rpartition("/")
    if allows and slash and name.startswith("index.htm"):  # That allows its folder too.
        yield _Rule(len(f"{folder}/$"), allows, f"{folder}/$")


def _escaped(match: re.Match[bytes]) -> bytes:
    return match[0].upper() if match[0].startswith(b"%") else quote_from_bytes(match[0]).encode()


def _matches(pattern: str, path: str) -> bool:
    """`*` is any text, and a last `$` is the path's end. Taking each piece early is enough."""
    must_end = pattern.endswith("$")
    first, *later = pattern.removesuffix("$").split("*")
    if not path.startswith(first):
        return False
    if not later:
        return path == first or not must_end
    position = len(first)
    for piece in later[:-1]:
        found = path.find(piece, position)
        if found < 0:
            return False
        position = found + len(piece)
    rest = path[position:]
    return rest.endswith(later[-1]) if must_end else later[-1] in rest
