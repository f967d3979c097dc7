"""Which pictures a story has: those of a field, of its text, or of a default."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, tee
from typing import NamedTuple

from ...values import rules
from ...values.errors import kind_and_place
from ...values.problems import Problem, Remark
from ..front_matter.typed import setting_behind
from ..records import Article, Picture
from ..settings import IN_TEXT, PREFIX
from . import links
from .fields import links_in, means_none
from .files import PictureFiles
from .img_tags import has_img
from .in_text import NO_SUCH_FILE, Verdict, best_of, verdicts_on_text
from .links import BadLink

OWN_FIELD = "news_image"  # The others belong to themes.
_MOST_MISSING_PICTURES = 10  # No more are named for one story.
_NEAREST_FIRST = ("", "EXTRA_PATH_METADATA", "DEFAULT_METADATA")


class Choice(NamedTuple):
    pictures: list[Picture]
    problems: list[Problem]
    remarks: list[Problem]


def choose_pictures(
    article: Article,
    image_fields: Sequence[str],
    files: PictureFiles,
    page: str,
    *,
    is_reviewed: bool,
) -> Choice:
    """Take the first place that has a usable picture. Only News_image may give several.

    Only a reviewed story's text is read to its end, to remark on each picture that is missing.
    """
    choice = Choice([], [], [])
    if article.fields.keys().isdisjoint(image_fields) and not has_img(article.content.html()):
        return choice
    verdicts, for_remarks = tee(verdicts_on_text(article, files, page))
    try:
        for field, setting in _places(article, image_fields):
            if field != IN_TEXT:
                addresses = _addresses_in(field, article, files, choice)
                choice.pictures.extend(Picture(each, field, setting) for each in addresses)
            elif best := best_of(verdicts):
                choice.pictures.append(best.picture)
            if choice.pictures:
                break
    except Exception as error:
        sentence = (
            "is a fault of this plugin's, and not of the story, which is listed without its "
            "picture. Please report it."
        )
        choice.problems.append(Problem("picture", kind_and_place(error), sentence))
    if is_reviewed:
        with suppress(Exception):  # Here, a fault of ours costs only a remark.
            choice.remarks.extend(_on_missing_files(for_remarks))
    return choice


def is_turned_off(article: Article) -> bool:
    says_none = OWN_FIELD in article.fields and means_none(article.fields[OWN_FIELD])
    return says_none and setting_behind(article, OWN_FIELD) != "DEFAULT_METADATA"


def find_logo(typed: str, files: PictureFiles) -> tuple[str, Problem | None]:
    """Return the logo's address, or what is wrong with it."""
    start = links.Start(files.content_folder, "")
    link = next(links_in(typed, partial(links.is_file, start=start, files=files)), "")
    if not link or means_none(link):
        return "", None
    try:
        return links.resolve(link, start, files, f"{PREFIX}LOGO"), None
    except BadLink as fault:
        return "", Problem(f"{PREFIX}LOGO", link, str(fault))


def _on_missing_files(verdicts: Iterable[Verdict]) -> Iterator[Remark]:
    missing = {each.picture.address: None for each in verdicts if each.reason == NO_SUCH_FILE}
    for address in islice(missing, _MOST_MISSING_PICTURES):
        fix = "Correct the link, or add the file to a folder in STATIC_PATHS."
        yield Remark("picture", address, f"is in the text, but {NO_SUCH_FILE}. {fix}")


def _places(article: Article, image_fields: Sequence[str]) -> list[tuple[str, str]]:
    """Return each field that the story has, with the setting that gave it. Its own come first."""
    if is_turned_off(article):
        return []
    places = []
    for field in image_fields:
        if field == IN_TEXT:
            places.append((field, ""))
        elif field in article.fields:
            places.append((field, setting_behind(article, field)))
    return sorted(places, key=lambda place: _NEAREST_FIRST.index(place[1]))


def _addresses_in(field: str, article: Article, files: PictureFiles, choice: Choice) -> list[str]:
    """Return each usable address once. Faults go to the choice."""
    start = links.start_of(article, files)
    addresses: dict[str, None] = {}
    for link in _links(field, article, start, files):
        if not link or means_none(link):
            continue
        try:
            address = links.resolve(link, start, files, OWN_FIELD)
        except BadLink as fault:
            if field == OWN_FIELD:
                choice.problems.append(Problem(field, link, str(fault)))
            elif links.is_meant_as_file(link, files):
                choice.remarks.append(Remark(field, link, str(fault)))
            continue
        if address not in addresses and len(addresses) == rules.MAX_IMAGES:
            fault_and_fix = f"as Google takes {rules.MAX_IMAGES:,} pictures. Shorten the list."
            sentence = f"is left out with all that follow, {fault_and_fix}"
            choice.problems.append(Problem(field, link, sentence))
            break
        addresses[address] = None
    return list(addresses)


def _links(field: str, article: Article, start: links.Start, files: PictureFiles) -> Iterator[str]:
    is_file = partial(links.is_file, start=start, files=files)
    typed = links_in(article.fields[field], is_file)
    if field == OWN_FIELD:
        yield from typed
        return
    first = next(typed, "")
    is_photo = field == "image" and article.photo and not is_file(first)
    yield article.photo if is_photo else first
