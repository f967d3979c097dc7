"""Carrying out a plan: the sitemap's files, and those that the settings add to them."""

from collections.abc import Sequence
from pathlib import Path

from ...sitemap import atomic, compressed, folder, robots_line
from ...sitemap.layout import Layout
from ...sitemap.lock import locked
from ...sitemap.robots_rules import sitemaps_in
from ...values import rules
from .plan import Plan


def write_files(plan: Plan, now: float, left_behind: Sequence[Layout]) -> None:
    """Raise OutputError if the system will not write one of them."""
    layout = plan.settings.layout
    made_by_site = plan.files.maker_of
    key = plan.settings.indexnow_key
    with atomic.explain_os_errors(layout.first_part, "write"):
        layout.folder.mkdir(parents=True, exist_ok=True)
    with locked(layout.folder):
        former = folder.write_parts(plan.parts, layout, now, made_by_site)
        if layout.stylesheet:
            folder.write_stylesheet(layout.css, made_by_site)
        if plan.key_file and not rules.holds_key(atomic.read(plan.key_file), key):
            compressed.replace({plan.key_file: key.encode()}, made_by_site)
    if plan.names_index_in_robots_txt:
        former_urls = {each.index_url for each in (former, *left_behind) if each}
        _announce(plan, former_urls - {layout.index_url})


def _announce(plan: Plan, former_urls: set[str]) -> None:
    settings, files = plan.settings, plan.files
    path = settings.output / "robots.txt"
    source = files.maker_of(path)
    typed = atomic.read(Path(source)) if source else b""
    added_by_plugin = former_urls - set(sitemaps_in(typed, len(typed)))
    index_url = settings.layout.index_url
    with locked(settings.output):
        robots_line.announce(path, files.robots_txt, index_url, added_by_plugin, files.maker_of)
