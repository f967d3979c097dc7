"""What messages call one of Pelican's articles or pages."""

from typing import Any

from ...stories.records import name_of


def source_of(content: Any) -> str:
    """Return its file, or nothing if a plugin has made it without one."""
    return str(content.source_path or "")


def content_name(content: Any) -> str:
    return name_of(source_of(content), getattr(content, "title", ""))
