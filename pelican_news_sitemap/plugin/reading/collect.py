"""Pelican's sites and articles as plain records."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ...stories.addresses import address_of
from ...stories.exclusions import categories_in, why_excluded
from ...stories.front_matter.typed import read_head
from ...stories.front_matter.withholding import withholding_statuses
from ...stories.records import Article, Decision, Reason, WithheldOriginal
from ...stories.settings import Settings
from ...values import languages, text, urls
from ...values.window import UNDATED, PublicationDate
from . import dates, internals, mending
from .article_paths import ArticlePaths
from .fields import FieldReader
from .names import content_name, source_of
from .originals import Originals
from .runs import Run
from .site_files import SiteFiles
from .statuses import status_of
from .unread import unread_sources

Owners = Mapping[object, Run]  # The run that answers for each source, if there are subsites.


class _Content(NamedTuple):
    """The `Content` of one of Pelican's articles, or of a source that it made none of."""

    article: Any
    source: str
    site: "PelicanSite"

    def head(self) -> str:
        return self.site.read_head(self.source)

    def html(self) -> str:
        return (self.article and self.article.get_content(self.site.run.link_root)) or ""

    def html_as_read(self) -> str:
        return internals.html_as_read(self.article) if self.article else ""

    def in_path(self, name: str) -> str:
        if not self.article:
            return ""
        return internals.fields_in_path(self.article, self.article.settings).get(name, "")

    def excluded_original(self) -> str:
        return self.site.excluded_original(self.article)

    def has_yaml_reader(self) -> bool:
        return bool(self.article) and internals.has_yaml_reader(self.article.metadata)

    def names_with_a_space(self) -> list[str]:
        names = self.article.metadata if self.article else ()
        return [text.field_name(name) for name in names if name[-1:].isspace()]

    def with_fields(self, typed: Mapping[str, Sequence[str]]) -> Article | None:
        return self.site.with_fields(self.article, typed)


