"""The states of a story in the record of `notify`, and every step from one to another.

    State                  What happens                                            Next state
    Any                    IndexNow takes the story as it is listed                Listed
    Listed                 It leaves its index while it is in the window           OWED
    Listed                 It has left in another way, and its page is gone        OWED
    Listed                 It has aged out, and its page is not gone               Forgotten
    OWED                   IndexNow takes the withdrawal before the page is gone   TOLD
    TOLD                   Its page is found live, and the user is told so         PAGE_LIVE
    OWED, TOLD, PAGE_LIVE  Its page is found gone, and IndexNow takes that         DONE
    DONE                   The window has passed since it was noticed              Forgotten
    Any other              It is unlisted, and 30 days have passed                 Forgotten

A sitemap file, of which Search Console is told, is only ever Listed.
"""

from datetime import time
from enum import Enum, auto
from typing import NamedTuple

from ..sitemap.entry import Links
from ..values.window import DAY, FIRST_ZONE, HOUR, Window, local_time

_LONGEST_WATCH = 30 * DAY  # Google News keeps a story no longer.


class Listed(NamedTuple):
    """A story or a sitemap file, as far as it takes to tell when it has changed."""

    sitemap: str  # The index that leads to it.
    checksum: str
    ages_from: float = 0  # When a story's age begins, in POSIX seconds.
    links: Links = ()  # Those to its translations, which the checksum leaves out.


class Stage(Enum):
    OWED = auto()  # IndexNow has yet to hear of the withdrawal.
    TOLD = auto()  # It has heard, but the page has not been seen to be gone.
    PAGE_LIVE = auto()  # The same, and the user has been told that the page is live.
    DONE = auto()  # It has heard since the page was gone.


class Withdrawn(NamedTuple):
    sitemap: str
    stage: Stage
    noticed_at: float


State = Listed | Withdrawn
States = dict[str, State]  # By address.


class PageAnswer(Enum):
    """What the site answers for a story that has left the sitemap."""

    GONE = auto()
    LIVE = auto()
    ELSEWHERE = auto()  # It is not gone, but it redirects, is refused, or is on another host.
    NO_ANSWER = auto()


class Step(NamedTuple):
    """What becomes of a story that has left the sitemap, once its page has been asked for."""

    at_once: State | None  # With None, the story is forgotten.
    # IndexNow is to be told, and the story then gets this state.
    once_told: Withdrawn | None = None


def is_same(listed: State, other: State | None) -> bool:
    if not (isinstance(listed, Listed) and isinstance(other, Listed)):
        return False
    return (listed.checksum, listed.links) == (other.checksum, other.links)


def is_at(stage: Stage, state: State | None) -> bool:
    return isinstance(state, Withdrawn) and state.stage is stage


def owed(state: State, now: float) -> Withdrawn:
    """A withdrawal keeps the time at which it was first noticed."""
    noticed_at = state.noticed_at if isinstance(state, Withdrawn) else now // 1
    return Withdrawn(state.sitemap, Stage.OWED, noticed_at)


def after_leaving(state: State, window: Window, *, has_its_index_dropped_it: bool) -> State:
    """A story that stays Listed is in doubt: it may have aged out, or be in another index."""
    is_in_window = isinstance(state, Listed) and state.ages_from >= window.oldest
    return owed(state, window.now) if is_in_window and has_its_index_dropped_it else state


def after_asking(state: State, page: PageAnswer, window: Window) -> Step:
    if isinstance(state, Listed):
        if page is not PageAnswer.GONE:
            has_aged_out = page is not PageAnswer.NO_ANSWER and _latest_end(state) < window.oldest
            return Step(None if has_aged_out else state)
        state = owed(state, window.now)
    if page is PageAnswer.GONE:
        return Step(state, once_told=state._replace(stage=Stage.DONE))
    seen = state._replace(stage=Stage.PAGE_LIVE) if page is PageAnswer.LIVE else None
    if state.stage is Stage.OWED:
        return Step(state, once_told=seen or state._replace(stage=Stage.TOLD))
    return Step(seen or state)


def while_unanswered(taken: State | None, sent: State) -> State:
    """Return the state of a story whose message may or may not have arrived."""
    if taken and is_at(Stage.OWED, taken):
        return taken
    return sent._replace(stage=Stage.OWED) if isinstance(sent, Withdrawn) else sent


def is_worth_keeping(unlisted: State, window: Window) -> bool:
    """A finished withdrawal stays a while, so that the same JSON of `diff` is not sent twice."""
    since = unlisted.ages_from if isinstance(unlisted, Listed) else unlisted.noticed_at
    return since >= (window.oldest if is_at(Stage.DONE, unlisted) else window.now - _LONGEST_WATCH)


def _latest_end(story: Listed) -> float:
    """A day with no time is recorded as ending in the first zone. In the last, it ends later."""
    may_be_a_day = local_time(story.ages_from, FIRST_ZONE).time() == time.min
    return story.ages_from + 26 * HOUR if may_be_a_day else story.ages_from
