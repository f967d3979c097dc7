"""A site as a build would leave it, after a run that wrote into a scratch folder."""

import copy
import os
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from ....sitemap.atomic import read_if_possible
from ....stories.front_matter.typed import read_head
from ....stories.records import Decision, Reason
from ...reading import dates
from ...reading.collect import Owners, PelicanSite
from ...reading.names import content_name, source_of
from ...reading.site_files import SiteFiles
from ...reading.unread import unread_sources
from .diagnosis import diagnose
from .error_log import LoggedError
from .scratch_writer import ScratchWriter


class DryFiles(SiteFiles):
    def __init__(self, writer: ScratchWriter, main: SiteFiles | None) -> None:
        super().__init__(writer.run, main)
        self._writer = writer

    def file_behind(self, name: str) -> str:
        found = super().file_behind(name)
        if found or os.path.normpath(name) in self._static_sources:
            return found
        return str(self._output / name) if self._writer.leaves(name) else ""

    def text_of(self, name: str) -> bytes:
        return read_if_possible(Path(self.file_behind(name)))

    def was_rendered(self, name: str) -> bool:
        return os.path.normpath(name) in self._writer.makers

    def page_of(self, story: str) -> str:
        """Return the file that is written for the story of this name, if one is."""
        return self._pages.get(story, "")

    def copy_of(self, source: str) -> str:
        """Return where a source is put as a static file, if it is."""
        _, save_as = self.static_file(source) or ("", "")
        return save_as

    @cached_property
    def _pages(self) -> dict[str, str]:
        by_file = self._writer.makers.items()
        pages = {each.name: file for file, makers in by_file for each in makers if each.content}
        # With --now, a story that the run has published may be a draft.
        drafts = (each for each in self._run.unpublished if each.status == "draft")
        return pages | {content_name(each): str(each.save_as or "") for each in drafts}


class DrySite(PelicanSite):
    def __init__(
        self,
        writer: ScratchWriter,
        errors: Sequence[LoggedError],
        started: float,
        owners: Owners,
        main: "DrySite | None",
    ) -> None:
        super().__init__(writer.run, owners, main)
        self.writer = writer
        self.logged_errors = errors  # Those of all the build's sites.
        self.diagnose = cache(partial(diagnose, run=self.run, errors=errors, started=started))
        self.read_head = cache(read_head)  # `explain` asks several things of each source.

    @cached_property
    def files(self) -> DryFiles:
        return DryFiles(self.writer, None if self._main is self else self._main.files)

    def save_as_with_slug(self, source: str, slug: str) -> str:
        """Return the file that a story would have with another Slug."""
        renamed = copy.copy(self._by_source[source])
        renamed.slug = slug
        return self.paths.of(renamed, has_own_paths=True)[1]

    def draft_setting_for(self, story: str) -> str:
        """Return the setting that gives the story of this name a page as a draft, if one does."""
        content = self._by_name.get(story)
        name = "DRAFT_SAVE_AS" if not content or content.in_default_lang else "DRAFT_LANG_SAVE_AS"
        return name if self.run.pelican_settings[name] else ""

    @cached_property
    def _by_name(self) -> dict[str, Any]:
        return {content_name(each): each for each in self.run.unpublished}

    @cached_property
    def _by_source(self) -> dict[str, Any]:
        return {source_of(each): each for each in self.run.contents}

    @cached_property
    def has_source_in_flux(self) -> bool:
        """Tell whether a story was saved during the run, and is left for the next."""
        return not all(map(self.diagnose, self._unread_sources))

    def unread(self) -> Iterator[Decision]:
        for found in filter(None, map(self.diagnose, self._unread_sources)):
            reason: Reason = "skipped" if found.is_skipped else "unreadable"
            decision = self.without_article(found.source, reason)
            article = decision.article._replace(fields=found.fields)
            if found.date:
                article = article._replace(date=dates.as_typed(found.date, self.settings.timezone))
            yield decision._replace(article=article, cause=found.cause)

    @cached_property
    def _unread_sources(self) -> list[str]:
        return list(unread_sources(self.run, is_thorough=True))
