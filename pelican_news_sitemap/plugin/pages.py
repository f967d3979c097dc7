"""NEWS_SITEMAP_MARKUP: completing the pages that the theme has just written."""

import math
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ..markup import describe
from ..markup.complete import Additions, complete
from ..sitemap import atomic
from ..sitemap.lock import locked
from ..stories.decisions import decide_without_clock, place_in_time
from ..stories.duplicates import each_address_once
from ..stories.records import Decision
from ..stories.selection import window_of
from ..values import html_text, rules, text, urls
from . import runs
from .build import read_clock
from .collect import PelicanSite, read_sites
from .log import PageTally

# Doing each step for a few pages in a row is quicker, and memory stays flat.
_BATCH = 50
_HOME = "index.html"
_NOT_HTML = (".xml", ".json", ".txt", ".md", ".rst", ".rss", ".atom", ".gmi", ".ics", ".js")


class MarkupGenerator:
    """Pelican runs this after its own pages are written, and before `finalized`.

    So it comes before any plugin that minifies or compresses, whatever their order.
    """

    def __init__(self, context: Any, settings: Any, **unused: object) -> None:
        self.context = context
        self.settings = settings

    def generate_output(self, writer: object) -> None:
        found = runs.find(self.settings)
        if not found:
            return
        run, all_runs = found
        sites = read_sites(all_runs)
        site = sites[all_runs.index(run)]
        if site.settings.writes_files and not any(each.settings.errors for each in sites):
            run.pages = _complete_site(site, read_clock(sites))


def _complete_site(site: PelicanSite, now: float) -> PageTally:
    tally = PageTally()
    wanted = _wanted(site, now)
    while batch := list(islice(wanted, _BATCH)):
        changed: dict[str, list[tuple[Path, bytes]]] = {}  # By folder.
        for name, additions in batch:
            path = site.settings.output / name
            with tally.counting_failures(1):
                if new := _completed(path, additions, tally):
                    changed.setdefault(os.path.dirname(name), []).append((path, new))
        for folder, pages in changed.items():
            # Without the lock, `expire` could take a temporary file for a stray one.
            with tally.counting_failures(len(pages)), locked(site.settings.output / folder):
                for path, page in pages:
                    with tally.counting_failures(1):
                        atomic.replace({path: page})
    return tally


def _wanted(site: PelicanSite, now: float) -> Iterator[tuple[str, Additions]]:
    window = window_of(site, now)
    author_pages = _author_pages(site)
    home = Additions()  # A story may be the home page too.
    decisions = (decide_without_clock(article, site) for article in site.articles(-math.inf))
    for decision in each_address_once(decisions):
        article = decision.article
        name = os.path.normpath(article.save_as)
        if not article.save_as or name.lower().endswith(_NOT_HTML) or site.overwriter_of(article):
            continue
        additions = _for_story(place_in_time(decision, window), author_pages)
        if name == _HOME:
            home = additions
        else:
            yield name, additions
    if site.was_rendered(_HOME):
        yield _HOME, home._replace(website=describe.website(site.settings))


def _for_story(decision: Decision, author_pages: dict[str, str]) -> Additions:
    article = decision.article
    if "googlebot_news" in article.fields:
        directives = text.word(article.fields["googlebot_news"]).lower()
        if rules.bars_indexing(directives):
            return Additions(googlebot_news=directives)
    entry = decision.entry or decision.untimely_entry
    if not entry or article.status != "published":
        return Additions()
    authors = [
        describe.Author(name, author_pages.get(str(author), ""))
        for author in text.as_list(article.authors)
        if (name := html_text.plain_text(author))
    ]
    return Additions(article=describe.news_article(entry, authors, decision.site.settings))


def _author_pages(site: PelicanSite) -> dict[str, str]:
    """Return the address of each author's page that Pelican wrote, by the author's name."""
    pages: dict[str, str] = {}
    for author in site.labels("authors"):
        save_as = str(getattr(author, "save_as", "") or "")
        url = str(getattr(author, "url", "") or "")
        if url and save_as and site.was_rendered(save_as):
            pages[str(author)] = urls.address(site.settings.base, url, save_as)
    return pages


def _completed(path: Path, additions: Additions, tally: PageTally) -> bytes | None:
    """Return a page's new bytes, if it needs any."""
    old = atomic.read(path)
    if not old and not path.is_file():
        return None
    new, has_own_article = complete(old, additions)
    if has_own_article:
        tally.with_own_markup += 1
    elif additions.article:
        tally.with_our_markup += 1
    return None if new == old else new
