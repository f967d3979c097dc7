"""The record of `notify` on disk. Each row is read into a state with a name."""

from pathlib import Path
from typing import Any

from ..sitemap.stored import Format
from .states import Listed, Stage, State, States, Withdrawn

INDEXNOW = "indexnow"
SEARCH_CONSOLE = "search_console"
FORMAT = Format("pelican-news-sitemap record", 1, "notify")
# A row of a withdrawn story has one of these words in the place of a checksum.
_WORDS = {Stage.OWED: "owed", Stage.TOLD: "told", Stage.PAGE_LIVE: "page live", Stage.DONE: ""}
_STAGES = {word: stage for stage, word in _WORDS.items()}

ByService = dict[str, States]


def no_states() -> ByService:
    return {INDEXNOW: {}, SEARCH_CONSOLE: {}}


def load(path: Path) -> ByService:
    return FORMAT.load(path, _read) or no_states()


def save(path: Path, by_service: ByService) -> None:
    rows = {
        service: {address: _row(state) for address, state in states.items()}
        for service, states in by_service.items()
    }
    FORMAT.save(path, rows)


def _read(stored: Any) -> ByService:
    return {
        service: {address: _state(row) for address, row in stored[service].items()}
        for service in no_states()
    }


def _state(row: Any) -> State:
    match row:
        case [str(sitemap), str(word), int(time) | float(time), list()] if word in _STAGES:
            return Withdrawn(sitemap, _STAGES[word], time)
        case [str(sitemap), str(checksum), int(time) | float(time), list(links)]:
            pairs = tuple((str(code), str(address)) for code, address in links)
            return Listed(sitemap, checksum, time, pairs)
    raise ValueError(row)


def _row(state: State) -> tuple[object, ...]:
    if isinstance(state, Listed):
        return state
    return state.sitemap, _WORDS[state.stage], state.noticed_at, ()
