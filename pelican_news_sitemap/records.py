"""The plain records that flow from Pelican's articles to the files.

Those made for each article are named tuples, which are much quicker to build than
frozen dataclasses.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from .problems import Problem
from .settings import Settings
from .window import PublicationDate

Reason = Literal[
    "listed",
    "draft",
    "hidden",
    "future",
    "too_old",
    "not_written",
    "opted_out",
    "noindex",
    "canonical",
    "filtered",
    "off_site",
    "invalid",
    "duplicate",
]


class Article(NamedTuple):
    """An article as one site publishes it. Nothing in it has been checked."""

    source: str
    status: str  # Pelican's, or "scheduled" for a draft that only waits for its date.
    date: PublicationDate  # With no text for an undated draft.
    url: str
    save_as: str
    title: object
    language: str
    authors: Iterable[object]
    fields: Mapping[str, object]
    story: str  # The same for all translations of a story; empty if there are none.
    is_copy: bool  # Another of the subsites answers for this source.


@dataclass(frozen=True)
class Site:
    """The main site or a subsite. Its parts are read on demand, to spare the archive."""

    settings: Settings
    # Those whose age counts from the given instant or later, youngest first.
    articles: Callable[[float], Iterator[Article]]
    # Every "category", or all "tags", that the articles have.
    labels: Callable[[str], Iterable[object]]
    # The url and save_as of the static file with this source path.
    static_file: Callable[[str], tuple[str, str] | None]
    # Whether this path will be in the output folder after a build.
    has_file: Callable[[str], bool]
    # The source of the file that the site itself makes at this path, if it makes one.
    maker_of: Callable[[Path], str]
    content: str
    main: "Site | None" = None


class Entry(NamedTuple):
    """One <url>, valid by construction. With no date it is a bare address."""

    loc: str
    date: PublicationDate | None = None
    name: str = ""
    language: str = ""
    title: str = ""
    access: str = ""
    genres: str = ""
    geo_locations: str = ""
    keywords: str = ""
    stock_tickers: str = ""
    image: str = ""
    alternates: tuple[tuple[str, str], ...] = ()  # hreflang and address


class Decision(NamedTuple):
    """Whether an article is in, and why."""

    site: Site
    article: Article
    reason: Reason
    cause: str = ""  # What in the source or the settings decided, with the fix.
    entry: Entry | None = None
    problems: tuple[Problem, ...] = ()
