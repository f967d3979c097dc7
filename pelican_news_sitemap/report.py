"""What a build says: its warnings and its one-line summary."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo

from . import window
from .decisions import decide_at_any_date, matching
from .layout import Layout
from .problems import counted, printable, quoted, short_path
from .records import Decision, Site
from .selection import Selection, window_of
from .settings import PREFIX

LEAD = "News sitemap:"
_REPEATS_SHOWN = 10
_FAR_FUTURE = 100 * 365 * window.DAY


def article_warnings(decisions: Iterable[Decision]) -> Iterator[str]:
    """Name each problem with its source. One that fills the site is cut short."""
    seen: Counter[tuple[str, str]] = Counter()
    for decision in decisions:
        for problem in decision.problems:
            seen[problem.field, problem.text] += 1
            if seen[problem.field, problem.text] <= _REPEATS_SHOWN:
                yield f"{printable(short_path(decision.article.source))}: {problem}"
    for (field, _), count in seen.items():
        if count > _REPEATS_SHOWN:
            more = counted(count - _REPEATS_SHOWN, "more value")
            yield printable(
                f"{field}: the same for {more}; `pelican-news-sitemap explain` lists all."
            )


def summary(
    sites: Sequence[Site],
    selections: Sequence[Selection],
    now: float,
    left_behind: Sequence[Layout] = (),
) -> str:
    settings = sites[0].settings
    decisions = [each for selection in selections for each in selection.decisions]
    clauses = [_contents(selection) for selection in selections if selection.site.settings.save_as]
    left_out = Counter(
        each.reason
        for each in decisions
        if each.article.date.text and not (each.entry or each.article.is_copy)
        if not window_of(each.site, now).is_too_old(each.article.date)
    )
    if left_out:
        reasons = ", ".join(f"{n:,} {reason.replace('_', ' ')}" for reason, n in left_out.items())
        clauses.append(f"{left_out.total():,} recent left out ({reasons})")
    if change := min(_changes(decisions, now), default=None):
        clauses.append(f"the window next changes {_clock(change, settings.timezone)}")
    clauses += _unused_names(sites)
    clauses += [
        f"{short_path(old.index)} was left behind and is stale (delete it and its parts, "
        "and submit the new index in its place)"
        for old in left_behind
    ]
    if settings.now is not None:
        clauses.append(f"{PREFIX}NOW fixes the clock at {_clock(now, settings.timezone)}")
    return printable(f"{LEAD} {'; '.join(clauses)}.")


def _contents(selection: Selection) -> str:
    settings = selection.site.settings
    articles = counted(sum(1 for entry in selection.entries if entry.date), "article")
    if not settings.has_address:
        problems = sum(len(each.problems) for each in selection.decisions)
        found = f", with {counted(problems, 'problem')} that `pelican-news-sitemap explain` shows"
        return (
            "nothing is written without an absolute SITEURL, such as https://example.com; "
            f"{articles} would be listed{found if problems else ''}"
        )
    is_bare = selection.entries and not selection.entries[0].date
    note = " (the latest stays as a bare address)" if is_bare else ""
    return f"{articles} in {settings.layout.index_url}{note}"


def _changes(decisions: Iterable[Decision], now: float) -> Iterator[float]:
    """Yield the times from which a rebuild would drop or add a story."""
    for each in decisions:
        article, own = each.article, window_of(each.site, now)
        if each.entry:
            yield own.leaves(article.date)
        elif each.reason == "future" or article.status == "scheduled":
            enters = own.enters(article.date) if each.reason == "future" else article.date.start
            if now < enters < now + _FAR_FUTURE and decide_at_any_date(article, each.site).entry:
                yield enters


def _unused_names(sites: Sequence[Site]) -> Iterator[str]:
    for field, noun, setting in (("category", "category", "categories"), ("tags", "tag", "tags")):
        names = dict.fromkeys(
            name
            for site in sites
            for key in (setting, f"exclude_{setting}")
            for name in getattr(site.settings, key)
        )
        if names:
            used = matching(names, (label for site in sites for label in site.labels(field)))
            for name in names:
                if name not in used:
                    yield f"no article has the {noun} {quoted(name)} (a typo in the settings?)"


def _clock(instant: float, zone: tzinfo) -> str:
    moment = window.local_time(instant, zone)
    return f"{moment.date()} {moment:%H:%M} {moment.tzname()}"
