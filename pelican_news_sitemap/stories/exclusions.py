"""The fields and settings by which a site keeps an article out on purpose."""

from collections.abc import Iterable, Mapping

from ..values import rules, text
from ..values.problems import quoted
from .addresses import CANONICAL_FIELDS, canonical_links, points_to
from .records import Article, Reason
from .settings import PREFIX, Settings

SECRET_FIELD = "password"  # With it, pelican-encrypt-content locks a story's text.
_PRIVATE_FIELDS = ("private", "noindex")
ROBOTS_FIELDS = ("robots", "googlebot", "googlebot_news")
FLAG_FIELDS = ("news_sitemap", "sitemap", "disallow", *_PRIVATE_FIELDS)
# The fields that can lead to each reason.
FIELDS_BY_REASON = {
    "not_written": ("save_as",),
    "opted_out": ("news_sitemap", "sitemap"),
    "noindex": (SECRET_FIELD, "disallow", *_PRIVATE_FIELDS, *ROBOTS_FIELDS),
    "canonical": CANONICAL_FIELDS,
}


def why_excluded(article: Article, loc: str, settings: Settings) -> tuple[Reason, str] | None:
    """Return the first reason that applies, with its cause and fix."""
    fields = article.fields
    if not article.save_as:
        fix = "give it a Save_as" if article.url else "give it a Save_as, and fill in its empty URL"
        return "not_written", f"Pelican writes no page for it; {fix}"
    if exclusion := _why_it_excludes_itself(article, loc, settings):
        return exclusion
    if not settings.save_as:
        return "filtered", f"{PREFIX}SAVE_AS turns the plugin off for its site"
    if settings.has_filters and not _flag(fields, "news_sitemap"):
        cause = _why_filtered(fields, settings)
        return ("filtered", f"{cause}; set news_sitemap: true to list it") if cause else None
    return None


def _why_it_excludes_itself(
    article: Article, loc: str, settings: Settings
) -> tuple[Reason, str] | None:
    fields = article.fields
    is_wanted = _flag(fields, "news_sitemap")
    if is_wanted is False:
        return "opted_out", "news_sitemap is off for it; set news_sitemap: true to list it"
    if not is_wanted and _flag(fields, "sitemap") is False:
        return "opted_out", "its Sitemap field is false; set news_sitemap: true to list it"
    if cause := _why_not_indexed(fields):
        return "noindex", cause
    for name, link in canonical_links(article):
        if not points_to(link, loc, settings):
            return "canonical", f"its {name} is {quoted(link)}; remove that if this is the original"
    return None


def keeps_out(name: str, value: str) -> bool:
    """Tell whether this one field, whatever the settings, may keep its story out."""
    fields = {name: value}
    is_opted_out = name in FIELDS_BY_REASON["opted_out"] and _flag(fields, name) is False
    return is_opted_out or name in CANONICAL_FIELDS or bool(_why_not_indexed(fields))


def matching(names: Iterable[str], labels: Iterable[object]) -> list[str]:
    """Return those names that are the name or slug of one of these categories or tags."""
    spellings = set()
    for label in labels:
        spellings.add(text.folded(str(label)))
        spellings.add(text.folded(getattr(label, "slug", "")))
    return [name for name in names if text.folded(name) in spellings]


def categories_in(fields: Mapping[str, object]) -> list[object]:
    """pelican-more-categories gives a story several, and shows it under their ancestors too."""
    # Without that plugin, a field of this name is only text.
    several = [each for each in text.as_list(fields.get("categories")) if hasattr(each, "slug")]
    own = several or text.as_list(fields.get("category"))
    return [ancestor for each in own for ancestor in getattr(each, "ancestors", [each])]


def _flag(fields: Mapping[str, object], name: str) -> bool | None:
    return text.flag(fields[name]) if name in fields else None


def _why_not_indexed(fields: Mapping[str, object]) -> str:
    if fields.get(SECRET_FIELD) not in (None, ""):
        return "it has a Password, so Google cannot read it; remove that field to list it"
    for name in _PRIVATE_FIELDS:
        if name in fields and text.word(fields[name]) and _flag(fields, name) is not False:
            return f"it is marked {name}; remove that field to list it"
    if _flag(fields, "disallow"):
        return "it is marked disallow; remove that field to list it"
    for name in ROBOTS_FIELDS:
        if name in fields and rules.bars_indexing(text.word(fields[name])):
            return f"its {name.replace('_', '-')} field bars indexing; change that field to list it"
    return ""


def _why_filtered(fields: Mapping[str, object], settings: Settings) -> str:
    categories = categories_in(fields)
    tags = text.as_list(fields.get("tags"))
    if names := matching(settings.exclude_categories, categories):
        return f"{PREFIX}EXCLUDE_CATEGORIES has {quoted(names[0])}"
    if names := matching(settings.exclude_tags, tags):
        return f"{PREFIX}EXCLUDE_TAGS has {quoted(names[0])}"
    if not (settings.categories or settings.tags):
        return ""
    if matching(settings.categories, categories) or matching(settings.tags, tags):
        return ""
    return f"it matches neither {PREFIX}CATEGORIES nor {PREFIX}TAGS"
