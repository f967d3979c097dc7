"""`explain --check --record`."""

import hashlib
import json
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from newsroom import EMBARGO, python

SILENT = (0, "")


def tell(site, *flags, **settings):
    site.configure(**settings)
    result = site.command("explain", "--check", "--record", "state/told.json", *flags)
    return result.status, result.log


def test_a_fault_is_told_once_and_again_if_it_comes_back(site):
    site.post("a", news_genres="Opinon")
    status, mail = tell(site)
    assert (status, "Opinon" in mail, "older" in mail) == (1, True, False)
    assert tell(site) == SILENT

    site.post("a", news_genres="Opinon", news_access="paid")
    status, mail = tell(site)
    assert (status, "paid" in mail, "Opinon" in mail) == (1, True, False)
    assert mail.splitlines()[-1].startswith("1 older fault remains")

    site.post("a")
    assert tell(site) == SILENT
    site.post("a", news_genres="Opinon")
    assert "Opinon" in tell(site)[1]
    assert "Opinon" not in (site.root / "state/told.json").read_text()


def test_no_change_of_the_clock_makes_anything_new(site):
    due = "2026-07-20 09:00"
    site.post("embargoed", title="A **big** win", date=f"{due} EDT", news_access="paid")
    site.post("both", date=due)
    site.post("both-fr", date=due, slug="both", lang="fr")
    site.post("late", date="2026-07-21 09:00")
    site.post("late-fr", date=due, slug="late", lang="fr")
    site.post("month-first", date="07/10/2026 09:00")
    site.post("day-first", date="12/07/2026 09:00")
    site.post("broken", modified="soon")
    status, mail = tell(site, "--now", "2026-07-10 12:00", **EMBARGO)
    told = {Path(line.split()[1]).stem for line in mail.splitlines() if line.startswith("out")}
    assert (status, told) == (1, {"embargoed", "late-fr", "day-first", "broken"})
    assert all(words in mail for words in ("Markdown", "ignores EDT", "paid"))
    for now in ("07-12 10:00", "07-19 23:00", "07-20 09:01", "07-22 10:00", "10-07 10:00"):
        assert tell(site, "--now", f"2026-{now}") == SILENT


def test_one_setting_is_one_message_whichever_stories_have_it(site):
    site.post("a")
    site.post("b")
    own = {"DEFAULT_LANG": "zh", "SITENAME": "A Pelican Blog"}
    _, mail = tell(site, DEFAULT_METADATA={"news_access": "paid"}, **own)
    assert [mail.count(words) for words in ("names no script", "Pelican's default", "paid")] == [
        1
    ] * 3
    site.post("c", date="2026-07-10 11:00")
    assert tell(site) == SILENT
    for flags in ((), ("--github",), ("--check",), ("--check", "--json")):
        assert site.command("explain", *flags).out.count("names no script") == 1


@pytest.mark.parametrize(
    ("fields", "settings", "words"),
    [
        ({"body": "![x](/images/gone.png)", "image": "https://example.org/a"}, {}, "gone.png"),
        ({"date": "2026-07-10 18:00"}, {}, "public already"),
        ({"date": "2999-01-01"}, {"WITH_FUTURE_DATES": False}, "public anyway"),
        ({}, {"exclude_tags": "advret"}, '"advret" (a typo'),
        ({}, {"SITEURL": ""}, "absolute SITEURL"),
    ],
)
def test_it_also_tells_what_may_be_meant(site, fields, settings, words):
    site.post("a", **fields)
    site.post("sound", stats="42", state="Ohio")
    status, mail = tell(site, **settings)
    assert (status, words in mail, "sound" in mail) == (1, True, False)
    assert tell(site) == SILENT
    assert site.command("explain", "--check").status == 0


def test_an_index_that_was_left_behind_is_told_once(site):
    site.post("a")
    site.build()
    assert "was left behind" in tell(site, save_as="g.xml")[1]
    assert tell(site) == SILENT


def test_a_run_that_reads_no_story_forgets_none(site):
    site.post("a", news_genres="Opinon")
    tell(site)
    for _ in range(2):
        assert "MAX_URLS" in tell(site, max_urls=0)[1]
        assert tell(site) == tell(site, max_urls=None) == SILENT


