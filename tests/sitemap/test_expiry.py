import os
import shutil
import threading
from contextlib import ExitStack

import pytest
from newsroom import INDEX, SITE, posix_only, python, read_parts, snapshot, strip_comments

from pelican_news_sitemap.sitemap import lock


def parts(site):
    return {p.name: p.read_bytes() for p in site.output.glob("news-*") if p.name != INDEX}


@pytest.mark.parametrize("settings", [{}, {"max_urls": 2, "stylesheet": True}])
def test_it_gives_the_bytes_that_a_build_would(site, cli, settings):
    every_tag = {"news_access": "Subscription", "news_genres": "Blog", "news_keywords": "é & <b>"}
    site.post(
        "a", lang="en", date="2026-07-10 10:00", image="https://example.org/a.png", **every_tag
    )
    site.post("a-de", slug="a", lang="de", date="2026-07-09 10:00")
    site.post("a-fr", slug="a", lang="fr", date="2026-07-08 10:00")
    site.post("b", date="2026-07-10", modified="2026-07-10 08:00")
    site.post("c", date="2026-07-08")
    times = [
        "2026-07-10 10:01",
        "2026-07-11 00:00",
        "2026-07-11 10:01",
        "2026-07-12 11:00",
        "2026-08-01",
    ]
    site.build(TIMEZONE="America/Chicago", now="2026-07-10 10:00", **settings)
    counts, expired = [], []
    for now in times:
        assert cli("expire", "--now", now, "--timezone", "America/Chicago", site.output).status == 0
        counts.append(len(site.entries()))
        expired.append(parts(site))
    assert counts == [4, 4, 2, 1, 1]
    assert site.entries() == [{"loc": f"{SITE}/b.html"}]
    for now, files in zip(times, expired, strict=True):
        site.build(now=now)
        assert parts(site) == files


def test_it_touches_nothing_when_nothing_changed(site, cli):
    site.post("a")
    site.build(stylesheet=True)
    before = snapshot(site.output)
    result = cli("expire", "--now", "2026-07-12 09:00", site.output / INDEX)
    assert (result.status, snapshot(site.output)) == (0, before)
    assert "0 aged out, 1 article left" in result.out


def test_it_takes_a_shorter_window_and_updates_the_index(site, cli):
    for hour in (7, 8, 9):
        site.post(f"n{hour}", date=f"2026-07-10 0{hour}:00")
    site.build(max_urls=2, save_as="news.xml")
    cli("expire", "--now", "2026-07-10 13:00", "--max-age-hours", "4", site.output)
    index = site.output / "news-index.xml"
    assert [[entry["loc"] for entry in part] for part in read_parts(index)] == [[f"{SITE}/n9.html"]]
    assert "<lastmod>2026-07-10T13:00:00+00:00</lastmod>" in index.read_text()
    assert not (site.output / "news-2.xml").exists()


def test_it_refuses_what_it_would_lose(site, cli):
    site.post("a")
    site.build()
    part, index = site.output / "news-sitemap.xml", site.output / INDEX
    for path, old, new, words in [
        (part, "</loc>", "</loc><priority>1</priority>", "news-sitemap.xml:5: <priority>"),
        (part, "</url>", '<v:video xmlns:v="urn:v"/></url>', "<v:video>"),
        (part, "<url>", '<url id="1">', "<url> with id"),
        (part, "<url>", "<!-- mine --><url>", "mine"),
        (part, "<urlset", "<!-- mine --><urlset", "mine"),
        (part, "<urlset", '<?xml-stylesheet href="a.xsl"?><urlset', "stylesheet"),
        (part, "<urlset", "<!DOCTYPE u><urlset", "DOCTYPE"),
        (part, "T09:00:00+00:00", " 9am", "not a date"),
        (part, "</urlset>", "", "breaks off"),
        (part, "<!-- Written by pelican-news-sitemap: part 1 -->", "", "did not write"),
        (index, "news-sitemap.xml", "../other.xml", "other.xml"),
        (index, "</sitemap>", "<note/></sitemap>", "<note>"),
    ]:
        good = path.read_bytes()
        path.write_bytes(good.replace(old.encode(), new.encode()))
        before = snapshot(site.output)
        result = cli("expire", "--now", "2026-08-01", index)
        assert (result.status, snapshot(site.output)) == (2, before), new
        assert words in result.err
        path.write_bytes(good)


def test_a_mistake_gets_a_message(site, cli):
    site.build()
    for args, words in [
        ([site.root / "none"], "no such file"),
        ([site.root / "content"], "no index"),
        ([site.output / "news-sitemap.xml"], "not an index"),
        (["--timezone", "Mars/Olympus", site.output], '--timezone: "Mars/Olympus"'),
        (["--max-age-hours", "49", site.output], "at most 48"),
        (["--now", "1/2/2026", site.output], "unambiguous"),
    ]:
        result = cli("expire", *args)
        assert result.status == 2
        assert words in result.err


@posix_only
def test_a_replaced_file_keeps_its_mode_and_owner(site, cli):
    site.post("a")
    site.build()
    owner = (12, 34) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    paths = list(site.output.glob("news-*"))
    for path in paths:
        os.chown(path, *owner)
        path.chmod(0o664)
    umask = os.umask(0o077)
    try:
        assert "1 aged out" in cli("expire", "--now", "2026-08-01", site.output).out
    finally:
        os.umask(umask)
    found = {(each.st_mode & 0o777, each.st_uid, each.st_gid) for each in map(os.stat, paths)}
    assert found == {(0o664, *owner)}


