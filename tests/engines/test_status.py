import json
import threading

import pytest
from newsroom import NOW
from services import DISCOVERY, TOKEN, google_error
from sitemaps import index, url, urlset

from pelican_news_sitemap.engines import search_console
from pelican_news_sitemap.engines import status as asking
from pelican_news_sitemap.web import client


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


def by_story(answers, otherwise=(200, {})):
    return lambda call: answers.get(call.body["inspectionUrl"].rpartition("/")[2], otherwise)


def test_it_reports_the_sitemap_and_the_newest_stories(status, services, live):
    read = "2026-07-10T10:00:00.000Z"
    sitemap = as_google_would("WmxSitemap", lastDownloaded=read, errors="0", warnings="2")
    seen = inspected(verdict="PASS", lastCrawlTime=read, coverageState="[b]\x1bIndexed")
    answers = {
        "sitemaps.get": [(200, sitemap), (404, None)],
        "index.inspect": [by_story({"9": seen})],
    }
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
    for words in ("last read 2 h ago", "2 warnings", "[b]\\x1bIndexed", "Performance, Google News"):
        assert words in shown


def test_errors_in_a_sitemap_give_1_and_a_refusal_2(status, services):
    services.answers["sitemaps.get"] = [(200, {"errors": "0"}), (200, {"errors": "3"})]
    assert status("--limit", "0").status == 1
    services.answers["sitemaps.get"] = [(404, None)]
    assert "never submitted" in status("--limit", "0").out
    services.answers["sitemaps.get"] = [(403, None)]
    assert status().status == 2


@pytest.fixture
def one_at_a_time(monkeypatch):
    monkeypatch.setattr(asking, "AT_A_TIME", 1)


def verdicts(result):
    return [each["verdict"] for each in json.loads(result.out)["stories"]]


@pytest.mark.parametrize("end", [(429, None), (403, google_error("", "quotaExceeded"))])
def test_the_quota_ending_after_some_answers_is_a_note(status, services, one_at_a_time, end):
    services.answers["index.inspect"] = [inspected(verdict="verdictUnspecified"), end]
    result = status("--json")
    assert (result.status, verdicts(result)) == (0, ["VERDICT_UNSPECIFIED"])
    assert f"Stopped after 1 of 3 stories. HTTP {end[0]}: The quota" in result.err


@pytest.mark.parametrize("answer", [(401, None), (403, None), (429, None), (503, None), None])
def test_a_run_that_could_not_ask_exits_2(status, services, answer):
    services.answers["index.inspect"] = [answer]
    result = status("--late-hours", "1")
    assert (result.status, "Late:" in result.err) == (2, False)
    assert "Stopped after 0 of 3" in result.err


@pytest.mark.parametrize(
    ("answer", "rows"), [((400, None), ["PASS", None, "PASS"]), ((401, None), ["PASS"])]
)
def test_one_story_with_no_answer_is_not_green(status, services, one_at_a_time, answer, rows):
    services.answers["index.inspect"] = [by_story({"8": answer}, inspected(verdict="PASS"))]
    result = status("--json")
    assert (result.status, verdicts(result)) == (2, rows)


@pytest.mark.parametrize(("answer", "asked"), [((500, None), 3), ((404, None), 9)])
def test_it_stops_after_three_faults_of_googles(
    status, services, live, web, one_at_a_time, answer, asked
):
    (web / "s.xml").write_text(urlset(*(url(f"{live.url}/{n}") for n in range(9))))
    services.answers["index.inspect"] = [answer]
    assert status().status == 2
    assert len({call.body["inspectionUrl"] for call in services.named("index.inspect")}) == asked


def test_ten_are_asked_at_once_and_the_rows_keep_their_order(status, services, live, web):
    together = threading.Barrier(10, timeout=10)

    def answer(call):
        together.wait()
        return inspected(coverageState=call.body["inspectionUrl"])

    locs = [f"{live.url}/{n}" for n in range(20)]
    (web / "s.xml").write_text(urlset(*map(url, locs)))
    services.answers["index.inspect"] = [answer]
    assert [each["coverage"] for each in json.loads(status("--json").out)["stories"]] == locs


def test_an_inspection_has_its_own_time_and_a_second_try(status, services, monkeypatch):
    def after(seconds):
        return lambda call: threading.Event().wait(seconds) or inspected(verdict="PASS")

    monkeypatch.setattr(client, "TIMEOUT", 0.5)
    services.answers["index.inspect"] = [None, after(0.8)]
    assert verdicts(status("--json", "--limit", "1")) == ["PASS"]
    services.calls.clear()
    monkeypatch.setattr(search_console, "INSPECTION_TIME", 0.5)
    result = status("--limit", "1")
    assert (result.status, "timed out" in result.err) == (2, True)
    assert len(services.named("index.inspect")) == 2


