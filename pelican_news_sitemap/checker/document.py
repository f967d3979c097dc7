"""The rules that one file must obey by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta, timezone
from typing import NamedTuple

from lxml.etree import _Element as Element

from ..sitemap import reading
from ..sitemap.tags import IMAGE, NEWS, SITEMAP, XHTML
from ..values import languages, rules, urls
from ..values.errors import Unreadable
from ..values.problems import quoted
from ..values.window import HOUR, Window, read_w3c
from .findings import MAX_FINDINGS, Findings

# A date with no time has begun once it has in the first zone, and lasts to its end in the last.
_FIRST_ZONE, _LAST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))
_URL_TAGS = ("loc", "lastmod", "changefreq", "priority")


class Listed(NamedTuple):
    """A valid address in a file."""

    loc: str
    url: str  # The same, in the spelling in which addresses are compared.
    line: int | None
    is_news: bool
    alternates: frozenset[str]


@dataclass
class Document:
    findings: Findings
    is_index: bool = False
    listed: list[Listed] = field(default_factory=list)


def check_document(data: bytes, findings: Findings, window: Window) -> Document:
    document = Document(findings)
    try:
        _check_root(data, document, window)
    except Unreadable as refusal:
        findings.add(refusal.code, refusal.line, str(refusal))
    return document


def _check_root(data: bytes, document: Document, window: Window) -> None:
    add = document.findings.add
    children = reading.elements(data)
    root = next(children)
    if encoding := reading.foreign_encoding(data):
        add("encoding", 1, f"The file declares {encoding}")
    if not _tag(root).startswith(SITEMAP):
        fault = f"<{_name(root)}> is not in {rules.SITEMAP_NS}"
        raise Unreadable("namespace", fault, root.sourceline)
    document.is_index = _name(root) == "sitemapindex"
    expected = "sitemap" if document.is_index else "url"

    count = news = 0
    for position, child in enumerate(children):
        if position == rules.MAX_LOCS:
            fault = f"The file has over {rules.MAX_LOCS:,} entries, and the rest is not read"
            raise Unreadable("too-many-entries", fault, child.sourceline)
        if document.findings.is_flooded():
            fault = f"The file has over {MAX_FINDINGS:,} findings, and the rest is not read"
            raise Unreadable("too-large", fault, child.sourceline)
        if child.tag == SITEMAP + expected:
            count += 1
            is_news = _check_entry(child, document, window)
            news += is_news
            if is_news and news == rules.MAX_ENTRIES + 1:
                fault = f"This is news entry {news:,} of one file"
                add("too-many-entries", child.sourceline, fault)
        elif _name(child) == expected:
            add("namespace", child.sourceline, f"<{expected}> is not in {rules.SITEMAP_NS}")
        elif _tag(child).startswith((SITEMAP, NEWS)):
            add("unknown-tag", child.sourceline, f"<{_name(child)}> is no child of <{_name(root)}>")
    if not count:
        add("empty", root.sourceline, f"The file has no <{expected}>")


def _check_entry(entry: Element, document: Document, window: Window) -> bool:
    """Check a <url> or a <sitemap>, and tell whether it is news."""
    findings = document.findings
    tags = _children(entry, SITEMAP, _URL_TAGS[:2] if document.is_index else _URL_TAGS, findings)
    loc = _address(tags["loc"], findings) if "loc" in tags else ""
    if "lastmod" in tags:
        _check_date(tags["lastmod"], None, findings)

    news = _children(entry, NEWS, ("news",), findings).get("news")
    if news is not None:
        _check_news(news, window, findings)
    for block in entry.iterchildren("{*}news"):
        if block.tag != f"{NEWS}news" and block.find("{*}publication") is not None:
            findings.add("namespace", block.sourceline, f"<news> is not in {rules.NEWS_NS}")
    for image in entry.iterchildren(f"{IMAGE}image"):
        if (image_loc := image.find(f"{IMAGE}loc")) is None:
            findings.add("missing-tag", image.sourceline, "<image> has no <loc>")
        else:
            _address(image_loc, findings)

    alternates = _alternates(entry, findings)
    if loc:
        if alternates and loc not in alternates:
            findings.add("hreflang", entry.sourceline, f"{quoted(loc)} does not link to itself")
        line = tags["loc"].sourceline
        document.listed.append(Listed(loc, _spelled(loc), line, news is not None, alternates))
    return news is not None


def _children(
    parent: Element, namespace: str, order: Sequence[str], findings: Findings
) -> dict[str, Element]:
    """Find a namespace's tags in their order, once each. Other namespaces are extensions."""
    found: dict[str, Element] = {}
    furthest = 0
    for child in parent.iterchildren(f"{namespace}*"):
        name, line = _name(child), child.sourceline
        if name not in order:
            findings.add("unknown-tag", line, f"<{name}> is no child of <{_name(parent)}>")
        elif name in found:
            findings.add("repeated-tag", line, f"<{_name(parent)}> has a second <{name}>")
        else:
            found[name] = child
            if (position := order.index(name)) < furthest:
                findings.add("tag-order", line, f"<{name}> belongs before <{order[furthest]}>")
            furthest = max(furthest, position)
    for name in order:
        if name not in found and name in rules.REQUIRED_TAGS:
            findings.add("missing-tag", parent.sourceline, f"<{_name(parent)}> has no <{name}>")
    return found


