"""A source's front matter as it was typed, which Pelican does not keep."""

import re

from ..values import text

_HEAD = 16 * 1024  # Bytes.
_UNINDENTED_LIST = re.compile(r"^([\w-]++):\s*\n {0,3}[-*] ", re.M)
_META_TAG = re.compile(r"<meta\b[^<>]*+>", re.I)
_META_CONTENT = re.compile(r"""content\s*+=\s*+["']([^"']*+)""", re.I)


def read_head(source: str) -> str:
    try:
        with open(source, "rb", buffering=0) as file:
            head = file.read(_HEAD)
    except OSError:  # Another plugin made the article.
        return ""
    return b"\n".join(head.splitlines()).decode("utf-8-sig", errors="replace")


def typed_value(source: str, field: str) -> str:
    """Return the first line of a field in a Markdown, YAML, reST or HTML source."""
    head = read_head(source)
    if source.endswith((".html", ".htm")):
        return _meta_content(head, field)
    line = re.search(rf"^[ :]{{0,3}}{_any_spelling(field)} *+:(.*)", head, re.I | re.M)
    return text.unquoted(line[1]) if line else ""


def cut_off_fields(source: str) -> set[str]:
    """Return the fields that are empty only because their list ended Markdown's front matter."""
    front_matter = read_head(source).partition("\n\n")[0]
    return set(map(text.field_name, _UNINDENTED_LIST.findall(front_matter)))


def _any_spelling(field: str) -> str:
    return re.escape(field).replace("_", "[-_ ]")


def _meta_content(head: str, field: str) -> str:
    for tag in _META_TAG.findall(head):
        is_named = re.search(rf"""name\s*+=\s*+["']?{_any_spelling(field)}["'\s]""", tag, re.I)
        if is_named and (content := _META_CONTENT.search(tag)):
            return content[1].strip()
    return ""
