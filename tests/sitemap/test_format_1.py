"""The files in format_1/ are as commit b01ce49 wrote them, from the stories below."""

import shutil
from pathlib import Path

import pytest
from newsroom import INDEX, SITE, snapshot

STORED = Path(__file__).with_name("format_1")


@pytest.fixture
def upgraded(site):
    site.post(
        "a",
        title="Firms A & B merge",
        news_access="Subscription",
        news_genres="Blog",
        news_keywords="café, b",
        news_stock_tickers="NYSE:A",
        news_geo_locations="Oslo",
        image="https://example.org/a.png",
    )
    site.post("a-fr", title="Fusion", slug="a", lang="fr", date="2026-07-09 09:00")
    site.post("b", date="2026-07-09")
    site.post("c", date="2026-07-08 14:00")
    site.post("d", date="2026-07-08 13:00")
    site.configure(max_urls=2, stylesheet=True, geo_locations=True)
    shutil.copytree(STORED, site.output)
    return site


def names(site):
    return {path.name for path in site.output.glob("*.xml")}


def test_a_build_would_write_the_same_bytes_and_keeps_the_dates(upgraded):
    before = snapshot(upgraded.output, "*.xml")
    upgraded.build(now="2026-07-10 12:30")
    assert snapshot(upgraded.output, "*.xml") == before


def test_a_build_removes_their_leftover_parts_without_the_index(upgraded):
    (upgraded.output / INDEX).unlink()
    upgraded.build(max_urls=5)
    assert names(upgraded) == {"news-sitemap.xml", INDEX}


def test_expire_moves_them_on_and_loses_nothing_else(upgraded, cli):
    first = upgraded.entries()[0]
    assert cli("expire", "--now", "2026-07-10 15:00", upgraded.output).status == 0
    assert upgraded.paths() == ["/a.html", "/a-fr.html", "/b.html"]
    assert upgraded.entries()[0] == first
    assert cli("expire", "--now", "2026-08-01", upgraded.output).status == 0
    assert upgraded.entries() == [{"loc": f"{SITE}/a.html"}]
    assert names(upgraded) == {"news-sitemap.xml", INDEX}
