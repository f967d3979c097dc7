"""The stories that have left the sitemap, and what the live site answers for their pages."""

from collections.abc import Sequence

from ..values import urls
from ..values.errors import Gone, ServerFault, Unreadable
from ..values.same_page import loose_key
from ..values.window import Window
from ..web.failures import Failures
from ..web.finder import SitemapFinder
from ..web.parallel import PAGES_AT_A_TIME, in_parallel
from . import states
from .expected import Expected
from .states import Listed, PageAnswer, Stage, States, Withdrawn


def unlisted(known: States, expected: Sequence[Expected], window: Window) -> States:
    """Return the state of each story that no sitemap lists, and of which there is more to tell."""
    sitemaps = [each.sitemap for each in expected if each.sitemap]
    indexes = {each.url for each in sitemaps}
    hosts = set(map(_host, indexes))
    left: States = {}
    for loc, state in known.items():
        if states.is_at(Stage.DONE, state) or any(loc in each.news for each in sitemaps):
            continue
        # A story of another host may be another site's, unless the source names no site at all.
        if _host(state.sitemap) in hosts or (isinstance(state, Withdrawn) and not sitemaps):
            is_its_index = state.sitemap in indexes
            left[loc] = states.after_leaving(state, window, has_its_index_dropped_it=is_its_index)
    for each in expected:
        for loc, state in each.dropped.items():
            if isinstance(left.get(loc) or known.get(loc), Withdrawn):
                continue  # The record has got further with it.
            left[loc] = state if isinstance(state, Withdrawn) else left.get(loc, state)
    return left


def index_for(sitemap: str, expected: Sequence[Expected]) -> str:
    """Return the index that has taken the place of an earlier one. The key file moves with it."""
    on_host = [each.url for each in expected if _host(each.url) == _host(sitemap)]
    return sitemap if sitemap in on_host or not on_host else on_host[0]


def with_dead_indexes(left: States, finder: SitemapFinder, window: Window) -> States:
    """Count the stories of an index that is gone as dropped by that index."""
    if_dead = {
        loc: states.after_leaving(state, window, has_its_index_dropped_it=True)
        for loc, state in left.items()
        if isinstance(state, Listed)
    }
    doubtful = {state.sitemap for state in if_dead.values() if isinstance(state, Withdrawn)}
    dead = {url for url in doubtful if isinstance(finder.sitemap_at(url).fault, Gone)}
    return left | {loc: state for loc, state in if_dead.items() if state.sitemap in dead}


def ask_for_pages(left: States, finder: SitemapFinder) -> dict[str, PageAnswer]:
    locs = list(left)
    failures = Failures()

    def ask(place: int) -> PageAnswer:
        url = urls.comparable(locs[place])
        if _host(url) != _host(left[locs[place]].sitemap):  # No request leaves the host.
            return PageAnswer.ELSEWHERE
        if failures.are_too_many:
            return PageAnswer.NO_ANSWER
        try:
            response = finder.get(url, urls.root(url), limit=0)
            if response.is_busy:
                raise ServerFault("http-error", response.describe())
        except Unreadable as error:
            failures.note(place, error)
            return PageAnswer.NO_ANSWER if isinstance(error, ServerFault) else PageAnswer.ELSEWHERE
        if response.is_gone:
            return PageAnswer.GONE
        is_live = response.is_success and loose_key(response.url) == loose_key(url)
        return PageAnswer.LIVE if is_live else PageAnswer.ELSEWHERE

    answers = in_parallel(ask, range(len(locs)), PAGES_AT_A_TIME, lambda done, total: None)
    return dict(zip(locs, answers, strict=True))


def _host(url: str) -> str:
    return urls.with_https(urls.root(url))[1]
