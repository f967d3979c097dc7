"""One build, from its sites to its files and what there is to say about them."""

import time
from collections.abc import Iterator, Sequence

from ..sitemap.folder import claim
from ..stories.pictures import logo_of
from ..stories.records import Site
from ..stories.selection import Selection, select
from ..stories.settings import PREFIX
from ..values.errors import OutputError
from ..values.problems import Problem, counted, printable
from .collect import PelicanSite, read_sites
from .left_behind import left_behind
from .outcome import Outcome
from .runs import Run
from .summary import LEAD, summarise
from .warnings import article_warnings
from .write_files import claim_key_file, robots_problems, write_files

_NO_ADDRESS = (
    f"SITEURL is not absolute, and {PREFIX}STRICT asks for a sitemap. "
    "Use an address such as https://example.com."
)


def build(runs: Sequence[Run]) -> Outcome:
    """Write what is valid. Nothing is logged here, since a logged warning can raise."""
    sites = read_sites(runs)
    if not any(site.settings.save_as for site in sites):
        return Outcome()
    outcome = check_settings(sites)
    if outcome.errors:
        outcome.summary = f"{LEAD} a setting is not valid; any earlier files stay as they are."
    else:
        _write_all(sites, runs, outcome)
    is_strict = any(site.settings.strict for site in sites)
    if is_strict and (outcome.errors or outcome.warnings):
        outcome.verdict = f"The build fails for the above, as {PREFIX}STRICT is on."
    return outcome


def check_settings(sites: Sequence[Site]) -> Outcome:
    # Subsites inherit the main site's settings, and with them its mistakes.
    errors = dict.fromkeys(str(each) for site in sites for each in site.settings.errors)
    warnings = dict.fromkeys(str(each) for site in sites for each in _setting_warnings(site))
    outcome = Outcome()
    outcome.errors += errors
    outcome.warnings += warnings
    return outcome


def _setting_warnings(site: Site) -> Iterator[Problem]:
    yield from site.settings.warnings
    if site.settings.markup and site.settings.writes_files:
        _, problem = logo_of(site)
        if problem:
            yield problem


def foreseen_errors(selections: Sequence[Selection]) -> Iterator[str]:
    """Yield the errors that a build would meet as it came to write."""
    for site in (each.site for each in selections):
        settings = site.settings
        if settings.writes_files:
            try:
                claim(settings.layout.index, site.maker_of)
                claim(settings.layout.first_part, site.maker_of)
                if settings.indexnow_key:
                    claim_key_file(site)
            except OutputError as error:
                yield printable(str(error))
        elif settings.save_as and settings.strict:
            yield _NO_ADDRESS


def foreseen_warnings(selections: Sequence[Selection]) -> Iterator[str]:
    for site in (each.site for each in selections if each.site.settings.writes_files):
        yield from map(str, robots_problems(site))


def build_time(sites: Sequence[Site]) -> float:
    fixed = sites[0].settings.now
    return time.time() if fixed is None else fixed


def _write_all(sites: Sequence[PelicanSite], runs: Sequence[Run], outcome: Outcome) -> None:
    now = build_time(sites)
    selections = select(sites, now)
    stale = left_behind(runs[0].earlier_indexes, sites, selections)
    tallies = [run.pages for run in runs if run.pages]
    outcome.summary = summarise(sites, selections, now, stale, tallies)
    for tally in tallies:
        if tally.failures:
            loss = f"This leaves {counted(tally.failures, 'page')} whole, but without markup."
            outcome.errors.append(printable(f"{tally.first_error} {loss}"))
    written = [each for each in selections if each.site.settings.writes_files]
    outcome.warnings += article_warnings(each for one in written for each in one.decisions)
    for selection in selections:
        settings = selection.site.settings
        if settings.writes_files:
            try:
                problems = write_files(selection, now, stale)
                outcome.warnings += map(str, problems)
            except OutputError as error:
                outcome.errors.append(printable(str(error)))
                outcome.summary = f"{LEAD} not up to date, as a file could not be written."
        elif settings.save_as and settings.strict:
            outcome.errors.append(_NO_ADDRESS)
