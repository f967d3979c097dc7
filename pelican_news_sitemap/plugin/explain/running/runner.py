"""Runs of Pelican, with its plugins and subsites, in which a ScratchWriter does the writing."""

import sys
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack, redirect_stdout
from typing import Any

import blinker
from pelican import signals
from pelican.generators import ArticlesGenerator

from ...reading import internals, runs, statuses
from .error_log import ErrorLog
from .other_plugins import Gate
from .readings import Readings, Receivers
from .run_result import RunResult
from .scratch import Scratch, stop_if_disk_failed
from .scratch_writer import ScratchWriter, Theme

# No plugin may hear that a file is written or that the build has ended, as some then deploy it.
# pelican-granular-signals sends the last five, even if Pelican's own signal is muted.
_AFTER_WRITING = (
    signals.article_writer_finalized,
    signals.page_writer_finalized,
    signals.content_written,
    signals.feed_written,
    signals.finalized,
    *map(blinker.signal, ("sitemap", "optimize", "minify", "compress", "deploy")),
)
# At these, plugins give the theme values. Blank pages need none.
_BEFORE_RENDERING = (
    signals.article_generator_write_article,
    signals.page_generator_write_page,
    signals.feed_generated,
)


class Runner:
    """Runs one instance of Pelican, whose plugins stay loaded, as under --autoreload."""

    def __init__(
        self, instance: Any, scratch: Scratch, on_article: Callable[[], None], *, renders: bool
    ) -> None:
        self._instance = instance
        self._scratch = scratch
        self._on_article = on_article
        self._renders = renders
        self._readings = Readings(scratch)

    def run_as_it_is(self, log: ErrorLog) -> RunResult:
        """Other plugins run as they do in a build, up to the writing."""
        return self._run(self._instance, log, self._readings.keeping(), None)

    def run_again(self, released: Collection[str]) -> RunResult:
        """Run in new scratch folders, with these waiting stories due and other plugins shut out."""
        settings = dict(self._instance.settings)
        if subsites := settings.get("I18N_SUBSITES"):
            settings["I18N_SUBSITES"] = {language: dict(own) for language, own in subsites.items()}
        self._scratch.divert(settings)
        instance = internals.with_settings(self._instance, settings)
        receivers = self._readings.handing_over(released)
        gate = Gate()
        with gate.closed():
            return self._run(instance, ErrorLog(settings["PATH"]), receivers, gate)

    def _run(
        self, instance: Any, log: ErrorLog, receivers: Receivers, gate: Gate | None
    ) -> RunResult:
        result = RunResult(log.errors)
        with ExitStack() as stack:
            for signal, receiver in (*self._own_receivers(result, gate), *receivers):
                stack.enter_context(signal.connected_to(receiver))
            for signal in _AFTER_WRITING if self._renders else _AFTER_WRITING + _BEFORE_RENDERING:
                stack.enter_context(signal.muted())
            stack.enter_context(log.listening())
            stack.enter_context(redirect_stdout(sys.stderr))
            stack.enter_context(internals.console().capture())  # Its "Done" would not be true.
            try:
                instance.run()
            except (Exception, SystemExit) as error:  # Plugins are the user's own code.
                result.crash = error
        runs.end(instance.settings)
        for each in _errors_in(result):
            stop_if_disk_failed(each)
        return result

    def _own_receivers(self, result: RunResult, gate: Gate | None) -> Receivers:
        def theme() -> Theme:
            if gate and gate.has_shut_out:
                return "nothing"
            return "all" if self._renders else "text files"

        def keep_generator(generator: Any) -> None:
            result.generator = result.generator or generator

        def count_article(generator: object) -> None:
            self._on_article()

        def see_own_status(content: Any) -> None:
            """Pelican knows "skip" only in lower case. At "Skip" it fails, and names no file."""
            if content.status == "skip" and internals.knows_skip(type(content)):
                result.capital_skips.append(content)
                content.status = "draft"
            statuses.note_before_embargo(content)

        def take_over_writing(generators: list[Any]) -> None:
            articles = next(each for each in generators if isinstance(each, ArticlesGenerator))
            main, *subsites = runs.begin(articles)
            run = subsites[-1] if subsites else main
            output = self._scratch.real_output(run.pelican_settings)
            run.settings = run.settings._replace(output=output)
            run.embargo_clock = result.started
            result.writers[run] = ScratchWriter(run, result.writers.get(main), theme)
            for generator in generators:
                result.writers[run].take_over(generator)

        return [
            (signals.article_generator_init, keep_generator),
            (signals.article_generator_preread, count_article),
            (signals.content_object_init, see_own_status),
            (signals.all_generators_finalized, take_over_writing),
        ]


def _errors_in(result: RunResult) -> Iterable[BaseException | None]:
    yield result.crash
    yield from (each.cause for each in result.logged_errors)
    yield from (each.error for writer in result.writers.values() for each in writer.failures)
