"""The warnings that a build logs about articles."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..stories.records import Decision
from ..values.problems import Problem, counted, printable, quoted, short_path

_REPEATS_SHOWN = 10


def article_warnings(decisions: Iterable[Decision]) -> Iterator[str]:
    """Name each problem with its source. A cause that lies in one setting is told once."""
    by_cause: dict[object, list[tuple[Decision, Problem]]] = {}
    for decision in decisions:
        for problem in decision.problems:
            by_cause.setdefault(_cause(decision, problem), []).append((decision, problem))

    seen: Counter[tuple[str, str]] = Counter()
    for (decision, problem), *others in by_cause.values():
        kind = (problem.field, problem.text)
        seen[kind] += 1
        if seen[kind] <= _REPEATS_SHOWN:
            yield _warning(decision, problem, len(others))
    for (field, _), count in seen.items():
        if count > _REPEATS_SHOWN:
            more = counted(count - _REPEATS_SHOWN, "more value")
            yield printable(
                f"{field}: the same for {more}; `pelican-news-sitemap explain` lists all."
            )


def _cause(decision: Decision, problem: Problem) -> object:
    """Return what is equal for all the problems that one change would mend."""
    if problem.has_one_fix:
        return problem.text
    setting = decision.site.setting_behind(decision.article, problem.field)
    return setting or decision.article.source, problem.field, problem.text, quoted(problem.value)


def _warning(decision: Decision, problem: Problem, others: int) -> str:
    message = f"{printable(short_path(decision.article.source))}: {problem}"
    setting = decision.site.setting_behind(decision.article, problem.field)
    if setting:
        message += f" The value comes from {setting}."
    if others and (setting or problem.has_one_fix):
        message += f" The same holds for {counted(others, 'more article')}."
    return message
