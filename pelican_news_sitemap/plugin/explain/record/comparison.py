"""The one comparison of the last run's pages with this run's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ....stories.records import Decision
from ..keys import PageEvent
from ..telling.explanation import Explanation
from .output import Output
from .pages import Page, Pages, page_without_address, public_page


class Change(NamedTuple):
    event: PageEvent
    name: str  # The source that it is told under, which may be deleted.
    page: Page  # The page that went or stayed. For a new one, that page.
    left: Iterable[str] = ()  # Its files that the build will neither write nor remove.
    withdrawn: str = ""  # The source of the language that is gone.


class Comparison:
    """With no earlier pages, as on a first run, nothing has changed."""

    def __init__(self, earlier: Pages | None, explanation: Explanation) -> None:
        self._explanation = explanation
        self.output = Output(explanation.sites)
        own = (each for each in explanation.decisions if not each.article.is_copy)
        self.decisions = {each.article.name: each for each in own if each.article.source}
        self._public = {
            name: page
            for name, decision in self.decisions.items()
            if (page := public_page(decision, explanation, self.output))
        }
        self.pages = dict(self._public)  # What the record is to keep.
        self.changes: list[Change] = []
        self.newly_public = set(self._public)  # Sources that were not public, under any name.
        self.withdrawn: dict[str, Page] = {}
        if earlier is not None:
            self._compare(earlier)

    def _compare(self, earlier: Pages) -> None:
        names_now = self._names_now(earlier)
        self.newly_public -= {*earlier, *names_now.values()}
        for former_name, old in earlier.items():
            name = names_now.get(former_name, former_name)
            if name in self._public:
                self._note_any_move(name, old)
            elif self._is_to_come_back(self.decisions.get(name)):
                self._note_page_down(name, former_name, old)
            elif not self._explanation.sites[0].has_source_in_flux:  # It may be that source.
                self.withdrawn[name] = old
        self._note_withdrawals()
        newly_public = (name for name in self._public if name in self.newly_public)
        late = filter(self._is_only_too_old, newly_public)
        self.changes += [Change("late", name, self._public[name]) for name in late]

    def _names_now(self, earlier: Pages) -> dict[str, str]:
        """Find each earlier story: at its address, or else under its name, or else by its signs."""
        at_address = {page.address: name for name, page in self._public.items()}
        names = {}
        for name, old in earlier.items():
            stays = name in self._public and self._public[name].address == old.address
            if old.address in at_address and not stays:
                names[name] = at_address[old.address]
            elif name in self.decisions:
                names[name] = name
        if lost := earlier.keys() - names.keys():
            unknown = self.decisions.keys() - earlier.keys() - set(names.values())
            newcomers = {
                name: page_without_address(self.decisions[name].article) for name in unknown
            }
            was, now = _by_own_signs(earlier), _by_own_signs(newcomers)
            for name in lost:
                shared = (sign for sign in earlier[name].signs if sign in was and sign in now)
                if sign := next(shared, None):
                    names[name] = now[sign]
        return names

    def _note_any_move(self, name: str, old: Page) -> None:
        page = self.pages[name]
        has_moved = bool(old.address) and old.address != page.address
        # Files that an earlier build left are still this story's, if it is withdrawn one day.
        left = self.output.left_of(
            {f: each for f, each in old.files.items() if f not in page.files}
        )
        is_back = page.address == old.former_address  # That is what our message asked for.
        former = old.address if has_moved else old.former_address
        self.pages[name] = page._replace(
            former_address="" if is_back else former, files={**page.files, **left}
        )
        if has_moved and not is_back and not self._is_served(old):
            self.changes.append(Change("moved", name, old, left))

    def _is_to_come_back(self, decision: Decision | None) -> bool:
        if not decision:
            return False
        article = decision.article
        is_waiting = article.status == "waiting" or article.source in self._explanation.waiting
        return is_waiting or article.status == "unreadable"

    def _note_page_down(self, name: str, former_name: str, old: Page) -> None:
        # So its return is nothing new. A name that has never been public could give a story away.
        self.pages[former_name] = old
        if old.address and not self._is_served(old):
            self.changes.append(Change("down", name, old, self.output.left_of(old.files)))

    def _note_withdrawals(self) -> None:
        languages: dict[str, dict[str, str]] = defaultdict(dict)
        for name, page in self._public.items():
            languages[page.story][page.language] = name
        told: set[str] = set()
        for name, old in self.withdrawn.items():
            if left := self.output.left_of(old.files):
                self.changes.append(Change("left", name, old, left))
            if old.story and old.language not in languages[old.story]:
                for other in sorted(set(languages[old.story].values()) - told):
                    self.changes.append(
                        Change("other language", other, self._public[other], (), name)
                    )
                    told.add(other)

    def _is_served(self, old: Page) -> bool:
        """Tell whether the build still writes the file behind an address, such as a redirect."""
        return self.output.is_written(old.own_file)

    def _is_only_too_old(self, name: str) -> bool:
        decision = self.decisions[name]
        return decision.reason == "too_old" and decision.without_clock.entry is not None


def _by_own_signs(pages: Mapping[str, Page]) -> dict[tuple[str, str], str]:
    """A sign that two stories share, such as a stock text, tells nothing."""
    counts = Counter(sign for page in pages.values() for sign in set(page.signs))
    return {sign: name for name, page in pages.items() for sign in page.signs if counts[sign] == 1}
