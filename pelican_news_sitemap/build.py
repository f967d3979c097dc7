"""One build, from its sites to its files and what there is to say about them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import report
from .files import OutputError
from .layout import Layout
from .problems import printable
from .publish import publish
from .records import Site
from .selection import select
from .settings import PREFIX


@dataclass
class Outcome:
    summary: str = ""
    verdict: str = ""  # Why the build fails, if it does.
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


def build(sites: Sequence[Site], earlier_indexes: Sequence[Layout]) -> Outcome:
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
    in_use = [each.site.settings.layout for each in selections if each.site.settings.save_as]
    left_behind = [
        old
        for old in earlier_indexes
        if all(old.index != new.index and old.index_url != new.index_url for new in in_use)
    ]
    outcome.summary = report.summary(sites, selections, now, left_behind)
    for selection in selections:
        settings = selection.site.settings
        if settings.save_as and settings.has_address:
            outcome.warnings += report.article_warnings(selection.decisions)
            try:
                outcome.warnings += map(str, publish(selection, now, left_behind))
            except OutputError as error:
                outcome.errors.append(printable(str(error)))
                outcome.summary = f"{report.LEAD} not up to date, as a file could not be written."
        elif settings.save_as and settings.strict:
            outcome.errors.append(
                f"SITEURL is not absolute, and {PREFIX}STRICT asks for a sitemap. "
                "Use an address such as https://example.com."
            )
    return outcome
