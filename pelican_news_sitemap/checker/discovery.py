"""From a live address to its news sitemaps. A site's own address leads there by robots.txt."""

from ..sitemap import named
from ..sitemap.named import is_named_for_news
from ..sitemap.walk import refuse_if_elsewhere
from ..values import urls
from ..values.errors import CannotRun, Unreadable
from ..values.window import Window
from ..web.client import Client
from .document import Document, check_document, unread_document
from .patience import Patience, gave_up
from .tree import Found, Tree, read_tree
from .website import Website


def find_live(url: str, client: Client, window: Window) -> Found:
    site = Website(named.site_meant_by(url), client)
    if site.url == urls.root(url):
        return _find_by_robots_txt(site, window)
    first = _first_of(site, url, window)
    # A site may also lie in a folder of its host.
    if site.url.endswith("/") and first.findings.has("html-page") and _names_any(site):
        return _find_by_robots_txt(site, window)
    return Found([read_tree(first, site, window)])


def _find_by_robots_txt(site: Website, window: Window) -> Found:
    robots_txt = _robots_txt(site)
    addresses = named.named_sitemaps(site.url, robots_txt)
    if not addresses:
        raise named.none_named(site.url, robots_txt)
    trees = _named_trees(site, addresses, window)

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


def _named_trees(site: Website, addresses: list[str], window: Window) -> list[Tree]:
    trees = []
    patience = Patience()
    for place, url in enumerate(addresses):
        host = site
        try:
            refuse_if_elsewhere(url, site.url)
            host = site.at(url)
            first = _first_of(host, url, window)
        except Unreadable as error:
            patience.note(place, error)
            first = unread_document(url, error)
        if patience.is_spent:
            stop = gave_up(len(addresses) - place - 1, "sitemap")
            raise CannotRun(f"{site.url}: {stop}. {stop.fix}")
        trees.append(read_tree(first, host, window, named.MOST_FILES))
    return trees


def _first_of(host: Website, name: str, window: Window) -> Document:
    data = host.read_first()
    return check_document(data, name, window, host.fix_if_stale(host.url))


def _is_news_by_name(tree: Tree) -> bool:
    """A news sitemap may be broken, or hold an empty window."""
    names = [tree.first.findings.file, *(part.url for part in tree.parts)]
    return any(map(is_named_for_news, names)) and not tree.is_only_ordinary
