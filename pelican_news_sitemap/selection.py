"""From the decisions on all of a build's articles to the entries of each sitemap."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from . import urls
from .decisions import decide, decide_at_any_date
from .hreflang import link_translations
from .problems import Problem, short_path
from .records import Decision, Entry, Site
from .settings import PREFIX
from .window import Window


@dataclass(frozen=True)
class Selection:
    """What one index leads to. The site is the one that holds its files."""

    site: Site
    decisions: Sequence[Decision]
    entries: Sequence[Entry]


def window_of(site: Site, now: float) -> Window:
    return Window(now, site.settings.max_age_hours, site.settings.future_minutes)


def select(sites: Sequence[Site], now: float, look_back: float = 0) -> list[Selection]:
    """Decide on the articles in or ahead of the window, and `look_back` seconds behind it."""
    groups = [(group, _decisions(group, now, look_back)) for group in _groups(sites)]
    links = link_translations(each for _, decisions in groups for each in decisions)
    selections = []
    for group, decisions in groups:
        settings = group[0].settings
        entries = [each.entry for each in decisions if each.entry]
        if links:
            entries = [entry._replace(alternates=links.get(entry.loc, ())) for entry in entries]
        if not entries and settings.keep_latest:
            entries = bare_address(entry for site in group for entry in _last_to_leave(site, now))
        selections.append(Selection(group[0], decisions, entries))
    return selections


def bare_address(aged_out: Iterable[Entry]) -> list[Entry]:
    """Keep the last entry to leave the window, since Search Console objects to an empty file."""
    ranked = sorted((-entry.date.end, entry.loc) for entry in aged_out if entry.date)
    return [Entry(loc) for _, loc in ranked[:1]]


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


def _decisions(group: Sequence[Site], now: float, look_back: float) -> list[Decision]:
    """Decide on a group's articles, newest first, and list each address once."""
    decisions = []
    for site in group:
        window = window_of(site, now)
        for article in site.articles(window.oldest - look_back):
            # pelican-i18n-subsites hides its untranslated copies as drafts.
            if article.status == "published" or not article.is_copy:
                decisions.append(decide(article, site, window))
    decisions.sort(
        key=lambda d: (-d.article.date.start, d.entry.loc if d.entry else "", d.article.source)
    )

    folder = group[0].settings.layout.folder_url
    sources: dict[str, str] = {}
    for position, each in enumerate(decisions):
        if not each.entry:
            continue
        loc = each.entry.loc
        if loc in sources:
            cause = f"{short_path(sources[loc])} has the same address; give each a URL of its own"
            decisions[position] = Decision(each.site, each.article, "duplicate", cause)
        elif not loc.startswith(folder):
            outside = Problem("url", loc, _outside(folder, each.site))
            decisions[position] = each._replace(problems=(*each.problems, outside))
        sources.setdefault(loc, each.article.source)
    return decisions


def _outside(folder: str, site: Site) -> str:
    where = "for its subsite" if site.main else "to a path in a higher folder"
    return (
        f"is listed, but Google may refuse it, as it lies outside the sitemap's folder, {folder}. "
        f"Set {PREFIX}SAVE_AS {where}."
    )


def _last_to_leave(site: Site, now: float) -> list[Entry]:
    """Return the entries of the youngest articles that are out only by age."""
    window = window_of(site, now)
    entries: list[Entry] = []
    youngest = -math.inf
    for article in site.articles(-math.inf):
        if article.date.end < youngest:
            break
        is_old = decide(article, site, window).reason == "too_old"
        if is_old and (entry := decide_at_any_date(article, site).entry):
            youngest = article.date.end
            entries.append(entry)
    return entries
