"""The plain records that flow from Pelican's articles to the files.

Those made for each article are named tuples, which are much quicker to make than
frozen dataclasses.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from ..sitemap.entry import NewsEntry
from ..values.problems import Problem
from ..values.window import PublicationDate
from .picture_size import Measurement, Size
from .settings import Settings

Reason = Literal[
    "listed",
    "unreadable",
    "skipped",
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
    slug: str = ""
    modified: PublicationDate | None = None
    story: str = ""  # The same for all translations of a story; empty if there are none.
    is_translation: bool = False  # Its paths follow ARTICLE_LANG_URL.
    is_copy: bool = False  # Another of the subsites answers for this source.
    has_own_paths: bool = False  # It sets its own URL or Save_as.
    due_paths: tuple[str, str] | None = None  # The url and save_as that a scheduled one will get.
    original: Any = None  # Pelican's own article. Only a Site looks into it.


class Picture(NamedTuple):
    address: str
    field: str  # Or "<img>", for one in the story's text.
    setting: str = ""  # The one that gave the field its value, if the story did not.
    is_remote: bool = False
    size: Size | None = None  # Of its file; for a remote one, by its tag.


class Site(Protocol):
    """The main site or a subsite. Its parts are read on demand, to spare the archive."""

    @property
    def settings(self) -> Settings: ...

    @property
    def content_folder(self) -> str: ...

    @property
    def main(self) -> "Site | None":
        """The main site, if this is a subsite."""

    def articles(self, since: float) -> Iterator[Article]:
        """Yield those whose age counts from about this instant or later, youngest first."""

    def articles_on(self, days: Collection[date]) -> Iterator[Article]: ...

    def unread(self) -> Iterable["Decision"]:
        """Return the decisions on the sources of which Pelican made no article."""

    def html_of(self, article: Article) -> str:
        """Return an article's text, with Pelican's links made whole."""

    def labels(self, field: str) -> Iterable[object]:
        """Return every "category", or all "tags", that the articles have."""

    def static_file(self, source: str) -> tuple[str, str] | None:
        """Return the url and save_as of the static file that has this source."""

    def file_behind(self, name: str) -> str:
        """Return where to read a file that the output will have, or "" if it will have none."""

    def measure(self, file: str) -> Measurement:
        """Measure a picture's file. No file is read twice in a build."""

    def photo_of(self, article: Article) -> str:
        """Return the name in the output that pelican-photos gave the article's Image, if any."""

    def is_in_theme(self, name: str) -> bool:
        """Tell whether a name in the output belongs to the theme's static folder."""

    def maker_of(self, path: Path) -> str:
        """Return the source of a file that the site itself puts at this path, if any."""

    def has_file_named(self, name: str) -> bool:
        """Tell whether any static folder, the theme's too, has a file of this name."""

    def overwriter_of(self, article: Article) -> str:
        """Return another source whose file takes the place of this article's page, if any."""

    @property
    def robots_txt(self) -> bytes:
        """Return the robots.txt that the output will have."""

    def withheld_original(self, article: Article) -> tuple[str, str] | None:
        """Return the source and status of a translation's original, if that is not published."""

    def do_patterns_agree(self) -> bool:
        """Tell whether ARTICLE_URL leads to ARTICLE_SAVE_AS without a server's rewriting."""

    def setting_behind(self, article: Article, field: str) -> str:
        """Return the setting that gave the article this field's value, if one did."""


class Decision(NamedTuple):
    """Whether an article is in, and why."""

    site: Site
    article: Article
    reason: Reason
    cause: str = ""  # What in the source or the settings decided, with the fix.
    entry: NewsEntry | None = None  # If it is listed.
    problems: tuple[Problem, ...] = ()  # What is surely wrong.
    remarks: tuple[Problem, ...] = ()  # What may be meant.
    untimely_entry: NewsEntry | None = None  # If nothing but the clock keeps it out.
    pictures: tuple[Picture, ...] = ()  # Those of either entry.
    line: int | None = None  # Where an unreadable source has its fault, if that is known.
