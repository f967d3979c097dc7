"""Mutual links among the listed translations of a story."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..sitemap.entry import Links, NewsEntry, mutual_links
from ..values import languages
from .records import Article, Decision

Version = tuple[Article, NewsEntry]


def link_translations(sitemaps: Sequence[list[Decision]]) -> None:
    """Give the entries in these decisions their links, which may cross between sitemaps."""
    links: dict[str, Links] = {}
    for versions in _stories(each for decisions in sitemaps for each in decisions):
        mutual = _links_among(versions)
        links |= {loc: mutual for _, loc in mutual}
    for decisions in sitemaps:
        for position, each in enumerate(decisions):
            if each.entry and each.entry.loc in links:
                linked = each.entry._replace(alternates=links[each.entry.loc])
                decisions[position] = each._replace(entry=linked)


def _stories(decisions: Iterable[Decision]) -> list[list[Version]]:
    """Group the listed versions of each story that has several."""
    stories: dict[str, list[Version]] = defaultdict(list)
    for each in decisions:
        if each.article.has_translations and each.entry:
            settings = each.settings
            if settings.hreflang and settings.has_address:
                stories[each.article.story].append((each.article, each.entry))
    return [versions for versions in stories.values() if len(versions) > 1]


def _links_among(versions: list[Version]) -> Links:
    # Of two versions with one code, the last to leave the window speaks for it.
    versions.sort(key=lambda version: (version[1].date.end, version[1].loc))
    by_code = {_code(article, entry): entry.loc for article, entry in versions}
    return mutual_links((code, loc) for code, loc in by_code.items() if code)


def _code(article: Article, entry: NewsEntry) -> str:
    """Prefer the tag as typed, whose script and country the news code has lost."""
    for tag in (languages.typed_tag(article.fields.get("news_language")), article.language):
        if languages.news_code(tag) == entry.language:
            return languages.hreflang_code(tag)
    return languages.hreflang_code(entry.language)