def test_a_file_of_another_kind_is_left_alone(site):
    site.post("a", news_genres="Opinon")
    (path := site.root / "state/told.json").parent.mkdir()
    of_notify = (Path(__file__).parent.parent / "engines/format_3/record.json").read_text()
    for text in ("Dear diary", of_notify, "[]"):
        path.write_text(text)
        status, mail = tell(site)
        assert (status, "is not a record" in mail, path.read_text()) == (2, True, text)
    path.write_text("\n")
    assert tell(site)[0] == 1
    assert site.command("explain", "--record", "told.json").status == 2


def test_a_record_of_format_5_opens_whole(site):
    site.post("a", title="A **big** win", news_genres="Opinon")
    site.post("b", modified="soon")
    (site.root / "state").mkdir()
    shutil.copy(Path(__file__).with_name("format_5") / "told.json", site.root / "state")
    assert tell(site) == SILENT
    assert len(json.loads((site.root / "state/told.json").read_text())["found"]) == 3


OLD = {"date": "2020-01-01 08:00"}


def sources_in(mail):
    rows = (line for line in mail.splitlines() if line.startswith(("in ", "out ", "live ")))
    return [Path(line.split()[1]).stem for line in rows]


def test_an_old_story_is_reviewed_only_if_it_is_named(site):
    slips = {"title": "A **big** win", "news_genres": "Opinon", **OLD}
    site.post("fresh")
    for name in ("changed", "named", "moved"):
        site.post(name, **slips)
    assert tell(site) == SILENT
    assert "Opinon" in site.command("explain", "named").out
    assert site.command("explain", "--check", "named").log == ""

    (site.root / "content/moved.md").unlink()
    site.post("archive/moved", "Corrected.", **slips)
    site.post("changed", "Other text.", **slips)
    assert sources_in(tell(site, "named")[1]) == ["named"]
    assert tell(site) == SILENT


def test_the_count_of_older_faults_is_what_a_check_shows(site):
    site.post("a", title="A **big** win")
    assert "Markdown" in tell(site)[1]
    site.post("b", news_genres="Opinon")
    assert "older" not in tell(site)[1]
    site.post("c", modified="soon")
    assert "1 older fault remains" in tell(site)[1]
    assert sorted(sources_in(site.command("explain", "--check").out)) == ["b", "c"]


def test_the_record_holds_nothing_of_a_withheld_story(site):
    site.post("open", slug="tie")
    site.post("secret", status="draft", save_as="secret.html")
    site.post("secret-later", date="2999-01-01", news_genres="Opinon")
    tell(site, **EMBARGO)
    text = (site.root / "state/told.json").read_text()
    stored = json.loads(text)
    assert (stored["version"], list(stored["sources"]), "secret" in text) == (
        1,
        ["content/open.md"],
        False,
    )


def test_a_story_that_is_published_too_late_is_told_and_many_are_counted(site):
    site.post("fresh")
    site.post("draft", status="draft", date="2026-07-07 09:00")
    site.post("typo", **OLD)
    assert tell(site) == SILENT
    site.post("draft", date="2026-07-07 09:00")
    site.post("advert", news_sitemap="false", **OLD)
    site.post("typo", modified="soon", **OLD)
    status, mail = tell(site)
    assert (status, sorted(sources_in(mail)), mail.count("Google News will not hear")) == (
        1,
        ["draft", "typo"],
        1,
    )
    site.post("typo", "Mended.", **OLD)
    assert tell(site) == SILENT

    for number in range(12):
        site.post(f"import{number}", **OLD)
    _, mail = tell(site)
    assert (len(sources_in(mail)), "7 more articles" in mail) == (5, True)
    assert tell(site) == SILENT


