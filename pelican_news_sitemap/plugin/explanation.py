"""What a build would decide and say, from a dry run."""

from typing import NamedTuple

from ..stories.records import Decision
from ..stories.selection import select
from ..stories.settings import PREFIX
from . import build
from .dry_run import DryRun
from .summary import summarise

_PLUGIN_IS_OFF = 'The plugin is off, so nothing would be written. Add "news_sitemap" to PLUGINS.'


class Explanation(NamedTuple):
    now: float
    decisions: list[Decision]  # Newest first.
    errors: list[str]  # Of the settings. With one, a build writes no sitemap.
    warnings: list[str]  # Of the settings.
    summary: str = ""
    has_invalid_setting: bool = False  # Then nothing was decided.


def explain_site(reading: DryRun) -> Explanation:
    sites = reading.sites
    now = build.build_time(sites) if reading.now is None else reading.now
    checked = build.check_settings(sites)
    if checked.errors:
        return Explanation(now, [], checked.errors, checked.warnings, has_invalid_setting=True)

    selections = select(sites, now, whole_archive=True)
    decisions = [each for selection in selections for each in selection.decisions]
    decisions.sort(key=lambda each: -each.article.date.start)
    warnings = [*checked.warnings, *build.foreseen_warnings(selections)]
    errors = list(build.foreseen_errors(selections)) if reading.is_plugin_on else [_PLUGIN_IS_OFF]
    summary = f"{PREFIX}SAVE_AS turns the plugin off, so nothing would be written."
    if any(site.settings.save_as for site in sites):
        summary = summarise(sites, selections, now)
    return Explanation(now, decisions, errors, warnings, "" if errors else summary)
