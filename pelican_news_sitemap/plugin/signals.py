"""Pelican's signals. Receivers are weak, so each is a function of this module."""

import traceback
from typing import Any

import pelican
from pelican.generators import ArticlesGenerator

from ..sitemap.folder import is_empty
from ..stories.settings import PREFIX, read_settings
from ..values import text
from . import log, runs
from .build import build
from .publish import earlier_indexes


def connect() -> None:
    pelican.signals.get_generators.connect(_markup_generator)
    pelican.signals.all_generators_finalized.connect(begin_run)
    pelican.signals.article_writer_finalized.connect(_keep_writer)
    pelican.signals.finalized.connect(_end_run)


def is_connected() -> bool:
    return _end_run in pelican.signals.finalized.receivers_for(None)


def _markup_generator(instance: Any) -> type | None:
    if not text.flag(instance.settings.get(f"{PREFIX}MARKUP")):
        return None
    from .pages import MarkupGenerator

    return MarkupGenerator


def begin_run(generators: list[Any]) -> None:
    generator = next(each for each in generators if isinstance(each, ArticlesGenerator))
    main, *subsites = runs.begin(generator)
    if not subsites:
        _look_at_earlier_output(main)


def _look_at_earlier_output(run: runs.Run) -> None:
    """Until Pelican writes, the output holds only what earlier builds left."""
    settings = read_settings(run.pelican_settings)
    if settings.writes_files:
        was_emptied = run.pelican_settings["DELETE_OUTPUT_DIRECTORY"]
        run.earlier_indexes = earlier_indexes(settings, was_emptied)
        if is_empty(settings.layout.folder):
            run.empty_at_start = settings.layout.folder


def _keep_writer(generator: Any, writer: Any) -> None:
    if found := runs.find(generator.settings):
        run, _ = found
        run.writer = writer


def _end_run(instance: Any) -> None:
    finished = runs.end(instance.settings)
    if not finished:
        return
    outcome = build(finished)
    log.tell(outcome)
    if outcome.verdict and not _is_autoreloading():
        raise SystemExit(1)


def _is_autoreloading() -> bool:
    """An editor's preview should outlive a typo. No setting or signal tells of one."""
    frames = (frame for frame, _ in traceback.walk_stack(None))
    return any(frame.f_code is pelican.autoreload.__code__ for frame in frames)
