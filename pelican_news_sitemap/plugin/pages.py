"""NEWS_SITEMAP_MARKUP: completing the pages that the theme has just written."""

import math
import os
from collections.abc import Iterator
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
from ..values.errors import OutputError
from . import runs
from .build import read_clock
from .collect import PelicanSite, read_sites
from .runs import PageTally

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
    """Take one page at a time, so that memory does not grow with the site."""
    tally = PageTally()
    for name, additions in _wanted(site, now):
        try:
            _complete_page(site.settings.output / name, additions, tally)
        except OutputError as error:
            tally.failures += 1
            tally.first_error = tally.first_error or str(error)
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
    directives = text.word(article.fields.get("googlebot_news")).lower()
    if directives and rules.bars_indexing(directives):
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
        if save_as and site.was_rendered(save_as):
            url = str(getattr(author, "url", ""))
            pages[str(author)] = urls.address(site.settings.base, url, save_as)
    return pages


def _complete_page(path: Path, additions: Additions, tally: PageTally) -> None:
    old = atomic.read(path)
    if not old and not path.is_file():
        return
    new, has_own_article = complete(old, additions)
    if new != old:
        with locked(path.parent):  # Or `expire` could take the temporary file for a stray one.
            atomic.replace({path: new})
    if has_own_article:
        tally.with_own_markup += 1
    elif additions.article:
        tally.with_our_markup += 1
