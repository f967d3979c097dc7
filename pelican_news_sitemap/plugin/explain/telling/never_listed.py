"""The fault of a site whose sitemap would stay empty, whatever it published."""

from collections import Counter
from collections.abc import Sequence

from ....stories.decisions import LISTABLE_STATUSES
from ....stories.exclusions import FIELDS_BY_REASON
from ....stories.front_matter.typed import setting_behind
from ....stories.records import Decision
from ....stories.remarks.review import FILE_TIMES
from ....values.problems import counted
from .. import keys
from ..messages import Message


def never_listed(decisions: Sequence[Decision], hints: Sequence[str]) -> Message | None:
    """Name the commonest reason, if no published article could be listed at any age."""
    published = [
        each.without_clock
        for each in decisions
        if each.article.status in LISTABLE_STATUSES and not each.article.is_copy
    ]
    if not published or any(each.entry or _has_partial_date(each) for each in published):
        return None
    [(reason, count)] = Counter(each.reason for each in published).most_common(1)
    sample = next(each for each in published if each.reason == reason)
    is_by_file = reason == "undated" and sample.article.is_dated_by_file
    problem = FILE_TIMES if is_by_file else next(iter(sample.problems), None)
    why = str(problem) if problem else f"{_why(sample)}."
    text = (
        f"No article can be listed at any age, so the sitemap stays empty. The commonest reason, "
        f"for {counted(count, 'article')}, is {reason}: {why}"
    )
    text += "".join(f" Also, {hint}." for hint in hints)
    # With the key of the setting's own problem, that problem is not told a second time.
    if problem and problem.has_one_fix:
        return Message("error", text, keys.of_problem(sample.article, problem))
    return Message("error", text, keys.never_listed(reason))


def _has_partial_date(decision: Decision) -> bool:
    """That slip is one story's, and says nothing of the next."""
    return decision.reason == "undated" and not decision.article.is_dated_by_file


def _why(decision: Decision) -> str:
    article = decision.article
    for field in FIELDS_BY_REASON.get(decision.reason, ()):
        if setting := setting_behind(article, field):
            return f"{setting} gives them the field {field}; remove it there"
    if decision.reason == "not_written" and not article.has_own_paths:
        return "ARTICLE_SAVE_AS is empty; give it a pattern such as {slug}.html"
    if decision.reason == "off_site" and not article.has_own_paths:
        return "ARTICLE_URL lies outside SITEURL; make it a path such as {slug}.html"
    return f"for {article.name}, {decision.cause}"
