"""From what the user named to the sitemaps that it leads to, with their findings."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..sitemap import file_bytes
from ..values import urls
from ..values.errors import BotWall, CannotRun, Unreadable
from ..values.problems import short_path
from ..values.window import Window
from . import disk
from .document import Document, check_document, unread_document
from .findings import ERRORS
from .pages import check_pages
from .site_rules import check_site
from .tree import Discovery, Tree, read_tree


class Options(NamedTuple):
    window: Window
    read_pages: bool
    on_page: Callable[[int, int], None]  # Takes how many pages are done, and how many there are.


def check_target(target: str, options: Options) -> list[Document]:
    try:
        if urls.is_web(target):
            return _check_live(target, options)
        return _check(Discovery(_trees_on_disk(target, options.window)), options)
    except BotWall as wall:
        raise CannotRun(f"{target}: {wall}. {wall.fix}") from None
    except Unreadable as error:
        if error.code != "unreachable":
            return [unread_document(target, error)]
        # Such a failure says nothing about the sitemap, so it is no finding.
        raise CannotRun(f"{target}: {error}. {ERRORS[error.code]}") from None


def _check_live(target: str, options: Options) -> list[Document]:
    from ..web.client import Client  # httpx is slow to import, and a folder needs none.
    from .server import find_live

    with Client() as client:
        return _check(find_live(target, client, options.window), options)


def _trees_on_disk(target: str, window: Window) -> list[Tree]:
    path = Path(target)
    if not (target and path.exists()):
        raise CannotRun(f"{target}: no such file or folder. A URL begins with https:// or http://.")
    if path.name == "robots.txt":  # It stands for its site.
        path = path.parent
    if not path.is_dir():
        return [_file_tree(path, None, window)]
    if trees := _folder_trees(path, window):
        return trees
    raise CannotRun(
        f"{target} holds no news sitemap. Build the site with an absolute SITEURL, "
        "or name the file."
    )


def _folder_trees(root: Path, window: Window) -> list[Tree]:
    """Read each news sitemap in an output folder once, through its index if it has one."""
    trees = []
    seen: set[str] = set()
    for path in disk.find_sitemaps(root):
        if short_path(path) in seen:
            continue
        tree = _file_tree(path, root, window)
        if tree.has_news or disk.is_news(path.name, file_bytes.read_head(path)):
            trees.append(tree)
            seen.update(tree.storage.name(part.url) for part in tree.parts)
    return trees


def _file_tree(path: Path, root: Path | None, window: Window) -> Tree:
    try:
        first = check_document(file_bytes.read_file(path), short_path(path), window)
    except Unreadable as error:
        if error.code == "unreachable":
            raise CannotRun(f"{short_path(path)}: {error}.") from None
        first = unread_document(short_path(path), error)
    storage = disk.DiskStorage(path, root, [each.url for each in first.listed], first.is_index)
    return read_tree(first, storage, window)


def _check(found: Discovery, options: Options) -> list[Document]:
    trees = found.trees
    pictures: dict[str, bool] = {}
    for tree in trees:
        stories = check_site(tree)
        if options.read_pages:
            check_pages(stories, tree.storage, options.window.now, options.on_page, pictures)
    if fault := _why_no_news(found):
        trees[0].first.findings.add("no-news", None, fault, found.advice)
    # Two indexes may list one part.
    by_name = {each.findings.file: each for tree in trees for each in tree.documents}
    return list(by_name.values())


def _why_no_news(found: Discovery) -> str:
    if all(tree.is_only_ordinary for tree in found.trees):
        return "There is no news sitemap here, only addresses without <news:news>"
    if found.searched:
        return f"{found.searched} names no news sitemap that could be read"
    return ""
