"""One run of Pelican, with its plugins and subsites, in which a rehearsal does the writing."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

import blinker
import pelican
from pelican.contents import Article
from pelican.generators import ArticlesGenerator
from pelican.log import console as pelican_console

from ....values.problems import short_path
from ...reading import runs
from ...reading.collect import Owners, read_sites
from ..messages import Message
from ..telling.stops import story_behind
from .dry_site import DrySite
from .error_log import ErrorLog, words_of_error
from .scratch import Scratch
from .scratch_writer import ScratchWriter

# No plugin may hear that a file is written or that the build has ended, as some then deploy it.
# pelican-granular-signals sends the last five, even if Pelican's own signal is muted.
_AFTER_WRITING = (
    pelican.signals.article_writer_finalized,
    pelican.signals.page_writer_finalized,
    pelican.signals.content_written,
    pelican.signals.feed_written,
    pelican.signals.finalized,
    *map(blinker.signal, ("sitemap", "optimize", "minify", "compress", "deploy")),
)
# At these, plugins give the theme values. Blank pages need none.
_BEFORE_RENDERING = (
    pelican.signals.article_generator_write_article,
    pelican.signals.page_generator_write_page,
    pelican.signals.feed_generated,
)


class RunResult(NamedTuple):
    """One run of Pelican."""

    sites: Sequence[DrySite] = ()  # There are none if it crashed.
    crash: Message | None = None
    capital_skips: Sequence[Any] = ()  # The articles and pages that have "Status: Skip".


def run_pelican(
    instance: Any,
    scratch: Scratch,
    now: float | None,
    on_article: Callable[[], None],
    log: ErrorLog,
    *,
    renders: bool,
) -> RunResult:
    capital_skips: list[Any] = []
    writers: dict[runs.Run, ScratchWriter] = {}

    def read_one(generator: object) -> None:
        on_article()

    def rehearse(generators: list[Any]) -> None:
        articles = next(each for each in generators if isinstance(each, ArticlesGenerator))
        main, *subsites = runs.begin(articles)
        run = subsites[-1] if subsites else main
        run.settings = run.settings._replace(output=scratch.real_output(run.pelican_settings))
        writers[run] = ScratchWriter(run, writers.get(main), renders=renders)
        for generator in generators:
            writers[run].take_over(generator)

    def describe(run: runs.Run, owners: Owners, main: DrySite | None) -> DrySite:
        return DrySite(writers[run], log.errors, owners, main)

    hooks = pelican.signals
    receivers = [
        (hooks.article_generator_preread, read_one),
        (hooks.all_generators_finalized, rehearse),
        (hooks.content_object_init, partial(_get_past_capital_skip, found=capital_skips)),
    ]
    if now is not None:
        receivers.append((hooks.content_object_init, partial(_apply_embargo, now=now)))
    with ExitStack() as stack:
        for signal, receiver in receivers:
            stack.enter_context(signal.connected_to(receiver))
        for signal in _AFTER_WRITING if renders else _AFTER_WRITING + _BEFORE_RENDERING:
            stack.enter_context(signal.muted())
        stack.enter_context(pelican_console.capture())  # Its "Done" would not be true.
        try:
            instance.run()
        except (Exception, SystemExit) as error:  # Plugins are the user's own code.
            return RunResult(crash=crash_message(error, log))
    return RunResult(read_sites(runs.end(instance.settings), describe), capital_skips=capital_skips)


def crash_message(error: BaseException, log: ErrorLog) -> Message:
    source = getattr(story_behind(error), "source_path", None) or ""
    text = f"Pelican cannot read {short_path(source) if source else 'the site'}"
    text += f", which stops the build: {words_of_error(error)}."
    text += "".join(f" Before that: {each.text}" for each in log.errors if not each.source)
    return Message("error", text, ("crash", type(error).__name__), source)


def _apply_embargo(content: Any, now: float) -> None:
    """Do at another time what WITH_FUTURE_DATES = False is about to do by the real clock."""
    if not isinstance(content, Article) or not hasattr(content, "date"):
        return
    if content.settings["WITH_FUTURE_DATES"]:
        return
    if content.date.timestamp() > now:
        content.status = "draft"
    else:
        content.settings = content.settings | {"WITH_FUTURE_DATES": True}


def _get_past_capital_skip(content: Any, found: list[Any]) -> None:
    """Pelican knows "skip" only in lower case. At "Skip" it fails, and names no file."""
    if content.status == "skip" and "skip" in getattr(content, "allowed_statuses", ()):
        found.append(content)
        content.status = "draft"
