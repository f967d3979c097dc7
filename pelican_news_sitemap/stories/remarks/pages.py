"""Whether a listed address leads Google to the story's page."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from ...sitemap.robots_rules import Rules
from ...values.problems import Problem, Remark
from ..addresses import leads_to_page, page_address
from ..records import Article
from ..settings import PREFIX, Settings


class PageReview:
    """Reviews the addresses of one site. `folder` is the address of its sitemap's folder."""

    def __init__(self, settings: Settings, folder: str, robots_txt: bytes) -> None:
        self._settings = settings
        self._folder = folder
        self._robots = Rules(robots_txt) if robots_txt else None
        self._patterns_agree: dict[str, bool] = {}

    def faults(self, article: Article, loc: str) -> Iterator[Problem]:
        if article.has_own_paths:
            yield from self._own_path_faults(article, loc)
        else:
            yield from self._pattern_faults(article, loc)
        if self._robots and not self._robots.allow(loc):
            fix = "Allow it there, or set news_sitemap: false."
            yield Remark(
                "url", loc, f"is listed, but robots.txt bars Googlebot-News from it. {fix}"
            )
        if not loc.startswith(self._folder):
            fault = "is listed, but Google may refuse it, as it lies outside the sitemap's folder"
            sentence = f"{fault}, {self._folder}. {self._folder_fix(article)}"
            yield Problem("url", loc, sentence, has_one_fix=not article.has_own_paths)

    def _own_path_faults(self, article: Article, loc: str) -> Iterator[Problem]:
        if leads_to_page(loc, article.save_as, self._settings):
            return
        # Some servers supply any ending, as for "results" and results.csv.
        path = article.url.lstrip("/")
        stem, _ = posixpath.splitext(article.save_as)
        lacks_only_an_ending = stem in (path, posixpath.join(path, "index"))
        may_be_rewritten = lacks_only_an_ending or _needs_rewriting(self._settings)
        kind = Remark if may_be_rewritten else Problem
        fault = f"is listed, but does not lead to its page, {article.save_as}"
        yield kind("url", loc, f"{fault}. Give it a URL and a Save_as that match.")

    def _pattern_faults(self, article: Article, loc: str) -> Iterator[Problem]:
        prefix = "ARTICLE_LANG" if article.is_translation else "ARTICLE"
        if not article.slug and "{slug" in self._settings.patterns[f"{prefix}_URL"]:
            sentence = f"is empty, so the story is listed as {loc}. Give it a Slug."
            yield Problem("slug", "", sentence)
            return
        if prefix not in self._patterns_agree:  # The first story speaks for all.
            self._patterns_agree[prefix] = leads_to_page(loc, article.save_as, self._settings)
        if not self._patterns_agree[prefix]:
            fix = f"Unless your server rewrites it, make {prefix}_URL and {prefix}_SAVE_AS agree."
            yield Remark("url", loc, f"does not lead to its page. {fix}", has_one_fix=True)

    def _folder_fix(self, article: Article) -> str:
        if self._settings.is_subsite:
            return f"Set {PREFIX}SAVE_AS for its subsite."
        move_up = f"{PREFIX}SAVE_AS to a path in a higher folder."
        if article.is_translation and not article.has_own_paths:
            return f"Put ARTICLE_LANG_URL and ARTICLE_LANG_SAVE_AS in that folder. Or set {move_up}"
        return f"Set {move_up}"


def _needs_rewriting(settings: Settings) -> bool:
    """Tell whether ARTICLE_URL leads to ARTICLE_SAVE_AS only through a server's own rules."""
    values: dict[str, object] = defaultdict(lambda: "x")
    values["date"] = datetime(2026, 7, 10)
    try:
        url = settings.patterns["ARTICLE_URL"].format_map(values)
        save_as = settings.patterns["ARTICLE_SAVE_AS"].format_map(values)
    except (ValueError, AttributeError, LookupError, TypeError):
        return False  # The pattern has a field of the site's own, in its own form.
    return bool(save_as) and not leads_to_page(
        page_address(url, save_as, settings), save_as, settings
    )
