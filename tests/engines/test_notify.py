import io
import json
import sys
from email.utils import formatdate

import pytest
from services import KEY, TOKEN
from services import google_error as error
from sitemaps import index, url, urlset

from pelican_news_sitemap.engines import calls

BOTH = ("--indexnow-key", KEY, "--search-console")


@pytest.fixture
def news(live, web):
    """A live index in a folder, with a story in each of two parts."""
    folder = f"{live.url}/news"
    (web / "news").mkdir()
    (web / "news/i.xml").write_text(index(f"{folder}/1.xml", f"{folder}/2.xml"))
    (web / "news/1.xml").write_text(urlset(url(f"{folder}/a")))
    (web / "news/2.xml").write_text(urlset(url(f"{folder}/b")))
    (web / f"news/{KEY}.txt").write_text(f"{KEY}\n")
    return folder


@pytest.fixture
def notify(cli, news, services, tmp_path):
    def run(*flags, encoding="utf-8", part="", **changes):
        rows = [
            {"index": f"{news}/i.xml", "url": f"{news}/{name}", "change": kind, "title": "Flood"}
            | {"part": part}
            for name, kind in changes.items()
        ]
        path = tmp_path / "changes.json"
        path.write_text(json.dumps({"changes": rows}), encoding=encoding)
        result = cli("notify", "--wait", "0", *flags, path)
        assert TOKEN not in result.log
        return result

    return run


def test_both_services_hear_of_what_changed(notify, services, news, live):
    result = notify(*BOTH, encoding="utf-16", b="added", gone="withdrawn", old="expired")
    assert result.status == 0, result.log
    [call] = services.named("indexnow")
    assert call.body == {
        "host": live.url.removeprefix("http://"),
        "key": KEY,
        "keyLocation": f"{news}/{KEY}.txt",
        "urlList": [f"{news}/b", f"{news}/gone"],
    }
    assert services.submitted == [f"{news}/i.xml", f"{news}/2.xml"]


def test_no_change_or_a_dry_run_makes_no_call(notify, services, news, live):
    assert notify(*BOTH).status == 0
    assert live.requests == []
    result = notify(*BOTH, "--dry-run", later="added")
    assert (result.status, services.calls) == (0, [])
    assert f"{news}/later" in result.out
    assert f"would submit {news}/i.xml" in result.out


def test_it_waits_until_the_live_sitemap_shows_the_change(notify, services, live, web, news):
    result = notify(*BOTH, later="added")
    assert (result.status, services.calls) == (1, [])
    assert f"{news}/later" in result.err
    assert notify(*BOTH, a="withdrawn").status == 1

    def fail_once(request):
        del live.answers["/news/i.xml"]
        (web / "news/1.xml").write_text(urlset(url(f"{news}/later")))
        request.reply(404, {})

    live.answers["/news/i.xml"] = fail_once
    result = notify(*BOTH, "--wait", "60", later="added")
    assert (result.status, services.told) == (0, [f"{news}/later"])
    assert "Waiting up to" in result.err


def test_an_update_is_awaited_even_if_its_title_stays(site, cli, services, live, web, tmp_path):
    site.post("a")
    site.build("-o", web, SITEURL=live.url, indexnow_key=KEY)
    site.post("a", modified="2026-07-10 10:00")
    site.build()
    (path := tmp_path / "changes.json").write_text(cli("diff", "--json", site.output).out)
    assert cli("notify", "--wait", "0", "--indexnow-key", KEY, path).status == 1
    site.build("-o", web)
    assert cli("notify", "--wait", "0", "--indexnow-key", KEY, path).status == 0
    [call] = services.named("indexnow")
    assert (call.body["urlList"], "keyLocation" in call.body) == ([f"{live.url}/a.html"], False)


def test_only_what_a_live_key_covers_is_sent_in_batches(cli, services, news, live, web):
    inside = [f"{news}/{n}" for n in range(10_000)]
    (web / "news/1.xml").write_text(urlset(*map(url, [*inside, f"{live.url}/top"])))
    command = ("notify", "--indexnow-key", KEY, f"{news}/i.xml")
    assert f"{live.url}/top" in cli(*command).out
    assert [len(call.body["urlList"]) for call in services.named("indexnow")] == [10_000, 1]
    assert services.told == [*inside, f"{news}/b"]

    services.calls.clear()
    (web / f"news/{KEY}.txt").write_text("<html>Not found")
    result = cli(*command)
    assert (result.status, services.calls) == (1, [])
    assert "NEWS_SITEMAP_INDEXNOW_KEY" in result.err
    (web / f"{KEY}.txt").write_text(KEY)
    assert (cli(*command).status, len(services.told)) == (0, 10_002)


