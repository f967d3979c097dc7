"""A selection's files: the sitemap, and those that the settings add to it."""

from collections.abc import Sequence
from pathlib import Path

from ..sitemap import atomic, folder, indexes
from ..sitemap.layout import Layout
from ..sitemap.lock import locked
from ..stories.records import Site
from ..stories.selection import Selection
from ..stories.settings import PREFIX, Settings
from ..values import urls
from ..values.errors import OutputError
from ..values.problems import Problem, short_path

_NAMES_IN_A_GLANCE = 500


def earlier_indexes(settings: Settings, was_emptied: bool) -> list[Layout]:
    """Find the indexes that earlier builds wrote.

    The whole output is searched only when the index has moved. Other builds take a glance.
    """
    index = settings.layout.index
    may_have_moved = not (was_emptied or index.exists())
    most_names = None if may_have_moved else _NAMES_IN_A_GLANCE
    paths = set(indexes.index_paths(settings.output, most_names))
    for likely in (*Path(settings.save_as).parents, Path(settings.article_folder)):
        paths.add(settings.output / likely / index.name)
    return [layout for path in sorted(paths) if (layout := indexes.read_layout(path))]


def publish(
    selection: Selection, now: float, left_behind: Sequence[Layout], empty_at_start: Path | None
) -> list[Problem]:
    site = selection.site
    layout = site.settings.layout
    with atomic.explain_os_errors(layout.first_part, "write"):
        layout.folder.mkdir(parents=True, exist_ok=True)
    with locked(layout.folder):
        # The same file had another address if SITEURL has changed.
        former = indexes.read_layout(layout.index) if site.settings.robots_txt else None
        was_empty = layout.folder == empty_at_start
        folder.write_sitemap(selection.entries, layout, now, site.maker_of, was_empty=was_empty)
        if layout.stylesheet and not site.maker_of(layout.css):
            folder.write_stylesheet(layout.css)
    problems = []
    if site.settings.robots_txt:
        former_urls = {each.index_url for each in (former, *left_behind) if each}
        problems = _announce(site, former_urls - {layout.index_url})
    if site.settings.indexnow_key:
        _write_key_file(site, layout.folder)
    return problems


def _write_key_file(site: Site, beside_index: Path) -> None:
    key = site.settings.indexnow_key
    path = beside_index / f"{key}.txt"
    if atomic.read(path).decode("utf-8-sig", errors="replace").strip() == key:
        return
    if site.maker_of(path):
        raise OutputError(
            f"The site itself makes {short_path(path)}, with other text than the key, so that "
            f"file is kept. Remove it from the site, or change {PREFIX}INDEXNOW_KEY."
        )
    with locked(beside_index):
        atomic.replace({path: key.encode()})


def _announce(site: Site, former_urls: set[str]) -> list[Problem]:
    from ..sitemap import robots

    settings = site.settings
    path = settings.output / "robots.txt"
    if obstacle := _robots_obstacle(settings, path):
        return [Problem(f"{PREFIX}ROBOTS_TXT", True, f"has no effect: {obstacle}")]
    source = site.maker_of(path)
    typed = atomic.read(Path(source)) if source else b""
    added_by_plugin = [url for url in former_urls if not robots.names(typed, url)]
    with locked(settings.output):
        robots.announce(path, settings.layout.index_url, added_by_plugin)
    return []


def _robots_obstacle(settings: Settings, path: Path) -> str:
    host = urls.origin(settings.base)
    if settings.base != host:
        return (
            f"SITEURL has a sub-path, and crawlers read only {host}/robots.txt. "
            f'Put "Sitemap: {settings.layout.index_url}" in that file, and turn this setting off.'
        )
    if b"\0" in atomic.read(path):
        return "robots.txt is not UTF-8, so crawlers cannot read it. Save it as UTF-8."
    return ""
