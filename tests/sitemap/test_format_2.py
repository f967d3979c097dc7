"""The files in format_2/ are as commit 67705a5 wrote them, from the stories below."""

import json
import shutil
from pathlib import Path

import pytest
from newsroom import snapshot

from pelican_news_sitemap.engines.changes import checksum, read_changes
from pelican_news_sitemap.markup.complete import Additions, complete
from pelican_news_sitemap.sitemap import reader

STORED = Path(__file__).with_name("format_2")


@pytest.fixture
def upgraded(site):
    picture = "https://example.org/a.png"
    site.post("a", title="Firms A & B merge", modified="2026-07-10 11:00", image=picture)
    site.post("a-fr", title="Fusion", slug="a", lang="fr", date="2026-07-09 09:00")
    site.post("b", date="2026-07-08 13:00")
    shutil.copytree(STORED, site.output)
    return site


def test_a_build_would_write_the_same_bytes(upgraded):
    before = snapshot(upgraded.output, "*.xml")
    upgraded.build(now="2026-07-10 12:30")
    assert snapshot(upgraded.output, "*.xml") == before


def test_expire_keeps_lastmod(upgraded, cli):
    assert cli("expire", "--now", "2026-07-10 15:00", upgraded.output).status == 0
    assert upgraded.values("lastmod") == {"a": "2026-07-10T11:00:00+00:00", "a-fr": None}


def test_the_markups_tags_are_known_as_ours():
    page, _ = complete((STORED / "a.html").read_bytes(), Additions())
    assert (b"NewsArticle" in page, b"max-image-preview" in page) == (False, False)


def test_the_json_of_diff_reads_whole_and_its_checksums_still_match():
    data = (STORED / "changes.json").read_bytes()
    changes = read_changes(data, "changes.json")
    assert [change.as_json() for change in changes] == json.loads(data)["changes"]
    entries = reader.read((STORED / "news-sitemap.xml").read_bytes()).entries
    assert [checksum(entry) for entry in entries] == [change.checksum for change in changes]
