"""Which picture a story has: that of a field, of its text, or of a default."""

from collections.abc import Iterator

from ..values import text
from ..values.problems import Problem
from . import picture_links
from .picture_links import BadLink
from .records import Article, Picture, Site
from .settings import IN_TEXT, PREFIX
from .text_pictures import first_usable

_OWN_FIELD = "news_image"  # The others belong to themes.
_NEAREST_FIRST = ("", "EXTRA_PATH_METADATA", "DEFAULT_METADATA")


def choose_picture(
    article: Article, site: Site, loc: str, problems: list[Problem], remarks: list[Problem]
) -> Picture | None:
    """Return the first that can be used. Faults go to the lists."""
    is_off = _OWN_FIELD in article.fields and means_none(article.fields[_OWN_FIELD])
    if is_off and site.setting_behind(article, _OWN_FIELD) != "DEFAULT_METADATA":
        return None
    for field, setting in sorted(_candidates(article, site), key=_distance):
        if field == IN_TEXT:
            picture = first_usable(article, site, loc)
        else:
            address = _address_in(field, article, site, problems, remarks)
            picture = Picture(address, field, setting) if address else None
        if picture:
            return picture
    return None


def logo_of(site: Site) -> tuple[str, Problem | None]:
    """Return the logo's address, or what is wrong with it."""
    link = picture_links.link_in(site.settings.logo)
    if not link or means_none(link):
        return "", None
    try:
        return picture_links.resolve(link, picture_links.Start(site.content_folder, ""), site), None
    except BadLink as fault:
        return "", Problem(f"{PREFIX}LOGO", link, str(fault))


def means_none(value: object) -> bool:
    return text.word(value).lower() == "none" or text.flag(value) is False


def _candidates(article: Article, site: Site) -> Iterator[tuple[str, str]]:
    """Yield each field that the story has, with the setting that gave it."""
    for field in site.settings.image_fields:
        if field == IN_TEXT:
            yield field, ""
        elif field in article.fields:
            yield field, site.setting_behind(article, field)


def _distance(candidate: tuple[str, str]) -> int:
    _, setting = candidate
    return _NEAREST_FIRST.index(setting)


def _address_in(
    field: str, article: Article, site: Site, problems: list[Problem], remarks: list[Problem]
) -> str:
    link = picture_links.link_in(article.fields[field])
    if not link or means_none(link):
        return ""
    try:
        return picture_links.resolve(link, picture_links.start_of(article), site)
    except BadLink as fault:
        if field == _OWN_FIELD:
            problems.append(Problem(field, link, str(fault)))
        elif picture_links.is_meant_as_file(link, site):
            remarks.append(Problem(field, link, str(fault)))
        return ""
