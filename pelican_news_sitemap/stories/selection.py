"""From the decisions on all of a build's articles to the entries of each sitemap."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..sitemap.entry import Entry, NewsEntry, bare_address
from ..values import urls
from ..values.problems import Problem
from ..values.window import DAY, Window
from .day_first import days_misread_from
from .decisions import decide_without_clock, place_in_time
from .duplicates import each_address_once
from .hreflang import link_translations
from .records import Article, Decision, Site
from .review import Review
from .settings import PREFIX

# So many are reviewed, since a misread zone may be what keeps them out. To review a busy day's
# worth would cost a build more than the window does.
_JUST_TOO_OLD = 10


class Selection(NamedTuple):
    """What one index leads to."""

    site: Site  # The one that holds the files.
    decisions: Sequence[Decision]
    entries: Sequence[Entry]


def window_of(site: Site, now: float) -> Window:
    return Window(now, site.settings.max_age_hours, site.settings.future_minutes)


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
        selections.append(Selection(group[0], decisions, entries))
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
    reviews = {site: Review(site, window_of(site, now)) for site in group}
    folder = group[0].settings.layout.folder_url
    decisions = [
        _check_folder(reviews[each.site].of(by_article[id(each.article)]), folder) for each in near
    ]
    if whole_archive:
        decisions += [each for site in group for each in _decide_the_rest(near, site, now)]
        decisions.sort(key=_newest_first)
    return decisions


def _decide(articles: Iterable[Article], site: Site, now: float) -> Iterator[Decision]:
    window = window_of(site, now)
    for article in articles:
        # pelican-i18n-subsites hides its untranslated copies as drafts.
        if article.status == "published" or not article.is_copy:
            yield place_in_time(decide_without_clock(article, site), window)


def _decide_the_rest(near: Iterable[Decision], site: Site, now: float) -> Iterator[Decision]:
    decided = {(each.article.source, each.article.date) for each in near if each.site is site}
    rest = (each for each in site.articles(-math.inf) if (each.source, each.date) not in decided)
    return _decide(rest, site, now)


def _near_articles(site: Site, now: float) -> Iterator[Article]:
    """Yield those in or ahead of the window, and those whose date may have been misread."""
    window = window_of(site, now)
    oldest = window.oldest
    just_too_old: set[str] = set()
    for article in site.articles(oldest - DAY):
        if article.date.end < oldest:
            if len(just_too_old) == _JUST_TOO_OLD:
                break
            just_too_old.add(article.source)
        yield article
    for article in site.articles_on(days_misread_from(window)):
        if article.date.end < oldest and article.source not in just_too_old:
            yield article


def _newest_first(decision: Decision) -> tuple[float, str, str]:
    loc = decision.entry.loc if decision.entry else ""
    return -decision.article.date.start, loc, decision.article.source


def _check_folder(decision: Decision, folder: str) -> Decision:
    if not decision.entry or decision.entry.loc.startswith(folder):
        return decision
    article = decision.article
    fix = f"Set {PREFIX}SAVE_AS to a path in a higher folder."
    if decision.site.main:
        fix = f"Set {PREFIX}SAVE_AS for its subsite."
    elif article.is_translation and not article.has_own_paths:
        fix = (
            "Put ARTICLE_LANG_URL and ARTICLE_LANG_SAVE_AS in that folder. "
            f"Or set {PREFIX}SAVE_AS to a path in a higher folder."
        )
    fault = (
        f"is listed, but Google may refuse it, as it lies outside the sitemap's folder, {folder}"
    )
    problem = Problem("url", decision.entry.loc, f"{fault}. {fix}", not article.has_own_paths)
    return decision._replace(problems=(*decision.problems, problem))


def _last_to_leave(site: Site, now: float) -> list[NewsEntry]:
    """Return the entries of the youngest articles that are out only by age."""
    window = window_of(site, now)
    entries: list[NewsEntry] = []
    for article in site.articles(-math.inf):
        if entries and article.date.end < entries[0].date.end:
            break
        if article.status == "published" and window.is_too_old(article.date):
            entry = decide_without_clock(article, site).entry
            entries += [entry] if entry else []
    return entries
