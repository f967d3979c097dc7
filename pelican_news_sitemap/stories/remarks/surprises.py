"""Remarks on a story, where what an editor typed does not do what it seems to."""

from collections.abc import Iterator
from datetime import tzinfo

from ...sitemap.entry import NewsEntry
from ...values.problems import Remark
from ..front_matter.dates import what_it_lacks
from ..front_matter.extent import front_matter_in
from ..front_matter.repeated import repeated_field
from ..front_matter.typed import setting_behind
from ..records import Article
from ..settings import PREFIX

IN_EACH_LANGUAGE = "To withdraw or hold back a story, do so in each of its languages."
_DEFAULT_SITENAME = "A Pelican Blog"
_MODIFIED_FIX = "Give the day and the time of the correction."


def surprises(article: Article, entry: NewsEntry, zone: tzinfo) -> Iterator[Remark]:
    """Find those that matter only to a story that has an entry."""
    if entry.name == _DEFAULT_SITENAME:
        fix = f"Set SITENAME or {PREFIX}NAME to the name that Google News shows."
        sentence = f"is Pelican's default, and is given as the publication's name. {fix}"
        yield Remark("SITENAME", entry.name, sentence, has_one_fix=True)
    if article.modified or article.partial_modified:
        yield from _modified_slips(article, zone)
    if article.has_translations and not _asks_to_be_listed(article):
        yield from _listed_alone(article)


def without_its_original(article: Article) -> Iterator[Remark]:
    original = article.withheld_original
    if not original or article.status == "hidden":
        return
    state = f"has the status {original.status}"
    if original.status == "waiting":
        if original.date.start <= article.date.start:
            return
        state = f"is embargoed until {original.date.text}"
    fault = f"is published while its original, {original.name}, {state}"
    yield Remark("lang", article.language, f"{fault}. {IN_EACH_LANGUAGE}")


def _asks_to_be_listed(article: Article) -> bool:
    return "news_sitemap" in article.fields and not setting_behind(article, "news_sitemap")


def _listed_alone(article: Article) -> Iterator[Remark]:
    if original := article.content.excluded_original():
        fault = f"is for the sitemap, while its original, {original}, is kept out"
        fix = "Give it News_sitemap: false too, or true if that is meant."
        yield Remark("lang", article.language, f"{fault}. {fix}")


def _modified_slips(article: Article, zone: tzinfo) -> Iterator[Remark]:
    modified = article.modified
    if not modified:
        fault = f"{what_it_lacks(article.partial_modified)}, so no correction is announced"
        yield Remark(
            "modified", article.partial_modified, f"{fault}. Write it like 2026-07-10 14:00."
        )
    elif remark := repeated_field(article, "modified", zone):
        yield remark
    elif modified.start < article.date.start:
        typed = front_matter_in(article.source, article.content.head()).named("modified")
        hint = "" if modified.has_time else " A day alone means its first minute."
        sentence = f"is before Date, so no correction is announced.{hint} {_MODIFIED_FIX}"
        yield Remark("modified", typed[0].value if typed else modified.text, sentence)
