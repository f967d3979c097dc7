"""The one rule for every tag's children, their order and their repeats, from one table."""

from lxml.etree import _Element as Element

from ..sitemap.tags import IMAGE, NEWS, SITEMAP, XHTML
from ..sitemap.xml_elements import as_typed, local_name
from ..values import rules
from ..values.problems import quoted, shortened
from .findings import Findings


def _tags(namespace: str, *names: str) -> list[str]:
    return [namespace + name for name in names]


# These follow an entry's own tags, in any order.
_EXTENSIONS = [f"{NEWS}news", f"{IMAGE}image", f"{XHTML}link"]
# Each tag's children, in the schemas' order. Any other tag takes text alone.
_CHILDREN = {
    f"{SITEMAP}urlset": _tags(SITEMAP, "url"),
    f"{SITEMAP}sitemapindex": _tags(SITEMAP, "sitemap"),
    f"{SITEMAP}url": _tags(SITEMAP, "loc", "lastmod", "changefreq", "priority") + _EXTENSIONS,
    f"{SITEMAP}sitemap": _tags(SITEMAP, "loc", "lastmod") + _EXTENSIONS,
    f"{NEWS}news": _tags(NEWS, *rules.NEWS_TAGS),
    f"{NEWS}publication": _tags(NEWS, *rules.PUBLICATION_TAGS),
    f"{IMAGE}image": _tags(IMAGE, "loc", "caption", "geo_location", "title", "license"),
    f"{XHTML}link": [],
}
REQUIRED = {
    f"{SITEMAP}loc",
    f"{IMAGE}loc",
    *_tags(NEWS, "publication", "name", "language", "publication_date", "title"),
}
_REPEATABLE = {f"{SITEMAP}url", f"{SITEMAP}sitemap", f"{IMAGE}image", f"{XHTML}link"}
_KNOWN_NAMESPACES = (SITEMAP, NEWS, IMAGE, XHTML)


def check_tags(parent: Element, findings: Findings) -> None:
    """Check all that lies below a tag, except below a child that has no place there."""
    if parent.tag not in _CHILDREN:
        if len(parent):
            fault = f"<{local_name(parent)}> takes text, not {as_typed(parent[0])}"
            findings.add("unknown-tag", parent.sourceline, fault)
        return
    children = Children(parent, findings)
    for child in parent:
        if children.take(child):
            check_tags(child, findings)
    children.finish()


class Children:
    """Takes a tag's children one by one, since those of the root are never all in memory."""

    def __init__(self, parent: Element, findings: Findings) -> None:
        self._parent = parent
        self._name = local_name(parent)
        self._findings = findings
        self._allowed = _CHILDREN[str(parent.tag)]
        self._takes_other_namespaces = str(parent.tag).startswith(SITEMAP)
        self._seen: set[str] = set()
        self._furthest = (0, "")  # The place and the name of the child that belongs last so far.

    def take(self, child: Element) -> bool:
        """Tell whether the child is one of the table's, and counts."""
        tag, name, line = str(child.tag), local_name(child), child.sourceline
        self._refuse_text(child.tail, line)
        if tag not in self._allowed:
            self._take_stranger(child)
            return False
        if tag in self._seen and tag not in _REPEATABLE:
            self._findings.add("repeated-tag", line, f"<{self._name}> has a second <{name}>")
            return False
        self._seen.add(tag)
        self._place(child, len(self._allowed) if tag in _EXTENSIONS else self._allowed.index(tag))
        return True

    def finish(self) -> None:
        line = self._parent.sourceline
        self._refuse_text(self._parent.text, line)
        for tag in self._allowed:
            if tag in REQUIRED and tag not in self._seen:
                fault = f"<{self._name}> has no <{tag.rpartition('}')[2]}>"
                self._findings.add("missing-tag", line, fault)

    def _place(self, child: Element, place: int) -> None:
        furthest, its_name = self._furthest
        if place < furthest:
            fault = f"<{local_name(child)}> belongs before <{its_name}>"
            self._findings.add("tag-order", child.sourceline, fault)
        elif place > furthest:
            self._furthest = (place, shortened(local_name(child)))

    def _take_stranger(self, child: Element) -> None:
        name, line = local_name(child), child.sourceline
        is_extension = _is_foreign(child) and self._takes_other_namespaces
        meant = next((each for each in self._allowed if each.endswith(f"}}{name}")), "")
        if meant and (is_meant_for_google(child) if is_extension else _may_be_a_slip(child)):
            namespace = meant[1:].partition("}")[0]
            self._findings.add("namespace", line, f"<{name}> is not in {namespace}")
        elif not is_extension:
            fault = f"{as_typed(child)} is no child of <{self._name}>"
            self._findings.add("unknown-tag", line, fault)
        elif self._parent.getparent() is not None:
            self._place(child, len(self._allowed))

    def _refuse_text(self, text: str | None, line: int | None) -> None:
        if text and text.strip():
            fault = f"<{self._name}> takes no text, but has {quoted(text.strip())}"
            self._findings.add("unknown-tag", line, fault, "Put it in a tag, or remove it.")


def _is_foreign(element: Element) -> bool:
    tag = str(element.tag)
    return tag.startswith("{") and not tag.startswith(_KNOWN_NAMESPACES)


def _may_be_a_slip(element: Element) -> bool:
    """Nobody chose its namespace, or it is none that we know. Any other tag is only misplaced."""
    tag = str(element.tag)
    lacks_prefix = not element.prefix and (tag.startswith(SITEMAP) or not tag.startswith("{"))
    return lacks_prefix or _is_foreign(element)


def is_meant_for_google(element: Element) -> bool:
    """Recognise entries and Google's extensions in any namespace by their shape."""
    spelling = f"{element.prefix} {str(element.tag).rpartition('}')[0]}".lower()
    match local_name(element):
        case "url" | "sitemap":
            return element.find("{*}loc") is not None
        case "news":
            return element.find("{*}publication") is not None
        case "image":
            return "image" in spelling and element.find("{*}loc") is not None
    return "html" in spelling and "hreflang" in element.attrib
