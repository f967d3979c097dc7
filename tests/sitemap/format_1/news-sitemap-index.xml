<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet type="text/css" href="./news-sitemap.css"?>
<!-- Written by pelican-news-sitemap: index of 8e076622 db8c18ea 88cfc64f -->
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <sitemap>
    <loc>https://example.com/news-sitemap.xml</loc>
    <lastmod>2026-07-10T12:00:00+00:00</lastmod>
  </sitemap>
  <sitemap>
    <loc>https://example.com/news-sitemap-2.xml</loc>
    <lastmod>2026-07-10T12:00:00+00:00</lastmod>
  </sitemap>
  <sitemap>
    <loc>https://example.com/news-sitemap-3.xml</loc>
    <lastmod>2026-07-10T12:00:00+00:00</lastmod>
  </sitemap>
</sitemapindex>
