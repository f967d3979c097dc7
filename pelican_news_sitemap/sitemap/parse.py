"""XML as entries: the way back from `render`."""

from datetime import tzinfo

from lxml import etree
from lxml.etree import _Element as Element

from ..values import rules
from ..values.errors import Unreadable
from ..values.problems import quoted
from ..values.window import PublicationDate, read_w3c
from .entry import BareAddress, Entry, NewsEntry
from .tags import IMAGE, NEWS, SITEMAP, XHTML

_PLAIN_TAGS = [name for name in rules.NEWS_TAGS if name in NewsEntry._fields]


def read_index(index: bytes) -> dict[str, str]:
    """Return the lastmod of each address in an earlier index. A damaged one has none."""
    try:
        root = etree.fromstring(index, etree.XMLParser(resolve_entities=False, huge_tree=True))
    except etree.XMLSyntaxError:
        return {}
    return index_rows(root)


def index_rows(root: Element) -> dict[str, str]:
    return {
        text_at(sitemap, f"{SITEMAP}loc"): text_at(sitemap, f"{SITEMAP}lastmod")
        for sitemap in root.iterfind(f"{SITEMAP}sitemap")
    }


def read_entry(url: Element, zone: tzinfo) -> Entry:
    """Read a <url>, passing over what an entry cannot hold. The zone is for bare dates."""
    loc = text_at(url, f"{SITEMAP}loc")
    news = url.find(f"{NEWS}news")
    if news is None:
        return BareAddress(loc)
    links = url.iterfind(f"{XHTML}link")
    return NewsEntry(
        loc=loc,
        date=_date(text_at(news, f"{NEWS}publication_date"), zone, news.sourceline),
        name=text_at(news, f"{NEWS}publication/{NEWS}name"),
        language=text_at(news, f"{NEWS}publication/{NEWS}language"),
        image=text_at(url, f"{IMAGE}image/{IMAGE}loc"),
        alternates=tuple((link.get("hreflang", ""), link.get("href", "")) for link in links),
        lastmod=text_at(url, f"{SITEMAP}lastmod"),
        **{name: text_at(news, NEWS + name) for name in _PLAIN_TAGS},
    )


def text_at(parent: Element, path: str) -> str:
    return parent.findtext(path, "").strip()


def _date(text: str, zone: tzinfo, line: int | None) -> PublicationDate:
    try:
        return read_w3c(text, zone)
    except ValueError:
        raise Unreadable("invalid-date", f"{quoted(text)} is not a date", line) from None
