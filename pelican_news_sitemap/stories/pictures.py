"""Which pictures a story has: those of a field, of its text, or of a default."""

from collections.abc import Iterator
from typing import NamedTuple

from ..values import rules
from ..values.errors import kind_and_place
from ..values.problems import Problem
from . import picture_links
from .picture_fields import link_in, links_in, means_none
from .picture_links import BadLink
from .records import Article, Picture, Site
from .settings import IN_TEXT, PREFIX
from .text_pictures import best_of, verdicts_on_text

OWN_FIELD = "news_image"  # The others belong to themes.
_NEAREST_FIRST = ("", "EXTRA_PATH_METADATA", "DEFAULT_METADATA")


class Choice(NamedTuple):
    pictures: list[Picture]
    problems: list[Problem]
    remarks: list[Problem]


def choose_pictures(article: Article, site: Site, loc: str) -> Choice:
    """Take the first place that has a usable picture. Only News_image may give several."""
    choice = Choice([], [], [])
    try:
        for field, setting in _places(article, site):
            if field != IN_TEXT:
                addresses = _addresses_in(field, article, site, choice)
                choice.pictures.extend(Picture(each, field, setting) for each in addresses)
            elif best := best_of(verdicts_on_text(article, site, loc)):
                choice.pictures.append(best.picture)
            if choice.pictures:
                break
    except Exception as error:
        sentence = (
            "is a fault of this plugin's, and not of the story, which is listed without its "
            "picture. Please report it."
        )
        choice.problems.append(Problem("picture", kind_and_place(error), sentence))
    return choice


def is_turned_off(article: Article, site: Site) -> bool:
    says_none = OWN_FIELD in article.fields and means_none(article.fields[OWN_FIELD])
    return says_none and site.setting_behind(article, OWN_FIELD) != "DEFAULT_METADATA"


def logo_of(site: Site) -> tuple[str, Problem | None]:
    """Return the logo's address, or what is wrong with it."""
    link = link_in(site.settings.logo)
    if not link or means_none(link):
        return "", None
    try:
        return picture_links.resolve(link, picture_links.Start(site.content_folder, ""), site), None
    except BadLink as fault:
        return "", Problem(f"{PREFIX}LOGO", link, str(fault))


def _places(article: Article, site: Site) -> list[tuple[str, str]]:
    """Return each field that the story has, with the setting that gave it. Its own come first."""
    if is_turned_off(article, site):
        return []
    places = []
    for field in site.settings.image_fields:
        if field == IN_TEXT:
            places.append((field, ""))
        elif field in article.fields:
            places.append((field, site.setting_behind(article, field)))
    return sorted(places, key=lambda place: _NEAREST_FIRST.index(place[1]))


def _addresses_in(field: str, article: Article, site: Site, choice: Choice) -> list[str]:
    """Return each usable address once. Faults go to the choice."""
    start = picture_links.start_of(article)
    addresses: dict[str, None] = {}
    for link in _links(field, article, site):
        if not link or means_none(link):
            continue
        try:
            address = picture_links.resolve(link, start, site)
        except BadLink as fault:
            if field == OWN_FIELD:
                choice.problems.append(Problem(field, link, str(fault)))
            elif picture_links.is_meant_as_file(link, site):
                choice.remarks.append(Problem(field, link, str(fault)))
            continue
        if address not in addresses and len(addresses) == rules.MAX_IMAGES:
            fault_and_fix = f"as Google takes {rules.MAX_IMAGES:,} pictures. Shorten the list."
            sentence = f"is left out with all that follow, {fault_and_fix}"
            choice.problems.append(Problem(field, link, sentence))
            break
        addresses[address] = None
    return list(addresses)


def _links(field: str, article: Article, site: Site) -> Iterator[str]:
    def is_file(link: str) -> bool:
        return picture_links.is_file(link, picture_links.start_of(article), site)

    value = article.fields[field]
    if field == OWN_FIELD:
        yield from links_in(value, is_file)
    elif field == "image" and (photo := site.photo_of(article)) and not is_file(link_in(value)):
        yield photo
    else:
        yield link_in(value)
