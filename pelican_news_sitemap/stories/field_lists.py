"""reST fields that docutils took for text, as its own HTML shows them."""

from typing import Any

from lxml import etree

from ..values import text

_NAME_TAGS = ("th", "dt")
_TOP_SECTIONS = "count(/html/body/*[self::section or contains(@class, 'section')])"


def fields_in_text(html: str) -> list[tuple[str, str]]:
    """Return the name and the value of each field, in one pass over the text."""
    if "field-list" not in html:
        return []
    fields = []
    name = ""
    for cell in _tree(html).iter(*_NAME_TAGS, "td", "dd"):
        if cell.tag in _NAME_TAGS:
            name = _name_in(cell) if _is_in_field_list(cell) else ""
        elif name and (value := text.tidy("".join(cell.itertext()))):
            fields.append((name, value))  # A long name is followed by an empty cell.
            name = ""
    return fields


def why_in_text(html: str, title: object) -> str:
    """Say what keeps docutils from reading the fields, and what would mend that."""
    if title:
        return "fields count only straight below the top heading; move it up there"
    if _tree(html).xpath(_TOP_SECTIONS) > 1:
        return "the story has a second top heading; underline that one with another sign"
    return "the story does not begin with a heading; put one first, with the fields below it"


def _is_in_field_list(tag: Any) -> bool:
    return any("field-list" in each.get("class", "") for each in tag.iterancestors())


def _name_in(tag: Any) -> str:
    return text.field_name(text.tidy("".join(tag.itertext())).removesuffix(":"))


def _tree(html: str) -> Any:
    page = f"<body>{html}".encode(errors="replace")  # A text of only comments would give no tree.
    return etree.HTML(page, etree.HTMLParser(encoding="utf-8"))
