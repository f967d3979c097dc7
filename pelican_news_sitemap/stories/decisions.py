"""The decision on one article, in two steps: what it is, then where it stands in time."""

from functools import partial

from ..values.errors import kind_and_place
from ..values.problems import Problem
from ..values.window import Window
from .addresses import address_of
from .exclusions import why_excluded
from .fields import make_entry
from .front_matter.dates import impossible_offsets, typed_date, what_it_lacks
from .front_matter.losses import with_losses
from .front_matter.lost_fields import lost_fields
from .pictures.choice import choose_pictures
from .pictures.files import PictureFiles
from .records import Article, Decision, Reason
from .settings import Settings

LISTABLE_STATUSES = ("published", "waiting")
_DATE_FIX = "give it a Date with its year, month and day, such as 2026-07-10 14:00"


def decide(article: Article, settings: Settings, files: PictureFiles, window: Window) -> Decision:
    """Take both steps. A story that is long gone is not reviewed."""
    is_reviewed = not window.is_long_gone(article.date)
    decision = decide_without_clock(article, settings, files, is_reviewed=is_reviewed)
    if decision.article.partial_modified:
        article = article._replace(
            modified=None, partial_modified=decision.article.partial_modified
        )
    decision = _with_lastmod(decision, article, window)
    decision = _without_old_losses(decision, window)
    return _place_in_time(decision, article, window)


def decide_without_clock(
    article: Article, settings: Settings, files: PictureFiles, *, is_reviewed: bool
) -> Decision:
    """Decide as if the article's date were in the window.

    Only a story that is reviewed is searched for lost fields and missing pictures.
    """
    head = article.content.head() if is_reviewed or article.status in LISTABLE_STATUSES else ""
    try:
        decision = _as_read(article, settings, files, head, is_reviewed)
        if is_reviewed and not article.is_copy and (lost := lost_fields(article, head, settings)):
            judge = partial(_as_read, settings=settings, files=files, head=head, is_reviewed=False)
            return with_losses(decision, lost, judge)
        return decision
    except Exception as error:  # YAML and other plugins can put any object in a field.
        sentence = (
            "cannot be read, so the article is left out. Make its fields plain text. "
            f"If they are, the fault is this plugin's ({kind_and_place(error)}); please report it."
        )
        problem = Problem("front matter", error, sentence)
        return Decision(settings, article, "invalid", problems=(problem,))


def _as_read(
    article: Article, settings: Settings, files: PictureFiles, head: str, is_reviewed: bool
) -> Decision:
    if article.status == "hidden":
        return Decision(settings, article, "hidden")
    if article.status not in LISTABLE_STATUSES:
        return Decision(settings, article, "draft")
    if article.due_paths:  # It lies among the drafts, or nowhere, but will not stay there.
        url, save_as = article.due_paths
        article = article._replace(url=url, save_as=save_as)
    if article.modified:
        article = _without_partial_modified(article, head)
    return _judge(article, settings, files, head, is_reviewed)


def _with_lastmod(decision: Decision, article: Article, window: Window) -> Decision:
    modified = article.modified
    if decision.entry and modified and article.date.start < modified.start <= window.now:
        return decision._replace(entry=decision.entry._replace(lastmod=modified.text))
    return decision


def _without_old_losses(decision: Decision, window: Window) -> Decision:
    """Lost fields cost nothing if the story is out, and with them would be too old."""
    is_out_as_read = not decision.entry and decision.reason != "invalid"
    if is_out_as_read and decision.meant_date and window.is_too_old(decision.meant_date):
        return decision._replace(problems=())
    return decision


def _is_missed(decision: Decision, window: Window) -> bool:
    """Tell whether a story that has no entry would be listed now, but for its lost fields."""
    meant = decision.meant_date
    if decision.entry or not meant:
        return False
    return not (window.is_future(meant) or window.is_too_old(meant))


def _place_in_time(decision: Decision, article: Article, window: Window) -> Decision:
    """Let the clock overrule the first step. An article that it keeps out has no problems."""

    def kept_out(reason: Reason) -> Decision:
        return Decision(decision.settings, article, reason, if_in_window=decision)

    if article.status == "waiting":
        return kept_out("draft")
    if article.status != "published" or _is_missed(decision, window):
        return decision
    if decision.reason == "undated":  # A made-up date is neither early nor late.
        is_near = window.is_near(article.date)
        return decision if is_near else decision._replace(problems=(), if_in_window=decision)
    if window.is_future(article.date):
        return kept_out("future")
    if window.is_too_old(article.date):
        return kept_out("too_old")
    return decision


def _without_partial_modified(article: Article, head: str) -> Article:
    typed = typed_date(article, "modified", head)
    if typed and what_it_lacks(typed):
        return article._replace(modified=None, partial_modified=typed)
    return article


def _judge(
    article: Article, settings: Settings, files: PictureFiles, head: str, is_reviewed: bool
) -> Decision:
    loc, fault = address_of(article, settings)
    if exclusion := why_excluded(article, loc, settings):
        return Decision(settings, article, *exclusion)
    if article.is_copy:
        cause = "a subsite's copy; it counts on its own site"
        return Decision(settings, article, "duplicate", cause)
    if fault:
        sentence = f"{fault}, so the article is left out. Change its slug or URL."
        problem = Problem("url", article.url, sentence)
        return Decision(settings, article, "invalid", problems=(problem,))
    if not loc.startswith(f"{settings.base}/"):
        return Decision(settings, article, "off_site", f"its URL, {loc}, lies outside SITEURL")

    offsets = tuple(impossible_offsets(article))
    if offsets and offsets[0].field == "date":
        return Decision(settings, article, "invalid", problems=offsets)
    date = typed_date(article, "date", head)
    if undated := _if_undated(article, settings, date):
        return undated
    problems: list[Problem] = []
    entry = make_entry(article, settings, loc, problems)
    if not entry:
        return Decision(settings, article, "invalid", problems=tuple(problems))
    if article.overwritten_by:
        cause = f"{article.overwritten_by} is written over its page; give each a file of its own"
        return Decision(settings, article, "duplicate", cause)

    choice = choose_pictures(article, settings.image_fields, files, loc, is_reviewed=is_reviewed)
    if choice.pictures:
        entry = entry._replace(images=tuple(picture.address for picture in choice.pictures))
    faults = (*offsets, *problems, *choice.problems)
    remarks, pictures = tuple(choice.remarks), tuple(choice.pictures)
    return Decision(settings, article, "listed", "", entry, faults, remarks, pictures, date)


def _if_undated(article: Article, settings: Settings, typed: str) -> Decision | None:
    if article.is_dated_by_file:
        cause = f'DEFAULT_DATE = "fs" gives it only its file\'s time; {_DATE_FIX}'
        return Decision(settings, article, "undated", cause)
    if typed and (fault := what_it_lacks(typed)):
        problem = Problem("date", typed, f"{fault}, so the article is left out; {_DATE_FIX}.")
        return Decision(settings, article, "undated", "its date is not whole", problems=(problem,))
    return None
