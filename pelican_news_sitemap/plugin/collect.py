"""Pelican's sites and articles as plain records."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any

from ..stories.addresses import address_of, leads_to_page
from ..stories.exclusions import categories_in
from ..stories.picture_size import Measurement
from ..stories.records import Article, Decision, Reason
from ..stories.sources import typed_value
from ..values import languages, text
from ..values.window import UNDATED, PublicationDate
from . import dates, internals
from .article_paths import ArticlePaths, sample_paths
from .originals import Originals
from .runs import Run
from .site_files import SiteFiles
from .unread import unread_sources

_NO_ARTICLE = Article("", "", UNDATED, "", "", "", "", (), {})


class PelicanSite(SiteFiles):
    """The `Site` of one run. That protocol says what each method does."""

    def __init__(self, run: Run, owners: Mapping[str, Run], main: "PelicanSite | None") -> None:
        super().__init__(run)
        self.run = run
        self.settings = run.settings
        self.content_folder: str = run.pelican_settings["PATH"]
        self.main = main
        self._owners = owners
        self._paths = ArticlePaths(run.time_locale)
        # Other plugins set these as attributes, not as metadata.
        self._attributes = ("category", "categories", "tags", *self.settings.image_fields)

    def articles(self, since: float) -> Iterator[Article]:
        # Making a record of every old article would cost most builds more than all else.
        for published, content in dates.youngest_first(self._newest_first):
            if published.end < since:
                break
            yield self._record(content, published)

    def articles_on(self, days: Collection[date]) -> Iterator[Article]:
        wanted = {day.toordinal() for day in days}
        for moment, content in self._newest_first:
            if moment.toordinal() in wanted:
                yield self._record(content, dates.published(content))

    def unread(self) -> Iterator[Decision]:
        for each in unread_sources(self.run):
            published = dates.as_typed(each.date, self.settings.timezone) if each.date else UNDATED
            reason: Reason = "skipped" if each.is_skipped else "unreadable"
            article = _NO_ARTICLE._replace(source=each.source, status=reason, date=published)
            yield Decision(self, article, reason, each.cause, line=each.line)

    def html_of(self, article: Article) -> str:
        return article.original.get_content(self.run.link_root) or ""

    def measure(self, file: str) -> Measurement:
        return (self.main or self).run.measure(file)

    def photo_of(self, article: Article) -> str:
        photo = getattr(article.original, "photo_image", None)
        return str(photo[1]).replace(os.sep, "/") if photo else ""

    def labels(self, field: str) -> list[object]:
        by_name = {}
        for content in self.run.contents:
            own = vars(content)
            labels = categories_in(own) if field == "category" else text.as_list(own.get(field))
            for label in labels:
                by_name[str(label)] = label
        return list(by_name.values())

    def withheld_original(self, article: Article) -> tuple[str, str] | None:
        original = (self.main or self).originals.withheld_for(article.original)
        return (str(original.source_path), original.status) if original else None

    def do_patterns_agree(self) -> bool:
        url, save_as = sample_paths(self.run.pelican_settings)
        sample = _NO_ARTICLE._replace(url=url, save_as=save_as)
        loc, _ = address_of(sample, self.settings)
        return not save_as or leads_to_page(loc, sample, self.settings)

    def setting_behind(self, article: Article, field: str) -> str:
        for name, fields in self._defaults_of(article):
            for key, value in fields.items():
                if text.field_name(key) == field and value == article.fields.get(field):
                    return "" if typed_value(article.source, field) else name
        return ""

    def _defaults_of(self, article: Article) -> Iterator[tuple[str, Mapping[str, object]]]:
        """Yield the settings that give fields to many articles, the most specific first."""
        for folder, fields in self._folder_defaults:
            if article.source.startswith(folder):
                yield "EXTRA_PATH_METADATA", fields
        yield "DEFAULT_METADATA", dict(self.run.pelican_settings["DEFAULT_METADATA"])

    @cached_property
    def _folder_defaults(self) -> list[tuple[str, Mapping[str, object]]]:
        """Return each folder, with a last slash, and its fields. The deepest come first."""
        by_folder = {}
        for name, fields in self.run.pelican_settings["EXTRA_PATH_METADATA"].items():
            path = os.path.abspath(os.path.join(self.content_folder, name))
            if os.path.isdir(path):
                by_folder[os.path.join(path, "")] = fields
        return sorted(by_folder.items(), reverse=True)

    @cached_property
    def originals(self) -> Originals:
        return Originals(self.run)

    @cached_property
    def _newest_first(self) -> dates.Dated:
        return dates.newest_first(self.run.contents)

    def _record(self, content: Any, published: PublicationDate) -> Article:
        fields = self._fields(content)
        source = str(content.source_path)
        status = content.status if content.status != "draft" else _kind_of_draft(content, fields)
        has_own_paths = internals.has_own_paths(content)
        url, save_as = self._paths.of(content, has_own_paths)
        return Article(
            source=source,
            status=status,
            date=published,
            url=url,
            save_as=save_as,
            title=content.title,
            language=languages.typed_tag(fields.get("lang")) or self.settings.language,
            authors=getattr(content, "authors", ()),
            fields=fields,
            slug=str(getattr(content, "slug", "")),
            modified=dates.modified(content),
            story=_story(content) if content.translations else "",
            is_translation=not content.in_default_lang,
            is_copy=self._owners.get(source, self.run) is not self.run,
            has_own_paths=has_own_paths,
            due_paths=self._paths.once_published(content) if status == "scheduled" else None,
            original=content,
        )

    def _fields(self, content: Any) -> Mapping[str, object]:
        """Return the metadata under keys of one spelling."""
        fields = {text.field_name(key): value for key, value in content.metadata.items()}
        attributes = vars(content)
        for name in self._attributes:
            if value := attributes.get(name):
                fields[name] = value
        # Most need no change, and a copy for each would be a fifth of the plugin's memory.
        return content.metadata if fields == content.metadata else fields


def read_sites(runs: Sequence[Run]) -> list[PelicanSite]:
    """Describe the main site, which comes first, and its subsites."""
    owners = _owners(runs) if len(runs) > 1 else {}
    main = PelicanSite(runs[0], owners, None)
    return [main, *(PelicanSite(run, owners, main) for run in runs[1:])]


def _owners(runs: Sequence[Run]) -> dict[str, Run]:
    """Give each source to the site whose language it has, else to the first that publishes it."""
    owners: dict[str, Run] = {}
    best_claims: dict[str, tuple[bool, bool]] = {}
    for run in runs:
        site_language = languages.normal_tag(run.pelican_settings["DEFAULT_LANG"])
        for content in run.contents:
            language = languages.normal_tag(languages.typed_tag(content.lang) or site_language)
            claim = (content.status == "published", language == site_language)
            source = content.source_path
            if source not in owners or claim > best_claims[source]:
                owners[source] = run
                best_claims[source] = claim
    return owners


def _kind_of_draft(content: Any, fields: Mapping[str, object]) -> str:
    is_typed_draft = str(fields.get("status", "published")).lower() != "published"
    # The article's own settings, since the cache keeps them with the status that they gave.
    return "draft" if is_typed_draft or content.settings["WITH_FUTURE_DATES"] else "scheduled"


def _story(content: Any) -> str:
    return min(str(version.source_path) for version in (content, *content.translations))
