"""A sitemap, or an index with the parts that it leads to."""

from dataclasses import dataclass, field

from ..sitemap import reading
from ..values import urls
from ..values.errors import Unreadable
from ..values.problems import quoted
from ..values.window import Window
from .document import Document, check_document
from .entries import Listed
from .host import Host

CHECK_IT_ALONE = "Check that address by itself."


@dataclass
class Tree:
    host: Host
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

    def ordinary_sitemaps(self) -> list[Document]:
        """Return those with addresses and no news. One bare address may be an empty window."""
        fewest = 1 if self.has_news else 2
        without_news = (each for each in self.sitemaps if each.is_whole and not each.news_count)
        return [each for each in without_news if len(each.listed) >= fewest]


def read_tree(first: Document, host: Host, window: Window, most_parts: int | None = None) -> Tree:
    """Follow an index. Past `most_parts`, only the parts that are named for news are read."""
    first.url = host.url
    tree = Tree(host, first)
    if not first.is_index:
        return tree
    seen = set()
    is_long = most_parts is not None and len(first.listed) > most_parts
    for each in first.listed:
        if each.url in seen:
            first.findings.add("repeated-address", each.line, f"{quoted(each.loc)} is listed again")
        elif not is_long or is_named_for_news(each.url):
            _add_part(tree, each, window)
        seen.add(each.url)
    return tree


def is_named_for_news(url: str) -> bool:
    return "news" in url.removeprefix(urls.origin(url)).lower()


def _add_part(tree: Tree, listed: Listed, window: Window) -> None:
    try:
        tree.parts.append(_read_part(listed.url, tree.host, window))
    except Unreadable as error:
        tree.has_unread_part = True
        fault = f"{quoted(listed.loc)}: {error}"
        tree.first.findings.add(error.code, listed.line, fault, error.fix)


def _read_part(url: str, host: Host, window: Window) -> Document:
    folder = urls.folder(host.url)
    if urls.origin(url) != urls.origin(folder):
        fault = "It lies on another host, which Google takes only if you have verified both"
        raise Unreadable("not-checked", fault, fix=CHECK_IT_ALONE)
    if not url.startswith(folder):
        raise Unreadable("part-outside", f"It lies outside {folder}, so it is not read")
    data = host.read(url)
    if kind := reading.other_format(data):
        fault = f"It is {kind}, which Google takes and this checker does not read"
        raise Unreadable("not-checked", fault, fix="It cannot hold news entries.")
    part = check_document(data, host.name(url), window)
    if part.is_index:
        raise Unreadable("nested-index", "It is an index itself")
    part.url = url
    return part
