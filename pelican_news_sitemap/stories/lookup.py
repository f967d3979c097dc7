"""The decisions that a user asks about: the recent ones, or those named."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from ..values import html_text, urls
from ..values.same_page import loose_key
from .addresses import address_of
from .records import Article, Decision


class Found(NamedTuple):
    decisions: list[Decision]
    singled_out: set[str]  # The sources that were named, and not only their folder.
    no_article: list[str]  # Files and folders of which Pelican made none.
    unknown: list[str]


def recent(decisions: Iterable[Decision], since: float) -> Iterator[Decision]:
    """Yield what was dated or modified since then, and what needs attention at any age."""
    for each in decisions:
        dates = (each.article.date, each.article.modified)
        is_recent = any(date and date.end >= since for date in dates)
        if is_recent or each.remarks or each.reason == "unreadable":
            yield each


def needing_a_person(decisions: Iterable[Decision]) -> list[Decision]:
    """Return the unreadable sources and those with a warning, without their remarks."""
    faulty = (each for each in decisions if each.problems or each.reason == "unreadable")
    return [each._replace(remarks=()) for each in faulty]


def look_up(names: Sequence[str], decisions: Sequence[Decision], content_folder: str) -> Found:
    """Find stories by path, address or slug, or else by a part of a title or a slug."""
    by_name: dict[Path | str, list[Decision]] = {}
    for each in decisions:
        for key in _keys(each):
            by_name.setdefault(key, []).append(each)

    found = Found([], set(), [], [])
    chosen: set[int] = set()
    for name in names:
        path = _locate(name, content_folder)
        in_folder = by_name.get(path, []) if os.path.isdir(path) else []
        matches = by_name.get(path) or by_name.get(name.casefold())
        matches = matches or by_name.get(_address_key(name), [])
        if not (matches or os.path.exists(path)):
            matches = _with_words(name, decisions)
        chosen.update(map(id, matches))
        if not in_folder:
            found.singled_out.update(each.article.source for each in matches)
        if not matches:
            (found.no_article if os.path.exists(path) else found.unknown).append(name)
    found.decisions.extend(each for each in decisions if id(each) in chosen)
    return found


def nearest(name: str, decisions: Iterable[Decision]) -> str:
    """Return the slug of the story whose title, slug or file name is most like a name."""
    slugs: dict[str, str] = {}
    for each in decisions:
        article = each.article
        for spelling in (*_title_and_slug(article), _words(Path(article.source).stem)):
            slugs.setdefault(spelling, article.slug or article.source)
    typed = _words(name.rstrip("/").rpartition("/")[2].partition(".")[0])
    close = get_close_matches(typed, slugs, n=1)
    return slugs[close[0]] if close else ""


def _with_words(name: str, decisions: Iterable[Decision]) -> list[Decision]:
    wanted = _words(name)
    if not wanted:
        return []
    return [
        each
        for each in decisions
        if any(wanted in words for words in _title_and_slug(each.article))
    ]


def _title_and_slug(article: Article) -> tuple[str, str]:
    return _words(html_text.plain_text(article.title)), _words(article.slug)


def _words(typed: str) -> str:
    """Letter case, accents and punctuation make no difference."""
    letters = unicodedata.normalize("NFKD", typed.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", plain))


def _keys(decision: Decision) -> set[Path | str]:
    article = decision.article
    source = Path(article.source).resolve()
    keys: set[Path | str] = {source, *source.parents}
    if article.url:
        loc, _ = address_of(article, decision.site.settings)
        keys.update(map(_address_key, (loc, article.url, article.save_as)))
    if article.due_paths:
        keys.add(_address_key(f"{decision.site.settings.base}/{article.due_paths[0]}"))
    if article.slug:
        keys.add(article.slug.casefold())
    return keys


def _address_key(address: str) -> str:
    """Only the path counts, since the settings at hand may have another host or none."""
    address = address.strip()
    path = address.removeprefix(urls.origin(address)).partition("#")[0].partition("?")[0]
    return loose_key(f"/{path.lstrip('/')}") or "/"


def _locate(name: str, content_folder: str) -> Path:
    path = name if os.path.exists(name) else os.path.join(content_folder, name)
    return Path(os.path.realpath(path))
