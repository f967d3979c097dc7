"""From a live address to its news sitemaps. A site's own address leads there by robots.txt."""

from ..sitemap.robots_rules import sitemaps_in
from ..values import urls
from ..values.errors import CannotRun, Unreadable
from ..values.window import Window
from ..web.client import Client
from .document import check_document, unread_document
from .tree import CHECK_IT_ALONE, Tree, is_named_for_news, read_tree
from .website import Website

MOST_FILES = 50  # In a longer list, only the files with "news" in their address are read.


def live_trees(url: str, client: Client, window: Window) -> list[Tree]:
    if url == urls.root(url):
        return _trees_of_site(Website(url, client), window)
    site = Website(url, client)
    first = check_document(site.read_first(), url, window)
    # A site may also lie in a folder of its host.
    if site.url.endswith("/") and first.findings.has("html-page") and _named_sitemaps(site):
        return _trees_of_site(site, window)
    return [read_tree(first, site, window)]


def _trees_of_site(site: Website, window: Window) -> list[Tree]:
    named = _named_sitemaps(site)
    if not named:
        raise CannotRun(
            f"{site.url} has no news sitemap that can be found, as {site.robots_url} names no "
            "sitemap. Add a Sitemap: line to it, or give the sitemap's own address."
        )
    if len(named) > MOST_FILES:
        named = sorted(named, key=is_named_for_news, reverse=True)[:MOST_FILES]
    trees = [_named_tree(site, url, window) for url in named]

    news = [tree for tree in trees if tree.has_news or _is_news_by_name(tree)]
    in_parts = {part.url for tree in news for part in tree.parts}
    if news:
        return [tree for tree in news if tree.first.url not in in_parts]
    fault = f"{site.robots_url} names no news sitemap that could be read"
    if not all(tree.is_only_ordinary for tree in trees):  # Then the walk says so itself.
        trees[0].first.findings.add("no-news", None, fault)
    return trees


def _named_sitemaps(site: Website) -> list[str]:
    """Return the sitemaps that robots.txt names, but none in another folder of the host."""
    try:
        robots_txt = site.robots_txt()
    except Unreadable as error:
        raise CannotRun(f"{site.robots_url}: {error}. Give the sitemap's own address.") from None
    named = dict.fromkeys(
        urls.comparable(url) for url in sitemaps_in(robots_txt) if urls.is_web(url)
    )
    is_whole_host = site.url == urls.root(site.url)
    return [url for url in named if is_whole_host or url.startswith(site.url)]


def _named_tree(site: Website, url: str, window: Window) -> Tree:
    own = site.at(url)
    try:
        if not url.startswith(urls.with_https(urls.root(site.url))):
            own = site
            fault = "It lies on another host, so it is not read"
            raise Unreadable("not-checked", fault, fix=CHECK_IT_ALONE)
        first = check_document(own.read_first(), url, window)
    except Unreadable as error:
        first = unread_document(url, error)
    return read_tree(first, own, window, MOST_FILES)


def _is_news_by_name(tree: Tree) -> bool:
    """A news sitemap may be broken, or hold an empty window."""
    names = [tree.first.findings.file, *(part.url for part in tree.parts)]
    return any(map(is_named_for_news, names)) and not tree.is_only_ordinary
