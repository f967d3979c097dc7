"""The files from which a story that is meant to be off the site can be read."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ....stories.addresses import address_of, leads_to_page
from ....stories.front_matter.typed import line_of
from ....stories.records import Decision
from ....values import urls
from ....values.problems import joined, short_path
from ..keys import PublicFileKind
from ..running.dry_site import DrySite
from ..running.keeping_out import ignore_fix

_EMBARGO_FIX = 'set WITH_FUTURE_DATES = False and DRAFT_SAVE_AS = DRAFT_LANG_SAVE_AS = ""'


class PublicFile(NamedTuple):
    kind: PublicFileKind
    words: str  # Its address, and the fix.
    is_meant: bool = False  # Pelican's users know that a draft has a page among the drafts.


def public_files(decision: Decision, sites: Sequence[DrySite]) -> list[PublicFile]:
    """Return one of each kind, with a fix that mends it on every subsite."""
    article = decision.article
    is_withheld = decision.reason in ("draft", "future") or not decision.has_article
    if not is_withheld or article.is_copy:
        return []
    found = []
    if pages := {site: page for site in sites if (page := site.files.page_of(article.name))}:
        found.append(_on_pages(decision, pages))
    if site := next((each for each in sites if each.files.copy_of(article.source)), None):
        found.append(_on_source(decision, site))
    return found


def _on_source(decision: Decision, site: DrySite) -> PublicFile:
    source = decision.article.source
    copy = site.files.copy_of(source)
    fix = "set STATIC_EXCLUDE_SOURCES = True"
    if not decision.has_article:
        fix = ignore_fix(source, site.run)
    fault = f"Its source is public as a static file, at {_address(copy, decision, site)}"
    return PublicFile("source", f"{fault}; {fix}{_then_delete({site: copy})}")


def _on_pages(decision: Decision, pages: Mapping[DrySite, str]) -> PublicFile:
    article = decision.article
    addresses = joined([_address(page, decision, site) for site, page in pages.items()])
    remove = ""
    if "save_as" in article.fields:
        is_typed = line_of(article.source, "save_as", article.fields["save_as"])
        remove = "remove its Save_as" if is_typed else "remove its Save_as from the settings"
        remove += "" if article.status == "draft" else " until it is due"
    if decision.reason == "future":
        fix = f"to hold such pages back, {_EMBARGO_FIX}"
        fix += f", and {remove}" if remove else ""
        words = f"Its page is public already, at {addresses}; {fix}{_then_delete(pages)}"
        return PublicFile("public early", words)

    settings = _draft_settings(article.name, pages)
    fix = f"{settings} keeps drafts off the site"
    if remove:
        fix = f"to keep it off the site, {remove}"
        fix += f" and set {settings}" if settings else ""
    words = f"Its page is public anyway, at {addresses}; {fix}{_then_delete(pages)}"
    if article.status == "waiting":
        return PublicFile("public early", words)
    if remove:
        return PublicFile("own page", words)
    return PublicFile("among the drafts", words, is_meant=True)


def _draft_settings(story: str, sites: Collection[DrySite]) -> str:
    """Name each setting that gives a draft a page. On a subsite, it may be a translation."""
    names = {site.draft_setting_for(story) for site in sites} - {""}
    subsites = (site.run.pelican_settings.get("I18N_SUBSITES") or {} for site in sites)
    is_overridden = any(names & own.keys() for each in subsites for own in each.values())
    setting = " = ".join([*sorted(names, key=len), '""']) if names else ""
    return f"{setting} (in I18N_SUBSITES too)" if is_overridden else setting


def _then_delete(files: Mapping[DrySite, str]) -> str:
    left = [site.settings.output / name for site, name in files.items() if site.writer.leaves(name)]
    return f". Then delete {joined(list(map(short_path, left)))}" if left else ""


def _address(name: str, decision: Decision, site: DrySite) -> str:
    """Return where a file is served. The story's own URL may lead elsewhere."""
    name = Path(name).as_posix()
    loc, _ = address_of(decision.article, site.settings)
    if decision.article.url and leads_to_page(loc, name, site.settings):
        return loc
    return urls.address(site.settings.base, name, name)
