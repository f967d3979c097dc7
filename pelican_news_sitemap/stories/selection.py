"""From the decisions on all of a build's articles to the entries of each sitemap."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple, Protocol

from ..sitemap.entry import Entry, NewsEntry, bare_address
from ..values import urls
from ..values.window import DAY
from .decisions import decide, decide_without_clock
from .duplicates import each_address_once
from .hreflang import link_translations
from .pictures.files import PictureFiles
from .records import Article, Decision
from .remarks.day_first import days_misread_from
from .remarks.pages import PageReview
from .remarks.review import Review
from .settings import Settings

# So many stories are reviewed after they have left the window, since a misread zone may be what
# keeps them out. To review a busy day's worth would cost a build more than the window does.
_JUST_TOO_OLD = 10


class Site(Protocol):
    """The main site or a subsite. Its articles are read on demand, to spare the archive."""

    @property
    def settings(self) -> Settings: ...

    @property
    def files(self) -> PictureFiles: ...

    @property
    def host_robots_txt(self) -> bytes:
        """The robots.txt that this build puts at the root of the site's host, if it does."""

    def articles(self, since: float) -> Iterator[Article]:
        """Yield those whose age counts from this instant or later, the last to age out first."""

    def articles_on(self, days: Collection[date]) -> Iterator[Article]: ...

    def unread(self) -> Iterable[Decision]:
        """Return the decisions on the sources of which Pelican made no article."""


class Selection(NamedTuple):
    """What one index leads to."""

    settings: Settings  # Those of the site that holds the files.
    decisions: Sequence[Decision]
    entries: Sequence[Entry]


def select(sites: Sequence[Site], now: float, *, whole_archive: bool = False) -> list[Selection]:
    """Decide on the sources that bear on the window, or on all."""
    groups = _groups(sites)
    decided = [_decide_group(group, now, whole_archive) for group in groups]
    link_translations(decided)
    # Every subsite fails on the same sources.
    unread = {each.article.source: each for site in reversed(sites) for each in site.unread()}
    decided[0] += unread.values()

    selections = []
    for group, decisions in zip(groups, decided, strict=True):
        entries: Sequence[Entry] = [each.entry for each in decisions if each.entry]
        if not entries and group[0].settings.keep_latest:
            entries = bare_address(entry for site in group for entry in _last_to_leave(site, now))
        selections.append(Selection(group[0].settings, decisions, entries))
    return selections


def _groups(sites: Sequence[Site]) -> list[list[Site]]:
    """A subsite shares the main site's files, unless it has a host or a file name of its own."""
    main = sites[0].settings
    groups = [[sites[0]]]
    for site in sites[1:]:
        own = site.settings
        same_host = urls.origin(own.base) == urls.origin(main.base)
        if not own.save_as or (same_host and own.save_as == main.save_as):
            groups[0].append(site)
        else:
            groups.append([site])
    return groups


def _decide_group(group: Sequence[Site], now: float, whole_archive: bool) -> list[Decision]:
    """Only what a build looks at is reviewed, so that `explain` has the same to say."""
    near = [each for site in group for each in _decide(_near_articles(site, now), site, now)]
    near.sort(key=_newest_first)
    by_article = {id(each.article): each for each in each_address_once(near)}
    folder = group[0].settings.layout.folder_url
    reviews = {id(site.settings): _review_of(site, folder, now) for site in group}
    decisions = [reviews[id(each.settings)].of(by_article[id(each.article)]) for each in near]
    if whole_archive:
        decisions += [each for site in group for each in _decide_the_rest(near, site, now)]
        decisions.sort(key=_newest_first)
    return decisions


def _review_of(site: Site, folder: str, now: float) -> Review:
    pages = PageReview(site.settings, folder, site.host_robots_txt)
    return Review(site.settings.window(now), pages)


def _decide(articles: Iterable[Article], site: Site, now: float) -> Iterator[Decision]:
    window = site.settings.window(now)
    for article in articles:
        # pelican-i18n-subsites hides its untranslated copies as drafts.
        if article.status == "published" or not article.is_copy:
            yield decide(article, site.settings, site.files, window)


def _decide_the_rest(near: Iterable[Decision], site: Site, now: float) -> Iterator[Decision]:
    decided = {_identity(each.article) for each in near if each.settings is site.settings}
    rest = (each for each in site.articles(-math.inf) if _identity(each) not in decided)
    return _decide(rest, site, now)


def _identity(article: Article) -> object:
    """A plugin may make several articles of one file, or an article of none."""
    return article.source, article.date, article.url


def _near_articles(site: Site, now: float) -> Iterator[Article]:
    """Yield those in or ahead of the window, and those whose date may have been misread."""
    window = site.settings.window(now)
    oldest = window.oldest
    just_too_old: list[object] = []
    for article in site.articles(oldest - DAY):
        if article.date.end < oldest:
            if len(just_too_old) == _JUST_TOO_OLD:
                break
            just_too_old.append(_identity(article))
        yield article
    for article in site.articles_on(days_misread_from(window)):
        if article.date.end < oldest and _identity(article) not in just_too_old:
            yield article


def _newest_first(decision: Decision) -> tuple[float, str, str]:
    loc = decision.entry.loc if decision.entry else ""
    return -decision.article.date.start, loc, decision.article.source


def _last_to_leave(site: Site, now: float) -> list[NewsEntry]:
    """Return the entries that aged out last, of the articles that are out only by age."""
    window = site.settings.window(now)
    entries: list[NewsEntry] = []
    for article in site.articles(-math.inf):
        if entries and article.date.end < entries[0].date.end:
            break
        if article.status == "published" and window.is_too_old(article.date):
            entry = decide_without_clock(article, site.settings, site.files, is_reviewed=True).entry
            entries += [entry] if entry else []
    return entries
