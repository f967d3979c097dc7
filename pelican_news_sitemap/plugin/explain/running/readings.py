"""The articles and pages as the present run read them, for the runs of another time.

Other plugins have helped to read them, as in a build. So a later run needs no plugin's help, and
hands none of them anything.
"""

import copy
from collections.abc import Callable, Collection
from typing import Any

import blinker
from pelican import signals

from ...reading import internals
from ...reading.names import source_of
from ...reading.statuses import status_when_due
from .scratch import Scratch

Receivers = list[tuple[blinker.Signal, Callable[..., None]]]
_BEGINNINGS = (signals.article_generator_init, signals.page_generator_init)


class Readings:
    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        # For each generator of each site: that generator, and its contents by their paths.
        self._kept: dict[object, tuple[Any, dict[str, Any]]] = {}

    def keeping(self) -> Receivers:
        def begin(generator: Any) -> None:
            contents: dict[str, Any] = {}
            self._kept[self._role_of(generator)] = generator, contents

            def keep(content: Any) -> None:
                if content.source_path:
                    contents.setdefault(content.relative_source_path, _copy_of(content))

            internals.watch_reading(generator, keep)

        return [(signal, begin) for signal in _BEGINNINGS]

    def handing_over(self, released: Collection[str]) -> Receivers:
        """Have Pelican take copies of them, with these waiting stories as they are when due."""

        def begin(generator: Any) -> None:
            earlier, contents = self._kept[self._role_of(generator)]
            copies = {path: _copy_of(each) for path, each in contents.items()}
            for each in copies.values():
                if source_of(each) in released:
                    each.status = status_when_due(each)
            internals.replace_reading(generator, earlier, copies)

        return [(signal, begin) for signal in _BEGINNINGS]

    def _role_of(self, generator: Any) -> object:
        settings = generator.settings
        return type(generator), self._scratch.real_output(settings), settings["DEFAULT_LANG"]


def _copy_of(content: Any) -> Any:
    twin = copy.copy(content)
    twin.metadata = dict(content.metadata)  # Pelican makes the links in it whole.
    return twin
