"""One build, from its sites to its files and what there is to say about them."""

import time
from collections.abc import Iterator, Sequence

from ...stories.pictures.choice import find_logo
from ...stories.selection import Selection, select
from ...stories.settings import PREFIX
from ...values.errors import OutputError
from ...values.problems import Problem, counted
from ..reading.collect import PelicanSite, files_of, read_sites
from ..reading.runs import Run
from .left_behind import left_behind
from .outcome import TALLIES, Outcome
from .plan import Plan, make_plan
from .summary import LEAD, summarise
from .warnings import article_warnings
from .write_files import write_files

_NOT_WRITTEN = f"{LEAD} not up to date, as a file could not be written."


def build(runs: Sequence[Run]) -> Outcome:
    """Write what is valid. Nothing is logged here, since a logged warning can raise."""
    sites = read_sites(runs, PelicanSite)
    if not any(site.settings.save_as for site in sites):
        return Outcome()
    outcome = check_settings(sites)
    if outcome.errors:
        outcome.summary = f"{LEAD} a setting is not valid; any earlier files stay as they are."
    else:
        _write_all(sites, outcome)
    if is_strict(sites) and (outcome.errors or outcome.warnings) and not outcome.why_build_fails:
        outcome.why_build_fails = f"The build fails for the above, as {PREFIX}STRICT is on."
    return outcome


def is_strict(sites: Sequence[PelicanSite]) -> bool:
    return any(site.settings.strict for site in sites)


def check_settings(sites: Sequence[PelicanSite]) -> Outcome:
    # Subsites inherit the main site's settings, and with them its mistakes.
    errors = dict.fromkeys(str(each) for site in sites for each in site.settings.errors)
    warnings = dict.fromkeys(str(each) for site in sites for each in _setting_warnings(site))
    outcome = Outcome()
    outcome.errors += errors
    outcome.warnings += warnings
    return outcome


def make_plans(
    sites: Sequence[PelicanSite], selections: Sequence[Selection], outcome: Outcome
) -> list[Plan]:
    """Plan the files of each index. What stands in their way goes to the outcome."""
    plans = [make_plan(each, files_of(each.settings, sites)) for each in selections]
    for plan in plans:
        outcome.errors += plan.errors
        outcome.warnings += plan.warnings
    return plans


def build_time(sites: Sequence[PelicanSite]) -> float:
    fixed = sites[0].settings.now
    return time.time() if fixed is None else fixed


def _setting_warnings(site: PelicanSite) -> Iterator[Problem]:
    yield from site.settings.warnings
    if site.settings.markup and site.settings.writes_files:
        _, problem = find_logo(site.settings.logo, site.files)
        if problem:
            yield problem


def _write_all(sites: Sequence[PelicanSite], outcome: Outcome) -> None:
    now = build_time(sites)
    selections = select(sites, now)
    stale = left_behind(sites[0].run.earlier_indexes, sites, selections)
    tallies = [TALLIES[site.run] for site in sites if site.run in TALLIES]
    outcome.summary = summarise(sites, selections, now, stale, tallies)
    for tally in tallies:
        if tally.failures:
            loss = f"This leaves {counted(tally.failures, 'page')} whole, but without markup."
            outcome.fail_to_write(f"{tally.first_error} {loss}")
    written = [each for each in selections if each.settings.writes_files]
    outcome.warnings += article_warnings(each for one in written for each in one.decisions)
    for plan in make_plans(sites, selections, outcome):
        try:
            if plan.parts:
                write_files(plan, now, stale)
            elif plan.settings.writes_files:
                outcome.summary = _NOT_WRITTEN
        except OutputError as error:
            outcome.fail_to_write(str(error))
            outcome.summary = _NOT_WRITTEN
