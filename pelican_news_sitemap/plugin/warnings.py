"""The warnings that a build logs about articles."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ..stories.records import Decision
from ..values.problems import counted, printable, short_path

_REPEATS_SHOWN = 10


def article_warnings(decisions: Iterable[Decision]) -> Iterator[str]:
    """Name each problem with its source. One that fills the site is cut short."""
    seen: Counter[tuple[str, str]] = Counter()
    for decision in decisions:
        for problem in decision.problems:
            kind = (problem.field, problem.text)
            seen[kind] += 1
            if seen[kind] <= _REPEATS_SHOWN:
                yield f"{printable(short_path(decision.article.source))}: {problem}"
    for (field, _), count in seen.items():
        if count > _REPEATS_SHOWN:
            more = counted(count - _REPEATS_SHOWN, "more value")
            yield printable(
                f"{field}: the same for {more}; `pelican-news-sitemap explain` lists all."
            )