def test_only_a_language_that_is_really_left_behind_is_told_and_only_once(site):
    for name in ("renamed", "both", "recent", "reslugged"):
        date = {} if name == "recent" else OLD
        site.post(name, slug=name, **date)
        site.post(f"{name}-fr", slug=name, lang="fr", **date)
    assert tell(site) == SILENT
    (site.root / "content/renamed.md").rename(site.root / "content/new-name.md")
    site.post("reslugged", slug="other", **OLD)
    site.post("both", slug="both", status="draft", **OLD)
    (site.root / "content/both-fr.md").unlink()
    site.post("recent", slug="recent", status="draft")
    _, mail = tell(site)
    assert sources_in(mail) == ["recent-fr", "reslugged"]
    assert (mail.count("each of its languages"), mail.count("has moved")) == (1, 1)
    assert tell(site) == SILENT


def test_a_second_slip_in_one_field_is_new_but_a_line_that_moves_is_not(site):
    site.write("a.md", "Title: A\nStatus: published\nStatus: draft\n\nText.")
    site.write("b.rst", "B\n=\n\n.. gallery:: a\n")
    assert sorted(sources_in(tell(site)[1])) == ["a", "b"]
    site.write("a.md", "Title: A\nTags: x\nStatus: published\nStatus: draft\n\nText.")
    site.write("b.rst", "B\n=\n\nText.\n\n.. gallery:: a\n")
    assert tell(site) == SILENT
    site.write("a.md", "Title: A\nStatus: published\n\nStatus: draft\n\nText.")
    site.write("b.rst", "B\n=\n\nText.\n\n.. video:: a\n")
    assert sorted(sources_in(tell(site)[1])) == ["a", "b"]


def test_words_that_vary_are_told_once_and_show_no_temporary_path(site):
    site.write("rest.rst", "A\n=\n\n.. gallery:: a\n")
    site.write("pages/rest.rst", "A\n=\n\n.. gallery:: a\n")
    site.post("outside", slug="../../../ferry")
    for name in "abc":
        site.post(name, slug="one")
    site.configure(PLUGINS=["jinja2content", "news_sitemap"])
    command = ("explain", "--check", "--record", "told.json")
    first, second = (site.command(*command, env={"PYTHONHASHSEED": seed}) for seed in "12")
    for words in ("content/rest.rst:4:", "content/pages/rest.rst:4:", "Slug or Save_as\n"):
        assert words in first.out
    assert "content/a.md, content/b.md and content/c.md are all saved as one.html" in first.out
    assert (tempfile.gettempdir() in first.log, second.log) == (False, "")


def test_a_run_with_a_name_forgets_nothing_and_keeps_the_remark_on_a_setting(site):
    site.post("a", news_genres="Opinon")
    site.post("b", date="2026-07-10 08:00")
    site.configure(SITENAME="A Pelican Blog")
    assert "Pelican's default" in tell(site, "b")[1]
    assert sources_in(tell(site)[1]) == ["a"]
    assert (tell(site, "b"), tell(site, "zebra")[0], tell(site)) == (SILENT, 2, SILENT)


def test_two_runs_at_once_take_turns(site):
    site.post("a", news_genres="Opinon")
    site.configure("import time; time.sleep(0.5)")
    command = ("-m", "pelican_news_sitemap", "explain", "--check", "--record", "told.json")
    with ThreadPoolExecutor() as pool:
        statuses = pool.map(lambda _: python(*command, cwd=site.root).status, range(2))
    assert sorted(statuses) == [0, 1]


def test_format_5_knew_an_error_by_pelicans_words_and_docutils_whole_path(site):
    site.post("a")
    site.write("b.rst", "B\n=\n\n.. gallery:: a\n")
    fault = '4: (ERROR/3) Unknown directive type "gallery". .. gallery:: a'
    keys = [
        ["content/b.rst", f"{site.root / 'content/b.rst'}:{fault}; correct the reST at that line"],
        ["A plugin's words"],
    ]
    found = [hashlib.sha256(json.dumps(key).encode()).hexdigest()[:16] for key in keys]
    stored = json.loads((Path(__file__).with_name("format_5") / "told.json").read_text())
    (site.root / "state").mkdir()
    (site.root / "state/told.json").write_text(json.dumps(stored | {"found": found}))
    site.always = "import logging; logging.error('A plugin\\'s words')"
    assert tell(site) == tell(site) == SILENT
