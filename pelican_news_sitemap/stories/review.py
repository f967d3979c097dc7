"""What else may be wrong with a story in or near the window, from its source to its page.

Where the output is surely wrong, that is a problem, which a build logs. What may be meant is a
remark, which it only counts.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cached_property

from ..sitemap.entry import NewsEntry
from ..sitemap.robots_rules import Rules
from ..values import urls
from ..values.problems import Problem
from ..values.window import DAY, PublicationDate, Window
from .addresses import leads_to_page
from .day_first import day_first_remark
from .headlines import headline_remarks
from .records import Article, Decision, Site
from .sources import typed_value
from .surprises import surprises
from .zones import misread_zone

_MOST_ZONE_CHECKS = 300  # Each reads a source again, which a very full window would feel.
CACHE_FIX = 'build with --ignore-cache, or set CONTENT_CACHING_LAYER = "reader"'
_MAY_NAME_A_ZONE = re.compile(r"[A-Z]{2}")


class Review:
    """Reviews one site's decisions, newest first."""

    def __init__(self, site: Site, window: Window) -> None:
        self._site = site
        self._window = window
        self._zone_checks_left = _MOST_ZONE_CHECKS
        self._patterns_seen: set[str] = set()

    def of(self, decision: Decision) -> Decision:
        if not (decision.entry or decision.untimely_entry):
            return decision
        article = decision.article
        problems: list[Problem] = []
        remarks: list[Problem] = []
        if self._zone_checks_left and self._is_near(article.date):
            self._check_zone(article, problems, remarks)
        if decision.entry:
            self._check_address(article, decision.entry, problems, remarks)
            remarks += headline_remarks(article, decision.entry)
            remarks += surprises(article, self._site)
            if self._robots_allow and not self._robots_allow(decision.entry.loc):
                fix = "Allow it there, or set news_sitemap: false."
                sentence = f"is listed, but robots.txt bars Googlebot-News from it. {fix}"
                remarks.append(Problem("url", decision.entry.loc, sentence))
        else:
            remarks += self._remarks_on_absence(decision)
        if not (problems or remarks):
            return decision
        return decision._replace(
            problems=(*decision.problems, *problems), remarks=(*decision.remarks, *remarks)
        )

    def _is_near(self, published: PublicationDate) -> bool:
        is_long_gone = published.end < self._window.oldest - DAY
        is_far_ahead = published.start >= self._window.now + DAY
        return not (is_long_gone or is_far_ahead)

    def _check_zone(
        self, article: Article, problems: list[Problem], remarks: list[Problem]
    ) -> None:
        self._zone_checks_left -= 1
        typed = typed_value(article.source, "date")
        if not _MAY_NAME_A_ZONE.search(typed):
            return
        misreading = misread_zone(article, typed, self._site.settings.timezone)
        if not misreading:
            return
        later_end = article.date.end + max(0, misreading.shift or 0)
        if later_end >= self._window.oldest:  # Too old by either reading, it matters no more.
            (remarks if misreading.shift is None else problems).append(misreading.problem)

    def _check_address(
        self, article: Article, entry: NewsEntry, problems: list[Problem], remarks: list[Problem]
    ) -> None:
        prefix = "ARTICLE_LANG" if article.is_translation else "ARTICLE"
        if not article.has_own_paths:
            if prefix in self._patterns_seen:  # One change mends them all, so it is told once.
                return
            self._patterns_seen.add(prefix)
        if leads_to_page(entry.loc, article, self._site.settings):
            return
        fault = f"does not lead to its page, {article.save_as}"
        if article.has_own_paths:
            sentence = f"is listed, but {fault}. Give it a URL and a Save_as that match."
            # Some servers supply any ending, as for "results" and results.csv.
            lacks_only_an_ending = posixpath.splitext(article.save_as)[0] in (
                article.url.lstrip("/"),
                posixpath.join(article.url.lstrip("/"), "index"),
            )
            may_be_rewritten = lacks_only_an_ending or not self._site.do_patterns_agree()
            (remarks if may_be_rewritten else problems).append(Problem("url", entry.loc, sentence))
        else:
            fix = f"Unless your server rewrites it, make {prefix}_URL and {prefix}_SAVE_AS agree."
            remarks.append(Problem("url", entry.loc, f"{fault}. {fix}"))

    def _remarks_on_absence(self, decision: Decision) -> Iterator[Problem]:
        article = decision.article
        if remark := day_first_remark(article, self._window):
            yield remark
        is_held = is_held_by_cache(decision, self._window.now)
        if is_held and not self._window.is_too_old(article.date):
            sentence = f"has passed, but Pelican's cache keeps the story a draft; {CACHE_FIX}."
            yield Problem("date", article.date.text, sentence)

    @cached_property
    def _robots_allow(self) -> Callable[[str], bool] | None:
        """Crawlers read only the robots.txt at the root of the site's host."""
        host = urls.origin(self._site.settings.base)
        for site in (self._site, self._site.main):
            if site and site.settings.base == host and (robots_txt := site.robots_txt):
                return Rules(robots_txt).allow
        return None


def is_held_by_cache(decision: Decision, now: float) -> bool:
    article = decision.article
    is_due = article.status == "scheduled" and article.date.start <= now
    return is_due and decision.site.settings.caches_status
