"""A site as a build would leave it, after a rehearsal in a scratch folder."""

import os
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from ....sitemap.atomic import read_if_possible
from ....stories.records import Decision
from ...reading import dates
from ...reading.collect import Owners, PelicanSite
from ...reading.names import content_name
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
        return {each.name: file for file, makers in by_file for each in makers if each.content}


class DrySite(PelicanSite):
    files: DryFiles

    def __init__(
        self,
        writer: ScratchWriter,
        errors: Sequence[LoggedError],
        owners: Owners,
        main: "DrySite | None",
    ) -> None:
        super().__init__(writer.run, owners, main)
        self.writer = writer
        self.logged_errors = errors  # Those of all the build's sites.
        self.files = DryFiles(writer, main.files if main else None)
        self.diagnose = cache(partial(diagnose, run=self.run, errors=errors))

    def save_as_once_published(self, story: str) -> str:
        """Return the file that the draft of this name would have, if there is such a draft."""
        draft = self._drafts.get(story)
        return self.paths.once_published(draft)[1] if draft else ""

    @cached_property
    def _drafts(self) -> dict[str, Any]:
        return {content_name(each): each for each in self.run.unpublished if each.status == "draft"}

    def unread(self) -> Iterator[Decision]:
        for source in unread_sources(self.run, is_thorough=True):
            found = self.diagnose(source)
            decision = self.without_article(source, "skipped" if found.is_skipped else "unreadable")
            article = decision.article._replace(fields=found.fields)
            if found.date:
                article = article._replace(date=dates.as_typed(found.date, self.settings.timezone))
            yield decision._replace(article=article, cause=found.cause)
