"""An output folder written without Pelican, its live copy, and `notify` with a record."""

import shutil
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from services import KEY

from pelican_news_sitemap.sitemap.entry import BareAddress, NewsEntry
from pelican_news_sitemap.sitemap.folder import write_sitemap
from pelican_news_sitemap.sitemap.layout import Layout
from pelican_news_sitemap.values.window import exact_time, whole_day

BOTH = ("--indexnow", "--search-console")


class Desk:
    def __init__(self, folder, web, live, services, cli):
        self.output, self.record = folder / "output", folder / "state/record.json"
        self.web, self.live, self.services, self.cli = web, live, services, cli
        self.now = datetime(2026, 7, 10, 12, tzinfo=UTC)
        self.stories, self._pages = {}, set()
        self.name = "news"  # The stem of the sitemap's files.
        self.output.mkdir()
        (self.output / f"{KEY}.txt").write_text(KEY)

    def post(self, name, title="Flood", hours_old=1, **more):
        date = exact_time(self.now - timedelta(hours=hours_old))
        self.stories[name] = NewsEntry(f"{self.live.url}/{name}", date, "T", "en", title, **more)

    def post_in_los_angeles(self, name, hours_old):
        """Give the story a day and no time."""
        zone = ZoneInfo("America/Los_Angeles")
        day = (self.now - timedelta(hours=hours_old)).astimezone(zone).date()
        self.post(name)
        self.stories[name] = self.stories[name]._replace(date=whole_day(day, zone))

    def in_window(self):
        oldest = (self.now - timedelta(hours=48)).timestamp()
        return {name: each for name, each in self.stories.items() if each.date.end >= oldest}

    def build(self):
        entries = list(self.in_window().values()) or [BareAddress(f"{self.live.url}/old")]
        for path in self.output.glob("*.xml"):
            path.unlink()
        layout = Layout(self.output / f"{self.name}.xml", f"{self.live.url}/", max_urls=2)
        write_sitemap(entries, layout, self.now.timestamp())

    def deploy(self):
        self.build()
        for path in self.web.glob("*-index.xml"):
            path.unlink()
        shutil.copytree(self.output, self.web, dirs_exist_ok=True)
        for page in self._pages - self.stories.keys():
            (self.web / page).unlink()
        for page in self.stories.keys() - self._pages:
            (self.web / page).write_text("Text.")
        self._pages = set(self.stories)

    def arguments(self, *flags, source=None):
        usual = ("--now", self.now.isoformat(), "--wait", "0", "--record", self.record)
        return ["notify", *usual, *flags, source or self.output]

    def notify(self, *flags, source=None):
        """Return the exit status, and the names that IndexNow and Search Console were sent."""
        self.services.calls.clear()
        self.result = self.cli(*self.arguments(*(flags or BOTH), source=source))
        sent = (self.services.told, self.services.submitted)
        return self.result.status, *([url.rpartition("/")[2] for url in each] for each in sent)
