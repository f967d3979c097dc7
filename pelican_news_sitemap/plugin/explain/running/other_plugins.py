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

_OURS = "pelican_news_sitemap"
# pelican-i18n-subsites decides what is written, and acts on no story. Sites keep copies of it under
# any name, so it is known by its receivers.
_MAKES_A_SUBSITE = "create_next_subsite"
_OF_SUBSITES = {
    _MAKES_A_SUBSITE,
    "initialize_plugin",
    "filter_contents_translations",
    "save_main_static_files",
    "save_generator",
}


class Gate:
    def __init__(self) -> None:
        # A plugin that heard this signal may have given the theme a filter of its own.
        self.has_shut_out = not all(map(_may_run, signals.initialized.receivers_for(None)))

    @contextmanager
    def closed(self) -> Iterator[None]:
        """Filter every signal. To disconnect would not last, as each subsite registers anew."""
        all_receivers = blinker.Signal.receivers_for

        def admitted(signal: blinker.Signal, sender: object) -> list[Receiver]:
            receivers = list(all_receivers(signal, sender))
            trusted = list(filter(_may_run, receivers))
            if signal is not signals.readers_init:  # The sources are read already.
                self.has_shut_out |= len(trusted) < len(receivers)
            return trusted

        blinker.Signal.receivers_for = admitted  # type: ignore[method-assign, assignment]
        try:
            yield
        finally:
            blinker.Signal.receivers_for = all_receivers  # type: ignore[method-assign]


def gate_works() -> bool:
    """The gate replaces a method that blinker need not call, so try it on a signal of our own."""
    heard: list[object] = []
    trial = type(signals.initialized)("trial")
    trial.connect(heard.append, weak=False)  # To the gate, that is another plugin's.
    try:
        with Gate().closed():
            trial.send(None)
    except (AttributeError, TypeError):  # The method is gone, or has changed.
        return False
    return not heard


def _may_run(receiver: Receiver) -> bool:
    if _MAKES_A_SUBSITE in getattr(receiver, "__globals__", ()):
        return receiver.__name__ in _OF_SUBSITES
    return (getattr(receiver, "__module__", None) or "").partition(".")[0] == _OURS
