"""Choose which story is listed, where several have the same address."""

from collections.abc import Iterable, Iterator

from .addresses import leads_to_page
from .records import Article, Decision


def each_address_once(newest_first: Iterable[Decision]) -> Iterator[Decision]:
    """Give an address to the newest story whose page is there. The order may change."""
    owners: dict[str, Article] = {}
    pages_elsewhere = []
    for each in newest_first:
        if _has_page_elsewhere(each):
            pages_elsewhere.append(each)
        else:
            yield _claim(each, owners)
    for each in pages_elsewhere:
        yield _claim(each, owners)


def _has_page_elsewhere(decision: Decision) -> bool:
    if not (decision.entry and decision.article.has_own_paths):
        return False
    return not leads_to_page(decision.entry.loc, decision.article.save_as, decision.settings)


def _claim(decision: Decision, owners: dict[str, Article]) -> Decision:
    if not decision.entry:
        return decision
    loc = decision.entry.loc
    if loc in owners:
        cause = f"{owners[loc].name} has the same address; give each a URL of its own"
        return Decision(decision.settings, decision.article, "duplicate", cause)
    owners[loc] = decision.article
    return decision