class PelicanSite:
    """The `Site` of one run. That protocol says what its members are."""

    def __init__(self, run: Run, owners: Owners, main: "PelicanSite | None") -> None:
        self.run = run
        self.settings = run.settings
        self.originals: Originals = main.originals if main else Originals(run)
        self._main = main or self
        self._owners = owners
        self.paths = ArticlePaths(run.time_locale)
        self.read_head: Callable[[str], str] = read_head
        self._fields = FieldReader(run)

    @cached_property
    def files(self) -> SiteFiles:
        return SiteFiles(self.run, None if self._main is self else self._main.files)

    @property
    def host_robots_txt(self) -> bytes:
        host = urls.origin(self.settings.base)
        at_root = (each for each in (self.files, self.files.main) if each and each.base == host)
        return next(filter(None, (each.robots_txt for each in at_root)), b"")

    def articles(self, since: float) -> Iterator[Article]:
        # Making a record of every old article would cost most builds more than all else.
        for published, content in dates.by_age(self._by_date):
            if published.end < since:
                break
            yield self._record(content, published)

    def articles_on(self, days: Collection[date]) -> Iterator[Article]:
        wanted = {day.toordinal() for day in days}
        for moment, content in self._by_date:
            if moment.toordinal() in wanted:
                yield self._record(content, dates.published(content))

    def unread(self) -> Iterator[Decision]:
        may_lack_markdown = not self.run.contents
        for source in unread_sources(self.run, is_thorough=may_lack_markdown):
            is_skipped = "skip" in withholding_statuses(source)  # Pelican 4.9 fails on that.
            yield self.without_article(source, "skipped" if is_skipped else "unreadable")

    def without_article(self, source: str, reason: Reason) -> Decision:
        article = Article(source, reason, UNDATED, _Content(None, source, self))
        return Decision(self.settings, article, reason)

    def excluded_original(self, content: Any) -> str:
        original = self.originals.published_for(content)
        if not original:
            return ""
        article = self._record(original, dates.published(original))
        loc, _ = address_of(article, self._main.settings)
        reason, _ = why_excluded(article, loc, self._main.settings) or ("", "")
        is_on_purpose = reason in ("opted_out", "filtered") and self._main.settings.save_as
        return article.name if is_on_purpose else ""

    def with_fields(self, content: Any, typed: Mapping[str, Sequence[str]]) -> Article | None:
        try:
            mended = mending.with_fields(content, typed, self.run)
            article = self._record(mended, dates.published(mended))
        except Exception:  # Pelican would make no article of the source, whatever the error.
            return None
        return article._replace(
            content=_Content(content, article.source, self),  # Its links are made whole only once.
            has_translations=self.originals.has_other_language(mended),
            overwritten_by=self.files.overwriter_of(content, self.paths.of(content, True)[1]),
        )

    def labels(self, field: str) -> list[object]:
        """Return every "category", or all "tags" or "authors", that the articles have."""
        by_name = {}
        for content in self.run.contents:
            if field == "category":
                labels = categories_in(self._fields.fields_of(content))
            else:
                labels = text.as_list(vars(content).get(field))
            for label in labels:
                by_name[str(label)] = label
        return list(by_name.values())

    @cached_property
    def _by_date(self) -> dates.Dated:
        return dates.by_date(self.run.contents)

    def _record(self, content: Any, published: PublicationDate) -> Article:
        fields = self._fields.fields_of(content)
        source = source_of(content)
        has_own_paths = internals.has_own_paths(content)
        url, save_as = self.paths.of(content, has_own_paths)
        status = status_of(content, self.run)
        due_paths = self.paths.once_published(content) if status == "waiting" else None
        story = self.originals.story_of(content)
        original = self.originals.withheld_for(content, story)
        language = languages.typed_tag(fields.get("lang")) or self.settings.language
        authors = getattr(content, "authors", ())
        photo = getattr(content, "photo_image", None)
        return Article(
            source,
            status,
            published,
            _Content(content, source, self),
            url,
            save_as,
            content.title,
            language,
            authors,
            fields,
            defaults=self._fields.defaults_of(source),
            slug=str(getattr(content, "slug", "")),
            modified=dates.modified(content),
            photo=str(photo[1]).replace(os.sep, "/") if photo else "",
            story=story,
            has_translations=bool(content.translations),
            is_translation=not content.in_default_lang,
            withheld_original=_withheld(original, self._main.run) if original else None,
            is_copy=self._owners.get(_identity(content), self.run) is not self.run,
            is_dated_by_file=dates.is_dated_by_file(content),
            has_own_paths=has_own_paths,
            due_paths=due_paths,
            overwritten_by=self.files.overwriter_of(
                content, due_paths[1] if due_paths else save_as
            ),
        )


AnySite = TypeVar("AnySite", bound=PelicanSite)


def read_sites(
    runs: Sequence[Run], describe: Callable[[Run, Owners, AnySite | None], AnySite]
) -> list[AnySite]:
    """Describe the main site, which comes first, and its subsites."""
    owners = _owners(runs) if len(runs) > 1 else {}
    main = describe(runs[0], owners, None)
    return [main, *(describe(run, owners, main) for run in runs[1:])]


def files_of(settings: Settings, sites: Sequence[PelicanSite]) -> SiteFiles:
    """Return the files of the site that has these settings."""
    return next(site.files for site in sites if site.settings is settings)


def _withheld(original: Any, run: Run) -> WithheldOriginal:
    status = status_of(original, run)
    return WithheldOriginal(content_name(original), status, dates.published(original))


def _owners(runs: Sequence[Run]) -> dict[object, Run]:
    """Give each source to the site whose language it has, else to the first that publishes it."""
    owners: dict[object, Run] = {}
    best_claims: dict[object, tuple[bool, bool]] = {}
    for run in runs:
        site_language = languages.normal_tag(run.pelican_settings["DEFAULT_LANG"])
        for content in run.contents:
            language = languages.normal_tag(languages.typed_tag(content.lang) or site_language)
            claim = (content.status == "published", language == site_language)
            source = _identity(content)
            if source not in owners or claim > best_claims[source]:
                owners[source] = run
                best_claims[source] = claim
    return owners


def _identity(content: Any) -> object:
    """Return what is equal for the copies of one article on several subsites."""
    return content.source_path or repr(
        [getattr(content, "slug", ""), content.title, content.metadata.get("lang")]
    )
