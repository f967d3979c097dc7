"""Mutual links among the listed translations of a story."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from . import languages
from .records import Decision, Entry

Links = tuple[tuple[str, str], ...]


def link_translations(decisions: Iterable[Decision]) -> Mapping[str, Links]:
    """Return the links of each address that has any."""
    stories: dict[str, list[tuple[Decision, Entry]]] = defaultdict(list)
    for each in decisions:
        settings = each.site.settings
        if each.entry and each.article.story and settings.hreflang and settings.has_address:
            stories[each.article.story].append((each, each.entry))

    links: dict[str, Links] = {}
    for story in stories.values():
        if len(story) > 1:
            # Of two versions with one code, the last to leave the window speaks for it.
            story.sort(key=lambda version: (version[0].article.date.end, version[1].loc))
            by_code = {_code(decision, entry): entry.loc for decision, entry in story}
            mutual = _group((code, loc) for code, loc in by_code.items() if code)
            links |= {loc: mutual for _, loc in mutual}
    return links


def unlink(entry: Entry, gone: set[str]) -> Entry:
    """Remove an entry's links to these addresses."""
    return entry._replace(alternates=_group(x for x in entry.alternates if x[1] not in gone))


def _group(links: Iterable[tuple[str, str]]) -> Links:
    ordered = tuple(sorted(links))
    return ordered if len(ordered) > 1 else ()


def _code(decision: Decision, entry: Entry) -> str:
    """Prefer the tag as typed, whose script and country the news code has lost."""
    article = decision.article
    typed = (languages.typed_tag(article.fields.get("news_language")), article.language)
    tag = next((tag for tag in typed if languages.news_code(tag) == entry.language), entry.language)
    return languages.hreflang_code(tag)
