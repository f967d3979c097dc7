"""Also installed as `pelican.plugins.news_sitemap`, where Pelican looks for plugins."""

from pelican_news_sitemap import register

__all__ = ["register"]
