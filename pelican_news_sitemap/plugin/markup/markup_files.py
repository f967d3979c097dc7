"""Putting markup into the output's files, without ever replacing one that has changed."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from ...markup.complete import Additions, Completed, complete
from ...sitemap import atomic
from ...sitemap.lock import locked
from ...values.errors import OutputError
from ...values.prolog import after_bom, after_prolog
from ...values.same_page import HTML_ENDINGS, SCRIPT_ENDINGS
from ..building.outcome import PageTally

_BATCH = 100  # To take each step for many pages at once saves 3% of a build.
_ENDING = re.compile(r"\.[a-z][a-z0-9]*")  # The ".2" of a slug such as "version-1.2" is no ending.
_FIRST_TAG = re.compile(rb"\s*+<[a-z!?]", re.I)
_DOCUMENT_TAG = re.compile(rb"<(?:!doctype\s++html|html|head|body)[\s>]", re.I)


class _Page(NamedTuple):
    name: str
    path: Path
    old: bytes
    additions: Additions


def complete_files(output: Path, wanted: Iterator[tuple[str, Additions]]) -> PageTally:
    tally = PageTally()
    while batch := list(islice(wanted, _BATCH)):
        pages = _read(output, batch, tally)
        completed = [(page, complete(page.old, page.additions)) for page in pages]
        for folder, group in groupby(completed, lambda each: os.path.dirname(each[0].name)):
            _write_folder(output / folder, list(group), tally)
    return tally


def _read(output: Path, wanted: Sequence[tuple[str, Additions]], tally: PageTally) -> list[_Page]:
    pages = []
    for name, additions in wanted:
        path = output / name
        try:
            pages.append(_Page(name, path, atomic.read(path), additions))
        except OutputError as error:
            tally.fail(error)
    return [page for page in pages if _is_html(page.name, page.old)]


def _is_html(name: str, page: bytes) -> bool:
    """A template may write a table or a feed. An empty file may be a second build's, half done."""
    ending = os.path.splitext(name)[1].lower()
    if ending in HTML_ENDINGS:
        return bool(_FIRST_TAG.match(page, after_bom(page)) or _DOCUMENT_TAG.search(page))
    if _ENDING.fullmatch(ending) and ending not in SCRIPT_ENDINGS:
        return False
    return bool(_DOCUMENT_TAG.match(page, after_prolog(page)))


def _write_folder(folder: Path, pages: Sequence[tuple[_Page, Completed]], tally: PageTally) -> None:
    try:
        # Without the lock, `expire` could take a temporary file for a stray one.
        with locked(folder):
            for page, new in pages:
                _write(page, new, tally)
    except OutputError as error:
        tally.fail(error, len(pages))


def _write(page: _Page, new: Completed, tally: PageTally) -> None:
    def is_unchanged() -> bool:
        return atomic.read(page.path) == page.old  # Pelican writes in place, and takes no lock.

    try:
        if new.page != page.old and not atomic.replace({page.path: new.page}, is_unchanged):
            return  # A second build has written the page, and will complete it.
    except OutputError as error:
        tally.fail(error)
    else:
        if new.has_own_article:
            tally.with_own_markup += 1
        elif page.additions.article:
            tally.with_our_markup += 1