def test_late_hours_fails_for_a_story_that_old_with_no_crawl(status, services, live, web):
    crawled = inspected(lastCrawlTime="2026-07-10T10:00:00Z")
    never = inspected(lastCrawlTime="1970-01-01T00:00:00Z")
    services.answers["index.inspect"] = [by_story({"7": crawled, "8": never})]
    assert status().status == status("--late-hours", "4.1").status == 0
    for flags in ((), ("--limit", "1")):  # A young story does not use up the limit.
        result = status("--late-hours", "4", *flags)
        assert (result.status, result.err.count("Late:")) == (1, 1)
        assert f"Late: {live.url}/8 " in result.err
    (web / "s.xml").write_text(urlset(url(f"{live.url}/day", "2026-07-09")))
    assert [status("--late-hours", hours).status for hours in ("0", "1", "49")] == [1, 0, 2]


def test_it_takes_a_site_or_an_output_folder(cli, desk):
    desk.post("a")
    desk.deploy()
    (desk.web / "robots.txt").write_text(f"Sitemap: {desk.live.url}/news-index.xml")
    seen = inspected(googleCanonical=f"https://example.org/{TOKEN}", verdict="FAIL")
    desk.services.answers["index.inspect"] = [seen]
    for target in (desk.live.url, desk.output):
        result = cli("status", target)
        assert (result.status, f"{desk.live.url}/a" in result.out) == (0, True)
        assert "FAIL     none known  (its canonical: https://example.org/(token))" in result.out


def test_it_asks_only_for_the_scope_to_read(status, services, monkeypatch, tmp_path):
    monkeypatch.delenv("NEWS_SITEMAP_GOOGLE_TOKEN")
    path = services.write_key_file(tmp_path / "key.json")
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(path))
    assert status().status == 0
    assert services.scopes == ["https://www.googleapis.com/auth/webmasters.readonly"]


def test_it_names_a_fix_or_a_canonical_only_where_there_is_one(status, services, live):
    for errors in (0, 1):
        services.answers["sitemaps.get"] = [(200, {"errors": errors, "lastSubmitted": NOW})]
        shown = status("--limit", "0").out
        assert ("check`" in shown, "Verdict" in shown) == (bool(errors), False)
    services.answers["index.inspect"] = [inspected(googleCanonical=f"{live.url}/9")]
    assert status().out.count("its canonical") == 2


def test_the_limit_is_at_most_a_days_quota(status):
    assert [status("--limit", limit).status for limit in ("2000", "2001", "-1")] == [0, 2, 2]


def test_a_value_of_another_type_is_not_known(status, services):
    services.answers["index.inspect"] = [inspected(verdict=7, lastCrawlTime="")]
    [story] = json.loads(status("--json", "--limit", "1").out)["stories"]
    assert (story["verdict"], story["crawled"]) == (None, None)


def test_the_table_has_the_last_crawl_and_a_refusal_has_googles_words(status, services):
    services.answers["sitemaps.get"] = [(200, {"errors": "3"})]
    services.answers["index.inspect"] = [inspected(lastCrawlTime="2026-07-10T11:00:00Z")]
    shown = status().out
    assert ("3 errors" in shown, "1 h ago" in shown) == (True, True)
    restricted = {"siteUrl": "sc-domain:127.0.0.1", "permissionLevel": "siteRestrictedUser"}
    services.answers["sites.list"] = [(200, {"siteEntry": [restricted]})]
    services.answers["sitemaps.get"] = [(403, google_error("Not yours"))]
    assert 'It says: "Not yours"' in status().err


def test_late_hours_fails_for_every_fetch_that_failed_or_was_barred(status, services):
    fine = {"SUCCESSFUL", "ALLOWED", "INDEXING_ALLOWED", "indexingAllowed"}
    properties = DISCOVERY["schemas"]["IndexStatusInspectionResult"]["properties"]
    for key in ("pageFetchState", "robotsTxtState", "indexingState"):
        unspecified, *states = properties[key]["enum"]
        for state in (unspecified, *states, "indexingAllowed"):
            answer = inspected(verdict="NEUTRAL", lastCrawlTime=NOW, **{key: state})
            services.answers["index.inspect"] = [answer]
            result = status("--late-hours", "5", "--limit", "1")
            is_fault = state not in {*fine, unspecified}
            assert (result.status, f"({state})" in result.err) == (is_fault, is_fault)
    services.answers["index.inspect"] = [inspected(pageFetchState="SERVER_ERROR")]
    assert status("--late-hours", "6").status == 0
