"""The decision on one article: in or out, and why."""

import re
from collections.abc import Iterable

from . import rules, text, urls
from .fields import make_entry
from .problems import Problem, quoted
from .records import Article, Decision, Reason, Site
from .settings import PREFIX, Settings
from .window import Window

_CANONICAL_FIELDS = ("canonical", "canonical_url", "external_canonical")
# "none" alone means noindex; "max-image-preview: none" does not.
_NOINDEX = re.compile(r"(?<![\w-])(?<!preview:)(?<!preview: )(?:noindex|none)\b", re.I)


def decide(article: Article, site: Site, window: Window) -> Decision:
    """Give the first reason that applies. The date comes early: old articles are not checked."""
    if article.status == "hidden":
        return Decision(site, article, "hidden")
    if article.status != "published":
        return Decision(site, article, "draft")
    if window.is_future(article.date):
        return Decision(site, article, "future")
    if window.is_too_old(article.date):
        return Decision(site, article, "too_old")
    return decide_at_any_date(article, site)


def decide_at_any_date(article: Article, site: Site) -> Decision:
    """Decide as if the article were published and inside the window."""
    try:
        return _judge(article, site)
    except Exception as error:  # YAML and other plugins can put any object in a field.
        sentence = "cannot be read, so the article is left out. Make its fields plain text."
        return Decision(
            site, article, "invalid", problems=(Problem("front matter", error, sentence),)
        )


def _judge(article: Article, site: Site) -> Decision:
    settings = site.settings
    loc, fault = address_of(article, settings)
    if barred := _barred(article, loc, settings):
        return Decision(site, article, *barred)
    if article.is_copy:
        return Decision(site, article, "duplicate", "a subsite's copy; it counts on its own site")
    if not fault and not loc.startswith(f"{settings.base}/"):
        return Decision(site, article, "off_site", f"its URL, {loc}, lies outside SITEURL")

    problems: list[Problem] = []
    entry = None
    if fault:
        fix = "Change its slug or URL."
        problems.append(Problem("url", article.url, f"{fault}, so the article is left out. {fix}"))
    else:
        entry = make_entry(article, site, loc, problems)
    reason: Reason = "listed" if entry else "invalid"
    return Decision(site, article, reason, "", entry, tuple(problems))


def address_of(article: Article, settings: Settings) -> tuple[str, str]:
    """Return the article's address, and why Google would refuse it."""
    try:
        loc = urls.address(settings.base, article.url, article.save_as)
    except ValueError:
        return "", "is not an address"
    is_ours = settings.has_address and loc.startswith(settings.base)
    return loc, rules.address_fault(loc) if is_ours else ""


def _barred(article: Article, loc: str, settings: Settings) -> tuple[Reason, str] | None:
    fields = article.fields
    if not article.save_as:
        return "not_written", "Pelican writes no page for it; give it a Save_as"
    wanted = text.flag(fields["news_sitemap"]) if "news_sitemap" in fields else None
    if wanted is False:
        return "opted_out", "news_sitemap is off for it; set news_sitemap: true to list it"
    for name in ("private", "noindex"):
        if name in fields and text.word(fields[name]) and text.flag(fields[name]) is not False:
            return "noindex", f"it is marked {name}; remove that field to list it"
    if "robots" in fields and _NOINDEX.search(text.word(fields["robots"])):
        return "noindex", "its robots field bars indexing; change that field to list it"
    for name in _CANONICAL_FIELDS:
        link = text.unquoted(text.as_text(fields[name])) if name in fields else ""
        if link and text.flag(link) is None and not urls.points_to(link, loc, settings.base):
            return "canonical", f"its {name} is {quoted(link)}; remove that if this is the original"
    if not settings.save_as:
        return "filtered", f"{PREFIX}SAVE_AS turns the plugin off for its site"
    if not wanted and (cause := _filtered(article, settings)):
        return "filtered", f"{cause}; set news_sitemap: true to list it"
    return None


def _filtered(article: Article, settings: Settings) -> str:
    def has(field: str, names: Iterable[str]) -> str:
        return next(iter(matching(names, text.as_list(article.fields.get(field)))), "")

    if settings.exclude_categories and (name := has("category", settings.exclude_categories)):
        return f"{PREFIX}EXCLUDE_CATEGORIES has {quoted(name)}"
    if settings.exclude_tags and (name := has("tags", settings.exclude_tags)):
        return f"{PREFIX}EXCLUDE_TAGS has {quoted(name)}"
    if (settings.categories or settings.tags) and not (
        has("category", settings.categories) or has("tags", settings.tags)
    ):
        return f"it matches neither {PREFIX}CATEGORIES nor {PREFIX}TAGS"
    return ""


def matching(names: Iterable[str], labels: Iterable[object]) -> list[str]:
    """Return those names that are the name or slug of one of these categories or tags."""
    keys = {text.folded(key) for each in labels for key in (str(each), getattr(each, "slug", ""))}
    return [name for name in names if text.folded(name) in keys]
