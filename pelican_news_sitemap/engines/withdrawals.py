"""Stories that have left the sitemap: withdrawn, or only aged out?

One that leaves its index while in the window is withdrawn. Of any other, the page decides: it
may have been withdrawn in its last hours, or as the index moved.
"""

from collections.abc import Sequence

from ..values import urls
from ..values.errors import Gone, ServerFault, Unreadable
from ..values.window import Window
from ..web.failures import Failures
from ..web.live_site import LiveSite
from ..web.parallel import PAGES_AT_A_TIME, in_parallel
from .record import Record
from .record_file import States
from .snapshots import Snapshot


def left_the_sitemap(snapshots: Sequence[Snapshot], record: Record, window: Window) -> States:
    """Return each such story as withdrawn. The record notes those of which that is sure."""
    indexes = {each.url for each in snapshots}
    index_on_host = {_host(each.url): each.url for each in reversed(snapshots)}
    left: States = {}
    sure: States = {}
    for loc, state in record.known().items():
        if any(loc in each.news for each in snapshots) or _host(state.sitemap) not in index_on_host:
            continue
        if state.sitemap not in indexes:  # The key file has moved with the index.
            state = state._replace(sitemap=index_on_host[_host(state.sitemap)])
        elif state.age_from >= window.oldest:
            sure[loc] = state
        left[loc] = state.withdrawn()
    record.owe(sure, window.now)
    return left


def without_the_living(stories: States, record: Record, site: LiveSite, window: Window) -> States:
    """Drop each doubtful withdrawal whose page is not gone. The live sitemap must lack them all."""
    owed = record.owed()
    doubtful = [loc for loc, state in stories.items() if not state.checksum and loc not in owed]
    if not doubtful:
        return stories
    young = {loc for loc in doubtful if stories[loc].age_from >= window.oldest}
    known = record.known()
    old_index_of = {loc: known[loc].sitemap for loc in young if loc in known}
    dead_indexes = {
        url for url in set(old_index_of.values()) if isinstance(site.sitemap_at(url).fault, Gone)
    }
    gone = {loc for loc, index in old_index_of.items() if index in dead_indexes}
    answers = _ask_if_gone([loc for loc in doubtful if loc not in gone], stories, site)
    gone.update(loc for loc, is_gone in answers.items() if is_gone)

    record.owe({loc: stories[loc] for loc in gone}, window.now)
    record.forget(answers.keys() - gone - young)  # A young one is of another index.
    living = set(doubtful) - gone
    return {loc: state for loc, state in stories.items() if loc not in living}


def _ask_if_gone(pages: Sequence[str], stories: States, site: LiveSite) -> dict[str, bool]:
    """Leave out those for which the server failed. The next run asks again."""
    failures = Failures()

    def is_gone(place: int) -> bool | None:
        url = urls.comparable(pages[place])
        if _host(url) != _host(stories[pages[place]].sitemap):  # No request leaves the host.
            return False
        if failures.are_too_many:
            return None
        try:
            response = site.get(url, urls.root(url), limit=0)
            if response.is_busy:
                raise ServerFault("http-error", response.describe())
        except Unreadable as error:
            failures.note(place, error)
            return None if isinstance(error, ServerFault) else False
        return response.is_gone

    answers = in_parallel(is_gone, range(len(pages)), PAGES_AT_A_TIME, lambda done, total: None)
    return {page: gone for page, gone in zip(pages, answers, strict=True) if gone is not None}


def _host(url: str) -> str:
    return urls.with_https(urls.root(url))[1]
