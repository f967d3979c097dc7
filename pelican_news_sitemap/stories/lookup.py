"""The decisions that a user asks about: the recent ones, or those named."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ..values import urls
from .addresses import address_of
from .records import Decision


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


def look_up(names: Sequence[str], decisions: Sequence[Decision], content_folder: str) -> Found:
    """Find stories by path, by address or by slug. A path may start from the content."""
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
        chosen.update(map(id, matches))
        if not in_folder:
            found.singled_out.update(each.article.source for each in matches)
        if not matches:
            (found.no_article if os.path.exists(path) else found.unknown).append(name)
    found.decisions.extend(each for each in decisions if id(each) in chosen)
    return found


def _keys(decision: Decision) -> set[Path | str]:
    article = decision.article
    source = Path(article.source).resolve()
    keys: set[Path | str] = {source, *source.parents}
    if article.url:
        loc, _ = address_of(article, decision.site.settings)
        keys.update(map(_address_key, (loc, article.url, article.save_as)))
        keys.add(article.slug.casefold())
    return keys


def _address_key(address: str) -> str:
    """Only the path counts, since the settings at hand may have another host or none."""
    address = address.strip()
    path = address.removeprefix(urls.origin(address)).partition("#")[0].partition("?")[0]
    return "/" + unquote(path).removesuffix("index.html").strip("/")


def _locate(name: str, content_folder: str) -> Path:
    path = name if os.path.exists(name) else os.path.join(content_folder, name)
    return Path(os.path.realpath(path))
