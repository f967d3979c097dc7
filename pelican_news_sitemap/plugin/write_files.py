"""A selection's files: the sitemap, and those that the settings add to it."""

from collections.abc import Sequence
from pathlib import Path

from ..sitemap import atomic, folder, robots_line
from ..sitemap.layout import Layout
from ..sitemap.lock import locked
from ..sitemap.robots_rules import sitemaps_in
from ..stories.records import Site
from ..stories.selection import Selection
from ..stories.settings import PREFIX, Settings
from ..values import rules, urls
from ..values.errors import OutputError
from ..values.problems import Problem, short_path


def write_files(selection: Selection, now: float, left_behind: Sequence[Layout]) -> list[Problem]:
    site = selection.site
    layout = site.settings.layout
    with atomic.explain_os_errors(layout.first_part, "write"):
        layout.folder.mkdir(parents=True, exist_ok=True)
    with locked(layout.folder):
        written = folder.write_sitemap(selection.entries, layout, now, site.maker_of)
        if layout.stylesheet and not site.maker_of(layout.css):
            folder.write_stylesheet(layout.css)
    problems = []
    if site.settings.robots_txt:
        former_urls = {each.index_url for each in (written.former, *left_behind) if each}
        problems = _announce(site, former_urls - {layout.index_url})
    if site.settings.indexnow_key:
        _write_key_file(site, layout.folder)
    return problems


def _write_key_file(site: Site, beside_index: Path) -> None:
    key = site.settings.indexnow_key
    path = beside_index / f"{key}.txt"
    if rules.holds_key(atomic.read(path), key):
        return
    if site.maker_of(path):
        raise OutputError(
            f"The site itself makes {short_path(path)}, with other text than the key, so that "
            f"file is kept. Remove it from the site, or change {PREFIX}INDEXNOW_KEY."
        )
    with locked(beside_index):
        atomic.replace({path: key.encode()})


def _announce(site: Site, former_urls: set[str]) -> list[Problem]:
    settings = site.settings
    path = settings.output / "robots.txt"
    if obstacle := _robots_obstacle(settings, site.robots_txt):
        return [Problem(f"{PREFIX}ROBOTS_TXT", True, f"has no effect: {obstacle}")]
    source = site.maker_of(path)
    typed = atomic.read(Path(source)) if source else b""
    added_by_plugin = former_urls - set(sitemaps_in(typed, len(typed)))
    with locked(settings.output):
        robots_line.announce(path, site.robots_txt, settings.layout.index_url, added_by_plugin)
    return []


def _robots_obstacle(settings: Settings, robots_txt: bytes) -> str:
    host = urls.origin(settings.base)
    if settings.base != host:
        return (
            f"SITEURL has a sub-path, and crawlers read only {host}/robots.txt. "
            f'Put "Sitemap: {settings.layout.index_url}" in that file, and turn this setting off.'
        )
    if b"\0" in robots_txt:
        return "robots.txt is not UTF-8, so crawlers cannot read it. Save it as UTF-8."
    return ""
