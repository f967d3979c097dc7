"""While the build is stopped, no page changes. So a story that is withdrawn stays public."""

from collections.abc import Iterator, Sequence

from ....stories.front_matter.typed import read_head, words_of
from ....stories.front_matter.withholding import withholding_statuses
from ....values.problems import short_path
from .comparison import Change, Comparison
from .pages import Page, Pages, digest


def withdrawn_meanwhile(comparison: Comparison) -> Iterator[Change]:
    """A story may also lack its page only because Pelican fails on it."""
    for name, old in comparison.withdrawn.items():
        decision = comparison.decisions.get(name)
        if not decision or decision.article.status in ("draft", "skipped"):
            yield Change("stuck", name, old)


def withdrawn_before_a_crash(earlier: Pages, sources: Sequence[str]) -> Iterator[Change]:
    """Go by the sources as they are typed, since Pelican has made no stories of them."""
    if not (earlier and sources):
        return
    by_name = {short_path(each): each for each in sources}
    newcomers = {name: words_of(read_head(by_name[name])) for name in by_name.keys() - earlier}
    for name, old in earlier.items():
        if name not in by_name and old.files:
            headline = words_of(old.files[old.own_file])
            name = min((each for each in newcomers if headline in newcomers[each]), default=name)
        if name not in by_name or _is_withdrawn(by_name[name], old):
            yield Change("stuck", name, old)


def _is_withdrawn(source: str, old: Page) -> bool:
    """A hidden story keeps its page."""
    has_changed = digest(read_head(source)) != old.text
    return has_changed and bool(withholding_statuses(source) - {"hidden"})
