import json
import re
import shutil
from datetime import UTC

import pytest
from newsroom import INDEX, NOW, strip_comments

from pelican_news_sitemap.values.window import read_w3c


@pytest.fixture
def site(site, live):
    site.configure(SITEURL=live.url)
    return site


@pytest.fixture
def deploy(site, web):
    def run(**settings):
        site.build(**settings)
        shutil.copytree(site.output, web, dirs_exist_ok=True)

    return run


@pytest.fixture
def diff(site, cli):
    def run(*flags, now=NOW):
        result = cli("diff", "--json", "--exit-code", "--now", now, *flags, site.output)
        changes = json.loads(result.out)["changes"]
        assert result.status == bool(changes)
        return sorted((each["change"], each["url"].split("/", 3)[3]) for each in changes)

    return run


def test_each_kind_of_change_is_told_and_a_move_between_parts_is_none(site, deploy, diff, cli):
    for name in ("same", "corrected", "withdrawn"):
        site.post(name)
    site.post("old", date="2026-07-08 11:00")
    deploy(now="2026-07-10 10:00", max_urls=2)
    site.post("new", date="2026-07-10 11:00", title="[b]New\u202e")
    site.post("corrected", title="Corrected")
    site.post("withdrawn", status="draft")
    site.build(now=NOW)
    assert diff() == [
        ("added", "new.html"),
        ("expired", "old.html"),
        ("updated", "corrected.html"),
        ("withdrawn", "withdrawn.html"),
    ]
    result = cli("diff", "--now", NOW, site.output / INDEX)
    assert result.status == 0
    assert result.out.splitlines()[1].split()[:2] == ["added", "[b]New\\u202e"]
    assert result.out.endswith("1 added, 1 updated, 1 withdrawn, 1 expired.\n")


def test_a_first_deploy_adds_everything_and_a_rebuild_nothing(site, deploy, diff):
    site.post("a")
    site.build()
    assert diff() == [("added", "a.html")]
    deploy()
    site.build("-d", now="2026-07-10 13:00")
    strip_comments(site.output)
    assert diff() == []


def test_the_bare_address_is_no_story(site, deploy, diff):
    site.post("a")
    deploy()
    site.build(now="2026-07-20")
    assert diff(now="2026-07-20") == [("expired", "a.html")]
    deploy()
    assert diff(now="2026-07-20") == []
    site.post("b", date="2026-07-19 10:00")
    site.build()
    assert diff(now="2026-07-20") == [("added", "b.html")]


def test_ageing_out_is_not_taken_for_a_withdrawal_or_an_update(site, deploy, diff):
    site.post("a", date="2026-07-10 09:00")
    site.post("a-fr", slug="a", lang="fr", date="2026-07-08")
    deploy(TIMEZONE="Pacific/Auckland", now="2026-07-10 23:00")
    site.build(now="2026-07-11 00:01")
    assert diff(now="2026-07-11T00:01+12:00") == [("expired", "a-fr.html")]
    site.build(max_age_hours=12)
    assert ("withdrawn", "a.html") in diff(now="2026-07-11T00:01+12:00")
    assert ("expired", "a.html") in diff("--max-age-hours", "12", now="2026-07-11T00:01+12:00")


def test_a_subsite_is_compared_with_its_own_host(site, deploy, diff, serve, web):
    german = serve(web / "de")
    site.post("a", lang="en")
    deploy(PLUGINS=["i18n_subsites", "news_sitemap"], I18N_SUBSITES={"de": {"SITEURL": german.url}})
    site.post("b", lang="de")
    site.build()
    assert diff() == [("added", "b.html")]
    assert f"/{INDEX}" in german.requests


def test_an_outage_or_a_broken_live_file_is_never_a_result(site, deploy, cli, live, web):
    site.post("a")
    deploy()
    part = (web / "news-sitemap.xml").read_bytes()

    def body(data):
        return lambda request: request.reply(200, {}, data)

    for name, answer in [
        (INDEX, (503, {})),
        (INDEX, (403, {})),
        (INDEX, lambda request: None),
        (INDEX, body(b"<!doctype html>Home")),
        (INDEX, body(b'<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"/>')),
        ("news-sitemap.xml", (404, {})),
        ("news-sitemap.xml", body(part[:-20])),
        ("news-sitemap.xml", body(part.replace(b"sitemap/0.9", b"sitemap/1"))),
        ("news-sitemap.xml", body(part.replace(b"sitemap-news/0.9", b"sitemap-news/1"))),
        ("news-sitemap.xml", body(part.replace(b"T09", b" 9"))),
    ]:
        live.answers = {f"/{name}": answer}
        result = cli("diff", "--exit-code", site.output)
        assert (result.status, result.out) == (2, "")
        assert name in result.err


