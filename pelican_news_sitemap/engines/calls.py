"""A call to a search engine, repeated a few times while it is busy."""

import json
import time
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

from ..web.client import Client, RequestFailed, Response

PAUSES = (1, 2, 4)  # Seconds before each further try, unless the service names its own.
LONGEST_PAUSE = 60
_LONGEST_ANSWER = 2**22  # Bytes.
_LONGEST_QUOTE = 500


class Refused(Exception):
    """A service did not do what was asked. The message says why, with the fix."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status  # 0 if there was no answer.


class Report(NamedTuple):
    """One line for the user."""

    text: str
    is_failure: bool = False


class Caller(NamedTuple):
    service: str
    client: Client
    on_retry: Callable[[str], None]

    def call(
        self, method: str, url: str, headers: Mapping[str, str], payload: object = None
    ) -> Response:
        """Send JSON, and follow no redirect. Return the last answer, or raise Refused for none."""
        body = None
        if payload is not None:
            body = json.dumps(payload).encode()
            headers = {**headers, "Content-Type": "application/json; charset=utf-8"}
        for usual_pause in (*PAUSES, None):
            try:
                response = self.client.send(method, url, headers, body, _LONGEST_ANSWER)
            except RequestFailed as error:
                raise Refused(f"{error}. Check the network, then run again.") from None
            if usual_pause is None or not is_busy(response):
                break
            asked = _seconds_asked_for(response)
            pause = usual_pause if asked is None else asked
            if pause > LONGEST_PAUSE:
                break
            self.on_retry(f"{self.service}: HTTP {response.status}; trying again in {pause:.0f} s.")
            time.sleep(pause)
        return response


def is_busy(response: Response) -> bool:
    return response.status == 429 or response.status >= 500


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
