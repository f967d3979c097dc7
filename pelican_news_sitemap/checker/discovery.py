"""From a live address to its news sitemaps. A site's own address leads there by robots.txt."""

from ..sitemap import named
from ..sitemap.named import is_named_for_news
from ..sitemap.walk import refuse_if_elsewhere
from ..values import urls
from ..values.errors import CannotRun, Unreadable
from ..values.window import Window
from ..web.client import Client
from .document import check_document, unread_document
from .tree import Found, Tree, read_tree
from .website import Website


def find_live(url: str, client: Client, window: Window) -> Found:
    site = Website(named.site_meant_by(url), client)
    if site.url == urls.root(url):
        return _find_by_robots_txt(site, window)
    first = check_document(site.read_first(), url, window)
    # A site may also lie in a folder of its host.
    if site.url.endswith("/") and first.findings.has("html-page") and _names_any(site):
        return _find_by_robots_txt(site, window)
    return Found([read_tree(first, site, window)])


def _find_by_robots_txt(site: Website, window: Window) -> Found:
    robots_txt = _robots_txt(site)
    addresses = named.named_sitemaps(site.url, robots_txt)
    if not addresses:
        raise named.none_named(site.url, robots_txt)
    trees = [_named_tree(site, url, window) for url in addresses]

    news = [tree for tree in trees if tree.has_news or _is_news_by_name(tree)]
    if not news:
        advice = named.relative_line_advice(site.url, robots_txt)
        return Found(trees, searched=site.robots_url, advice=advice)
    in_parts = {part.url for tree in news for part in tree.parts}
    return Found([tree for tree in news if tree.first.url not in in_parts])


def _names_any(site: Website) -> bool:
    robots_txt = _robots_txt(site)
    has_relative_line = named.relative_line_advice(site.url, robots_txt)
    return bool(named.named_sitemaps(site.url, robots_txt) or has_relative_line)


def _robots_txt(site: Website) -> bytes:
    try:
        return site.robots_txt()
    except Unreadable as error:
        raise CannotRun(f"{site.robots_url}: {error}. Give the sitemap's own address.") from None


def _named_tree(site: Website, url: str, window: Window) -> Tree:
    host = site
    try:
        refuse_if_elsewhere(url, site.url)
        host = site.at(url)
        first = check_document(host.read_first(), url, window)
    except Unreadable as error:
        first = unread_document(url, error)
    return read_tree(first, host, window, named.MOST_FILES)


def _is_news_by_name(tree: Tree) -> bool:
    """A news sitemap may be broken, or hold an empty window."""
    names = [tree.first.findings.file, *(part.url for part in tree.parts)]
    return any(map(is_named_for_news, names)) and not tree.is_only_ordinary
