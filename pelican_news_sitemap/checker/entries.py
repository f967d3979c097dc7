"""The rules on the tags of one <url> or <sitemap>."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lxml.etree import _Element as Element

from ..sitemap.tags import IMAGE, NEWS, SITEMAP, XHTML
from ..sitemap.xml_elements import local_name
from ..values import languages, rules, urls
from ..values.problems import quoted
from ..values.window import Window, read_w3c_anywhere, span
from .findings import Findings
from .tag_values import value_faults

_SITEMAP_TAGS = ("loc", "lastmod")
_URL_TAGS = (*_SITEMAP_TAGS, "changefreq", "priority")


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
    order = _URL_TAGS if local_name(entry) == "url" else _SITEMAP_TAGS
    tags = _children(entry, SITEMAP, order, findings)
    loc_tag = tags.pop("loc", None)
    loc = "" if loc_tag is None else _address(loc_tag, findings)
    line = entry.sourceline if loc_tag is None else loc_tag.sourceline
    for tag in tags.values():
        _check_value(tag, findings)
    has_astray_news = _check_extensions(entry, findings)

    date = title = ""
    news = _children(entry, NEWS, ("news",), findings).get("news")
    if news is not None:
        date = _check_news(news, loc, window, findings)
        title = news.findtext(f"{NEWS}title", "")
    images = tuple(urls.comparable(url) for url in _images(entry, findings) if url)
    alternates = _alternates(entry, findings)
    if loc and alternates and loc not in alternates:
        findings.add("hreflang", entry.sourceline, f"{quoted(loc)} does not link to itself")
    is_news = news is not None or has_astray_news
    return CheckedEntry(loc, urls.comparable(loc), line, is_news, date, title, alternates, images)


def _children(
    parent: Element, namespace: str, order: Sequence[str], findings: Findings
) -> dict[str, Element]:
    """Find a namespace's tags in their order, once each. Other namespaces are extensions."""
    found: dict[str, Element] = {}
    furthest = 0
    for child in parent.iterchildren(f"{namespace}*"):
        name = local_name(child)
        line = child.sourceline
        if name not in order:
            findings.add("unknown-tag", line, f"<{name}> is no child of <{local_name(parent)}>")
        elif name in found:
            findings.add("repeated-tag", line, f"<{local_name(parent)}> has a second <{name}>")
        else:
            found[name] = child
            position = order.index(name)
            if position < furthest:
                findings.add("tag-order", line, f"<{name}> belongs before <{order[furthest]}>")
            furthest = max(furthest, position)
    for name in order:
        if name not in found and name in rules.REQUIRED_TAGS:
            fault = f"<{local_name(parent)}> has no <{name}>"
            findings.add("missing-tag", parent.sourceline, fault)
    return found


def _check_extensions(entry: Element, findings: Findings) -> bool:
    """Check their place and namespace. Tell whether a news block has the wrong namespace."""
    first_extension = ""
    has_astray_news = False
    for child in entry:
        name = local_name(child)
        if not str(child.tag).startswith(SITEMAP):
            first_extension = first_extension or name
        elif first_extension and name in _URL_TAGS:
            fault = f"<{name}> belongs before <{first_extension}>"
            findings.add("tag-order", child.sourceline, fault)
        meant = _namespace_meant(child, name)
        if meant and child.tag != f"{{{meant}}}{name}":
            findings.add("namespace", child.sourceline, f"<{name}> is not in {meant}")
            has_astray_news |= name == "news"
    return has_astray_news


def _namespace_meant(tag: Element, name: str) -> str:
    """Recognise Google's extensions by their shape, and leave all others alone."""
    namespace = str(tag.tag).rpartition("}")[0].lower()
    if name == "news" and tag.find("{*}publication") is not None:
        return rules.NEWS_NS
    if name == "image" and "image" in namespace and tag.find("{*}loc") is not None:
        return rules.IMAGE_NS
    if name == "link" and "html" in namespace and "hreflang" in tag.attrib:
        return rules.XHTML_NS
    return ""


def _check_news(news: Element, loc: str, window: Window, findings: Findings) -> str:
    """Return the date, if it is valid."""
    tags = _children(news, NEWS, rules.NEWS_TAGS, findings)
    publication = tags.pop("publication", None)
    if publication is not None:
        tags |= _children(publication, NEWS, rules.PUBLICATION_TAGS, findings)
    date = ""
    for name, tag in tags.items():
        if _check_value(tag, findings) and name == "publication_date":
            date = _text(tag)
            _check_age(date, loc, tag.sourceline, window, findings)
    return date


def _check_value(tag: Element, findings: Findings) -> bool:
    """Tell whether a tag's text is free of faults."""
    name = local_name(tag)
    value = _text(tag)
    if len(tag):
        fault = f"<{name}> takes text, not <{local_name(tag[0])}>"
        findings.add("unknown-tag", tag.sourceline, fault)
        return False
    if not value and name in rules.REQUIRED_TAGS:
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
        if loc is None:
            findings.add("missing-tag", image.sourceline, "<image> has no <loc>")
        else:
            yield _address(loc, findings)


def _alternates(entry: Element, findings: Findings) -> frozenset[str]:
    addresses = set()
    for link in entry.iterchildren(f"{XHTML}link"):
        code = link.get("hreflang")
        href = link.get("href", "").strip()
        if code is None:
            continue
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
