"""A Pelican plugin that writes Google News sitemaps."""

from .plugin import register

__all__ = ["register"]
