<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by pelican-news-sitemap: part 1 -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <url>
    <loc>https://example.com/a.html</loc>
    <lastmod>2026-07-10T11:00:00+00:00</lastmod>
    <news:news>
      <news:publication>
        <news:name>The Example Times</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>2026-07-10T09:00:00+00:00</news:publication_date>
      <news:title>Firms A &amp; B merge</news:title>
    </news:news>
    <image:image>
      <image:loc>https://example.org/a.png</image:loc>
    </image:image>
    <xhtml:link rel="alternate" hreflang="en" href="https://example.com/a.html"/>
    <xhtml:link rel="alternate" hreflang="fr" href="https://example.com/a-fr.html"/>
  </url>
  <url>
    <loc>https://example.com/a-fr.html</loc>
    <news:news>
      <news:publication>
        <news:name>The Example Times</news:name>
        <news:language>fr</news:language>
      </news:publication>
      <news:publication_date>2026-07-09T09:00:00+00:00</news:publication_date>
      <news:title>Fusion</news:title>
    </news:news>
    <xhtml:link rel="alternate" hreflang="en" href="https://example.com/a.html"/>
    <xhtml:link rel="alternate" hreflang="fr" href="https://example.com/a-fr.html"/>
  </url>
  <url>
    <loc>https://example.com/b.html</loc>
    <news:news>
      <news:publication>
        <news:name>The Example Times</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>2026-07-08T13:00:00+00:00</news:publication_date>
      <news:title>b</news:title>
    </news:news>
  </url>
</urlset>
