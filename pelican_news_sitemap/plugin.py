"""Pelican's signals and its log."""

import locale
import logging
import traceback
from typing import Any

import pelican  # Before the logger is made, or --fatal would not apply to it.
from pelican.generators import ArticlesGenerator
from pelican.log import console

from .build import Outcome, build
from .collect import Run, read_sites
from .publish import earlier_indexes
from .settings import PREFIX, read_settings

logger = logging.getLogger("pelican.plugins.news_sitemap")

# The runs of each build in progress, main site first, by the id of its settings.
_builds: dict[int, list[Run]] = {}


def register() -> None:
    """Connect the plugin to Pelican. A second call changes nothing."""
    pelican.signals.all_generators_finalized.connect(begin_run)
    pelican.signals.article_writer_finalized.connect(_keep_writer)
    pelican.signals.finalized.connect(_finalized)


def begin_run(generators: list[Any]) -> None:
    run = Run(next(each for each in generators if isinstance(each, ArticlesGenerator)))
    settings = run.generator.settings
    # Under --autoreload, a run that failed has left its build here.
    if _builds.pop(id(settings), None) is None and _builds and _is_subsite(settings):
        next(reversed(_builds.values())).append(run)
    else:
        _builds[id(settings)] = [run]
        run.earlier_indexes = earlier_indexes(read_settings(settings))


def _keep_writer(generator: Any, writer: Any) -> None:
    for runs in _builds.values():
        for run in runs:
            if run.generator is generator:
                run.writer = writer


def end_run(instance: Any) -> list[Run]:
    """Return all the runs of a build when its main site ends, which it does last."""
    for runs in _builds.values():
        for run in runs[1:]:
            if run.generator.settings is instance.settings:
                run.time_locale = locale.setlocale(locale.LC_TIME)
    return _builds.pop(id(instance.settings), [])


def _is_subsite(settings: dict[str, Any]) -> bool:
    # pelican-i18n-subsites fills in each subsite's output folder before it builds any.
    subsites = (settings.get("I18N_SUBSITES") or {}).values()
    return any(overrides.get("OUTPUT_PATH") == settings["OUTPUT_PATH"] for overrides in subsites)


def _finalized(instance: Any) -> None:
    if not (runs := end_run(instance)):
        return
    sites = read_sites(runs)
    outcome = build(sites, runs[0].earlier_indexes)
    is_strict = any(site.settings.strict for site in sites)
    fails = is_strict and bool(outcome.errors or outcome.warnings)
    if fails:
        outcome.verdict = f"The build fails for the above, as {PREFIX}STRICT is on."
    _log(outcome)
    if fails and not _is_autoreloading():
        raise SystemExit(1)


def _log(outcome: Outcome) -> None:
    """Say everything, although --fatal raises at the first message."""
    # In Pelican 4.9, --fatal does not apply to logger.log().
    messages = [(logger.error, message) for message in outcome.errors]
    messages += [(logger.warning, message) for message in outcome.warnings]
    if outcome.verdict:
        messages.append((logger.error, outcome.verdict))
    is_quiet = not logger.isEnabledFor(logging.ERROR)

    fatal = None
    for log, message in messages:
        # -q lets only this level through, and --fatal ignores it.
        if is_quiet and (log == logger.error or outcome.verdict):
            logger.critical("%s", _encodable(message))
        try:
            log("%s", _encodable(message))
        except RuntimeError as error:
            fatal = error
    if outcome.summary and logger.isEnabledFor(logging.WARNING):
        console.out(_encodable(outcome.summary), highlight=False)
    if fatal:
        raise fatal


def _encodable(message: str) -> str:
    return message.encode(console.encoding, "backslashreplace").decode(console.encoding)


def _is_autoreloading() -> bool:
    """An editor's preview should outlive a typo, and Pelican has no setting that tells."""
    return any(
        frame.f_code is pelican.autoreload.__code__ for frame, _ in traceback.walk_stack(None)
    )
