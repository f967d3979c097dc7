"""A Pelican plugin that writes Google News sitemaps."""

__all__ = ["register"]


def register() -> None:
    """Connect the plugin to Pelican. A second call changes nothing."""
    from .plugin import signals  # It is imported late, as most commands do not need Pelican.

    signals.connect()