@pytest.mark.parametrize(
    ("name", "answer", "words", "tries"),
    [
        ("indexnow", (400, None), "malformed", 1),
        ("indexnow", (403, None), "cannot confirm the key", 1),
        ("indexnow", (403, {"errorCode": "SiteVerificationNotCompleted"}), "still verifying", 1),
        ("indexnow", (422, {"message": "\x1b[2J{x}"}), 'says: "\\x1b[2J{x}"', 1),
        ("indexnow", (429, None), "too many requests", 4),
        ("indexnow", (429, None, {"Retry-After": "3600"}), "in 3,600 s", 1),
        ("indexnow", (503, None), "on its side", 4),
        ("sitemaps.submit", (401, error(f"Bad token {TOKEN}")), "has run out", 1),
        ("sitemaps.submit", (403, error("User does not have permission")), "as Full", 1),
        ("sitemaps.submit", (403, error("", "insufficientPermissions")), "too narrow", 1),
        (
            "sitemaps.submit",
            (403, error("", "ACCESS_TOKEN_SCOPE_INSUFFICIENT", "details")),
            "too narrow",
            1,
        ),
        (
            "sitemaps.submit",
            (403, error("No right to disabled-scope.example", "forbidden")),
            "as Full",
            1,
        ),
        ("sitemaps.submit", (403, error("", "rateLimitExceeded")), "quota is used up", 4),
        (
            "sitemaps.submit",
            (403, error("", "USER_PROJECT_DENIED", "details")),
            "quota_project_id",
            1,
        ),
        ("sitemaps.submit", (404, None), "lies in the property", 1),
        ("sitemaps.submit", (500, None), "on Google's side. Run again later", 4),
        ("sitemaps.submit", None, "Check the network", 4),
        (
            "indexnow",
            (403, {"message": "SiteVerificationNotCompleted.example"}),
            "cannot confirm",
            1,
        ),
        ("indexnow", (418, None), "no answer of IndexNow's", 1),
        ("sitemaps.submit", (403, error("", "SERVICE_DISABLED", "details")), "Enable", 1),
        ("sitemaps.submit", (429, []), "quota", 4),
        ("sitemaps.submit", (307, None, {"Location": "/token"}), "not followed", 1),
        ("sites.list", (200, {}), "no property", 1),
        ("sites.list", (200, "text"), "not Google's JSON", 1),
    ],
)
def test_each_refusal_has_its_message_and_spares_the_other(
    notify, services, name, answer, words, tries
):
    services.answers[name] = [answer]
    result = notify(*BOTH, a="added")
    assert (result.status, len(services.named(name))) == (1, tries)
    assert words in result.err
    assert services.submitted if name == "indexnow" else services.told


def test_a_busy_service_is_asked_again_when_it_says(notify, services, monkeypatch):
    pauses = []
    monkeypatch.setattr(calls.time, "sleep", pauses.append)
    services.answers["indexnow"] = [
        (429, None, {"Retry-After": "7"}),
        (503, None, {"Retry-After": formatdate(0, usegmt=True)}),
        (202, None),
    ]
    result = notify("--indexnow-key", KEY, a="added")
    assert (result.status, pauses) == (0, [7, 0])
    assert "yet to check the key" in result.out


def test_the_narrowest_property_that_the_account_may_use_is_chosen(notify, services, news, live):
    levels = {
        f"{news}/": "SITE_RESTRICTED_USER",
        f"{live.url}/other/": "siteOwner",
        "sc-domain:[": "siteOwner",
        "sc-domain:27.0.0.1": "siteOwner",
        "sc-domain:127.0.0.1": "siteFullUser",
        f"{live.url}/": "SITE_FULL_USER",
    }
    for wanted in (f"{live.url}/", "sc-domain:127.0.0.1", None):
        entries = [{"siteUrl": site, "permissionLevel": level} for site, level in levels.items()]
        services.answers["sites.list"] = [(200, {"siteEntry": [{}, *entries]})]
        services.calls.clear()
        result = notify("--search-console", a="added")
        used = {call.parameters["siteUrl"] for call in services.named("sitemaps.submit")}
        assert used == ({wanted} if wanted else set())
        levels.pop(wanted, None)
    assert f"too few rights in {news}/" in result.err


