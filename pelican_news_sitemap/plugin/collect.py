"""Pelican's sites and articles as plain records."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time
from typing import Any

from ..stories.records import Article
from ..stories.settings import read_settings
from ..values import languages, text, window
from ..values.window import PublicationDate
from .archive import Archive, aware_date
from .article_paths import ArticlePaths
from .runs import Run
from .site_files import SiteFiles


class PelicanSite(SiteFiles):
    """The `Site` of one run. That protocol says what each method does."""

    def __init__(self, run: Run, owners: Mapping[str, Run], main: "PelicanSite | None") -> None:
        super().__init__(run)
        self.run = run
        self.settings = read_settings(run.pelican_settings)
        self.content_folder: str = run.pelican_settings["PATH"]
        self.main = main
        self._owners = owners
        self._archive = Archive(run.contents, self.settings.timezone)
        self._paths = ArticlePaths(run.time_locale)
        # Other plugins set these as attributes, not as metadata.
        self._attributes = ("category", "tags", *self.settings.image_fields)

    def articles(self, since: float) -> Iterator[Article]:
        dated = [(_date(content), content) for content in self._archive.maybe_since(since)]
        dated.sort(key=lambda pair: pair[0].end, reverse=True)
        for published, content in dated:
            if published.end >= since:
                yield self._record(content, published)

    def labels(self, field: str) -> list[object]:
        by_name = {}
        for content in self.run.contents:
            for label in text.as_list(getattr(content, field, None)):
                by_name[str(label)] = label
        return list(by_name.values())

    def _record(self, content: Any, published: PublicationDate) -> Article:
        fields = self._fields(content)
        source = str(content.source_path)
        url, save_as = self._paths.of(content)
        return Article(
            source=source,
            status=self._status(content, fields),
            date=published,
            url=url,
            save_as=save_as,
            title=content.title,
            language=languages.typed_tag(fields.get("lang")) or self.settings.language,
            authors=getattr(content, "authors", ()),
            fields=fields,
            story=_story(content) if content.translations else "",
            is_copy=self._owners.get(source, self.run) is not self.run,
        )

    def _fields(self, content: Any) -> Mapping[str, object]:
        """Return the metadata under keys of one spelling. It is copied only if it must change."""
        fields: dict[str, object] = content.metadata
        all_keys = ",".join(fields)
        if text.field_name(all_keys) != all_keys:
            fields = {text.field_name(key): value for key, value in fields.items()}
        for name in self._attributes:
            value = getattr(content, name, None)
            if value and value is not fields.get(name):
                fields = fields | {name: value}
        return fields

    def _status(self, content: Any, fields: Mapping[str, object]) -> str:
        status: str = content.status
        if status == "draft" and not self.run.pelican_settings["WITH_FUTURE_DATES"]:
            typed = str(fields.get("status", "published")).lower()
            return "scheduled" if typed == "published" else status
        return status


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


def _story(content: Any) -> str:
    return min(str(version.source_path) for version in (content, *content.translations))


def _date(content: Any) -> PublicationDate:
    moment = aware_date(content)
    typed = content.metadata.get("date")
    if typed is None and moment.year == date.max.year:  # An undated draft.
        return window.exact_time(moment)._replace(text="")
    if moment.time() == time.min and getattr(typed, "tzinfo", None) is None:
        return window.whole_day(moment.date(), moment.tzinfo)
    return window.exact_time(moment)
