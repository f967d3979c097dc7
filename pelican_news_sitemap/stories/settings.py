"""A site's settings, checked once."""

import posixpath
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import takewhile
from pathlib import Path, PurePath, PureWindowsPath
from types import MappingProxyType
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from ..sitemap.layout import Layout
from ..values import html_text, languages, rules, text, urls
from ..values.problems import Problem, advice
from ..values.window import Window, read_max_age, read_time

PREFIX = "NEWS_SITEMAP_"
IN_TEXT = "<img>"  # Among the image fields, the best picture in a story's text.
_IMAGE_FIELDS = ("news_image", "featured_image", "og_image", "image", "cover", IN_TEXT)
_FIRST_PART = "news-sitemap.xml"
_PATTERNS = ("ARTICLE_URL", "ARTICLE_SAVE_AS", "ARTICLE_LANG_URL", "ARTICLE_LANG_SAVE_AS")
_PELICAN_LANG_PATTERN = "{slug}-{lang}.html"


class Settings(NamedTuple):  # Several times quicker to import than a dataclass of this size.
    """Pelican's settings that matter here, then the plugin's own under their short names."""

    output: Path
    language: str
    timezone: ZoneInfo
    article_folder: str
    caches_status: bool  # Pelican's cache keeps whole articles, each with its first status.
    patterns: Mapping[str, str]  # ARTICLE_URL, ARTICLE_SAVE_AS and their _LANG forms.
    is_subsite: bool
    base: str = ""

    name: str = ""
    save_as: str = _FIRST_PART
    max_age_hours: float = rules.MAX_AGE_HOURS
    future_minutes: float = rules.FUTURE_MINUTES
    max_urls: int = rules.MAX_ENTRIES
    keep_latest: bool = True
    languages: Mapping[str, str] = MappingProxyType({})
    tags_as_keywords: bool = False
    geo_locations: bool = False
    strict: bool = False
    now: float | None = None
    categories: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    exclude_categories: tuple[str, ...] = ()
    exclude_tags: tuple[str, ...] = ()
    image_fields: tuple[str, ...] = _IMAGE_FIELDS
    hreflang: bool = True
    robots_txt: bool = False
    stylesheet: bool = False
    markup: bool = False
    logo: str = ""
    organizations: tuple[str, ...] = ()
    indexnow_key: str = ""

    errors: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()

    @property
    def has_address(self) -> bool:
        return self.base.startswith("http")

    @property
    def has_filters(self) -> bool:
        return bool(self.categories or self.tags or self.exclude_categories or self.exclude_tags)

    @property
    def writes_files(self) -> bool:
        return bool(self.save_as) and self.has_address

    def window(self, now: float) -> Window:
        return Window(now, self.max_age_hours, self.future_minutes)

    @property
    def layout(self) -> Layout:
        folder_url = urls.folder(f"{self.base}/{urls.escape_name(self.save_as)}")
        layout = Layout(self.output / self.save_as, folder_url, self.max_urls)
        return layout.with_css() if self.stylesheet else layout


def read_settings(pelican: Mapping[str, Any], is_subsite: bool) -> Settings:
    """Check every setting. An invalid one keeps its default and is listed in `errors`."""
    zone = ZoneInfo(pelican.get("TIMEZONE", "UTC"))
    parsers = {PREFIX + key.upper(): (key, parse) for key, parse in _parsers(zone).items()}
    unknown = [
        Problem(name, value, f"is ignored, as there is no such setting. {_rename(name, parsers)}")
        for name, value in pelican.items()
        if name.startswith(PREFIX.rstrip("_")) and name not in parsers
    ]
    parsers["SITEURL"] = ("base", _base)
    if pelican.get(PREFIX + "NAME") is None:
        parsers["SITENAME"] = ("name", _name)

    patterns = {name: str(pelican[name] or "") for name in _PATTERNS}
    article_folder = _article_folder(patterns)
    folder = "" if pelican.get("I18N_SUBSITES") else article_folder
    values: dict[str, Any] = {"save_as": folder + _FIRST_PART}
    errors = []
    for name, (key, parse) in parsers.items():
        if (value := pelican.get(name)) is not None or name == "SITENAME":
            try:
                values[key] = parse(value)
            except ValueError as allowed:
                errors.append(Problem(name, value, f"is not valid. Use {allowed}."))
    return Settings(
        output=Path(pelican["OUTPUT_PATH"]),
        language=pelican["DEFAULT_LANG"],
        timezone=zone,
        article_folder=article_folder,
        caches_status=pelican["LOAD_CONTENT_CACHE"]
        and pelican["CONTENT_CACHING_LAYER"] == "generator",
        patterns=patterns,
        is_subsite=is_subsite,
        errors=tuple(errors),
        warnings=tuple(unknown),
        **values,
    )


