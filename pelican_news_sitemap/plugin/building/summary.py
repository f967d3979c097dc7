"""The one line that a build prints."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo

from ...sitemap.entry import news_in
from ...sitemap.layout import Layout
from ...stories.causes import cause_of
from ...stories.exclusions import matching
from ...stories.records import Decision
from ...stories.remarks.review import CACHE_FIX, is_held_by_cache
from ...stories.selection import Selection
from ...stories.settings import PREFIX
from ...values import window
from ...values.problems import counted, printable, quoted, short_path
from ..reading.collect import PelicanSite
from ..reading.fields import stray_defaults
from .outcome import PageTally

LEAD = "News sitemap:"
NO_ADDRESS_HINT = "nothing is written without an absolute SITEURL, such as https://example.com"
_FAR_FUTURE = 100 * 365 * window.DAY


def summarise(
    sites: Sequence[PelicanSite],
    selections: Sequence[Selection],
    now: float,
    left_behind: Sequence[Layout] = (),
    tallies: Sequence[PageTally] = (),
) -> str:
    settings = sites[0].settings
    decisions = [each for selection in selections for each in selection.decisions]
    clauses = [_contents(each) for each in selections if each.settings.save_as]
    clauses += _left_out(decisions, now)
    clauses += _needs_attention(decisions, now)
    clauses += _markup(tallies)
    if change := min(_changes(decisions, now), default=None):
        clauses.append(f"the window next changes {_clock(change, settings.timezone)}")
    clauses += unused_names(sites)
    clauses += map(left_behind_hint, left_behind)
    if settings.now is not None:
        clauses.append(f"{PREFIX}NOW fixes the clock at {_clock(now, settings.timezone)}")
    return printable(f"{LEAD} {'; '.join(clauses)}.")


def left_behind_hint(old: Layout) -> str:
    fix = "delete it and its parts, and submit the new index in its place"
    return f"{short_path(old.index)} was left behind and is stale ({fix})"


def _contents(selection: Selection) -> str:
    settings = selection.settings
    news_count = len(news_in(selection.entries))
    articles = counted(news_count, "article")
    if settings.has_address:
        is_bare = selection.entries and not news_count
        note = " (the latest stays as a bare address)" if is_bare else ""
        return f"{articles} in {settings.layout.index_url}{note}"

    clause = f"{NO_ADDRESS_HINT}; {articles} would be listed"
    if problems := sum(len(each.problems) for each in selection.decisions):
        clause += f", with {counted(problems, 'problem')} that `pelican-news-sitemap explain` shows"
    return clause


def _left_out(decisions: Iterable[Decision], now: float) -> Iterator[str]:
    reasons = Counter(
        each.reason for each in decisions if not each.entry and _is_young_enough(each, now)
    )
    if reasons:
        counts = (f"{count:,} {reason.replace('_', ' ')}" for reason, count in reasons.items())
        yield f"{reasons.total():,} recent left out ({', '.join(counts)})"


def _needs_attention(decisions: Sequence[Decision], now: float) -> Iterator[str]:
    counts = []
    if unreadable := sum(each.reason == "unreadable" for each in decisions):
        counts.append(f"{unreadable:,} unreadable")
    remarked = [each for each in decisions if each.remarks]
    if causes := {cause_of(each.article, remark) for each in remarked for remark in each.remarks}:
        counts.append(counted(len(causes), "remark"))
    if counts:
        yield f"{' and '.join(counts)} (see `pelican-news-sitemap explain`)"
    if held := sum(is_held_by_cache(each, now) for each in remarked):
        yield f"the cache keeps {counted(held, 'scheduled article')} back ({CACHE_FIX})"


def _markup(tallies: Sequence[PageTally]) -> Iterator[str]:
    if any(each.failures for each in tallies):
        yield "markup could not be added to every page"
    elif tallies:
        yield f"markup added to {counted(sum(each.with_our_markup for each in tallies), 'page')}"
    if own := sum(each.with_own_markup for each in tallies):
        yield f"{counted(own, 'page')} already had {'its' if own == 1 else 'their'} own markup"


def _is_young_enough(decision: Decision, now: float) -> bool:
    article = decision.article
    if article.is_copy or not article.date.text or not decision.has_article:
        return False
    return not decision.settings.window(now).is_too_old(article.date)


def _changes(decisions: Iterable[Decision], now: float) -> Iterator[float]:
    """Yield the times from which a rebuild would drop or add a story."""
    for each in decisions:
        published = each.article.date
        if each.entry:
            yield each.settings.window(now).leaves(published)
        elif each.without_clock.entry:
            enters = published.start  # Pelican holds back a waiting story until then.
            if each.reason == "future":
                enters = each.settings.window(now).enters(published)
            if now < enters < now + _FAR_FUTURE:
                yield enters


def unused_names(sites: Sequence[PelicanSite]) -> Iterator[str]:
    """Yield a hint for each name in a filter that no article has, and each stray default."""
    categories: list[str] = []
    tags: list[str] = []
    for site in sites:
        categories += site.settings.categories + site.settings.exclude_categories
        tags += site.settings.tags + site.settings.exclude_tags
    for noun, field, names in (("category", "category", categories), ("tag", "tags", tags)):
        if not names:
            continue
        used = matching(names, (label for site in sites for label in site.labels(field)))
        for name in dict.fromkeys(names):
            if name not in used:
                yield f"no article has the {noun} {quoted(name)} (a typo in the settings?)"
    for key in stray_defaults([site.run for site in sites]):
        fix = "give its plain path from PATH, with no *"
        yield f"EXTRA_PATH_METADATA has {quoted(key)}, which names no file or folder ({fix})"


def _clock(instant: float, zone: tzinfo) -> str:
    moment = window.local_time(instant, zone)
    return f"{moment.date()} {moment:%H:%M} {moment.tzname()}"
