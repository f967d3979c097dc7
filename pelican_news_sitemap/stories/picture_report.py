"""What `explain` tells of a story's pictures: the chosen ones, and why the others are not."""

from contextlib import suppress
from typing import NamedTuple

from .picture_links import local_file
from .pictures import is_turned_off
from .records import Decision, Picture, Site
from .settings import IN_TEXT, PREFIX
from .text_pictures import Verdict, best_of, verdicts_on_text


class PictureReport(NamedTuple):
    chosen: list[Picture]
    why_second_choice: str  # If the text had no good one.
    others: list[Verdict]  # Those of the text, each with the reason that it is not the story's.


def picture_report(decision: Decision, loc: str) -> PictureReport:
    site = decision.site
    with suppress(Exception):  # The decision has reported a fault of ours, if it was met there.
        chosen = [_with_size(picture, site) for picture in decision.pictures]
        verdicts = list(verdicts_on_text(decision.article, site, loc))
        winner = best_of(verdicts) if chosen and chosen[0].field == IN_TEXT else None
        why_lost = _why_the_text_lost(decision)
        others = [
            each._replace(reason=each.reason or why_lost) for each in verdicts if each is not winner
        ]
        return PictureReport(chosen, winner.reason if winner else "", others)
    return PictureReport(list(decision.pictures), "", [])


def _with_size(picture: Picture, site: Site) -> Picture:
    """A build trusts a field, and does not measure its picture."""
    if picture.field == IN_TEXT:
        return picture
    file = local_file(picture.address, site)
    return picture._replace(is_remote=file is None, size=site.measure(file).size if file else None)


def _why_the_text_lost(decision: Decision) -> str:
    if is_turned_off(decision.article, decision.site):
        return "news_image turns the picture off"
    if IN_TEXT not in decision.site.settings.image_fields:
        return f"{PREFIX}IMAGE_FIELDS does not have {IN_TEXT}"
    field = decision.pictures[0].field if decision.pictures else IN_TEXT
    return "an earlier one is good" if field == IN_TEXT else f"the field {field} comes first"
