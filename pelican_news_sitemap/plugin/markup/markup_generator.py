"""NEWS_SITEMAP_MARKUP: what each page that the theme has just written should have."""

import math
import os
from collections.abc import Iterator
from functools import partial
from typing import Any

from ...markup import describe
from ...markup.complete import Additions
from ...stories.decisions import decide
from ...stories.duplicates import each_address_once
from ...stories.front_matter.typed import setting_behind
from ...stories.pictures.choice import find_logo
from ...stories.pictures.links import is_themes_file
from ...stories.records import Article, Decision
from ...values import html_text, rules, text, urls
from ...values.window import with_time
from ..building.build import build_time
from ..building.outcome import TALLIES
from ..reading import runs
from ..reading.collect import PelicanSite, read_sites
from ..reading.site_files import SiteFiles
from .markup_files import complete_files

_HOME = "index.html"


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
        sites = read_sites(all_runs, PelicanSite)
        site = sites[all_runs.index(run)]
        if site.settings.writes_files and not any(each.settings.errors for each in sites):
            TALLIES[run] = complete_files(site.settings.output, _wanted(site, build_time(sites)))


def _wanted(site: PelicanSite, now: float) -> Iterator[tuple[str, Additions]]:
    author_pages = _author_pages(site)
    logo, _ = find_logo(site.settings.logo, site.files)
    home = Additions()  # A story may be the home page too.
    for decision in each_address_once(_decisions(site, now)):
        article = decision.article
        name = os.path.normpath(article.save_as)
        if not article.save_as or article.overwritten_by:
            continue
        additions = _for_story(decision, site.files, author_pages, logo)
        if name == _HOME:
            home = additions
        else:
            yield name, additions
    if site.files.was_rendered(_HOME):
        yield _HOME, home._replace(website=describe.website(site.settings))


def _decisions(site: PelicanSite, now: float) -> Iterator[Decision]:
    """A published story's page gets its markup at any age."""
    window = site.settings.window(now)
    for article in site.articles(-math.inf):
        if article.status == "waiting":  # It has no claim on its address yet.
            yield Decision(site.settings, article, "draft")
        else:
            yield decide(article, site.settings, site.files, window).without_clock


def _for_story(
    decision: Decision, files: SiteFiles, author_pages: dict[str, str], logo: str
) -> Additions:
    article = decision.article
    if "googlebot_news" in article.fields:
        directives = text.word(article.fields["googlebot_news"]).lower()
        if rules.bars_indexing(directives):
            return Additions(googlebot_news=directives)
    entry = decision.entry
    if not entry:
        return Additions()
    authors = [
        describe.Author(name, author_pages.get(str(author), ""))
        for author in text.as_list(article.authors)
        if (name := html_text.plain_text(author))
    ]
    modified = with_time(article.modified) if article.modified and entry.lastmod else ""
    more = describe.BeyondEntry(authors, _own_summary(article), modified, logo)
    return Additions(
        article=describe.news_article(entry, more, decision.settings),
        is_themes_file=partial(is_themes_file, page=entry.loc, files=files),
    )


def _own_summary(article: Article) -> str:
    """Return the summary that was typed. Pelican's automatic one is in no field."""
    fields = (name for name in ("summary", "description") if name in article.fields)
    own = (name for name in fields if not setting_behind(article, name))
    summaries = (html_text.plain_text(article.fields[name]) for name in own)
    return next(filter(None, summaries), "")


def _author_pages(site: PelicanSite) -> dict[str, str]:
    """Return the address of each author's page that Pelican wrote, by the author's name."""
    pages: dict[str, str] = {}
    for author in site.labels("authors"):
        save_as = str(getattr(author, "save_as", "") or "")
        url = str(getattr(author, "url", "") or "")
        if url and save_as and site.files.was_rendered(save_as):
            pages[str(author)] = urls.address(site.settings.base, url, save_as)
    return pages