def _check_news(news: Element, window: Window, findings: Findings) -> None:
    tags = _children(news, NEWS, rules.NEWS_TAGS, findings)
    if (publication := tags.pop("publication", None)) is not None:
        tags |= _children(publication, NEWS, rules.PUBLICATION_TAGS, findings)
    for name, element in tags.items():
        value, line = _text(element), element.sourceline
        if len(element):
            findings.add("unknown-tag", line, f"<{name}> takes text, not <{_name(element[0])}>")
        elif not value and name in rules.REQUIRED_TAGS:
            findings.add("empty-tag", line, f"<{name}> is empty")
        elif name == "publication_date":
            _check_date(element, window, findings)
        else:
            for code, bad, fault in _value_faults(name, value):
                findings.add(code, line, f"<{name}> {quoted(bad)} {fault}")


def _value_faults(name: str, value: str) -> list[tuple[str, str, str]]:
    """Return the code, the bad value and the fault of each finding."""
    if name == "name" and rules.publication_name(value) != value:
        return [("name-parenthetical", value, "ends in a parenthetical, which Google omits")]
    if name == "language" and value == "zh":
        return [("bare-zh", value, "names no script")]
    if name == "language" and not languages.is_news_code(value):
        return [("invalid-language", value, "is not a language code that Google takes")]
    if name == "access" and value not in rules.ACCESS:
        return [("invalid-access", value, "is not a kind of access")]
    if name == "geo_locations":
        return [("retired-tag", value, "is in no schema, as Google has retired the tag")]
    if name == "genres":
        return [
            ("invalid-genre", x, "is not a genre") for x in _split(value) if x not in rules.GENRES
        ]
    if name == "stock_tickers" and value:
        tickers = _split(value)
        faults = [("invalid-ticker", value, "has too many")] * (len(tickers) > rules.MAX_TICKERS)
        for ticker in tickers:
            if fault := rules.ticker_fault(ticker):
                faults.append(("invalid-ticker", ticker, fault))
            elif fault := rules.exchange_fault(ticker):
                faults.append(("ticker-exchange", ticker, fault))
        return faults
    return []


def _check_date(element: Element, window: Window | None, findings: Findings) -> None:
    value, line = _text(element), element.sourceline
    about = f"<{_name(element)}> {quoted(value)}"
    try:
        earliest = latest = read_w3c(value, _FIRST_ZONE)
        if "T" not in value:
            latest = read_w3c(value, _LAST_ZONE)
    except ValueError:
        findings.add("invalid-date", line, f"{about} is not a date, or a time with its zone")
        return
    if window and window.is_future(earliest):
        findings.add("future", line, f"{about} lies in the future")
    elif window and window.is_too_old(latest):
        hours = (window.now - latest.end) / HOUR
        findings.add("too-old", line, f"{about} is {hours:,.0f} h old, past Google's two days")


def _alternates(entry: Element, findings: Findings) -> frozenset[str]:
    addresses = set()
    for link in entry.iterchildren(f"{XHTML}link"):
        code, href = link.get("hreflang"), link.get("href", "").strip()
        if code is None:
            continue
        if not languages.is_hreflang_code(code.strip()):
            findings.add("hreflang", link.sourceline, f"{quoted(code)} is not a code Google takes")
        if fault := rules.address_fault(href):
            findings.add("invalid-address", link.sourceline, f"The link {quoted(href)} {fault}")
        addresses.add(href)
    return frozenset(addresses)


def _address(element: Element, findings: Findings) -> str:
    if fault := rules.address_fault(loc := _text(element)):
        findings.add("invalid-address", element.sourceline, f"{quoted(loc)} {fault}")
    return "" if fault else loc


def _spelled(loc: str) -> str:
    try:
        return urls.normalise(loc)
    except ValueError:
        return loc


def _split(value: str) -> list[str]:
    # A hundred items are far too many already.
    return [item.strip() for item in value.split(",", 100)]


def _text(element: Element) -> str:
    return (element.text or "").strip()


def _tag(element: Element) -> str:
    return str(element.tag)


def _name(element: Element) -> str:
    return _tag(element).rpartition("}")[2]
