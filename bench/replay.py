"""Count the hours of a year in which a site's news sitemap changes: `replay.py YEAR [NAME=JSON…]`.

Run it in the site's folder. Each such hour is one deploy of the recipe for Netlify.
"""

import sys
from datetime import UTC, datetime

from pelican_news_sitemap.plugin.explain.running.dry_run import dry_run
from pelican_news_sitemap.plugin.explain.running.scratch import new_scratch
from pelican_news_sitemap.sitemap.entry import news_in
from pelican_news_sitemap.stories.selection import select

HOUR = 3600

year = int(sys.argv[1])
start, end = (int(datetime(each, 1, 1, 0, 17, tzinfo=UTC).timestamp()) for each in (year, year + 1))


def listed(sites, now):
    return {entry for each in select(sites, now) for entry in news_in(each.entries)}


with new_scratch() as scratch:
    dry = dry_run("pelicanconf.py", sys.argv[2:], None, lambda: None, scratch, renders=False)
    sites = dry.at_present.sites
    live = listed(sites, start - HOUR)
    deploys = stories = 0
    for now in range(start, end, HOUR):
        built = listed(sites, now)
        deploys += built != live
        stories += len({entry.loc for entry in built} - {entry.loc for entry in live})
        live = built
print(f"{year}: {stories} stories, {deploys} deploys in {(end - start) // HOUR:,} hourly runs")