def test_a_service_accounts_key_is_exchanged_for_a_token(notify, services, monkeypatch, tmp_path):
    monkeypatch.delenv("NEWS_SITEMAP_GOOGLE_TOKEN")
    path = services.write_key_file(tmp_path / "key.json")
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(path))
    assert notify("--search-console", a="added").status == 0
    names = [call.name for call in services.calls]
    assert names == ["token", "sites.list", "sitemaps.submit", "sitemaps.submit"]

    services.answers["token"] = [(400, {"error": "invalid_grant"})]
    result = notify("--search-console", a="added")
    assert (result.status, "invalid_grant" in result.err) == (1, True)

    monkeypatch.setitem(sys.modules, "google.oauth2", None)
    result = notify("--search-console", a="added")
    assert (result.status, "pip install google-auth" in result.err) == (2, True)


def test_a_token_goes_through_no_proxy_in_plain_text(
    notify, services, serve, monkeypatch, live, web
):
    proxy = serve(web)
    monkeypatch.setenv("http_proxy", proxy.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, live.url.removeprefix("http://"))
    assert notify("--search-console", a="added").status == 0
    assert proxy.requests == []


@pytest.mark.parametrize(
    ("flags", "environment", "words"),
    [
        ((), {}, "--indexnow-key KEY, --search-console"),
        (("--indexnow-key", "short"), {}, "8 to 128"),
        (BOTH, {"NEWS_SITEMAP_INDEXNOW_URL": "indexnow"}, "no http or https address"),
        (BOTH[2:], {"NEWS_SITEMAP_GOOGLE_TOKEN": ""}, "GOOGLE_APPLICATION_CREDENTIALS"),
        (BOTH[2:], {"NEWS_SITEMAP_GOOGLE_TOKEN": f"Bearer {TOKEN}"}, "the token alone"),
        (BOTH[2:], {"NEWS_SITEMAP_SEARCH_CONSOLE_URL": "http://api.invalid/"}, "https"),
    ],
)
def test_a_mistake_stops_it_before_any_call(
    notify, services, monkeypatch, flags, environment, words
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    result = notify(*flags, a="added")
    assert (result.status, services.calls) == (2, [])
    assert words in result.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "it is empty"),
        ("Flood", "`diff`: Expecting value"),
        ("[]", "not the JSON"),
        ("{}", "it has no 'changes'"),
        ('{"changes": [1]}', "not a list of objects"),
        ('{"changes": [{"change": "moved"}]}', "no kind of change"),
        ('{"changes": [{"change": "added", "index": 1}]}', "not an absolute"),
    ],
)
def test_a_source_that_is_not_the_json_of_diff_is_refused(cli, services, tmp_path, text, words):
    (tmp_path / "c.json").write_text(text)
    result = cli("notify", *BOTH, "--wait", "0", tmp_path / "c.json")
    assert (result.status, "diff --json" in result.err, words in result.err) == (2, True, True)


def test_the_part_that_held_a_removed_story_is_submitted_unless_it_is_gone(notify, services, news):
    notify("--search-console", part=f"{news}/1.xml", old="expired")
    assert services.submitted == [f"{news}/i.xml", f"{news}/1.xml"]
    services.calls.clear()
    notify("--search-console", part=f"{news}/3.xml", old="expired")
    assert services.submitted == [f"{news}/i.xml"]


def test_no_part_is_fetched_from_another_host(cli, services, serve, news, web):
    other = serve(web)
    (web / "news/i.xml").write_text(index(f"{other.url}/news/1.xml"))
    result = cli("notify", *BOTH, f"{news}/i.xml")
    assert (result.status, other.requests, services.calls) == (2, [], [])
    assert "another host" in result.err


