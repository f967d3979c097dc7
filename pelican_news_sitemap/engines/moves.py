"""Stories that were withdrawn at one address and added at another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from ..sitemap.entry import NewsEntry
from ..values import text

Likeness = Callable[[NewsEntry], list[object]]


def find_moves(withdrawn: Sequence[NewsEntry], added: Sequence[NewsEntry]) -> dict[str, str]:
    """Return the old address of each story that has surely moved, by its new address."""
    moves = _sole_pairs(withdrawn, added, _title_and_date)
    matched = {*moves, *moves.values()}
    withdrawn = [entry for entry in withdrawn if entry.loc not in matched]
    added = [entry for entry in added if entry.loc not in matched]
    return moves | _sole_pairs(withdrawn, added, _title_or_moment)


def _title_and_date(entry: NewsEntry) -> list[object]:
    return [(entry.language, text.folded(entry.title), entry.date.start)]


def _title_or_moment(entry: NewsEntry) -> list[object]:
    """A day with no time is no moment, and a translation shares its original's."""
    title = (entry.language, text.folded(entry.title))
    moment = (entry.language, entry.date.start)
    return [title, moment] if entry.date.has_time else [title]


def _sole_pairs(
    withdrawn: Sequence[NewsEntry], added: Sequence[NewsEntry], likeness: Likeness
) -> dict[str, str]:
    """Pair two only if each is like the other and like nothing else."""
    old_of = _sole_matches(added, withdrawn, likeness)
    new_of = _sole_matches(withdrawn, added, likeness)
    return {new: old for new, old in old_of.items() if new_of.get(old) == new}


def _sole_matches(
    entries: Iterable[NewsEntry], others: Iterable[NewsEntry], likeness: Likeness
) -> dict[str, str]:
    by_sign = defaultdict(list)
    for other in others:
        for sign in likeness(other):
            by_sign[sign].append(other.loc)
    matches = {}
    for entry in entries:
        # Two are enough to show a doubt.
        alike = {loc for sign in likeness(entry) for loc in by_sign[sign][:2]}
        if len(alike) == 1:
            matches[entry.loc] = alike.pop()
    return matches