# Runs `expire`, and starts a build at the moment when it is about to write.
BUILD_MEANWHILE = """
import subprocess, sys
from pelican_news_sitemap.cli import main
builds = []
def start_build(event, args):
    if event == "open" and "tmp" in str(args[0])[-4:] and not builds:
        builds.append(subprocess.Popen([sys.executable, "-m", "pelican"]))
        try:
            builds[0].wait(int(sys.argv[1]))
        except subprocess.TimeoutExpired:
            pass
sys.addaudithook(start_build)
main(["expire", "--now", "2026-07-10 12:00", "output"])
sys.exit(builds[0].wait())
"""


@posix_only
@pytest.mark.parametrize("empties_output", [False, True])
def test_it_never_writes_old_entries_over_a_story_just_published(site, empties_output):
    site.post("old", date="2026-07-08 09:00")
    site.post("a")
    site.build(now="2026-07-10 09:00", save_as="maps/n.xml", SITEURL=SITE, warns=True)
    site.post("new", date="2026-07-10 11:00")
    site.configure(now="2026-07-10 12:00", DELETE_OUTPUT_DIRECTORY=empties_output)
    patience = (
        60 if empties_output else 2
    )  # Only a build that empties the folder can end meanwhile.
    assert python("-c", BUILD_MEANWHILE, patience, cwd=site.root).status == 0
    assert site.paths("maps/n-index.xml") == ["/new.html", "/a.html"]
    assert sorted(os.listdir(site.output / "maps")) == ["n-index.xml", "n.xml"]


@posix_only
def test_it_gives_up_on_a_folder_that_stays_locked(site, cli, monkeypatch):
    site.build()
    monkeypatch.setattr(lock, "TIMEOUT", 0.1)
    with lock.locked(site.output):
        result = cli("expire", site.output)
    assert result.status == 2
    assert "another build or `expire`" in result.err


def test_it_says_that_a_minifier_may_have_stripped_the_comment(site, cli):
    site.post("a")
    site.build()
    strip_comments(site.output)
    for target in (site.output, site.output / INDEX):
        result = cli("expire", target)
        assert result.status == 2
        assert "comment" in result.err
        assert "minifier" in result.err


def test_stray_copies_do_not_stop_it_and_stay_as_they_are(site, cli):
    site.post("a")
    site.build()
    for folder, names in {"alone": [INDEX], "backup": [INDEX, "news-sitemap.xml"]}.items():
        (site.output / folder).mkdir()
        for name in names:
            shutil.copy(site.output / name, site.output / folder)
    shutil.copy(site.output / INDEX, site.output / f"copy-of-{INDEX}")
    before = snapshot(site.output / "backup")
    result = cli("expire", "--now", "2026-08-01", site.output)
    assert (result.status, result.err.count("stray copy")) == (0, 3)
    assert site.entries() == [{"loc": f"{SITE}/a.html"}]
    assert snapshot(site.output / "backup") == before


@posix_only
def test_a_build_waits_its_turn_too(site):
    site.build()
    site.post("a")
    impatient = "from pelican_news_sitemap.sitemap import lock; lock.TIMEOUT = 0.1"
    with lock.locked(site.output):
        assert site.fail(code=impatient).warned("another build or `expire`")
    assert site.entries() == []


def test_the_last_to_leave_stays_through_later_runs(site, cli):
    site.post("timed", date="2026-07-10 09:00")
    site.post("whole-day", date="2026-07-10")
    site.build()
    for now in ("2026-08-01", "2026-09-01"):
        assert cli("expire", "--now", now, site.output).status == 0
        assert site.entries() == [{"loc": f"{SITE}/whole-day.html"}]


def test_an_entry_that_a_killed_build_left_in_two_parts_is_kept_once(site, cli):
    site.post("a")
    site.post("b")
    site.build(max_urls=1)
    second = site.output / "news-sitemap-2.xml"
    second.write_text(second.read_text().replace("b.html", "a.html"))
    assert cli("expire", "--now", "2026-07-10 12:00", site.output).status == 0
    assert site.paths() == ["/a.html"]


def test_it_clears_what_a_killed_run_left_and_names_a_damaged_index(site, cli):
    site.post("a")
    site.build()
    (stray := site.output / ".0badf00d.news-sitemap-tmp").touch()
    assert (cli("expire", site.output).status, stray.exists()) == (0, False)
    (index := site.output / INDEX).write_text("<!-- Written by pelican-news-sitemap: index -->")
    for command in ("expire", "diff"):
        result = cli(command, site.output)
        assert (result.status, index.name in result.err) == (2, True)


def test_it_refuses_parts_that_are_not_the_indexs_own(site, cli):
    site.post("a")
    site.post("b")
    site.build(max_urls=1)
    index, second = site.output / INDEX, site.output / "news-sitemap-2.xml"
    for path, old, new, words in [
        (index, "sitemap-2.xml", "sitemap-3.xml", "not a part of this plugin's"),
        (index, "news-sitemap.xml", "other.xml", "not a part of this plugin's"),
        (second, "part 2", "part 1", "sitemap-2.xml: This plugin did not write it"),
    ]:
        good = path.read_text()
        path.write_text(good.replace(old, new))
        result = cli("expire", index)
        assert (result.status, words in result.err) == (2, True)
        path.write_text(good)


@posix_only
def test_it_waits_for_a_lock_that_is_soon_let_go(site, cli):
    site.build()
    with ExitStack() as held:
        held.enter_context(lock.locked(site.output))
        threading.Timer(0.3, held.close).start()
        assert cli("expire", site.output).status == 0
