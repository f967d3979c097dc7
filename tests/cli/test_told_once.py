"""`explain --check --record`."""

import json
import shutil
from pathlib import Path

import pytest

SILENT = (0, "")
EMBARGO = {"WITH_FUTURE_DATES": False, "DRAFT_SAVE_AS": "", "DRAFT_LANG_SAVE_AS": ""}


def tell(site, *flags, **settings):
    site.configure(**settings)
    result = site.command("explain", "--check", "--record", "state/told.json", *flags)
    return result.status, result.log


def test_a_fault_is_told_once_and_again_if_it_comes_back(site):
    site.post("a", news_genres="Opinon")
    status, mail = tell(site)
    assert (status, "Opinon" in mail, mail.splitlines()[-1]) == (1, True, "0 older faults remain.")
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
        ({"stauts": "draft"}, {}, 'stauts: "draft"'),
        ({"stats": "draft"}, {}, 'Did you mean "Status"?'),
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
