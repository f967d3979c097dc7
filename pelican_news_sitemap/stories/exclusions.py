"""The fields and settings by which a site keeps an article out on purpose."""

import re
from collections.abc import Iterable, Mapping

from ..values import text, urls
from ..values.patterns import lazy
from ..values.problems import quoted
from .records import Article, Reason
from .settings import PREFIX, Settings

_PRIVATE_FIELDS = ("private", "noindex")
_CANONICAL_FIELDS = ("canonical", "canonical_url", "external_canonical")
# "none" alone means noindex; "max-image-preview: none" does not.
_NOINDEX = lazy(r"(?<![\w-])(?<!preview:)(?<!preview: )(?:noindex|none)\b", re.I)


def why_excluded(article: Article, loc: str, settings: Settings) -> tuple[Reason, str] | None:
    """Return the first reason that applies, with its cause and fix."""
    fields = article.fields
    if not article.save_as:
        return "not_written", "Pelican writes no page for it; give it a Save_as"
    is_wanted = _flag(fields, "news_sitemap")
    if is_wanted is False:
        return "opted_out", "news_sitemap is off for it; set news_sitemap: true to list it"
    if cause := _why_not_indexed(fields):
        return "noindex", cause
    if cause := _why_not_original(fields, loc, settings):
        return "canonical", cause
    if not settings.save_as:
        return "filtered", f"{PREFIX}SAVE_AS turns the plugin off for its site"
    if not is_wanted and (cause := _why_filtered(fields, settings)):
        return "filtered", f"{cause}; set news_sitemap: true to list it"
    return None


def matching(names: Iterable[str], labels: Iterable[object]) -> list[str]:
    """Return those names that are the name or slug of one of these categories or tags."""
    spellings = set()
    for label in labels:
        spellings.add(text.folded(str(label)))
        spellings.add(text.folded(getattr(label, "slug", "")))
    return [name for name in names if text.folded(name) in spellings]


def _flag(fields: Mapping[str, object], name: str) -> bool | None:
    return text.flag(fields[name]) if name in fields else None


def _why_not_indexed(fields: Mapping[str, object]) -> str:
    for name in _PRIVATE_FIELDS:
        if name in fields and text.word(fields[name]) and _flag(fields, name) is not False:
            return f"it is marked {name}; remove that field to list it"
    if "robots" in fields and _NOINDEX().search(text.word(fields["robots"])):
        return "its robots field bars indexing; change that field to list it"
    return ""


def _why_not_original(fields: Mapping[str, object], loc: str, settings: Settings) -> str:
    for name in _CANONICAL_FIELDS:
        if name not in fields:
            continue
        link = text.unquoted(text.as_text(fields[name]))
        is_link = link and text.flag(link) is None
        if is_link and not urls.points_to(link, loc, settings.base):
            return f"its {name} is {quoted(link)}; remove that if this is the original"
    return ""


def _why_filtered(fields: Mapping[str, object], settings: Settings) -> str:
    if name := _first_match(settings.exclude_categories, fields, "category"):
        return f"{PREFIX}EXCLUDE_CATEGORIES has {quoted(name)}"
    if name := _first_match(settings.exclude_tags, fields, "tags"):
        return f"{PREFIX}EXCLUDE_TAGS has {quoted(name)}"
    if not (settings.categories or settings.tags):
        return ""
    if _first_match(settings.categories, fields, "category"):
        return ""
    if _first_match(settings.tags, fields, "tags"):
        return ""
    return f"it matches neither {PREFIX}CATEGORIES nor {PREFIX}TAGS"


def _first_match(names: tuple[str, ...], fields: Mapping[str, object], field: str) -> str:
    matches = matching(names, text.as_list(fields.get(field))) if names else ()
    return matches[0] if matches else ""
