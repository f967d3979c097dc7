import os
from datetime import datetime

import pytest
from newsroom import SITE


def test_both_edges_of_the_window_are_inside(site):
    site.post("too-early", date="2026-07-10 12:15:01")
    site.post("first", date="2026-07-10 12:15:00")
    site.post("last", date="2026-07-08 12:00:00")
    site.post("too-late", date="2026-07-08 11:59:59", modified="2026-07-10", news_genres="bad")
    site.post("far", date="9999-12-31")
    site.post("ancient", date="1880-01-01 10:00")
    site.build("--fatal", "warnings")
    assert site.paths() == ["/first.html", "/last.html"]


def test_the_window_can_be_narrowed(site):
    site.post("a", date="2026-07-10 12:01")
    site.post("b", date="2026-07-10 10:30")
    site.post("c", date="2026-07-10 10:29")
    site.build(max_age_hours=1.5, future_minutes=0)
    assert site.paths() == ["/b.html"]


@pytest.mark.parametrize(
    ("now", "inside", "outside", "written"),
    [
        ("2026-03-30 12:00", "2026-03-28 11:00", "2026-03-28 10:59", "2026-03-28T11:00:00+01:00"),
        ("2026-10-26 12:00", "2026-10-24 13:00", "2026-10-24 12:59", "2026-10-24T13:00:00+02:00"),
    ],
)
def test_the_window_is_48_real_hours_across_a_clock_change(site, now, inside, outside, written):
    site.post("a", date=inside)
    site.post("b", date=outside)
    site.build(TIMEZONE="Europe/Amsterdam", now=now)
    assert site.values("publication_date") == {"a": written}


def test_a_time_keeps_its_own_offset_if_the_schema_can(site):
    site.post("a", date="2026-07-10T09:00:00.45+05:30")
    site.post("b", date="2026-07-10 06:00", timezone="America/New_York")
    site.post("c", date="2026-07-10T00:00:00Z")
    site.post("d", date="2026-07-10T20:00:00+15:00")
    site.build()
    assert site.values("publication_date") == {
        "a": "2026-07-10T09:00:00+05:30",
        "b": "2026-07-10T06:00:00-04:00",
        "c": "2026-07-10T00:00:00+00:00",
        "d": "2026-07-10T05:00:00+00:00",
    }


def test_a_date_with_no_time_ages_from_the_end_of_its_day_in_its_zone(site):
    site.post("a", date="July 10, 2026")
    site.post("b", date="2026-07-08")
    site.post("c", date="2026-07-11")
    site.build(TIMEZONE="America/New_York", now="2026-07-11T03:44:59Z")
    assert site.values("publication_date") == {"a": "2026-07-10", "b": "2026-07-08"}
    site.build(now="2026-07-11T04:00:00Z")
    assert site.paths() == ["/c.html", "/a.html", "/b.html"]
    site.build(now="2026-07-11T04:00:01Z")
    assert site.paths() == ["/c.html", "/a.html"]


def test_an_empty_window_keeps_the_newest_address_that_is_out_only_by_age(site):
    site.post("future", date="2026-08-01")
    site.post("opted-out", date="2026-07-05", news_sitemap="no")
    site.post("private", date="2026-07-04", private="True")
    site.post("filtered", date="2026-07-03", category="Ads")
    site.post("invalid", date="2026-07-02", lang="jp")
    site.post("draft", date="2026-07-02", status="draft")
    site.post("b", date="2026-06-01")
    site.post("a", date="2026-06-01", news_genres="bad")
    site.post("older", date="2026-05-01")
    assert "bare address" in site.build(exclude_categories="ads").summary
    assert site.entries() == [{"loc": f"{SITE}/a.html"}]
    site.build(keep_latest=False)
    assert site.entries() == []


def test_a_site_with_no_article_still_has_its_files(site):
    site.build()
    assert site.entries() == []


def test_the_real_clock_is_the_default(site):
    site.post("a", date=datetime.now().astimezone().isoformat())
    site.post("b", date="2020-01-01")
    assert "NEWS_SITEMAP_NOW" not in site.build(now=None).summary
    assert site.paths() == ["/a.html"]


@pytest.mark.parametrize("now", ["10 July 2026 2pm", "20260710T1200Z", datetime(2026, 7, 10, 14)])
def test_a_fixed_clock_is_read_in_the_sites_zone_and_announced(site, now):
    summary = site.build(TIMEZONE="Europe/Paris", now=now).summary
    assert "NEWS_SITEMAP_NOW fixes the clock at 2026-07-10 14:00 CEST" in summary


def test_the_machines_zone_and_locale_change_nothing(site):
    site.post("a", date="2026-07-08", title="Café")
    site.post("b", date="2026-07-10 10:00")
    files = set()
    for zone, locale in (("AAA-14", "C"), ("BBB+12", "C.UTF-8")):
        env = {"TZ": zone, "LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        site.build("-d", env=env, now="2026-07-10 23:59")
        files.add(tuple(path.read_bytes() for path in sorted(site.output.glob("news-*"))))
    assert len(files) == 1
    assert site.values("title") == {"b": "b", "a": "Café"}


def test_lastmod_is_a_real_later_change(site):
    site.post("later", modified="2026-07-10T12:00+02:00")
    site.post("next-day", date="2026-07-09 09:00", modified="2026-07-10")
    site.post("same-day", modified="2026-07-10")
    site.post("same", modified="2026-07-10 09:00")
    site.post("ahead", modified="2026-07-10 12:01")
    site.build()
    dated = {name: value for name, value in site.values("lastmod").items() if value}
    assert dated == {"later": "2026-07-10T12:00:00+02:00", "next-day": "2026-07-10"}


def test_a_files_time_is_no_lastmod(site):
    site.post("a", date="2026-07-09 09:00")
    site.post("b", date="2026-07-09 09:00", modified="2026-07-09 10:00")
    for path in (site.root / "content").iterdir():
        os.utime(path, (0, datetime(2026, 7, 10, 1).timestamp()))
    site.build(DEFAULT_DATE="fs")
    assert site.values("lastmod") == {"a": None, "b": "2026-07-09T10:00:00+00:00"}


def test_a_day_of_25_hours_stays_to_its_end(site):
    site.post("a", date="2026-10-25")
    site.build(TIMEZONE="Europe/Amsterdam", now="2026-10-28 00:00")
    assert site.values("title") == {"a": "a"}


def test_the_summary_says_when_pelican_will_release_a_scheduled_story(site):
    site.post("a", date="2099-01-01 10:00")
    assert "next changes 2099-01-01 10:00 UTC" in site.build(WITH_FUTURE_DATES=False).summary


def test_the_summary_says_when_the_first_story_leaves(site):
    site.post("a", date="2026-07-09 08:00")
    site.post("b", date="2026-07-10 09:00")
    assert "the window next changes 2026-07-10 14:00 UTC" in site.build(max_age_hours=30).summary


def test_a_plugins_date_with_no_zone_is_in_the_sites(site):
    site.post("a", date="2026-07-10 09:00")
    code = """
from pelican import signals
def mend(generator):
    generator.articles[0].date = datetime.datetime(2026, 7, 10, 10)
signals.article_generator_finalized.connect(mend)
"""
    site.build(code=code, TIMEZONE="Pacific/Kiritimati")
    assert site.values("publication_date") == {"a": "2026-07-10T10:00:00+14:00"}


def test_an_empty_clock_or_key_from_the_environment_is_unset(site):
    assert "fixes the clock" not in site.build(now="", indexnow_key="").summary
