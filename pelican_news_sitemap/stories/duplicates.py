"""Of several stories with one address, the one that is listed."""

from collections.abc import Iterable, Iterator

from ..values.problems import short_path
from .addresses import leads_to_page
from .records import Decision


def each_address_once(newest_first: Iterable[Decision]) -> Iterator[Decision]:
    """Give an address to the newest story whose page is there. The order may change."""
    sources: dict[str, str] = {}
    pages_elsewhere = []
    for each in newest_first:
        if _has_page_elsewhere(each):
            pages_elsewhere.append(each)
        else:
            yield _claim(each, sources)
    for each in pages_elsewhere:
        yield _claim(each, sources)


def _has_page_elsewhere(decision: Decision) -> bool:
    if not (decision.entry and decision.article.has_own_paths):
        return False
    return not leads_to_page(decision.entry.loc, decision.article, decision.site.settings)


def _claim(decision: Decision, sources: dict[str, str]) -> Decision:
    if not decision.entry:
        return decision
    loc = decision.entry.loc
    if loc in sources:
        cause = f"{short_path(sources[loc])} has the same address; give each a URL of its own"
        return Decision(decision.site, decision.article, "duplicate", cause)
    sources[loc] = decision.article.source
    return decision
