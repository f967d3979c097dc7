"""What a build would decide, say and fail on, from a dry run."""

import os
from collections.abc import Iterator, Sequence, Set
from pathlib import Path
from typing import Any, NamedTuple

from ....sitemap.entry import NewsEntry
from ....stories.pictures.report import PictureReport, picture_report
from ....stories.records import Decision
from ....stories.selection import select
from ....stories.settings import PREFIX, read_settings
from ....values import urls
from ....values.problems import quoted, short_path
from ...building import build, summary
from ...building.left_behind import earlier_indexes, left_behind
from ...reading.collect import PelicanSite, files_of
from ...reading.unread import source_files
from ..messages import Message, distinct, messages_in, plain_message
from ..running.dry_run import DryRun
from ..running.dry_site import DrySite
from .logged_errors import logged_errors
from .never_listed import never_listed
from .stops import stops
from .when_due import foreseen

_PLUGIN_IS_OFF = 'The plugin is off, so nothing would be written. Add "news_sitemap" to PLUGINS.'


class Explanation(NamedTuple):
    messages: list[Message]  # Those on the whole site.
    now: float = 0
    sites: Sequence[DrySite] = ()  # There are none if a fault kept anything from being decided.
    decisions: Sequence[Decision] = ()  # The newest comes first.
    # Pelican's errors on a page, or on a story that it did read.
    on_other_files: Sequence[Message] = ()
    summary: str = ""
    waiting: Set[str] = frozenset()  # Sources that wait for their date, even if --now shows them.
    host: str = ""  # That of the main site.
    is_stopped: bool = False  # A build at this moment would fail, so nothing is deployed.
    sources: Sequence[str] = ()  # The stories' files, if the build stops and nothing was decided.

    @property
    def has_read_stories(self) -> bool:
        """A site with no story and an error may only have a wrong path in its settings."""
        has_error = any(each.severity == "error" for each in self.messages)
        return bool(self.decisions or not has_error)

    def pictures_of(self, decision: Decision, entry: NewsEntry) -> PictureReport:
        files = files_of(decision.settings, self.sites)
        return picture_report(decision.without_clock, entry.loc, files)


def explain_site(dry: DryRun) -> Explanation:
    result = dry.at_present
    if crash := result.crash_message:
        return _stopped_early([crash], result.generator)
    sites = result.sites
    now = build.build_time(sites) if dry.now is None else dry.now
    outcome = build.check_settings(sites)
    is_strict = dry.is_plugin_on and build.is_strict(sites)
    if outcome.errors and is_strict:
        return _stopped_early(list(messages_in(outcome)), result.generator)
    if outcome.errors:
        return Explanation(list(messages_in(outcome)), now)

    selections = select(sites, now, whole_archive=True)
    decisions = [each for selection in selections for each in selection.decisions]
    decisions.sort(key=lambda each: -each.article.date.start)
    plans = build.make_plans(sites, selections, outcome)
    if not dry.is_plugin_on:
        outcome.errors = [_PLUGIN_IS_OFF]
    main = sites[0]
    stale = []
    if main.settings.writes_files:
        kept = earlier_indexes(main.settings, main.run.pelican_settings["DELETE_OUTPUT_DIRECTORY"])
        stale = left_behind(
            [old for old in kept if main.writer.will_keep(old.index)], sites, selections
        )

    unreadable = {each.article.source for each in decisions if each.reason == "unreadable"}
    errors = list(logged_errors(main, unreadable))
    stopping = list(stops(result, plans, waiting=set()))
    faults = [*stopping, *messages_in(outcome)]
    is_faulty = bool(faults) or any(each.problems for each in decisions)
    messages = [
        *(each for each in errors if not each.source),
        *faults,
        *foreseen(dry, now, unreadable, [*errors, *faults]),
        *_on_an_empty_sitemap(sites, decisions),
        *(plain_message("hint", f"{summary.left_behind_hint(old)}.") for old in stale),
    ]
    line = f"{PREFIX}SAVE_AS turns the plugin off, so nothing would be written."
    if any(site.settings.save_as for site in sites):
        line = summary.summarise(sites, selections, now, stale)
    return Explanation(
        messages=distinct(messages),
        now=now,
        sites=sites,
        decisions=decisions,
        on_other_files=[each for each in errors if each.source],
        summary="" if outcome.errors else line,
        waiting=dry.waiting,
        host=urls.origin(main.settings.base),
        is_stopped=bool(stopping) or (is_faulty and is_strict),
    )


def _stopped_early(messages: list[Message], generator: Any) -> Explanation:
    if not generator:
        return Explanation(messages, is_stopped=True)
    host = urls.origin(read_settings(generator.settings, is_subsite=False).base)
    return Explanation(messages, host=host, is_stopped=True, sources=source_files(generator))


def _on_an_empty_sitemap(
    sites: Sequence[PelicanSite], decisions: Sequence[Decision]
) -> Iterator[Message]:
    """Find what keeps the sitemap empty or unwritten, or may do so."""
    settings = sites[0].run.pelican_settings
    folders = [os.path.join(settings["PATH"], path) for path in settings["ARTICLE_PATHS"]]
    if folders and not (decisions or any(map(os.path.exists, folders))):
        fault = f"names {quoted(short_path(Path(folders[0])))}, which is not there"
        yield plain_message(
            "error", f"ARTICLE_PATHS {fault}, so no story is read. Correct it, or PATH."
        )
    hints = list(summary.unused_names(sites))
    if fault_of_all := never_listed(decisions, hints):
        yield fault_of_all
    else:
        yield from (plain_message("hint", f"{summary.LEAD} {hint}.") for hint in hints)
    if not sites[0].settings.has_address:
        yield plain_message("hint", f"{summary.LEAD} {summary.NO_ADDRESS_HINT}.")
