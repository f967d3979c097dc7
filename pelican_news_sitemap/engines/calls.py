"""Requests to a service or a site, repeated a few times while their fault may pass."""

import json
import time
from collections.abc import Callable, Container, Mapping
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from ..values import rules
from ..web.client import Client, RequestFailed, Response, TimedOut

PAUSES = (1, 2, 4)  # Seconds before each further try, unless the service names its own.
LONGEST_PAUSE = 60
_MOST_TIME_OUTS = 2
_LONGEST_ANSWER = 2**22  # Bytes.
_LONGEST_QUOTE = 500

Try = Response | RequestFailed


class Refusal(Enum):
    """The kinds of refusal, as far as they decide what to do next."""

    OUTAGE = auto()  # There was no answer, or none of the service's own.
    QUOTA = auto()
    NOT_FOUND = auto()
    BAD_ADDRESS = auto()  # Another address may fare better.
    DENIED = auto()  # No other call would fare better.


class Refused(Exception):
    """A service did not do what was asked. The message says why, with the fix."""

    def __init__(
        self, message: str, kind: Refusal = Refusal.OUTAGE, *, may_have_arrived: bool = False
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.may_have_arrived = may_have_arrived  # Some try got no clear refusal.


class Notice(NamedTuple):
    """One line for the user."""

    text: str
    is_failure: bool = False


class Caller(NamedTuple):
    """Makes requests, and makes each again while its fault may pass."""

    name: str
    client: Client
    on_retry: Callable[[str], None]
    is_busy: Callable[[Response], bool] = lambda response: response.is_busy

    def get(self, url: str, scope: str, limit: int = rules.MAX_BYTES) -> Response:
        """As `Client.get`."""
        return self.repeat(lambda: self.client.get(url, scope, limit), [])

    def call(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        payload: object,
        explain: Callable[[Response], str],
        successes: Container[int],
    ) -> Response:
        """Send JSON, and follow no redirect. Raise Refused for all but the service's success."""
        body = None
        if payload is not None:
            body = json.dumps(payload).encode()
            headers = {**headers, "Content-Type": "application/json; charset=utf-8"}
        send = partial(self.client.send, method, url, headers, body, _LONGEST_ANSWER)
        tries: list[Try] = []
        try:
            response = self.repeat(send, tries)
        except RequestFailed as error:
            message, kind = f"{error}. Check the network, then run again.", Refusal.OUTAGE
        else:
            if response.status in successes and _is_empty_or_json(response):
                return response
            message, kind = f"HTTP {response.status}: {explain(response)}", self.kind_of(response)
        raise Refused(message, kind, may_have_arrived=any(map(_may_have_arrived, tries)))

    def kind_of(self, response: Response) -> Refusal:
        if response.is_success or response.status >= 500 or is_stand_in(response):
            return Refusal.OUTAGE
        if self.is_busy(response):
            return Refusal.QUOTA
        kinds = {400: Refusal.BAD_ADDRESS, 404: Refusal.NOT_FOUND}
        return kinds.get(response.status, Refusal.DENIED)

    def repeat(self, request: Callable[[], Response], tries: list[Try]) -> Response:
        """Return the last answer, or raise the last failure. Each try goes to the list."""
        pauses = iter(PAUSES)
        while True:
            pause: float | None = next(pauses, None)
            try:
                response = request()
            except RequestFailed as error:
                tries.append(error)
                time_outs = sum(isinstance(each, TimedOut) for each in tries)
                if pause is None or not error.may_pass or time_outs == _MOST_TIME_OUTS:
                    raise
                fault = "no answer"
            else:
                tries.append(response)
                if pause is None or not self.is_busy(response):
                    return response
                asked = _seconds_asked_for(response)
                pause = pause if asked is None else asked
                if pause > LONGEST_PAUSE:
                    return response
                fault = f"HTTP {response.status}"
            self.on_retry(f"{self.name}: {fault}; trying again in {pause:.0f} s.")
            time.sleep(pause)


def is_stand_in(response: Response) -> bool:
    """Tell whether a proxy or a bot wall has refused a call, and not the service itself."""
    is_page = response.body.lstrip().startswith(b"<")
    return response.is_bot_wall or (
        is_page and 400 <= response.status < 500 and not response.is_busy
    )


def _is_empty_or_json(response: Response) -> bool:
    """A proxy or a bot wall answers with a page of its own, often under status 200."""
    answer = json_in(response)
    return not response.body.strip() or (isinstance(answer, dict) and "error" not in answer)


def _may_have_arrived(attempt: Try) -> bool:
    """A gateway may fail, or put its own page first, after it has passed a message on."""
    if isinstance(attempt, RequestFailed):
        return attempt.may_have_arrived
    return attempt.is_success or attempt.status >= 500


def when_to_return(response: Response) -> str:
    seconds = _seconds_asked_for(response)
    return f"Run again in {seconds:,.0f} s, as it asks." if seconds else "Run again later."


def json_in(response: Response) -> Any:
    """Return an answer's JSON, or None if it has none."""
    try:
        return json.loads(response.body)
    except (ValueError, RecursionError):
        return None


def field(value: Any, *path: str) -> Any:
    """Follow keys into JSON, where anything may be absent or of another type."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def its_words(message: object) -> str:
    """Quote what a service says, if it says anything."""
    if not (isinstance(message, str) and message.strip()):
        return ""
    return f' It says: "{" ".join(message.split())[:_LONGEST_QUOTE]}"'


def _seconds_asked_for(response: Response) -> float | None:
    """Read Retry-After, which is a number of seconds or a date."""
    value: str = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
