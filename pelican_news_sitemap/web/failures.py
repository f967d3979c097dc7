"""When to stop asking a server that keeps failing."""

import threading

from ..values.errors import ServerFault, Unreadable
from ..values.problems import counted

MOST_IN_A_ROW = 5


class Failures:
    """Notices when several neighbours in a list of pages have failed. Threads may share it.

    The order in time would mislead: a few pages that hang among many good ones all fail last.
    """

    def __init__(self) -> None:
        self.are_too_many = False
        self._failed: set[int] = set()
        self._lock = threading.Lock()

    def note(self, place: int, fault: Unreadable | None) -> None:
        if not isinstance(fault, ServerFault):
            return
        with self._lock:
            self._failed.add(place)
            for first in range(place - MOST_IN_A_ROW + 1, place + 1):
                if self._failed.issuperset(range(first, first + MOST_IN_A_ROW)):
                    self.are_too_many = True


def gave_up(unread: int, noun: str) -> Unreadable:
    fault = f"The server failed {MOST_IN_A_ROW} times in a row, so the check stopped"
    if unread:
        fault += f" with {counted(unread, noun)} unread"
    return Unreadable("unreachable", fault, fix="Mend the server, then check again.")
