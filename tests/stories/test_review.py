"""What editors type: dates, zones and headlines."""

import pytest
from newsroom import python


def remarks(site, **settings):
    articles = site.explain(**settings)
    return {name: each["problems"] for name, each in articles.items() if each["problems"]}


def test_a_day_first_date_gets_both_readings(site):
    site.post("slash", date="10/07/2026 09:00")
    site.write("dots.rst", "A\r=\r\r:date: 09.07.2026\r\rText.")
    meta = '<title>A</title><meta content="08-07-2026 23:00" name=date >'
    site.write("dashes.html", f"<html><head>{meta}</head><body>Text.</body></html>")
    site.post("right", date="07/10/2026 09:00")
    site.post("iso", date="2026-10-07 09:00")
    site.post("words", date="October 7, 2026")
    site.post("long-ago", date="01/07/2026")
    assert "3 remarks" in site.build().summary
    found = remarks(site)
    assert found.keys() == {"slash", "dots", "dashes"}
    assert found["slash"] == [
        'date: "10/07/2026 09:00" was read month first, as 2026-10-07. '
        "If it means 2026-07-10, write 2026-07-10 09:00."
    ]


def test_a_day_first_date_is_found_deep_in_the_archive(site):
    site.post("a", date="03/11/2026 09:00")
    for number in range(12):
        site.post(f"b{number}", date="2026-10-31 20:00")
    assert "1 remark" in site.build(now="2026-11-03 12:00").summary
    assert "2026-03-11" in remarks(site)["a"][0]


@pytest.mark.parametrize(
    ("zone", "wrong", "right"),
    [
        (
            "UTC",
            {
                "2026-07-10 07:00 EDT": "07:00-04:00",
                "2026-07-10 09:00 GMT+2": "09:00+02:00",
                "2026-07-10 12:00 UTC+05:30": "12:00+05:30",  # Read as in the future.
                "2026-07-10 05:00 GMT-3": "offset round. Write 2026-07-10 05:00-03:00",
                "2026-07-10 06:00 JST": "ignores JST. Write 2026-07-10 06:00+09:00",
                "July 8, 2026 7:00 AM PDT": "07:00-07:00",  # Read as too old.
            },
            ["2026-07-10 09:00 UTC", "2026-07-10 09:00 GMT", "10 JULY 2026 9:00 AM"],
        ),
        (
            "America/New_York",
            {"2026-07-10 07:00 CEST": "07:00+02:00"},
            ["2026-07-10 07:00 EDT", "2026-07-10 07:00 EST", "2026-07-10 07:00 ET"],
        ),
        ("America/Chicago", {"2026-07-10 06:00 ET": "06:00-04:00"}, ["2026-07-10 06:00 CT"]),
        ("America/Phoenix", {"2026-07-10 04:00 CT": "04:00-05:00"}, ["2026-07-10 04:00 MT"]),
        ("Asia/Shanghai", {"2026-07-10 07:00 CT": "07:00-05:00"}, ["2026-07-10 07:00 CST"]),
        ("Asia/Singapore", {"2026-07-10 07:00 JST": "+09:00"}, ["2026-07-10 07:00 SGT"]),
    ],
)
def test_a_misread_zone_warns_with_the_offset_to_type(site, zone, wrong, right):
    right = [*right, "2026-07-10 07:00 -0700 (PDT)", "2026-07-01 07:00 PDT"]
    for number, date in enumerate([*wrong, *right]):
        site.post(f"a{number}", date=date)
    result = site.build(TIMEZONE=zone, warns=True, env={"TZ": "UTC"})
    ours = [warning for warning in result.warnings if " date: " in warning]
    assert len(ours) == len(wrong)
    for date, offset in wrong.items():
        assert result.warned(date, offset)
    assert "remark" not in result.summary


def test_a_misread_date_is_not_corrected_and_an_unknown_zone_is_a_remark(site):
    site.post("a", date="2026-07-10 07:00 NPT")
    assert "1 remark" in site.build().summary
    assert site.values("publication_date") == {"a": "2026-07-10T07:00:00+00:00"}


def test_only_sources_near_the_window_are_read_again(site):
    site.post("new")
    site.post("old", date="2026-01-20 09:00")
    site.configure()
    script = """
import sys, pelican
sys.addaudithook(lambda event, args: event == "open" and print("opened", args[0]))
pelican.main([])
"""
    log = python("-c", script, cwd=site.root).out
    assert (log.count("new.md"), log.count("old.md")) == (2, 1)


