"""Stories that were withdrawn at one address and added at another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from ..sitemap.entry import NewsEntry
from ..values import text
from ..values.same_page import loose_key

Likeness = Callable[[NewsEntry], list[object]]


def find_moves(withdrawn: Sequence[NewsEntry], added: Sequence[NewsEntry]) -> dict[str, str]:
    """Return the old address of each story that has surely moved, by its new address."""
    moves = _sole_pairs(withdrawn, added, _title_and_date)
    matched = {*moves, *moves.values()}
    withdrawn = [entry for entry in withdrawn if entry.loc not in matched]
    added = [entry for entry in added if entry.loc not in matched]
    return moves | _sole_pairs(withdrawn, added, _title_or_moment)


def slug_to_keep(old_url: str, new_url: str, title: str) -> str:
    """Return the slug that would bring back the old address, but only if that is sure.

    The site's pattern is not known. Words that both names begin or end with may be its own,
    such as a language, unless the new name is just the headline.
    """
    old_folder, _, old = loose_key(old_url).rpartition("/")
    new_folder, _, new = loose_key(new_url).rpartition("/")
    old_words, new_words = text.bare_words(old).split(), text.bare_words(new).split()
    if old_folder != new_folder or not (old_words and new_words) or "?" in old:
        return ""
    share_an_end = old_words[0] == new_words[0] or old_words[-1] == new_words[-1]
    is_headline = new_words == text.bare_words(title).split()
    return old if old_words != new_words and (is_headline or not share_an_end) else ""


def _title_and_date(entry: NewsEntry) -> list[object]:
    return [(entry.language, text.folded(entry.title), entry.date.start)]


def _title_or_moment(entry: NewsEntry) -> list[object]:
    """Return the signs by which a moved story is known: its title, and its time if it has one.

    Each sign has the language, since a translation shares its original's time.
    """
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
        # Two matches are enough to show that the pair is in doubt, so no more are read.
        alike = {loc for sign in likeness(entry) for loc in by_sign[sign][:2]}
        if len(alike) == 1:
            matches[entry.loc] = alike.pop()
    return matches