def test_a_site_leads_to_its_news_and_past_its_other_sitemaps(
    cli, services, serve, live, news, web
):
    def run(address, *names):
        (web / "robots.txt").write_text("".join(f"Sitemap: {name}\n" for name in names))
        services.calls.clear()
        return cli("notify", *BOTH, address)

    other = serve(web)
    (web / "all.xml").write_text(urlset(*(f"<url><loc>{news}/{n}</loc></url>" for n in "ab")))
    (web / "feed.xml").write_text("<rss/>")
    (web / "i.xml").write_text(index(*(f"{live.url}/{n}.xml" for n in ("all", "feed", "news/2"))))
    others = [
        f"{live.url}/all.xml",
        f"{live.url}/newsletter-sitemap.xml",
        f"{other.url}/news/i.xml",
    ]
    for address in (live.url, f"{news}/", f"{live.url}/robots.txt"):
        assert run(address, *others, f"{news}/1.xml", f"{news}/i.xml").status == 0
        assert services.submitted == [f"{news}/{name}.xml" for name in "i12"]
    run(live.url, f"{live.url}/i.xml")
    assert services.submitted == [f"{live.url}/i.xml", f"{news}/2.xml"]
    for names, words in [
        ([], "names no sitemap"),
        (["/news/i.xml"], f"Sitemap: {news}/i.xml"),
        (others[:1], "names no news sitemap"),
        (others[2:], "another host"),
        ([f"{news}/i.xml", f"{news}/gone.xml"], "gone.xml is not on the live site"),
    ]:
        result = run(live.url, *names)
        assert (result.status, services.calls, other.requests) == (2, [], [])
        assert words in result.err


def test_an_outage_at_the_key_file_is_not_blamed_on_the_key(notify, live):
    for answer in ((503, {}), lambda request: None):
        live.answers[f"/news/{KEY}.txt"] = answer
        result = notify(*BOTH, a="added")
        assert (result.status, "Check the site" in result.err) == (1, True)


def test_the_input_may_hold_the_changes(cli, services, news, monkeypatch):
    for change, status in (("updated", 2), ("added", 0)):  # An update needs its checksum.
        row = {"index": f"{news}/i.xml", "url": f"{news}/a", "change": change}
        data = json.dumps({"changes": [row]}).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert cli("notify", "--wait", "0", "--indexnow-key", KEY, "-").status == status
    assert services.told == [f"{news}/a"]


def test_a_story_that_only_aged_out_hides_no_later_change(notify, services, news):
    assert notify(*BOTH, old="expired", b="added").status == 0
    assert services.told == [f"{news}/b"]


def test_an_address_that_was_asked_for_and_not_sent_is_a_failure(cli, services, live, news, web):
    (web / "news/1.xml").write_text(urlset(url(f"{live.url}/top")))
    result = cli("notify", "--indexnow-key", KEY, "--url", f"{live.url}/old", f"{news}/i.xml")
    assert (result.status, "2 pages outside the key's folder" in result.err) == (1, True)


def test_a_sites_news_sitemap_is_known_by_its_entries_or_its_parts(cli, services, live, news, web):
    assert "names no sitemap" in cli("notify", *BOTH, live.url).err
    (web / "g.xml").write_text(urlset(url(f"{news}/a")))
    (web / "i.xml").write_text(index(f"{news}/1.xml"))
    (web / "news/1.xml").write_text(urlset(f"<url><loc>{news}/old</loc></url>"))
    (web / "robots.txt").write_text(f"Sitemap: {live.url}/g.xml\nSitemap: {live.url}/i.xml")
    assert cli("notify", "--search-console", live.url).status == 0
    assert services.submitted == [f"{live.url}/g.xml", f"{live.url}/i.xml", f"{news}/1.xml"]


@pytest.mark.parametrize(
    "wall", [(403, b"<html>Just a moment"), (403, None, {"cf-mitigated": "x"})]
)
def test_a_bot_wall_is_not_taken_for_a_services_refusal(notify, services, wall):
    services.answers |= {"indexnow": [wall], "sitemaps.submit": [wall]}
    result = notify(*BOTH, a="added")
    assert (result.status, result.err.count("any proxy")) == (1, 2)
    assert not any(words in result.err for words in ("confirm the key", "add the account"))


def test_a_bot_wall_at_the_key_file_is_not_blamed_on_the_key(notify, live):
    live.answers[f"/news/{KEY}.txt"] = (403, {"cf-mitigated": "challenge"})
    shown = notify(*BOTH, a="added").err
    assert ("bot wall" in shown, "INDEXNOW_KEY" in shown) == (True, False)
