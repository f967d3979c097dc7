<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet type="text/css" href="./news-sitemap.css"?>
<!-- Written by pelican-news-sitemap: part 2 -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
  <url>
    <loc>https://example.com/b.html</loc>
    <news:news>
      <news:publication>
        <news:name>The Example Times</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>2026-07-09</news:publication_date>
      <news:title>b</news:title>
    </news:news>
  </url>
  <url>
    <loc>https://example.com/c.html</loc>
    <news:news>
      <news:publication>
        <news:name>The Example Times</news:name>
        <news:language>en</news:language>
      </news:publication>
      <news:publication_date>2026-07-08T14:00:00+00:00</news:publication_date>
      <news:title>c</news:title>
    </news:news>
  </url>
</urlset>
