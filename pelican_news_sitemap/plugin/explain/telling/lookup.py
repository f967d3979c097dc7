"""The stories that the names given to `explain` lead to."""

import os
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from ....stories.addresses import address_of
from ....stories.records import Article, Decision
from ....values import html_text, urls
from ....values.same_page import loose_key
from ....values.text import bare_words


class Matches(NamedTuple):
    """What the names that were given to `explain` lead to."""

    decisions: list[Decision]
    singled_out: list[Decision]  # Those that were named themselves, and not by their folder.
    paths: list[Path]  # The files and folders among the names.
    no_article: list[str]  # The files and folders of which Pelican made none.
    unknown: list[str]

    def covers(self, source: str) -> bool:
        """Tell whether a file was named, by its own path, its folder or its story."""
        is_storys = any(each.article.source == source for each in self.decisions)
        return is_storys or any(map(Path(source).resolve().is_relative_to, self.paths))


def look_up(names: Sequence[str], decisions: Sequence[Decision], content_folder: str) -> Matches:
    """Find stories by path, address or slug, or else by a part of a title or a slug."""
    by_name: dict[Path | str, list[Decision]] = {}
    for each in decisions:
        for key in _keys(each):
            by_name.setdefault(key, []).append(each)

    matches = Matches([], [], [], [], [])
    chosen: set[int] = set()
    for name in names:
        paths = _paths_named(name, content_folder)
        path = next(filter(by_name.get, paths), None)
        found = by_name.get(path or name.casefold()) or by_name.get(_address_key(name), [])
        is_surely_a_path = paths and ("." in name or os.path.dirname(name))
        if not (found or is_surely_a_path):
            found = _with_words(name, decisions)
        chosen.update(map(id, found))
        matches.paths.extend(paths)
        if not (path and path.is_dir()):
            matches.singled_out.extend(found)
        if not found:
            (matches.no_article if paths else matches.unknown).append(name)
    matches.decisions.extend(each for each in decisions if id(each) in chosen)
    others = [each for each in decisions if id(each) not in chosen]
    matches.decisions.extend(_translations(matches.decisions, others))
    matches.singled_out.extend(_translations(matches.singled_out, others))
    return matches


def nearest(name: str, decisions: Iterable[Decision]) -> str:
    """Return the slug of the story whose title, slug or file name is most like a name."""
    slugs: dict[str, str] = {}
    for each in decisions:
        article = each.article
        for spelling in (*_title_and_slug(article), bare_words(Path(article.source).stem)):
            slugs.setdefault(spelling, article.slug or article.name)
    typed = bare_words(name.rstrip("/").rpartition("/")[2].partition(".")[0])
    close = get_close_matches(typed, slugs, n=1) if typed else []
    return slugs[close[0]] if close else ""


def _translations(stories: Iterable[Decision], others: Iterable[Decision]) -> list[Decision]:
    """Find these stories' other languages, whatever their status."""
    named = {(each.article.story, each.article.language) for each in stories}
    named_stories = {story for story, _ in named if story}
    return [
        each
        for each in others
        if each.article.story in named_stories
        and (each.article.story, each.article.language) not in named
    ]


def _with_words(name: str, decisions: Iterable[Decision]) -> list[Decision]:
    wanted = bare_words(name)
    if not wanted:
        return []
    return [
        each
        for each in decisions
        if any(wanted in words for words in _title_and_slug(each.article))
    ]


def _title_and_slug(article: Article) -> tuple[str, str]:
    return bare_words(html_text.plain_text(article.title)), bare_words(article.slug)


def _keys(decision: Decision) -> set[Path | str]:
    article = decision.article
    keys: set[Path | str] = set()
    if article.source:
        source = Path(article.source).resolve()
        keys.update((source, *source.parents))
    if article.url:
        loc, _ = address_of(article, decision.settings)
        keys.update(map(_address_key, (loc, article.url, article.save_as)))
    if article.due_paths:
        keys.add(_address_key(f"{decision.settings.base}/{article.due_paths[0]}"))
    if article.slug:
        keys.add(article.slug.casefold())
    return keys


def _address_key(address: str) -> str:
    """Only the path counts, since the settings at hand may have another host or none."""
    address = address.strip()
    path = address.removeprefix(urls.origin(address)).partition("#")[0].partition("?")[0]
    return loose_key(f"/{path.lstrip('/')}") or "/"


def _paths_named(name: str, content_folder: str) -> list[Path]:
    """A path may start from the working folder or from the content folder."""
    paths = filter(os.path.exists, (name, os.path.join(content_folder, name)))
    return [Path(os.path.realpath(path)) for path in paths]
