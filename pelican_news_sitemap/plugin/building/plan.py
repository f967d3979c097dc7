"""What a build would write for one index, and what stands in its way.

A plan changes no file, so a build and `explain` take their errors from the same one.
"""

from pathlib import Path
from typing import NamedTuple

from ...sitemap import folder
from ...stories.selection import Selection
from ...stories.settings import PREFIX, Settings
from ...values import rules, urls
from ...values.errors import CannotRun
from ...values.problems import Problem, printable, short_path
from ..reading.site_files import SiteFiles

_NO_ADDRESS = (
    f"SITEURL is not absolute, and {PREFIX}STRICT asks for a sitemap. "
    "Use an address such as https://example.com."
)


class Plan(NamedTuple):
    settings: Settings
    files: SiteFiles
    errors: list[str]
    warnings: list[str]
    parts: list[bytes]  # If there are none, nothing is written.
    key_file: Path | None = None
    names_index_in_robots_txt: bool = False

    def paths(self) -> list[Path]:
        """Return the files that it would write."""
        if not self.parts:
            return []
        layout = self.settings.layout
        optional = [
            layout.css if layout.stylesheet else None,
            self.key_file,
            self.settings.output / "robots.txt" if self.names_index_in_robots_txt else None,
        ]
        return [*layout.files(len(self.parts)), *filter(None, optional)]


def make_plan(selection: Selection, files: SiteFiles) -> Plan:
    settings = selection.settings
    if not settings.writes_files:
        errors = [_NO_ADDRESS] if settings.save_as and settings.strict else []
        return Plan(settings, files, errors, warnings=[], parts=[])
    try:
        parts = folder.prepare_parts(selection.entries, settings.layout, files.maker_of)
    except CannotRun as obstacle:
        return Plan(settings, files, [printable(str(obstacle))], warnings=[], parts=[])

    plan = Plan(settings, files, errors=[], warnings=[], parts=parts)
    if settings.robots_txt:
        if fault := _why_not_in_robots_txt(settings, files.robots_txt):
            plan.warnings.append(
                str(Problem(f"{PREFIX}ROBOTS_TXT", True, f"has no effect: {fault}"))
            )
        else:
            plan = plan._replace(names_index_in_robots_txt=True)
    if settings.indexnow_key:
        path = settings.layout.folder / f"{settings.indexnow_key}.txt"
        if not files.maker_of(path):
            plan = plan._replace(key_file=path)
        elif not _site_writes_key(path, settings, files):
            plan.errors.append(
                f"The site itself makes {printable(short_path(path))}, with other text than the "
                "key, so that file is kept. Remove it from the site, or change "
                f"{PREFIX}INDEXNOW_KEY."
            )
    return plan


def _site_writes_key(path: Path, settings: Settings, files: SiteFiles) -> bool:
    text = files.text_of(str(path.relative_to(settings.output)))
    return rules.holds_key(text, settings.indexnow_key)


def _why_not_in_robots_txt(settings: Settings, robots_txt: bytes) -> str:
    host = urls.origin(settings.base)
    if settings.base != host:
        return (
            f"SITEURL has a sub-path, and crawlers read only {host}/robots.txt. "
            f'Put "Sitemap: {settings.layout.index_url}" in that file, and turn this setting off.'
        )
    if b"\0" in robots_txt:
        return "robots.txt is not UTF-8, so crawlers cannot read it. Save it as UTF-8."
    return ""
