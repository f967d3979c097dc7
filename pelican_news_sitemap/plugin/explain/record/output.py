"""What the next build does to the real output. A file is named from the main site's folder."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from ....sitemap.atomic import read_if_possible
from ....stories.front_matter.typed import words_of
from ....stories.records import Decision
from ..running.dry_site import DrySite


class Output:
    def __init__(self, sites: Sequence[DrySite]) -> None:
        self._sites = sites
        self._folder = sites[0].settings.output

    def path(self, file: str) -> Path:
        return Path(os.path.normpath(self._folder / file))

    def pages_of(self, decision: Decision) -> list[str]:
        """Return a story's page, then its copies on other subsites. With no page, it has none."""
        own = self._site_of(decision)
        name = decision.article.name
        if not own.files.page_of(name):
            return []
        sites = [own, *(site for site in self._sites if site is not own)]
        return [self._file(site, page) for site in sites if (page := site.files.page_of(name))]

    def page_with_slug(self, decision: Decision, slug: str) -> str:
        site = self._site_of(decision)
        return self._file(site, site.save_as_with_slug(decision.article.source, slug))

    def is_written(self, file: str) -> bool:
        return any(site.files.maker_of(self.path(file)) for site in self._sites)

    def left_of(self, headlines: Mapping[str, str]) -> dict[str, str]:
        """Return those of a story's files that the build will neither write nor remove."""
        return {file: each for file, each in headlines.items() if self._is_left(file, each)}

    def _is_left(self, file: str, headline: str) -> bool:
        path = self.path(file)
        if self.is_written(file) or not all(site.writer.will_keep(path) for site in self._sites):
            return False
        page = read_if_possible(path).decode(errors="replace")
        return bool(page) and words_of(headline) in words_of(page)  # It may be a redirect by now.

    def _site_of(self, decision: Decision) -> DrySite:
        return next(site for site in self._sites if site.settings is decision.settings)

    def _file(self, site: DrySite, name: str) -> str:
        return os.path.relpath(site.settings.output / name, self._folder).replace(os.sep, "/")
