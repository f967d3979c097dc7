"""The rules that span files: robots.txt, folders, repeats and links."""

from collections.abc import Iterator, Sequence

from ..sitemap.robots_rules import IMAGE_CRAWLERS, NEWS_CRAWLERS, Rules
from ..sitemap.walk import fix_if_built_for_elsewhere
from ..values import urls
from ..values.errors import BotWall, Unreadable
from ..values.problems import quoted
from .document import Document
from .entries import CheckedEntry
from .storage import Storage
from .tree import Tree

Story = tuple[Document, CheckedEntry]


def check_site(tree: Tree) -> list[Story]:
    """Check a tree, and return the news entries with the pages and pictures that may be read."""
    ordinary = {id(each) for each in tree.ordinary_sitemaps()}
    sitemaps = [each for each in tree.sitemaps if id(each) not in ordinary]
    for document in tree.sitemaps:
        if id(document) in ordinary:  # Advice on news sitemaps is not for these.
            document.findings.forget_warnings()

    listing = [tree.first, *sitemaps] if tree.first.is_index else sitemaps
    barred = _check_robots(tree, listing)
    _check_repeats_and_folders(sitemaps)
    missing = _check_pages_exist(sitemaps, tree.storage)
    _check_links(sitemaps)

    stories: dict[str, Story] = {}
    for document in sitemaps:
        for each in document.listed:
            if each.is_news and each.url not in barred and each.url not in missing:
                images = tuple(url for url in each.images if url not in barred)
                stories.setdefault(each.url, (document, each._replace(images=images)))
    return list(stories.values())


def _check_robots(tree: Tree, documents: Sequence[Document]) -> set[str]:
    """Return the addresses that robots.txt bars."""
    try:
        robots_txt = tree.storage.robots_txt()
    except Unreadable as error:
        code = "not-checked" if error.code == "not-checked" else "robots-unreadable"
        fix = error.fix if isinstance(error, BotWall) else ""
        tree.first.findings.add(code, None, f"robots.txt cannot be read: {error}", fix)
        return set()

    root = urls.root(tree.storage.url)
    barred = set(_barred_images(documents, Rules(robots_txt, IMAGE_CRAWLERS), root))
    robots = Rules(robots_txt)
    addresses: list[tuple[Document, str, int | None]] = [(tree.first, tree.storage.url, None)]
    addresses += [(one, each.url, each.line) for one in documents for each in one.listed]
    for document, url, line in addresses:
        if url.startswith(root) and not robots.allow(url):
            barred.add(url)
            fault = f"robots.txt bars {NEWS_CRAWLERS[0]} from {quoted(url)}"
            document.findings.add("robots-blocked", line, fault)
    return barred


def _barred_images(documents: Sequence[Document], robots: Rules, root: str) -> Iterator[str]:
    for document in documents:
        for each in document.listed:
            for image in each.images:
                if each.is_news and image.startswith(root) and not robots.allow(image):
                    fault = f"robots.txt bars {IMAGE_CRAWLERS[0]} from {quoted(image)}"
                    document.findings.add("image-blocked", each.line, fault)
                    yield image


def _check_repeats_and_folders(sitemaps: Sequence[Document]) -> None:
    seen = set()
    for document in sitemaps:
        add = document.findings.add
        folder = urls.folder(document.url)
        for each in document.listed:
            if each.url in seen:
                add("repeated-address", each.line, f"{quoted(each.loc)} is listed again")
            seen.add(each.url)
            # A bare address only keeps the file from being empty, so its folder is no loss.
            if not each.url.startswith(folder if each.is_news else urls.root(folder)):
                fault = f"{quoted(each.loc)} lies outside {folder}"
                add("outside-folder", each.line, fault, _fix_for_outside(each.url, folder))


def _fix_for_outside(url: str, folder: str) -> str:
    """To move the sitemap up helps only with an address of the same scheme and host."""
    if urls.origin(url) == urls.origin(folder):
        return ""
    either = "Serve the sitemap on the host of its stories, or verify both in Search Console."
    return fix_if_built_for_elsewhere(url, folder) or either


def _check_pages_exist(sitemaps: Sequence[Document], storage: Storage) -> set[str]:
    """Return the addresses that have no page."""
    missing = set()
    for document in sitemaps:
        for each in document.listed:
            if storage.lacks_page(each.url):
                missing.add(each.url)
                fault = f"The folder has no page for {quoted(each.loc)}"
                document.findings.add("page-missing", each.line, fault)
    return missing


def _check_links(sitemaps: Sequence[Document]) -> None:
    links = {each.loc: each.alternates for document in sitemaps for each in document.listed}
    for document in sitemaps:
        for each in document.listed:
            for other in sorted(each.alternates):
                if other in links and each.loc not in links[other]:
                    fault = f"{quoted(other)} does not link back to {quoted(each.loc)}"
                    document.findings.add("hreflang", each.line, fault)
