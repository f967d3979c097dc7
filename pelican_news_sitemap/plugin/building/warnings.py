"""The warnings that a build logs about articles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ...stories.causes import cause_of, reach_of
from ...stories.records import Decision
from ...values.problems import Problem, counted, printable, without_fixes_given

_REPEATS_SHOWN = 10


def article_warnings(decisions: Iterable[Decision]) -> Iterator[str]:
    """Name each problem with its source. A cause that lies in one setting is told once."""
    by_cause: dict[object, list[tuple[Decision, Problem]]] = {}
    for decision in decisions:
        for problem in decision.problems:
            by_cause.setdefault(cause_of(decision.article, problem), []).append((decision, problem))

    fixes_given: dict[str, set[str]] = defaultdict(set)
    seen: Counter[tuple[str, str]] = Counter()
    for (decision, problem), *others in by_cause.values():
        kind = (problem.field, problem.text)
        seen[kind] += 1
        if seen[kind] <= _REPEATS_SHOWN:
            article = decision.article
            words = without_fixes_given(str(problem), problem, fixes_given[article.name])
            yield f"{printable(article.name)}: {words}{reach_of(article, problem, len(others))}"
    for (field, _), count in seen.items():
        if count > _REPEATS_SHOWN:
            more = counted(count - _REPEATS_SHOWN, "more value")
            yield printable(
                f"{field}: the same for {more}; `pelican-news-sitemap explain` lists all."
            )
