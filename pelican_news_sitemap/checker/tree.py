"""A sitemap, or an index with the parts that it leads to."""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ..sitemap.robots_sitemaps import Outline, worth_reading
from ..sitemap.walk import walk
from ..values import urls
from ..values.errors import BotWall, Unreadable
from ..values.problems import quoted
from ..values.window import Window
from ..web.failures import Failures, gave_up
from .document import Document, check_document
from .entries import CheckedEntry
from .storage import Storage


@dataclass
class Tree:
    storage: Storage
    first: Document
    parts: list[Document] = field(default_factory=list)
    has_unread_part: bool = False

    @property
    def documents(self) -> list[Document]:
        return [self.first, *self.parts]

    @property
    def sitemaps(self) -> list[Document]:
        return self.parts if self.first.is_index else [self.first]

    @property
    def has_news(self) -> bool:
        return any(each.news_count for each in self.sitemaps)

    @property
    def is_only_ordinary(self) -> bool:
        """Tell whether all of it was read, and none of it is a news sitemap."""
        if self.has_unread_part or not self.sitemaps:
            return False
        return len(self.ordinary_sitemaps()) == len(self.sitemaps)

    def outline(self) -> Outline:
        own_urls = (self.first.findings.file, self.first.url)
        part_urls = [part.url for part in self.parts]
        return Outline(own_urls, part_urls, self.has_news, self.is_only_ordinary)

    def ordinary_sitemaps(self) -> list[Document]:
        """Return those with addresses and no news. One bare address may be an empty window."""
        fewest = 1 if self.has_news else 2
        without_news = (each for each in self.sitemaps if each.is_whole and not each.news_count)
        return [each for each in without_news if len(each.listed) >= fewest]


class Discovery(NamedTuple):
    """The sitemaps that were found from a file, a folder or an address."""

    trees: list[Tree]
    searched: str = ""  # The address of robots.txt, if it names no news sitemap.
    advice: str = ""  # How to mend that robots.txt, if the usual fix does not fit.


def read_tree(
    first: Document, storage: Storage, window: Window, most_parts: int | None = None
) -> Tree:
    """Follow an index. Past `most_parts`, only the parts that are named for news are read."""
    first.url = storage.url
    tree = Tree(storage, first)
    if not first.is_index:
        return tree
    listed = _each_once(first)
    wanted = worth_reading(list(listed), most_parts)
    failures = Failures()
    for place, part in enumerate(walk(storage.url, wanted, partial(_fetch, storage))):
        if part.fault:
            tree.has_unread_part = True
            row = listed[part.url]
            fault = f"{quoted(row.loc)}: {part.fault}"
            first.findings.add(part.fault.code, row.line, fault, part.fault.fix)
        else:
            name, fix_if_stale = storage.name(part.url), storage.fix_if_stale(part.url)
            document = check_document(part.data, name, window, fix_if_stale)
            document.url = part.url
            tree.parts.append(document)
        if isinstance(part.fault, BotWall):
            break
        failures.note(place, part.fault)
        if failures.are_too_many:
            first.findings.add_unreadable(gave_up(len(wanted) - place - 1, "part"))
            break
    return tree


def _each_once(index: Document) -> dict[str, CheckedEntry]:
    listed = {}
    for each in index.listed:
        if each.url in listed:
            index.findings.add("repeated-address", each.line, f"{quoted(each.loc)} is listed again")
        else:
            listed[each.url] = each
    return listed


def _fetch(storage: Storage, url: str) -> bytes:
    folder = urls.folder(storage.url)
    if not url.startswith(urls.with_https(folder)):
        raise Unreadable("part-outside", f"It lies outside {folder}, so it is not read")
    return storage.read(url)