def test_a_scheduled_story_that_the_cache_holds_back_is_named(site):
    site.post("a", date="2999-01-01 10:00")
    cache = {
        "CACHE_CONTENT": True,
        "LOAD_CONTENT_CACHE": True,
        "CONTENT_CACHING_LAYER": "generator",
    }
    assert "remark" not in site.run(now="2999-01-01 09:00", WITH_FUTURE_DATES=False, **cache).log
    assert "--ignore-cache" in site.run(now="2999-01-01 11:00").summary
    held = site.explain("--now", "2999-01-01 11:00")["a"]
    assert (held["reason"], "CONTENT_CACHING_LAYER" in held["problems"][0]) == ("draft", True)
    freed = site.explain("--now", "2999-01-01 11:00", CONTENT_CACHING_LAYER="reader")["a"]
    assert freed["reason"] == "listed"


def test_a_damaged_headline_gets_a_remark_and_an_ordinary_one_none(site):
    damaged = {
        "The <dialog> element": "<dialog>",
        "Why Vec<T> grows": "<T>",
        "Fish &amp;amp; chips": "&amp;",
        "Proof that $x^2$ grows": "LaTeX",
        r"A \emph{big} win": "LaTeX",
        "A **big** win": "Markdown",
        "Review: *Dune* returns": "Markdown",
        "Why `grep` is quick": "Markdown",
        "Read [this](https://example.org)": "Markdown",
        "Sign&register now": "write &amp; for &",
    }
    ordinary = [
        "Fares rise from $5 to $7",
        "US$5 = A$7, and $AAPL passes $MSFT",
        "M*A*S*H at 50: 2 * 3 reasons, f**k it*",
        "Inflation <2% but rents >5%, if x<y",
        "<em>Big</em> news<br>from AT&T &amp; R&D;",
        r"C:\Users, snake_case_names and __init__",
        "#1 hit [updated] (again)",
        "Why <code>*args*</code> &lt;matter&gt;",
    ]
    for number, title in enumerate([*damaged, *ordinary]):
        site.post(f"a{number}", title=title)
    site.post("mended", title="The <dialog> element", news_title="The &lt;dialog> element")
    assert f"{len(damaged)} remarks" in site.build(strict=True).summary
    found = remarks(site)
    for number, words in enumerate(damaged.values()):
        [remark] = found[f"a{number}"]
        assert words in remark.rpartition('" ')[2]
    assert site.values("title")["a5"] == "A **big** win"


def test_a_build_and_explain_have_the_same_to_say_of_many_stories(site):
    for number in range(14):
        site.post(f"new{number}", title="A **big** win")
        site.post(f"old{number}", date=f"2026-07-08 08:{number:02} PDT")
    result = site.build(warns=True, env={"TZ": "UTC"})
    found = remarks(site)
    assert "14 remarks" in result.summary
    assert sum(name.startswith("new") for name in found) == 14
    warned = {f"old{number}" for number in range(14) if result.warned(f"old{number}.md", "PDT")}
    assert warned == {name for name in found if name.startswith("old")} != set()
    assert site.command("explain").summary == result.summary


def test_a_date_that_a_plugin_has_changed_is_not_compared_with_its_source(site):
    site.post("a", date="2026-07-10 07:00 EDT")
    code = """
from pelican import signals
def mend(article):
    article.date = article.date.replace(hour=11)
signals.content_object_init.connect(mend)
"""
    assert not site.run(code=code, env={"TZ": "UTC"}).warned(" date: ")
    assert site.values("publication_date") == {"a": "2026-07-10T11:00:00+00:00"}


def test_a_headline_names_the_date_only_with_its_month_and_day(site):
    titles = ["Flood - 2 January", "Flood - 01/02", "Flood - 02/01", "Score - 2", "Sales - January"]
    for number, title in enumerate(titles):
        site.post(f"a{number}", title=title, date="2026-01-02 09:00")
    site.post("day", date="02/01/2026")
    found = remarks(site, now="2026-01-02 12:00")
    assert found.keys() == {"a0", "a1", "a2", "day"}
    assert found["day"][0].endswith("write 2026-01-02.")


def test_a_date_is_doubted_only_if_its_other_reading_is_in_the_window(site):
    site.post("in", date="12/07/2026 09:00")
    site.post("ahead", date="12/08/2026 09:00")
    site.post("behind", date="08/07/2026 09:00")
    assert remarks(site, now="2026-07-12 12:00").keys() == {"in"}


def test_a_remark_names_its_field_and_finds_a_byline_after_a_comma(site):
    site.post("a", news_title="Flood, by News Desk", author="News Desk")
    site.post("b", title="A lone </em> ends")
    found = remarks(site)
    assert found["a"][0].startswith('news_title: "by News Desk" is the author')
    assert "loses </em>" in found["b"][0]


def test_zones_are_checked_in_the_last_ten_to_leave(site):
    for number in range(12):
        site.post(f"old{number}", date=f"2026-07-08 11:{number:02} PDT")
    found = remarks(site)
    assert found.keys() == {f"old{number}" for number in range(2, 12)}
