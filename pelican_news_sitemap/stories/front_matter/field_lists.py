"""reST fields that docutils took for text, as its own HTML shows them."""

from typing import Any

from lxml import etree

from ...values import text

_NAME_TAGS = ("th", "dt")
_IS_SECTION = "self::section or contains(@class, 'section')"
_TOP_SECTIONS = f"count(/html/body/*[{_IS_SECTION}])"
_OPENS_WITH_HEADING = f"boolean(/html/body/*[1][{_IS_SECTION}])"
# One in a directive, a quotation or a list is a part of that.
_FIELD_LISTS = f"//*[contains(@class, 'field-list')][parent::body or parent::*[{_IS_SECTION}]]"


def fields_in_text(html: str) -> list[tuple[str, str]]:
    """Return the name and the value of each field, in one pass over the text."""
    if "field-list" not in html:
        return []
    fields = []
    name = ""
    for field_list in _tree(html).xpath(_FIELD_LISTS):
        for cell in field_list.iter(*_NAME_TAGS, "td", "dd"):
            words = text.tidy("".join(cell.itertext()))
            if cell.tag in _NAME_TAGS:
                name = text.field_name(words.removesuffix(":"))
            elif name and words:  # A long name is followed by an empty cell.
                fields.append((name, words))
                name = ""
    return fields


def why_in_text(html: str, title: object, *, is_in_place: bool) -> tuple[str, str]:
    """Say what keeps docutils from reading a field, and what would mend that."""
    if title and not is_in_place:
        return "fields count only straight below the top heading", "Move it up there."
    if not title and _tree(html).xpath(_TOP_SECTIONS) > 1:
        return "the story has a second top heading", "Underline that one with another sign."
    if not title and not _tree(html).xpath(_OPENS_WITH_HEADING):
        return "the story does not begin with a heading", "Put one first, with the fields below it."
    return (
        "docutils took the fields for text",
        "See whether docutils.conf or DOCUTILS_SETTINGS turns off docinfo_xform or doctitle_xform.",
    )


def _tree(html: str) -> Any:
    page = f"<body>{html}".encode(errors="replace")  # A text of only comments would give no tree.
    return etree.HTML(page, etree.HTMLParser(encoding="utf-8"))
