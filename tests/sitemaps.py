"""Sitemaps as others might write them."""

from newsroom import NS, SITE

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
NAMESPACES = " ".join(f'xmlns{":" * bool(prefix)}{prefix}="{name}"' for prefix, name in NS.items())


def url(loc=f"{SITE}/a.html", date="2026-07-10T09:00:00Z", extra=""):
    return f"""<url>
<loc>{loc}</loc>
<news:news>
<news:publication><news:name>Times</news:name><news:language>en</news:language></news:publication>
<news:access>Subscription</news:access>
<news:genres>Blog, OpEd</news:genres>
<news:publication_date>{date}</news:publication_date>
<news:title>Flood</news:title>
<news:stock_tickers>NYSE:A</news:stock_tickers>
</news:news>{extra}
</url>
"""


def link(code, href):
    return f'<xhtml:link rel="alternate" hreflang="{code}" href="{href}"/>'


def urlset(*urls):
    return f"{DECLARATION}<urlset {NAMESPACES}>\n{''.join(urls)}</urlset>\n"


def index(*locs):
    parts = "".join(f"<sitemap><loc>{loc}</loc></sitemap>\n" for loc in locs)
    return f'{DECLARATION}<sitemapindex xmlns="{NS[""]}">\n{parts}</sitemapindex>\n'
