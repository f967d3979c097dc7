from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

SITENAME = "The Harbour Gazette"
SITEURL = "https://gazette.example"
AUTHOR = "News desk"
TIMEZONE = "Europe/London"
PATH = "content"
ARTICLE_URL = ARTICLE_SAVE_AS = "news/{slug}.html"
ARTICLE_LANG_URL = ARTICLE_LANG_SAVE_AS = "news/{lang}/{slug}.html"
STATIC_PATHS = ["images", "extra/robots.txt"]
EXTRA_PATH_METADATA = {"extra/robots.txt": {"path": "robots.txt"}}

PLUGINS = ["news_sitemap"]
NEWS_SITEMAP_MARKUP = True
NEWS_SITEMAP_ROBOTS_TXT = True
NEWS_SITEMAP_STYLESHEET = True

# Only a sample needs the rest: it dates the stories so that they are fresh on any day.
# A real story has its own Date.
this_hour = datetime.now(ZoneInfo("UTC")).replace(minute=0, second=0, microsecond=0)
for source, hours_ago in {
    "ferry.md": 2,
    "ferry-fr.md": 2,
    "library.md": 3,
    "shipyard.rst": 6,
    "advert.md": 9,
    "parking.md": 20,
    "regatta.md": 51,
}.items():
    date = this_hour - timedelta(hours=hours_ago)
    EXTRA_PATH_METADATA[source] = {"date": date.astimezone(ZoneInfo(TIMEZONE))}
