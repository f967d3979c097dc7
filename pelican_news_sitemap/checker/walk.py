"""From a target through its index to the parts, and the rules that span files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

from protego import Protego

from ..sitemap import reading
from ..values import urls
from ..values.errors import Unreadable
from ..values.problems import quoted, short_path
from ..values.window import Window
from . import disk
from .document import Document, check_document
from .findings import Findings

_CRAWLER = "Googlebot-News"
_ROBOTS_BYTES = 500 * 1024  # Google reads no more of a robots.txt.


class Host(Protocol):
    """Where a sitemap's files are: on disk or on a server."""

    url: str

    def read(self, url: str) -> bytes: ...
    def name(self, url: str) -> str: ...
    def robots_txt(self) -> bytes: ...
    def lacks_page(self, url: str) -> bool: ...


def check_url(url: str, window: Window) -> list[Document]:
    """Check a live file, any parts and robots.txt. Raise Unreadable if nothing answers."""
    from ..web.client import Client
    from .website import Website

    findings = Findings(url)
    with Client() as client:
        try:
            site = Website(url, client)
        except Unreadable as refusal:
            return [_refused(findings, refusal)]
        return _walk(check_document(site.first, findings, window), site, window)


def check_file(path: Path, window: Window, root: Path | None = None) -> list[Document]:
    """Check a file and any parts; with the `root` of the output, its pages and robots.txt too."""
    findings = Findings(short_path(path))
    try:
        first = check_document(reading.read_file(path), findings, window)
    except Unreadable as refusal:
        return [_refused(findings, refusal)]
    locs = [each.url for each in first.listed]
    return _walk(first, disk.Folder(path, root, locs, first.is_index), window)


def check_folder(root: Path, window: Window) -> list[Document]:
    """Check each news sitemap in an output folder once, through its index if it has one."""
    checked: dict[str, Document] = {}
    for path in disk.find_sitemaps(root):
        if Findings(short_path(path)).file not in checked:
            documents = check_file(path, window, root)
            lists_news = any(each.is_news for document in documents for each in document.listed)
            if lists_news or disk.is_news(path.name, reading.read_head(path)):
                checked |= {document.findings.file: document for document in documents}
    return list(checked.values())


def _refused(findings: Findings, refusal: Unreadable) -> Document:
    if refusal.code == "unreachable":  # That says nothing about the sitemap.
        raise Unreadable(refusal.code, f"{findings.file}: {refusal}")
    findings.add(refusal.code, refusal.line, str(refusal))
    return Document(findings)


def _walk(first: Document, host: Host, window: Window) -> list[Document]:
    parts = list(_parts(first, host, window)) if first.is_index else []
    documents = [first, *(part for _, part in parts)]
    _check_robots(documents, host)
    _check_addresses(parts if first.is_index else [(host.url, first)], host)
    return documents


def _parts(index: Document, host: Host, window: Window) -> Iterator[tuple[str, Document]]:
    add, folder = index.findings.add, urls.folder(host.url)
    seen = set()
    for each in index.listed:
        url, about = each.url, quoted(each.loc)
        if url in seen:
            add("repeated-address", each.line, f"{about} is listed again")
            continue
        seen.add(url)
        if not url.startswith(folder):
            where = f"on another host or outside {folder}"
            add("part-outside", each.line, f"{about} lies {where}, so it is not read")
            continue
        try:
            part = check_document(host.read(url), Findings(host.name(url)), window)
        except Unreadable as refusal:
            add(refusal.code, each.line, f"{about}: {refusal}")
            continue
        if part.is_index:
            add("nested-index", each.line, f"{about} is an index itself")
        else:
            yield url, part


def _check_robots(documents: Sequence[Document], host: Host) -> None:
    first = documents[0]
    try:
        text = host.robots_txt()[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace")
    except Unreadable as refusal:
        first.findings.add("robots-unreadable", None, f"robots.txt cannot be read: {refusal}")
        return
    if not text:
        return
    robots, site = Protego.parse(text), urls.root(host.url)

    def check(document: Document, loc: str, line: int | None) -> None:
        if not robots.can_fetch(loc, _CRAWLER):
            fault = f"robots.txt bars {_CRAWLER} from {quoted(loc)}"
            document.findings.add("robots-blocked", line, fault)

    check(first, host.url, None)
    for document in documents:
        for each in document.listed:
            if each.url.startswith(site):
                check(document, each.loc, each.line)


def _check_addresses(sitemaps: Sequence[tuple[str, Document]], host: Host) -> None:
    links = {each.loc: each.alternates for _, document in sitemaps for each in document.listed}
    seen = set()
    for own_url, document in sitemaps:
        add, folder = document.findings.add, urls.folder(own_url)
        for each in document.listed:
            url, about = each.url, quoted(each.loc)
            if url in seen:
                add("repeated-address", each.line, f"{about} is listed again")
            seen.add(url)
            # A bare address only keeps the file from being empty, so its folder is no loss.
            if not url.startswith(folder if each.is_news else urls.root(folder)):
                add("outside-folder", each.line, f"{about} lies outside {folder}")
            if host.lacks_page(url):
                add("page-missing", each.line, f"The folder has no page for {about}")
            for other in sorted(each.alternates & links.keys()):
                if each.loc not in links[other]:
                    add("hreflang", each.line, f"{quoted(other)} does not link back to {about}")