def _parsers(zone: ZoneInfo) -> dict[str, Callable[[Any], object]]:
    """Each returns the clean value, or raises a ValueError that says what is allowed."""
    return {
        "name": _name,
        "save_as": _save_as,
        "max_age_hours": read_max_age,
        "future_minutes": lambda value: text.number(value, 0, 24 * 60),
        "max_urls": _max_urls,
        "keep_latest": _switch,
        "languages": _languages,
        "tags_as_keywords": _switch,
        "geo_locations": _switch,
        "strict": _switch,
        "now": lambda value: None if value == "" else read_time(value, zone),
        "categories": _names,
        "tags": _names,
        "exclude_categories": _names,
        "exclude_tags": _names,
        "image_fields": lambda value: tuple(map(text.field_name, _names(value))),
        "hreflang": _switch,
        "robots_txt": _switch,
        "stylesheet": _switch,
        "markup": _switch,
        "logo": _logo,
        "organizations": lambda value: tuple(map(text.folded, _names(value))),
        "indexnow_key": lambda value: "" if value == "" else rules.indexnow_key(value),
    }


def _rename(name: str, known: Mapping[str, object]) -> str:
    if name == PREFIX.rstrip("_"):
        return f"Give each setting a name of its own, such as {PREFIX}NAME or {PREFIX}MAX_URLS."
    return advice(name, known)


def _article_folder(pelican: Mapping[str, str]) -> str:
    """Return the highest folder that holds articles, from the settings alone."""
    patterns = [pelican["ARTICLE_URL"], pelican["ARTICLE_SAVE_AS"]]
    translated = [pelican["ARTICLE_LANG_URL"], pelican["ARTICLE_LANG_SAVE_AS"]]
    if translated[1] and translated != [_PELICAN_LANG_PATTERN] * 2:
        patterns += translated
    shared = posixpath.commonpath([_fixed_folder(pattern) for pattern in patterns])
    return f"{shared}/" if shared else ""


def _fixed_folder(pattern: str) -> str:
    """Return the folders that come before a pattern's first placeholder."""
    names = pattern.partition("{")[0].split("/")[:-1]
    inside_output = takewhile(lambda name: name != "..", names)
    return "/".join(name for name in inside_output if name not in ("", "."))


def _base(value: object) -> str:
    siteurl = str(value).strip()
    with suppress(ValueError):
        base = urls.site_base(siteurl)
        if not urls.is_web(siteurl):
            return base
        has_query_or_password = "?" in siteurl or "#" in siteurl or "@" in urls.origin(siteurl)
        if not has_query_or_password and not rules.address_fault(f"{base}/{_FIRST_PART}"):
            return base
    raise ValueError("an address such as https://example.com, with no password or query")


def _name(value: object) -> str:
    name = html_text.plain_text(value) if isinstance(value, str) or type(value) is int else ""
    if not 0 < len(name) <= text.LONGEST_VALUE:
        raise ValueError(f"the publication's name as text, in SITENAME or {PREFIX}NAME")
    return rules.publication_name(name)


def _save_as(value: object) -> str:
    if value is False or value == "":
        return ""
    if isinstance(value, str | PurePath):
        typed = str(value).strip().replace("\\", "/")
        path = posixpath.normpath(typed)
        inside = not (PureWindowsPath(path).anchor or path.startswith(("/", "../")))
        if inside and typed.isprintable() and re.fullmatch(r"[^{]*[^{/]\.xml", typed, re.I):
            return path
    raise ValueError(
        'a fixed .xml path inside the output folder, such as "news/sitemap.xml", '
        "or False to turn the plugin off"
    )


def _logo(value: object) -> str:
    if isinstance(value, str | PurePath | Mapping) or value is False:
        return text.as_text(value)
    raise ValueError('a picture\'s URL or path, such as "images/logo.png"')


def _max_urls(value: object) -> int:
    allowed = f"a whole number from 1 to {rules.MAX_ENTRIES}"
    number = text.number(value, 1, rules.MAX_ENTRIES, allowed)
    if not number.is_integer():
        raise ValueError(allowed)
    return int(number)


def _switch(value: object) -> bool:
    if (switch := text.flag(value)) is None:
        raise ValueError("True or False")
    return switch


def _names(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        value = [value]
    elif isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list | tuple) and all(isinstance(name, str) for name in value):
        return tuple(name.strip() for name in value if name.strip())
    raise ValueError('a list of names, such as ["one", "two"]')


def _languages(value: object) -> dict[str, str]:
    if isinstance(value, Mapping) and all(_is_language_pair(*pair) for pair in value.items()):
        return {languages.normal_tag(ours): code for ours, code in value.items()}
    raise ValueError('a dict from your language codes to Google\'s, such as {"zh": "zh-tw"}')


def _is_language_pair(ours: object, code: object) -> bool:
    if not (isinstance(ours, str) and isinstance(code, str)):
        return False
    return languages.news_code(code) not in ("", "zh")
