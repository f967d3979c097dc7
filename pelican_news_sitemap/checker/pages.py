"""Reading the page and the pictures of each news entry, a few at a time."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from ..values import html_text, same_page, text
from ..values.errors import AskedToStop, Unreadable
from ..values.problems import counted, quoted
from ..web.failures import Failures, gave_up
from ..web.parallel import PAGES_AT_A_TIME, in_parallel
from .entries import CheckedEntry
from .page_rules import PageFault, canonicals_of, page_faults
from .site_rules import Story
from .storage import NotInFolder, Page, Storage

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Progress = Callable[[int, int], None]

_CATCH_ALL = PageFault(
    "page-missing",
    "The server answers with the home page",
    "Deploy the story's page, and have the host answer 404 for a missing one.",
)


class _Likeness(NamedTuple):
    """Enough of a page to compare it with others, without keeping it."""

    url: str  # After any redirects.
    digest: bytes  # Empty if it is not HTML.
    canonicals: list[str]


class _Read(NamedTuple):
    faults: list[PageFault]
    likeness: _Likeness


def check_pages(
    stories: Sequence[Story],
    storage: Storage,
    now: float,
    on_page: Progress,
    is_missing: dict[str, bool],
) -> None:
    """Add the findings on each story's page and pictures.

    `is_missing` keeps the answer for each picture, so that none is asked for twice.
    """

    def read(entry: CheckedEntry) -> _Read:
        page = storage.page(entry.url)
        return _Read(list(page_faults(page, entry, now)), _likeness_of(page))

    if not stories:
        return
    findings = stories[0][0].findings
    results, stop = _ask_each(read, [entry for _, entry in stories], "page", on_page)
    if not storage.has_all_pages and all(isinstance(each, NotInFolder) for each in results):
        fix = "Name the output folder or the live address."
        findings.add("not-checked", None, "No page lies beside this file", fix)
        return
    has_any_page = any(isinstance(each, _Read) for each in results)
    homes = list(map(_likeness_of, storage.home_pages())) if has_any_page and not stop else []
    _report_pages(list(zip(stories, results, strict=True)), homes)
    if stop := stop or _check_pictures(stories, storage, is_missing):
        findings.add_unreadable(stop)


def _report_pages(
    results: Sequence[tuple[Story, _Read | Unreadable | None]], homes: Sequence[_Likeness]
) -> None:
    by_words: dict[bytes, list[Story]] = defaultdict(list)
    for story, result in results:
        _, entry = story
        if isinstance(result, Unreadable):
            _report(story, PageFault(result.code, str(result), result.fix))
        elif result and _is_home_page(result.likeness, entry, homes):
            _report(story, _CATCH_ALL)
        elif result:
            for fault in result.faults:
                _report(story, fault)
            by_words[result.likeness.digest].append(story)
    by_words.pop(b"", None)
    for alike in by_words.values():
        _check_titles_agree(alike)


def _check_titles_agree(alike: Sequence[Story]) -> None:
    first, *others = (entry for _, entry in alike)
    if unlike := [each for each in others if text.folded(each.title) != text.folded(first.title)]:
        fault = f"Its page has the same words as that of {quoted(unlike[0].loc)}, another story"
        if len(others) > 1:
            fault += f", and of {len(others) - 1:,} more"
        _report(alike[0], PageFault("page-same", fault))


def _check_pictures(
    stories: Sequence[Story], storage: Storage, is_missing: dict[str, bool]
) -> Unreadable | None:
    """Return why the asking stopped, if it did."""
    listed = dict.fromkeys(url for _, entry in stories for url in entry.images)
    new = [url for url in listed if url not in is_missing]
    answers, stop = _ask_each(storage.lacks_picture, new, "picture", lambda done, total: None)
    is_missing.update((url, answer is True) for url, answer in zip(new, answers, strict=True))
    for story in stories:
        _, entry = story
        for url in filter(is_missing.get, entry.images):
            _report(story, PageFault("image-missing", f"Its picture, {quoted(url)}, is missing"))
    return stop


def _report(story: Story, fault: PageFault) -> None:
    document, entry = story
    document.findings.add(fault.code, entry.line, f"{quoted(entry.loc)}: {fault.fault}", fault.fix)


def _ask_each(
    ask: Callable[[Item], Answer], items: Sequence[Item], noun: str, on_progress: Progress
) -> tuple[list[Answer | Unreadable | None], Unreadable | None]:
    """Return each answer or fault, and why the asking stopped. An item not asked for has None."""
    failures = Failures()
    refusals: list[AskedToStop] = []

    def ask_one(place: int) -> Answer | Unreadable | None:
        if refusals or failures.are_too_many:
            return None
        try:
            return ask(items[place])
        except AskedToStop as refusal:
            refusals.append(refusal)
            return None
        except Unreadable as error:
            failures.note(place, error)
            return error.with_traceback(None)  # A traceback would keep the page in memory.

    answers = in_parallel(ask_one, range(len(items)), PAGES_AT_A_TIME, on_progress)
    unread = answers.count(None)
    if failures.are_too_many:
        return answers, gave_up(unread, noun)
    if refusals:
        fault = f"{refusals[0]}, so the check stopped with {counted(unread, noun)} unread"
        return answers, Unreadable(refusals[0].code, fault, fix=refusals[0].fix)
    return answers, None


def _likeness_of(page: Page) -> _Likeness:
    # Only the words are compared, since a host may put a new token into the tags of each answer.
    words = html_text.plain_text(page.html.decode(errors="replace")).encode()
    digest = hashlib.sha256(words or page.html).digest() if page.html else b""
    return _Likeness(page.url, digest, canonicals_of(page))


def _is_home_page(answer: _Likeness, entry: CheckedEntry, homes: Sequence[_Likeness]) -> bool:
    """A story may itself be the home page, or be shown there whole."""
    if any(same_page.may_mean(link, entry.url) for link in answer.canonicals):
        return False
    return any(
        answer.url == home.url or (answer.digest and answer.digest == home.digest)
        for home in homes
        if not same_page.may_mean(home.url, entry.url)
    )
