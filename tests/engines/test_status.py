import json

import pytest
from newsroom import NOW
from services import DISCOVERY
from sitemaps import index, url, urlset


@pytest.fixture
def status(cli, live, web, services):
    entries = [url(f"{live.url}/{hour}", f"2026-07-10T0{hour}:00:00Z") for hour in (7, 9, 8)]
    (web / "s.xml").write_text(urlset(*entries))
    (web / "i.xml").write_text(index(f"{live.url}/s.xml"))
    return lambda *flags: cli("status", "--now", NOW, *flags, f"{live.url}/i.xml")


def as_google_would(schema, **fields):
    assert fields.keys() <= DISCOVERY["schemas"][schema]["properties"].keys()
    return fields


def inspected(**fields):
    result = as_google_would("IndexStatusInspectionResult", **fields)
    return 200, {"inspectionResult": {"indexStatusResult": result}}


def test_it_reports_the_sitemap_and_the_newest_stories(status, services, live):
    read = "2026-07-10T10:00:00.000Z"
    sitemap = as_google_would("WmxSitemap", lastDownloaded=read, errors="0", warnings="2")
    seen = inspected(verdict="PASS", lastCrawlTime=read, coverageState="[b]\x1bIndexed")
    answers = {"sitemaps.get": [(200, sitemap), (404, None)], "index.inspect": [seen, (200, {})]}
    services.answers |= {name: list(each) for name, each in answers.items()}
    result = status("--json", "--limit", "2")
    nothing = dict.fromkeys(("crawled", "verdict", "coverage", "canonical"))
    known = {"crawled": read, "verdict": "PASS", "coverage": "[b]\x1bIndexed"}
    stories = [
        {"url": f"{live.url}/{hour}", "title": "Flood", "date": f"2026-07-10T0{hour}:00:00Z"}
        | nothing
        for hour in (9, 8)
    ]
    row = {"url": f"{live.url}/i.xml", "submitted": None, "downloaded": read}
    assert json.loads(result.out) == {
        "sitemaps": [row | {"errors": 0, "warnings": 2}],
        "stories": [stories[0] | known, stories[1]],
    }
    assert (result.status, len(services.named("index.inspect"))) == (0, 2)

    services.answers |= answers
    shown = status().out
    for words in ("last read 2 h ago", "2 warnings", "[b]\\x1bIndexed", "not tell whether"):
        assert words in shown


def test_errors_in_a_sitemap_give_1_and_a_refusal_2(status, services):
    services.answers["sitemaps.get"] = [(200, {"errors": "0"}), (200, {"errors": "3"})]
    assert status("--limit", "0").status == 1
    services.answers["sitemaps.get"] = [(404, None)]
    assert "never submitted" in status("--limit", "0").out
    services.answers["sitemaps.get"] = [(403, None)]
    assert status().status == 2


def test_rows_are_kept_when_the_quota_ends(status, services):
    services.answers["index.inspect"] = [(400, None), inspected(verdict="neutral"), (429, None)]
    result = status("--json")
    assert [each["verdict"] for each in json.loads(result.out)["stories"]] == [None, "NEUTRAL"]
    assert "Stopped after 2 of 3 stories. HTTP 429: The quota" in result.err


def test_it_asks_only_for_the_scope_to_read(status, services, monkeypatch, tmp_path):
    monkeypatch.delenv("NEWS_SITEMAP_GOOGLE_TOKEN")
    path = services.write_key_file(tmp_path / "key.json")
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(path))
    assert status().status == 0
    assert services.scopes == ["https://www.googleapis.com/auth/webmasters.readonly"]
