"""Pelican's signals. Receivers are weak, so each is a function of this module."""

from typing import Any

import pelican
from pelican.generators import ArticlesGenerator

from ..stories.settings import PREFIX
from ..values import text
from .building import log
from .building.build import build
from .building.left_behind import earlier_indexes
from .reading import internals, runs


def connect() -> None:
    pelican.signals.get_generators.connect(_markup_generator)
    pelican.signals.all_generators_finalized.connect(begin_run)
    pelican.signals.content_written.connect(runs.note_written)
    pelican.signals.feed_written.connect(runs.note_written)
    pelican.signals.finalized.connect(_end_run)


def is_connected() -> bool:
    return _end_run in pelican.signals.finalized.receivers_for(None)


def _markup_generator(instance: Any) -> type | None:
    if not text.flag(instance.settings.get(f"{PREFIX}MARKUP", False)):
        return None
    from .markup.markup_generator import MarkupGenerator

    return MarkupGenerator


def begin_run(generators: list[Any]) -> None:
    generator = next(each for each in generators if isinstance(each, ArticlesGenerator))
    main, *subsites = runs.begin(generator)
    if not subsites and main.settings.writes_files:
        # Until Pelican writes, the output holds only what earlier builds left.
        was_emptied = main.pelican_settings["DELETE_OUTPUT_DIRECTORY"]
        main.earlier_indexes = earlier_indexes(main.settings, was_emptied)


def _end_run(instance: Any) -> None:
    finished = runs.end(instance.settings)
    if not finished:
        return
    outcome = build(finished)
    log.tell(outcome)
    # A preview should outlive a typo.
    if outcome.why_build_fails and not internals.is_autoreloading():
        raise SystemExit(1)
