"""What a sitemap lists. Each kind is valid by construction.

These are named tuples, which are much quicker to make than frozen dataclasses.
"""

from collections.abc import Container, Iterable
from typing import NamedTuple

from ..values.window import PublicationDate

Links = tuple[tuple[str, str], ...]  # Each link is an hreflang code and an address.


class NewsEntry(NamedTuple):
    """A <url> with its news block."""

    loc: str
    date: PublicationDate
    name: str
    language: str
    title: str
    access: str = ""
    genres: str = ""
    geo_locations: str = ""
    keywords: str = ""
    stock_tickers: str = ""
    images: tuple[str, ...] = ()
    alternates: Links = ()
    lastmod: str = ""


class BareAddress(NamedTuple):
    """A <url> that is there only because Search Console objects to an empty file."""

    loc: str


Entry = NewsEntry | BareAddress


def as_dict(entry: NewsEntry) -> dict[str, object]:
    """Return the values that an entry has, as JSON can hold them.

    Stored checksums are made of these, so their names and their order must stay.
    """
    values: dict[str, object] = entry._asdict() | {"date": entry.date.text}
    for name in ("images", "alternates", "lastmod"):
        del values[name]
    values["image"] = entry.images[0] if entry.images else ""
    values["images"] = list(entry.images) if len(entry.images) > 1 else []
    values["alternates"] = dict(entry.alternates)
    values["lastmod"] = entry.lastmod
    return {name: value for name, value in values.items() if value}


def news_in(entries: Iterable[Entry]) -> list[NewsEntry]:
    return [entry for entry in entries if isinstance(entry, NewsEntry)]


def bare_address(aged_out: Iterable[NewsEntry]) -> list[Entry]:
    """Return what an empty window keeps: the address of the last entry to leave it."""
    last = min(aged_out, key=lambda entry: (-entry.date.end, entry.loc), default=None)
    return [BareAddress(last.loc)] if last else []


def mutual_links(links: Iterable[tuple[str, str]]) -> Links:
    """Sort the links. A story that is left with only its own link gets none."""
    ordered = tuple(sorted(links))
    return ordered if len(ordered) > 1 else ()


def without_links_to(gone: Container[str], entry: NewsEntry) -> NewsEntry:
    kept = ((code, loc) for code, loc in entry.alternates if loc not in gone)
    return entry._replace(alternates=mutual_links(kept))
