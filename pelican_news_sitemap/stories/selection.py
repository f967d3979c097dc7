"""From the decisions on all of a build's articles to the entries of each sitemap."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..sitemap.entry import Entry, NewsEntry, bare_address
from ..values import urls
from ..values.problems import Problem, short_path
from ..values.window import Window
from .decisions import decide_without_clock, place_in_time
from .hreflang import link_translations
from .records import Decision, Site
from .settings import PREFIX


class Selection(NamedTuple):
    """What one index leads to."""

    site: Site  # The one that holds the files.
    decisions: Sequence[Decision]
    entries: Sequence[Entry]


def window_of(site: Site, now: float) -> Window:
    return Window(now, site.settings.max_age_hours, site.settings.future_minutes)


def select(sites: Sequence[Site], now: float, look_back: float = 0) -> list[Selection]:
    """Decide on the articles in or ahead of the window, and `look_back` seconds behind it."""
    groups = _groups(sites)
    decided = [_decide_group(group, now, look_back) for group in groups]
    link_translations(decided)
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


def _decide_group(group: Sequence[Site], now: float, look_back: float) -> list[Decision]:
    """Decide on a group's articles, newest first, and list each address once."""
    decisions = [each for site in group for each in _decide_site(site, now, look_back)]
    decisions.sort(key=_newest_first)

    folder = group[0].settings.layout.folder_url
    sources: dict[str, str] = {}
    for position, each in enumerate(decisions):
        if not each.entry:
            continue
        loc = each.entry.loc
        if loc in sources:
            cause = f"{short_path(sources[loc])} has the same address; give each a URL of its own"
            decisions[position] = Decision(each.site, each.article, "duplicate", cause)
            continue
        sources[loc] = each.article.source
        if not loc.startswith(folder):
            outside = Problem("url", loc, _outside(folder, each.site))
            decisions[position] = each._replace(problems=(*each.problems, outside))
    return decisions


def _decide_site(site: Site, now: float, look_back: float) -> Iterator[Decision]:
    window = window_of(site, now)
    for article in site.articles(window.oldest - look_back):
        # pelican-i18n-subsites hides its untranslated copies as drafts.
        if article.status == "published" or not article.is_copy:
            yield place_in_time(decide_without_clock(article, site), window)


def _newest_first(decision: Decision) -> tuple[float, str, str]:
    loc = decision.entry.loc if decision.entry else ""
    return -decision.article.date.start, loc, decision.article.source


def _outside(folder: str, site: Site) -> str:
    where = "for its subsite" if site.main else "to a path in a higher folder"
    return (
        f"is listed, but Google may refuse it, as it lies outside the sitemap's folder, {folder}. "
        f"Set {PREFIX}SAVE_AS {where}."
    )


def _last_to_leave(site: Site, now: float) -> list[NewsEntry]:
    """Return the entries of the youngest articles that are out only by age."""
    window = window_of(site, now)
    entries: list[NewsEntry] = []
    for article in site.articles(-math.inf):
        if entries and article.date.end < entries[0].date.end:
            break
        decision = place_in_time(decide_without_clock(article, site), window)
        if decision.reason == "too_old" and decision.untimely_entry:
            entries.append(decision.untimely_entry)
    return entries
