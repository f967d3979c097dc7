"""What `explain` tells of a story's pictures: the chosen ones, and why the others are not."""

from contextlib import suppress
from typing import NamedTuple

from ..records import Decision, Picture
from ..settings import IN_TEXT, PREFIX
from .choice import is_turned_off
from .files import PictureFiles
from .in_text import Verdict, best_of, verdicts_on_text
from .links import local_file


class PictureReport(NamedTuple):
    chosen: list[Picture]
    why_second_choice: str  # It is empty unless the text had no good picture.
    others: list[Verdict]  # Those of the text, each with the reason that it is not the story's.


def picture_report(decision: Decision, page: str, files: PictureFiles) -> PictureReport:
    with suppress(Exception):  # The decision has reported a fault of ours, if it was met there.
        chosen = [_with_size(picture, files) for picture in decision.pictures]
        verdicts = list(verdicts_on_text(decision.article, files, page))
        winner = best_of(verdicts) if chosen and chosen[0].field == IN_TEXT else None
        why_lost = _why_the_text_lost(decision)
        others = [
            each._replace(reason=each.reason or why_lost) for each in verdicts if each is not winner
        ]
        return PictureReport(chosen, winner.reason if winner else "", others)
    return PictureReport(list(decision.pictures), "", [])


def _with_size(picture: Picture, files: PictureFiles) -> Picture:
    """A build trusts a field, and does not measure its picture."""
    if picture.field == IN_TEXT:
        return picture
    file = local_file(picture.address, files)
    size = files.measure(file).size if file else None
    return picture._replace(is_remote=file is None, size=size)


def _why_the_text_lost(decision: Decision) -> str:
    if is_turned_off(decision.article):
        return "news_image turns the picture off"
    if IN_TEXT not in decision.settings.image_fields:
        return f"{PREFIX}IMAGE_FIELDS does not have {IN_TEXT}"
    field = decision.pictures[0].field if decision.pictures else IN_TEXT
    return "an earlier one is good" if field == IN_TEXT else f"the field {field} comes first"
