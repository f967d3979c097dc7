"""Reading the page of each news entry, a few at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..values.errors import Unreadable
from ..values.problems import counted, quoted
from ..web.parallel import in_parallel
from .across import Story
from .catch_all import CATCH_ALL, HomePages, Likeness, likeness_of
from .entries import Listed
from .host import AskedToStop, Host, NotInFolder
from .page_rules import PageFault, page_faults
from .patience import Patience, gave_up

AT_A_TIME = 5  # Fewer than a browser asks of one host.


class _Result(NamedTuple):
    faults: list[PageFault]
    likeness: Likeness | None = None  # If it has a page.
    has_no_file: bool = False


def check_pages(
    stories: Sequence[Story], host: Host, now: float, on_page: Callable[[int, int], None]
) -> None:
    if not stories:
        return
    reader = _Reader(host, now)
    entries = [entry for _, entry in stories]
    results = in_parallel(reader.read, list(enumerate(entries)), AT_A_TIME, on_page)

    first_document, _ = stories[0]
    if not host.has_all_pages and all(each and each.has_no_file for each in results):
        fix = "Name the output folder or the live address."
        first_document.findings.add("not-checked", None, "No page lies beside this file", fix)
        return
    stop = reader.why_stopped(results.count(None))
    has_any_page = any(result and result.likeness for result in results)
    homes = HomePages(host.home_pages() if has_any_page and not stop else ())
    for (document, entry), result in zip(stories, results, strict=True):
        if result:
            is_home = result.likeness and homes.stand_in_for(entry, result.likeness)
            for each in [CATCH_ALL] if is_home else result.faults:
                fault = f"{quoted(entry.loc)}: {each.fault}"
                document.findings.add(each.code, entry.line, fault, each.fix)
    if stop:
        first_document.findings.add_unreadable(stop)


class _Reader:
    def __init__(self, host: Host, now: float) -> None:
        self._host = host
        self._now = now
        self._patience = Patience()
        self._refusal: AskedToStop | None = None

    def read(self, numbered: tuple[int, Listed]) -> _Result | None:
        """Return None if the server has made us stop."""
        place, entry = numbered
        if self._refusal or self._patience.is_spent:
            return None
        try:
            page = self._host.page(entry.url)
        except AskedToStop as refusal:
            self._refusal = refusal
            return None
        except Unreadable as error:
            self._patience.note(place, error)
            fault = PageFault(error.code, str(error), error.fix)
            return _Result([fault], has_no_file=isinstance(error, NotInFolder))
        return _Result(list(page_faults(page, entry, self._now)), likeness_of(page))

    def why_stopped(self, unread: int) -> Unreadable | None:
        if self._patience.is_spent:
            return gave_up(unread, "page")
        if self._refusal:
            fault = f"{self._refusal}, so the check stopped with {counted(unread, 'page')} unread"
            return Unreadable(self._refusal.code, fault, fix=self._refusal.fix)
        return None
