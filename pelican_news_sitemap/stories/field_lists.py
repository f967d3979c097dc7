"""reST fields that docutils took for text, as its own HTML shows them."""

from typing import Any

from lxml import etree

from ..values import text

_NAMES = "//*[contains(@class, 'field-list')]//*[self::th or self::dt]"
_VALUE = "string(following::*[self::td or self::dd][normalize-space()])"
_TOP_SECTIONS = "count(/html/body/*[self::section or contains(@class, 'section')])"


def fields_in_text(html: str) -> list[tuple[str, str]]:
    """Return each name and value."""
    if "field-list" not in html:
        return []
    return [(_name_in(tag), text.tidy(tag.xpath(_VALUE))) for tag in _tree(html).xpath(_NAMES)]


def why_in_text(html: str, title: object) -> str:
    """Say what keeps docutils from reading the fields, and what would mend that."""
    if title:
        return "fields count only straight below the top heading; move it up there"
    if _tree(html).xpath(_TOP_SECTIONS) > 1:
        return "the story has a second top heading; underline that one with another sign"
    return "the story does not begin with a heading; put one first, with the fields below it"


def _name_in(tag: Any) -> str:
    return text.field_name(tag.xpath("normalize-space()").removesuffix(":"))


def _tree(html: str) -> Any:
    page = f"<body>{html}".encode(errors="replace")  # A text of only comments would give no tree.
    return etree.HTML(page, etree.HTMLParser(encoding="utf-8"))
