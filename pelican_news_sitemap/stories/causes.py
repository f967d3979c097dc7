"""Which problems have one cause, so that one change would mend them all."""

from ..values.problems import Problem, counted, quoted
from .front_matter.typed import setting_behind
from .records import Article


def cause_of(article: Article, problem: Problem) -> tuple[str, ...]:
    """Return what is equal for all the problems that one change would mend."""
    if problem.has_one_fix:
        return (problem.text,)
    return place_of(article, problem), problem.field, problem.text, quoted(problem.value)


def place_of(article: Article, problem: Problem) -> str:
    """Name the setting or the source in which the faulty value was typed."""
    return setting_behind(article, problem.field) or article.name


def reach_of(article: Article, problem: Problem, others: int) -> str:
    """Name any setting behind a problem, and count the other articles that share it."""
    words = ""
    setting = setting_behind(article, problem.field)
    if setting:
        words += f" The value comes from {setting}."
    if others and (setting or problem.has_one_fix):
        words += f" The same holds for {counted(others, 'more article')}."
    return words
