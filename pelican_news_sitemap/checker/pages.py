"""Reading the page of each news entry, a few at a time."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from ..values import rules
from ..values.errors import Unreadable
from ..values.problems import quoted
from .across import Story
from .entries import Listed
from .host import Host
from .page_rules import PageFault, page_faults

AT_A_TIME = 5  # Fewer than a browser asks of one host.


def check_pages(stories: Sequence[Story], host: Host, on_page: Callable[[int, int], None]) -> None:
    results = []
    pool = ThreadPoolExecutor(AT_A_TIME)
    try:
        for faults in pool.map(lambda story: _faults(story[1], host), stories):
            results.append(faults)
            on_page(len(results), len(stories))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C does not wait for the rest.

    none_found = all(faults and faults[0].code == "page-missing" for faults in results)
    if stories and none_found and not host.has_all_pages:
        document, _ = stories[0]
        fix = "Name the output folder or the live address."
        document.findings.add("not-checked", None, "No page lies beside this file", fix)
        return
    for (document, entry), faults in zip(stories, results, strict=True):
        for each in faults:
            fault = f"{quoted(entry.loc)}: {each.fault}"
            document.findings.add(each.code, entry.line, fault, each.fix)


def _faults(entry: Listed, host: Host) -> list[PageFault]:
    try:
        page = host.page(entry.url)
    except Unreadable as error:
        return [PageFault(error.code, str(error), error.fix)]
    if len(page.html) > rules.MAX_BYTES:
        return [PageFault("not-checked", f"The page is over {rules.MAX_BYTES >> 20} MiB")]
    return list(page_faults(page, entry))
