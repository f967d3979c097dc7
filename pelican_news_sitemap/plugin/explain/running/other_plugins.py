"""Shutting the other plugins out of a run that is not the site as it is.

Some act on each published story: they send pingbacks, fill a search service, or draw its headline
into the content folder. So only what is listed here runs, and all else is shut out.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import blinker
from pelican import signals

Receiver = Callable[..., Any]

OURS = "pelican_news_sitemap"
SUBSITES = "i18n_subsites"  # It decides what is written, and acts on no story.
_READING_AN_ARTICLE = (
    signals.article_generator_preread,
    signals.article_generator_context,
    signals.content_object_init,
)


class Gate:
    """It lets the `trusted` packages hear all, and any other only help to read the articles."""

    def __init__(self, *trusted: str) -> None:
        self._trusted = set(trusted)
        self._is_reading_articles = False
        # A plugin that heard this signal may have given the theme a filter of its own.
        self.has_shut_out = not all(map(self._is_trusted, signals.initialized.receivers_for(None)))

    @contextmanager
    def closed(self) -> Iterator[None]:
        """Filter every signal. To disconnect would not last, as each subsite registers anew."""
        all_receivers = blinker.Signal.receivers_for

        def admitted(signal: blinker.Signal, sender: object) -> list[Receiver]:
            return self._admitted(signal, list(all_receivers(signal, sender)))

        blinker.Signal.receivers_for = admitted  # type: ignore[method-assign, assignment]
        try:
            yield
        finally:
            blinker.Signal.receivers_for = all_receivers  # type: ignore[method-assign]

    def _admitted(self, signal: blinker.Signal, receivers: list[Receiver]) -> list[Receiver]:
        if signal is signals.article_generator_init:
            self._is_reading_articles = True
        elif signal is signals.article_generator_pretaxonomy:
            self._is_reading_articles = False
        helps_to_read = self._is_reading_articles and signal in _READING_AN_ARTICLE
        if helps_to_read or signal is signals.readers_init:
            return receivers
        trusted = list(filter(self._is_trusted, receivers))
        self.has_shut_out |= len(trusted) < len(receivers)
        return trusted

    def _is_trusted(self, receiver: Receiver) -> bool:
        module = getattr(receiver, "__module__", None) or ""
        return not self._trusted.isdisjoint(module.split("."))