@pytest.mark.parametrize(
    ("before", "after", "moves"),
    [
        ({"a": "Flood 09:00"}, {"b": "FLOOD 10:00"}, {"b": "a"}),
        ({"a": "Flood 09:00"}, {"b": "Fire 09:00", "c": "Gale 10:00"}, {"b": "a"}),
        (
            {"a": "Flood 09:00", "b": "Fire 09:00"},
            {"c": "Fire 09:00", "d": "Flood 09:00"},
            {"c": "b", "d": "a"},
        ),
        (
            {"a": "Flood 09:00", "b": "Fire 09:00"},
            {"c": "Fire 09:00", "d": "Gale 09:00"},
            {"c": "b", "d": "a"},
        ),
        ({"a": "Flood 09:00"}, {"b": "Fire 10:00"}, {}),
        ({"a": "Flood "}, {"b": "Fire "}, {}),
        ({"a": "Flood 09:00"}, {"b": "Fire 09:00", "c": "Gale 09:00"}, {}),
        ({"a": "Flood 09:00"}, {"b": "Fire 09:00", "c": "Flood 10:00"}, {}),
        ({"a": "Flood 09:00", "b": "Flood 08:00"}, {"c": "Flood 10:00"}, {}),
        ({"a": "Flood 09:00"}, {"b": "Crue 09:00 fr"}, {}),
        ({"a": "Flood 09:00"}, {"a": "Flood 09:00", "b": "Flood 09:00"}, {}),
    ],
)
def test_a_story_has_moved_only_if_there_is_no_doubt(desk, cli, before, after, moves):
    for stories, publish in ((before, desk.deploy), (after, desk.build)):
        desk.stories.clear()
        for name, words in stories.items():
            title, time, language, *_ = [*words.split(" "), "en"]
            date = read_w3c(f"2026-07-10T{time}Z" if time else "2026-07-10", UTC)
            desk.post(name, title)
            desk.stories[name] = desk.stories[name]._replace(date=date, language=language)
        publish()
    rows = json.loads(cli("diff", "--json", "--now", NOW, desk.output).out)["changes"]
    found = {row["url"][-1]: row["moved_from"][-1] for row in rows if "moved_from" in row}
    assert found == moves
    assert ("keep its address" in cli("diff", "--now", NOW, desk.output).out) == bool(moves)


def test_a_new_headline_moves_a_story_and_diff_says_how_to_keep_it(site, deploy, cli, live):
    site.post("a", title="Quay floods")
    deploy(SLUGIFY_SOURCE="title", ARTICLE_URL="{slug}/", ARTICLE_SAVE_AS="{slug}/index.html")
    site.post("a", title="Quay dries")
    site.build()
    shown = cli("diff", "--now", NOW, site.output).out
    assert f"moved to {live.url}/quay-dries/; {live.url}/quay-floods/ is now dead" in shown
    assert "`Slug: quay-floods`" in shown


@pytest.mark.parametrize(
    ("before", "after", "advice"),
    [
        ({"slug": "quay"}, {"slug": "harbour"}, "quay"),
        ({"slug": "bac", "lang": "fr"}, {"slug": "traversier", "lang": "fr"}, None),
        ({"slug": "bac", "lang": "fr"}, {"slug": "bac"}, None),
        ({"category": "town"}, {"category": "sport"}, None),
    ],
)
def test_a_slug_is_advised_only_if_it_brings_the_address_back(
    site, deploy, cli, before, after, advice
):
    site.post("a", news_language="fr", **before)
    deploy(**dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{category}/{slug}.html"))
    site.post("a", news_language="fr", **after)
    site.build()
    shown = cli("diff", "--now", NOW, site.output).out
    assert ("moved to" in shown, re.findall("`Slug: (.*)`", shown)) == (
        True,
        [advice] * bool(advice),
    )
    if advice:
        site.post("a", news_language="fr", slug=advice)
        site.build()
        assert cli("diff", "--exit-code", "--now", NOW, site.output).status == 0


def test_the_table_has_headings_and_at_most_twenty_rows_of_a_kind(desk, cli):
    for count, last_row in {20: "/s19", 23: "and 3 more; --json lists all"}.items():
        for number in range(count):
            desk.post(f"s{number}")
        desk.build()
        result = cli("diff", "--now", NOW, desk.output)
        heading, *rows, blank, total = result.out.splitlines()
        assert heading.split() == ["Change", "Title", "Address"]
        assert (rows[-1].endswith(last_row), blank, total) == (True, "", f"{count} added.")
        assert "first deploy" in result.err
    desk.deploy()
    assert cli("diff", "--now", NOW, desk.output).out.startswith("No change")


def test_it_shuns_caches_and_takes_no_error_page_or_bad_address_for_a_sitemap(desk, cli):
    def answer(request):
        asked.append(request.headers["Cache-Control"])
        request.reply(*replies[0])

    desk.post("a")
    desk.deploy()
    asked, part = [], (desk.web / "news.xml").read_bytes()
    desk.live.answers["/news.xml"] = answer
    replies = [(403, {}, part), (200, {}, part.replace(b"/a<", b"/a b<"))]
    while replies:
        assert (cli("diff", desk.output).status, desk.notify()) == (2, (1, [], []))
        del replies[0]
    assert set(asked) == {"no-cache"}
    assert "not a sound index" in cli("diff", desk.output / "news.xml").err
