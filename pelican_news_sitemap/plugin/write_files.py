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
    problems = robots_problems(site)
    if site.settings.robots_txt and not problems:
        former_urls = {each.index_url for each in (written.former, *left_behind) if each}
        _announce(site, former_urls - {layout.index_url})
    if site.settings.indexnow_key:
        _write_key_file(site)
    return problems


def robots_problems(site: Site) -> list[Problem]:
    if site.settings.robots_txt and (obstacle := _robots_obstacle(site.settings, site.robots_txt)):
        return [Problem(f"{PREFIX}ROBOTS_TXT", True, f"has no effect: {obstacle}")]
    return []


def claim_key_file(site: Site) -> Path:
    """Return its path, or raise an OutputError if the site puts other text there."""
    key = site.settings.indexnow_key
    path = site.settings.layout.folder / f"{key}.txt"
    source = site.maker_of(path)
    texts = (atomic.read_if_possible(each) for each in (path, Path(source)))
    if source and not any(rules.holds_key(text, key) for text in texts):
        raise OutputError(
            f"The site itself makes {short_path(path)}, with other text than the key, so that "
            f"file is kept. Remove it from the site, or change {PREFIX}INDEXNOW_KEY."
        )
    return path


def _write_key_file(site: Site) -> None:
    key = site.settings.indexnow_key
    path = claim_key_file(site)
    if not rules.holds_key(atomic.read(path), key):
        with locked(path.parent):
            atomic.replace({path: key.encode()})


def _announce(site: Site, former_urls: set[str]) -> None:
    settings = site.settings
    path = settings.output / "robots.txt"
    source = site.maker_of(path)
    typed = atomic.read(Path(source)) if source else b""
    added_by_plugin = former_urls - set(sitemaps_in(typed, len(typed)))
    with locked(settings.output):
        robots_line.announce(path, site.robots_txt, settings.layout.index_url, added_by_plugin)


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
