"""The decision on one article, in two steps: what it is, then where it stands in time."""

from ..values.errors import kind_and_place
from ..values.problems import Problem, short_path
from ..values.window import Window
from .addresses import address_of
from .exclusions import why_excluded
from .fields import make_entry
from .pictures import choose_pictures
from .records import Article, Decision, Reason, Site


def decide_without_clock(article: Article, site: Site) -> Decision:
    """Decide as if the article's date were inside the window."""
    if article.status == "hidden":
        return Decision(site, article, "hidden")
    if article.status not in ("published", "scheduled"):
        return Decision(site, article, "draft")
    try:
        if article.due_paths:  # It lies among the drafts, or nowhere, but will not stay there.
            url, save_as = article.due_paths
            due = article._replace(url=url, save_as=save_as)
            return _judge(due, site)._replace(article=article)
        return _judge(article, site)
    except Exception as error:  # YAML and other plugins can put any object in a field.
        sentence = (
            "cannot be read, so the article is left out. Make its fields plain text. "
            f"If they are, the fault is this plugin's ({kind_and_place(error)}); please report it."
        )
        problem = Problem("front matter", error, sentence)
        return Decision(site, article, "invalid", problems=(problem,))


def place_in_time(decision: Decision, window: Window) -> Decision:
    """Let the clock overrule the first step. An article that it keeps out has no problems."""
    article = decision.article
    modified = article.modified
    if decision.entry and modified and article.date.start < modified.start <= window.now:
        decision = decision._replace(entry=decision.entry._replace(lastmod=modified.text))

    reason: Reason
    if article.status == "scheduled":
        reason = "draft"
    elif article.status != "published":
        return decision
    elif window.is_future(article.date):
        reason = "future"
    elif window.is_too_old(article.date):
        reason = "too_old"
    else:
        return decision
    return Decision(
        decision.site, article, reason, untimely_entry=decision.entry, pictures=decision.pictures
    )


def _judge(article: Article, site: Site) -> Decision:
    settings = site.settings
    loc, fault = address_of(article, settings)
    if exclusion := why_excluded(article, loc, settings):
        return Decision(site, article, *exclusion)
    if article.is_copy:
        return Decision(site, article, "duplicate", "a subsite's copy; it counts on its own site")
    if fault:
        sentence = f"{fault}, so the article is left out. Change its slug or URL."
        return Decision(site, article, "invalid", problems=(Problem("url", article.url, sentence),))
    if not loc.startswith(f"{settings.base}/"):
        return Decision(site, article, "off_site", f"its URL, {loc}, lies outside SITEURL")

    problems: list[Problem] = []
    entry = make_entry(article, settings, loc, problems)
    if not entry:
        return Decision(site, article, "invalid", problems=tuple(problems))
    if other := site.overwriter_of(article):
        cause = f"{short_path(other)} is written over its page; give each a file of its own"
        return Decision(site, article, "duplicate", cause)
    choice = choose_pictures(article, site, loc)
    if choice.pictures:
        entry = entry._replace(images=tuple(picture.address for picture in choice.pictures))
    return Decision(
        site,
        article,
        "listed",
        entry=entry,
        problems=(*problems, *choice.problems),
        remarks=tuple(choice.remarks),
        pictures=tuple(choice.pictures),
    )
