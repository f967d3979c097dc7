"""What to say of a crash of Pelican's. Its error seldom names the story."""

import linecache
import re
import traceback
from collections.abc import Iterable
from datetime import datetime
from itertools import product
from typing import Any

from pelican.contents import Content

from ....stories.front_matter.typed import candidates, read_head
from ....values.problems import quoted
from ....values.window import has_impossible_offset
from ...reading import internals
from ...reading.names import content_name, source_of
from .. import keys
from ..messages import Message
from .diagnosis import DATE_FIX
from .error_log import LoggedError, words_of_error


def crash_of_site(error: BaseException, logged: Iterable[LoggedError]) -> Message:
    words = _cannot_read("the site", error)
    words += "".join(f" Before that: {each.text}" for each in logged if not each.source)
    return Message("error", words, keys.crash(type(error).__name__))


def crash_of_run(error: BaseException, generator: Any, logged: Iterable[LoggedError]) -> Message:
    """`generator` is the main site's, if Pelican got that far."""
    read = internals.what_was_read(generator).values() if generator else ()
    stories = sorted(filter(source_of, filter(None, read)), key=source_of)
    if "offset" in str(error) and (message := _on_impossible_offset(stories, error)):
        return message
    if (story := story_behind(error)) and source_of(story):
        return _blaming(story, error, "Correct the front matter.")
    with_a_name = [keys.crash(type(error).__name__, content_name(each)) for each in stories]
    return crash_of_site(error, logged)._replace(keys_in_format_7=with_a_name)


def story_behind(error: BaseException) -> Any:
    """Return the one article or page that the failing line was at work on, if there is one."""
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    variables = frame.f_locals
    in_line = re.findall(r"\w+", linecache.getline(frame.f_code.co_filename, line))
    lacks_a_name = getattr(error, "obj", None)
    # Since Python 3.12, a comprehension's variable is gone. Its story holds the faulty value.
    listed = (each for ones in variables.values() if isinstance(ones, list) for each in ones)
    holders = [each for each in listed if isinstance(each, Content) and _holds(each, lacks_a_name)]
    for suspects in ([lacks_a_name], map(variables.get, ("self", *in_line)), holders):
        if stories := {each for each in suspects if isinstance(each, Content)}:
            return stories.pop() if len(stories) == 1 else None
    return None


def _on_impossible_offset(stories: Iterable[Any], error: BaseException) -> Message | None:
    for story, name in product(stories, ("date", "modified")):
        moment = getattr(story, name, None)
        if not (isinstance(moment, datetime) and has_impossible_offset(moment)):
            continue
        if typed := next(candidates(read_head(source_of(story)), name), None):
            fix = f"The cause is its {name.title()}, {quoted(typed.value)}; {DATE_FIX}."
            return _blaming(story, error, fix)._replace(line=typed.line)
    return None


def _holds(story: Any, value: object) -> bool:
    return value is not None and any(each is value for each in story.metadata.values())


def _blaming(story: Any, error: BaseException, fix: str) -> Message:
    name = content_name(story)
    key = keys.crash(type(error).__name__, name)
    return Message("error", f"{_cannot_read(name, error)} {fix}", key, source_of(story))


def _cannot_read(what: str, error: BaseException) -> str:
    return f"Pelican cannot read {what}, which stops the build: {words_of_error(error)}."
