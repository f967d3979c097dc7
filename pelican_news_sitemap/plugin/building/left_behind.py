"""Indexes that earlier builds of this site left at another place."""

import math
from collections.abc import Sequence
from pathlib import Path

from ...sitemap import indexes
from ...sitemap.entry import NewsEntry, news_in
from ...sitemap.layout import Layout
from ...stories.decisions import decide_without_clock
from ...stories.selection import Selection
from ...stories.settings import Settings
from ..reading.collect import PelicanSite

_MOST_NAMES = 500  # To list a folder for each story would slow every build.


def earlier_indexes(settings: Settings, was_emptied: bool) -> list[Layout]:
    """Find the indexes that earlier builds wrote.

    The whole output is searched only when the index has moved. Other builds look at the
    likely places and the first few names.
    """
    index = settings.layout.index
    may_have_moved = not (was_emptied or index.exists())
    most_names = None if may_have_moved else _MOST_NAMES
    paths = set(indexes.index_paths(settings.output, most_names))
    for likely in (*Path(settings.save_as).parents, Path(settings.article_folder)):
        paths.add(settings.output / likely / index.name)
    paths.discard(index)
    return [layout for path in sorted(paths) if (layout := indexes.read_layout(path))]


def left_behind(
    earlier: Sequence[Layout], sites: Sequence[PelicanSite], selections: Sequence[Selection]
) -> list[Layout]:
    in_use = [each.settings.layout for each in selections if each.settings.save_as]
    paths = {layout.index for layout in in_use}
    addresses = {layout.index_url for layout in in_use}  # A mere copy has one of these.
    unused = [old for old in earlier if old.index not in paths and old.index_url not in addresses]
    return [old for old in unused if any(_is_surely_of(old, site) for site in sites)]


def _is_surely_of(old: Layout, site: PelicanSite) -> bool:
    """An index is ours only if it lists one of our stories, since sites may share a folder."""
    listed = indexes.first_entries(old)
    addresses = {entry.loc for entry in listed}
    # A story that has moved is known by its words, which a second edition may share.
    may_be_an_edition = _has_home_page_of_its_own(old, site)
    stories = set() if may_be_an_edition else set(map(_story, news_in(listed)))
    for article in site.articles(-math.inf):
        entry = decide_without_clock(article, site.settings, site.files, is_reviewed=False).entry
        if entry and (entry.loc in addresses or _story(entry) in stories):
            return True
    return False


def _story(entry: NewsEntry) -> tuple[str, str, str]:
    return entry.name, entry.title, entry.date.text


def _has_home_page_of_its_own(old: Layout, site: PelicanSite) -> bool:
    output = site.settings.output
    folders = (folder for folder in old.index.parents if output in folder.parents)
    pages = (folder / "index.html" for folder in folders)
    return any(page.is_file() and not site.files.maker_of(page) for page in pages)
