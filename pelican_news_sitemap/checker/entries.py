"""The rules on the values in one <url> or <sitemap>."""

from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element

from ..sitemap.tags import IMAGE, NEWS, SITEMAP, XHTML
from ..sitemap.xml_elements import local_name
from ..values import languages, rules, urls
from ..values.problems import quoted
from ..values.window import Window, read_w3c_anywhere, span
from .findings import Findings
from .structure import REQUIRED, check_tags, is_meant_for_google
from .tag_values import value_faults


class CheckedEntry(NamedTuple):
    """An entry, as far as the rules that span files need it."""

    loc: str  # Empty if it is not valid.
    url: str  # The same, in the spelling in which addresses are compared.
    line: int | None
    is_news: bool
    date: str
    title: str
    alternates: frozenset[str]
    images: tuple[str, ...]


def check_entry(entry: Element, window: Window, findings: Findings) -> CheckedEntry:
    check_tags(entry, findings)
    loc_tag = entry.find(f"{SITEMAP}loc")
    loc = "" if loc_tag is None else _address(loc_tag, findings)
    line = entry.sourceline if loc_tag is None else loc_tag.sourceline
    for tag in entry.iterchildren(f"{SITEMAP}*"):
        if tag is not loc_tag:
            _check_value(tag, findings)

    date = title = ""
    news = entry.find(f"{NEWS}news")
    if news is not None:
        date = _check_news(news, loc, window, findings)
        title = news.findtext(f"{NEWS}title", "")
    images = tuple(urls.comparable(url) for url in _images(entry, findings) if url)
    alternates = _alternates(entry, findings)
    if loc and alternates and loc not in alternates:
        findings.add("hreflang", entry.sourceline, f"{quoted(loc)} does not link to itself")
    is_news = news is not None or any(map(is_meant_for_google, entry.iterchildren("{*}news")))
    return CheckedEntry(loc, urls.comparable(loc), line, is_news, date, title, alternates, images)


def _check_news(news: Element, loc: str, window: Window, findings: Findings) -> str:
    """Return the date, if it is valid."""
    date = ""
    for tag in news.iterdescendants(f"{NEWS}*"):
        is_valid = tag.tag != f"{NEWS}publication" and _check_value(tag, findings)
        if is_valid and tag.tag == f"{NEWS}publication_date" and not date:
            date = _text(tag)
            _check_age(date, loc, tag.sourceline, window, findings)
    return date


def _check_value(tag: Element, findings: Findings) -> bool:
    """Tell whether a tag holds only text, which is free of faults."""
    name = local_name(tag)
    value = _text(tag)
    if len(tag):
        return False
    if not value and tag.tag in REQUIRED:
        findings.add("empty-tag", tag.sourceline, f"<{name}> is empty")
        return False
    faults = value_faults(name, value)
    for each in faults:
        fault = f"<{name}> {quoted(each.value)} {each.fault}"
        findings.add(each.code, tag.sourceline, fault, each.fix)
    return not faults


def _check_age(date: str, loc: str, line: int | None, window: Window, findings: Findings) -> None:
    published = read_w3c_anywhere(date)
    about = f"{quoted(loc) if loc else 'The entry'} is dated {quoted(date)}"
    if window.is_future(published):
        findings.add("future", line, f"{about}, which lies in the future")
    elif window.is_too_old(published):
        age = span(window.now - published.end)
        findings.add("too-old", line, f"{about}, so it is {age} old, past Google's two days")


def _images(entry: Element, findings: Findings) -> Iterator[str]:
    for number, image in enumerate(entry.iterchildren(f"{IMAGE}image"), 1):
        if number == rules.MAX_IMAGES + 1:
            fault = f"This is image {number:,} of one entry"
            fix = f"Keep at most {rules.MAX_IMAGES:,}."
            findings.add("too-many-entries", image.sourceline, fault, fix)
        loc = image.find(f"{IMAGE}loc")
        if loc is not None:
            yield _address(loc, findings)


def _alternates(entry: Element, findings: Findings) -> frozenset[str]:
    addresses = set()
    for link in entry.iterchildren(f"{XHTML}link"):
        code = link.get("hreflang")
        href = link.get("href", "").strip()
        if code is None:
            for name in sorted({"rel", "href"} - set(link.attrib)):
                findings.add("missing-tag", link.sourceline, f"<link> has no {name}")
            continue
        rel = link.get("rel", "")
        if "alternate" not in rel.lower().split():
            fault = f"Google ignores a link whose rel is {quoted(rel)}"
            findings.add("hreflang", link.sourceline, fault, 'Write rel="alternate".')
        if not languages.is_hreflang_code(code.strip()):
            findings.add("hreflang", link.sourceline, f"{quoted(code)} is not a code Google takes")
        if fault := rules.address_fault(href):
            findings.add("invalid-address", link.sourceline, f"The link {quoted(href)} {fault}")
        addresses.add(href)
    return frozenset(addresses)


def _address(tag: Element, findings: Findings) -> str:
    loc = _text(tag)
    if fault := rules.address_fault(loc):
        findings.add("invalid-address", tag.sourceline, f"{quoted(loc)} {fault}")
        return ""
    return loc


def _text(tag: Element) -> str:
    return (tag.text or "").strip()
