<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by pelican-news-sitemap: index of 18f9d49c -->
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap>
    <loc>https://example.com/news-sitemap.xml</loc>
    <lastmod>2026-07-10T12:00:00+00:00</lastmod>
  </sitemap>
</sitemapindex>
