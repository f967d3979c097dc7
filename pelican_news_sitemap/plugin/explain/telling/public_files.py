"""The files from which a story that is meant to be off the site can be read."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ....stories.addresses import address_of, leads_to_page
from ....stories.front_matter.typed import line_of
from ....stories.records import Decision
from ....values import urls
from ....values.problems import short_path
from ..keys import PublicFileKind
from ..running.dry_site import DrySite
from ..running.keeping_out import ignore_fix

_EMBARGO_FIX = 'set WITH_FUTURE_DATES = False and DRAFT_SAVE_AS = DRAFT_LANG_SAVE_AS = ""'


class PublicFile(NamedTuple):
    kind: PublicFileKind
    words: str  # Its address, and the fix.
    is_meant: bool = False  # Pelican's users know that a draft has a page among the drafts.


def public_files(decision: Decision, sites: Sequence[DrySite]) -> list[PublicFile]:
    """Return one of each kind, since one fix mends it on every subsite."""
    is_withheld = decision.reason in ("draft", "future") or not decision.has_article
    if not is_withheld or decision.article.is_copy:
        return []
    by_kind: dict[str, PublicFile] = {}
    for site in sites:
        for each in _on_site(decision, site):
            by_kind.setdefault(each.kind, each)
    return list(by_kind.values())


def _on_site(decision: Decision, site: DrySite) -> Iterator[PublicFile]:
    article = decision.article
    if page := site.files.page_of(article.name):
        found = _on_page(decision, _address(page, decision, site), site)
        yield found._replace(words=found.words + _then_delete(page, site))
    if copy := site.files.copy_of(article.source):
        fix = "set STATIC_EXCLUDE_SOURCES = True"
        if not decision.has_article:
            fix = ignore_fix(article.source, site.run)
        fault = f"Its source is public as a static file, at {_address(copy, decision, site)}"
        yield PublicFile("source", f"{fault}; {fix}{_then_delete(copy, site)}")


def _on_page(decision: Decision, address: str, site: DrySite) -> PublicFile:
    article = decision.article
    remove = ""
    if "save_as" in article.fields:
        is_typed = line_of(article.source, "save_as", article.fields["save_as"])
        remove = "remove its Save_as" if is_typed else "remove its Save_as from the settings"
        remove += "" if article.status == "draft" else " until it is due"
    if decision.reason == "future":
        fix = f"to hold such pages back, {_EMBARGO_FIX}"
        fix += f", and {remove}" if remove else ""
        return PublicFile("public early", f"Its page is public already, at {address}; {fix}")

    setting = "DRAFT_LANG_SAVE_AS" if article.is_translation else "DRAFT_SAVE_AS"
    fix = f'{setting} = "" keeps drafts off the site'
    if remove:
        fix = f"to keep it off the site, {remove}"
        fix += f' and set {setting} = ""' if site.run.pelican_settings[setting] else ""
    words = f"Its page is public anyway, at {address}; {fix}"
    if article.status == "waiting":
        return PublicFile("public early", words)
    if remove:
        return PublicFile("own page", words)
    return PublicFile("among the drafts", words, is_meant=True)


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
