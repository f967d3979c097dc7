"""The files from which a story that is meant to be off the site can be read."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ....sitemap.atomic import read_if_possible
from ....stories.addresses import address_of, leads_to_page
from ....stories.records import Decision
from ....stories.typed import line_of, words_of
from ....values import urls
from ....values.problems import short_path
from ..running.dry_site import DrySite
from ..running.keeping_out import ignore_fix

_WITHHELD = ("draft", "future", "skipped", "unreadable")
_EMBARGO_FIX = 'set WITH_FUTURE_DATES = False and DRAFT_SAVE_AS = DRAFT_LANG_SAVE_AS = ""'


class PublicFile(NamedTuple):
    kind: str
    words: str  # Its address, and the fix.

    @property
    def is_meant(self) -> bool:
        """Pelican's users know that a draft has a page where DRAFT_SAVE_AS puts it."""
        return self.kind == "among the drafts"


def public_files(decision: Decision, sites: Sequence[DrySite]) -> list[PublicFile]:
    """Return one of each kind, since one fix mends it on every subsite."""
    if decision.reason not in _WITHHELD or decision.article.is_copy:
        return []
    by_kind: dict[str, PublicFile] = {}
    for site in sites:
        for each in _on_site(decision, site):
            by_kind.setdefault(each.kind, each)
    return list(by_kind.values())


def _on_site(decision: Decision, site: DrySite) -> Iterator[PublicFile]:
    article = decision.article
    if page := site.files.page_of(article.name):
        kind, words = _on_page(decision, _address(page, decision, site), site)
        yield PublicFile(kind, words + _then_delete(page, site))
    if copy := site.files.copy_of(article.source):
        fix = "set STATIC_EXCLUDE_SOURCES = True"
        if decision.reason in ("skipped", "unreadable"):
            fix = ignore_fix(article.source, site.run)
        fault = f"Its source is public as a static file, at {_address(copy, decision, site)}"
        yield PublicFile("source", f"{fault}; {fix}{_then_delete(copy, site)}")
    if former := _former_page(decision, site):
        fault = f"An earlier build left its page, at {_address(former, decision, site)}"
        fix = f"delete {short_path(site.settings.output / former)}"
        others = "and any list or feed that held only this story"
        yield PublicFile("former page", f"{fault}; {fix}, {others}")


def _on_page(decision: Decision, address: str, site: DrySite) -> tuple[str, str]:
    article = decision.article
    remove = ""
    if "save_as" in article.fields:
        is_typed = line_of(article.source, "save_as", article.fields["save_as"])
        remove = "remove its Save_as" if is_typed else "remove its Save_as from the settings"
        remove += "" if article.status == "draft" else " until it is due"
    if decision.reason == "future":
        fix = f"to hold such pages back, {_EMBARGO_FIX}"
        fix += f", and {remove}" if remove else ""
        return "public early", f"Its page is public already, at {address}; {fix}"

    setting = "DRAFT_LANG_SAVE_AS" if article.is_translation else "DRAFT_SAVE_AS"
    fix = f'{setting} = "" keeps drafts off the site'
    kind = "among the drafts"
    if remove:
        kind = "own page"
        fix = f"to keep it off the site, {remove}"
        fix += f' and set {setting} = ""' if site.run.pelican_settings[setting] else ""
    if article.status == "waiting":
        kind = "public early"
    return kind, f"Its page is public anyway, at {address}; {fix}"


def _former_page(decision: Decision, site: DrySite) -> str:
    """Pelican removes nothing from an output that it does not empty."""
    article = decision.article
    name = site.save_as_once_published(article.name)
    path = site.settings.output / name
    if not (name and site.writer.leaves(name)) or site.files.maker_of(path):
        return ""
    page = read_if_possible(path).decode(errors="replace")
    is_the_story = words_of(article.title) in words_of(page)  # A plugin may put a redirect there.
    return name if is_the_story else ""


def _then_delete(name: str, site: DrySite) -> str:
    path = short_path(site.settings.output / name)
    return f". Then delete {path}" if site.writer.leaves(name) else ""


def _address(name: str, decision: Decision, site: DrySite) -> str:
    """Return where a file is served. The story's own URL may lead elsewhere."""
    name = Path(name).as_posix()
    loc, _ = address_of(decision.article, site.settings)
    if decision.article.url and leads_to_page(loc, name, site.settings):
        return loc
    return urls.address(site.settings.base, name, name)
