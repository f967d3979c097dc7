"""What NEWS_SITEMAP_MARKUP adds to a build."""
