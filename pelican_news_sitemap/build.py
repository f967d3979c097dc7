"""One build, from its sites to its files and what there is to say about them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import output, report, robots
from .files import OutputError
from .problems import printable
from .records import Site
from .selection import Selection, select
from .settings import PREFIX


@dataclass
class Outcome:
    summary: str = ""
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def check_settings(sites: Sequence[Site]) -> Outcome:
    # Subsites inherit the main site's settings, and with them its mistakes.
    errors = dict.fromkeys(str(each) for site in sites for each in site.settings.errors)
    warnings = dict.fromkeys(str(each) for site in sites for each in site.settings.warnings)
    return Outcome(errors=list(errors), warnings=list(warnings))


def read_clock(sites: Sequence[Site]) -> float:
    fixed = sites[0].settings.now
    return time.time() if fixed is None else fixed


def build(sites: Sequence[Site]) -> Outcome:
    """Write what is valid. Nothing is logged here, since a logged warning can raise."""
    if not any(site.settings.save_as for site in sites):
        return Outcome()
    outcome = check_settings(sites)
    if outcome.errors:
        outcome.summary = (
            f"{report.LEAD} a setting is not valid; any earlier files stay as they are."
        )
        return outcome

    now = read_clock(sites)
    selections = select(sites, now)
    outcome.summary = report.summary(sites, selections, now)
    for selection in selections:
        settings = selection.settings
        if settings.save_as and settings.has_address:
            outcome.warnings += report.article_warnings(selection.decisions)
            try:
                outcome.warnings += _write(selection, now)
            except OutputError as error:
                outcome.errors.append(printable(str(error)))
                outcome.summary = f"{report.LEAD} not up to date, as a file could not be written."
        elif settings.save_as and settings.strict:
            outcome.errors.append(
                f"SITEURL is not absolute, and {PREFIX}STRICT asks for a sitemap. "
                "Use an address such as https://example.com."
            )
    return outcome


def _write(selection: Selection, now: float) -> list[str]:
    settings = selection.settings
    layout = output.Layout.of(settings)
    former_url = robots.published_address(layout) if settings.robots_txt else ""
    output.write_sitemap(selection.entries, layout, now)
    if settings.stylesheet:
        output.write_stylesheet(layout)
    if settings.robots_txt:
        return list(map(str, robots.announce(layout.url(layout.index), former_url, settings)))
    return []
