"""The plain records that flow from Pelican's articles to the files.

They are named tuples, which are much quicker to make than frozen dataclasses.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from ..sitemap.entry import NewsEntry
from ..values import html_text
from ..values.problems import Problem, quoted, short_path
from ..values.window import PublicationDate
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
    "undated",
    "invalid",
    "duplicate",
]

# Each setting that gives fields to an article, with those fields. The most specific comes first.
Defaults = Sequence[tuple[str, Mapping[str, object]]]


class Content(Protocol):
    """The parts of an article that are slow to get, and that few decisions need."""

    def head(self) -> str:
        """Return the start of its source, or nothing if it has no file."""

    def html(self) -> str:
        """Return its text, with Pelican's links made whole."""

    def html_as_read(self) -> str:
        """Return its text with the links as typed, which is safe for a story that has no page."""

    def in_path(self, name: str) -> str:
        """Return a field that Pelican finds in the name of its file or folder, as typed."""

    def excluded_original(self) -> str:
        """Name the story that it translates, if that is opted out or filtered."""

    def has_yaml_reader(self) -> bool:
        """Tell whether its source was given to pelican-yaml-metadata."""

    def names_with_a_space(self) -> list[str]:
        """Return the fields that Pelican has under a name with a space at its end."""

    def with_fields(self, typed: Mapping[str, Sequence[str]]) -> "Article | None":
        """Return the article that these further fields would make, unless Pelican refuses one."""


class WithheldOriginal(NamedTuple):
    """The original of a translation, which is a draft, hidden or embargoed."""

    name: str
    status: str
    date: PublicationDate


class Article(NamedTuple):
    """An article as one site publishes it. Nothing in it has been checked."""

    source: str  # Its file. An article that a plugin adds may have none.
    status: str  # Pelican's, or "waiting" for a draft that only waits for its date.
    date: PublicationDate  # Its text is empty for an undated draft.
    content: Content
    url: str = ""
    save_as: str = ""
    title: object = ""
    language: str = ""
    authors: Iterable[object] = ()
    fields: Mapping[str, object] = {}
    defaults: Defaults = ()
    slug: str = ""
    modified: PublicationDate | None = None
    partial_modified: str = ""  # A Modified that lacks a part, as typed. It does not count.
    photo: str = ""  # The file in the output that pelican-photos has made of its Image.
    story: str = ""  # What all its languages have in common, by ARTICLE_TRANSLATION_ID.
    has_translations: bool = False  # Pelican has linked it to other languages.
    is_translation: bool = False  # Its paths follow ARTICLE_LANG_URL.
    withheld_original: WithheldOriginal | None = None
    is_copy: bool = False  # Another of the subsites answers for this source.
    is_dated_by_file: bool = False  # Its only date is its file's time.
    has_own_paths: bool = False  # It sets its own URL or Save_as.
    due_paths: tuple[str, str] | None = None  # The url and save_as that a waiting one will get.
    overwritten_by: str = ""  # Another source, whose file takes the place of its page.

    @property
    def name(self) -> str:
        return name_of(self.source, self.title)


def name_of(source: str, title: object) -> str:
    """Return what messages call an article: its file, or its title if it has none."""
    return short_path(source) if source else quoted(html_text.plain_text(title))


class Size(NamedTuple):
    width: int
    height: int

    @property
    def pixels(self) -> int:
        return self.width * self.height


class Picture(NamedTuple):
    address: str
    field: str  # It is "<img>" for a picture in the story's text.
    setting: str = ""  # The setting that gave the field its value, if the story did not.
    is_remote: bool = False
    size: Size | None = None  # A local picture's is measured, and a remote one's is its tag's.


class LostField(NamedTuple):
    """A field that was typed, but that Pelican did not read."""

    name: str
    value: str  # The one that a message quotes.
    fault: str
    fixes: tuple[str, ...]  # Whole sentences.
    lines: Sequence[str] = ()  # All that would give the field its value, if nothing were lost.
    withholds: bool = False  # It is meant to keep the story's page off the site.
    may_be_text: bool = False  # Then it gets only a remark.


class Decision(NamedTuple):
    """Whether an article is in, and why."""

    settings: Settings
    article: Article
    reason: Reason
    cause: str = ""  # What in the source or the settings decided, with the fix.
    entry: NewsEntry | None = None  # Only a listed article has one.
    problems: tuple[Problem, ...] = ()  # What is surely wrong.
    remarks: tuple[Problem, ...] = ()  # What may be meant.
    pictures: tuple[Picture, ...] = ()  # Those of the entry.
    typed_date: str = ""  # The date as typed, unless that was in the plain ISO form.
    meant_date: PublicationDate | None = None  # That of the entry which its lost fields would give.
    if_in_window: "Decision | None" = None  # What the clock has replaced with this decision.

    @property
    def without_clock(self) -> "Decision":
        """The decision that holds while the article's date is in the window."""
        return self.if_in_window or self

    @property
    def has_article(self) -> bool:
        """Tell whether Pelican made an article of the source."""
        return self.reason not in ("unreadable", "skipped")
