"""A Pelican plugin that writes Google News sitemaps."""

__all__ = ["register"]


def register() -> None:
    """Connect the plugin to Pelican. A second call changes nothing."""
    from .plugin import signals  # Not above: most commands have no need of Pelican.

    signals.connect()
