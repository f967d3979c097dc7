"""Records of `explain --check` that earlier releases wrote."""

import json
import shutil
from pathlib import Path

import pytest
from newsroom import EMBARGO, FUTURE, SITE

OLD = {"date": "2020-01-01 08:00"}
SILENT = (0, "")


def tell(site):
    result = site.command("explain", "--check", "--record", "told.json")
    return result.status, result.log


def write_the_site_of_format_6(site):
    site.post("a", title="A **big** win", news_genres="Opinon")
    site.post("b", modified="soon")
    site.post("pages/broken", modified="soon")
    site.post("one", slug="clash")
    site.post("two", slug="clash", **OLD)
    site.post("theme", template="gone")
    site.post("own", status="draft", save_as="own.html", url="own.html")
    site.post("twice", status="published\nstatus: draft", **OLD)
    site.post("below", "Status: draft\n\nText.")
    site.post("hidden", status="hidden", **OLD)
    site.post("renamed", **OLD)
    site.post("pair", **OLD)
    site.post("pair-fr", slug="pair", lang="fr", **OLD)
    site.configure(exclude_tags="advret", DRAFT_SAVE_AS="")


def mend_what_stops_it(site):
    for name in ("two", "theme"):
        site.post(name, **OLD, status="draft")


def take_record(site, folder):
    shutil.copy(Path(__file__).parent / folder / "told.json", site.root)
    return json.loads((site.root / "told.json").read_text())


def test_a_record_of_format_6_opens_whole(site):
    write_the_site_of_format_6(site)
    earlier = take_record(site, "format_6")
    assert tell(site) == tell(site) == SILENT
    later = json.loads((site.root / "told.json").read_text())
    assert (later["version"], len(later["found"])) == (1, len(earlier["found"]))
    assert len(set(earlier["found"]) - set(later["found"])) == 2  # The two on a Status.


def test_a_row_of_format_6_has_not_moved_and_is_followed_from_then_on(site):
    write_the_site_of_format_6(site)
    take_record(site, "format_6")
    mend_what_stops_it(site)
    content = site.root / "content"
    (content / "renamed.md").rename(content / "second.md")
    site.post("pair", "Corrected.", **OLD)
    assert tell(site) == SILENT
    (content / "second.md").rename(content / "third.md")
    assert f"{SITE}/second.html is dead" in tell(site)[1]


def test_what_is_new_since_a_record_of_format_6_is_told(site):
    write_the_site_of_format_6(site)
    take_record(site, "format_6")
    mend_what_stops_it(site)
    site.post("late", "Another text.", **OLD)
    (site.root / "content/pair.md").unlink()
    _, mail = tell(site)
    assert ("will not hear" in mail, f"still public at {SITE}/pair-fr.html" in mail) == (True, True)


def write_the_site_of_format_7(site, state):
    """The record is of a run on the sound site, and then of one in this state."""
    site.write("cut.md", "Title: A\nSummary: One\ntwo\nStatus: draft\nNews_access: Subscription\n")
    site.write("list.md", "---\ntitle: A\nnews_genres:\n- Blog\n--- \nText.")
    site.write("rest.rst", "A\n=\n\nText.\n\n:news_sitemap: false\n:date: 2026-07-10 08:00\n")
    site.write("first.md", "Title : A\n\nText.")
    site.write("colon.md", "---\ntitle: Ferry: fares rise\n---\nText.")
    site.post("misspelled", staus="draft", **OLD)
    site.post("down", **OLD, **({"modified": "soon"} if state != "sound" else {}))
    site.post("moved", **OLD, slug="moved" if state == "sound" else "elsewhere")
    site.configure(PLUGINS=["yaml_metadata", "news_sitemap"], ARTICLE_ORDER_BY="slug", **EMBARGO)
    if state == "clash":
        site.post("twin", slug="misspelled", **OLD)
        site.post("waiting", slug="cut", date=FUTURE)
    if state == "crash":
        for name, slug in (("one", "1"), ("two", "b")):
            site.write(f"{name}.md", f"---\ntitle: A\nstatus: draft\nweight: {slug}\n---\nText.")
        site.configure(ARTICLE_ORDER_BY="weight")


@pytest.mark.parametrize("state", ["changed", "clash", "crash"])
def test_a_record_of_format_7_opens_with_nothing_told_twice(site, state):
    write_the_site_of_format_7(site, state)
    earlier = take_record(site, f"format_7/{state}")
    assert tell(site) == tell(site) == SILENT
    assert json.loads((site.root / "told.json").read_text())["sources"] == earlier["sources"]


def write_the_lost_fields_of_format_7(site):
    sources = {
        "blank.md": "---\ntitle: A\n\nlang: fr\nnews_access: Subscription\n---\nText.",
        "cms.md": "---\ntitle: A\ntags:\n  - cars\nstatus: draft\n---\nText.",
        "colon.md": "Title: A\nLang\u00a0: fr\n\nText.",
        "last.md": "Title: A\n\nText.\n\nStatus: hidden",
        "hugo.md": "Title: A\nStatus: published\nDraft: true\n\nText.",
        "second.md": "Title: A\nStatus:\nStatus: draft\n\nText.",
        "dates.md": "Title: A\nDate: 2020-01-01\nDate: 2020-02-02\n\nText.",
        "waiting.md": f"Title: A\nDate: {FUTURE}\n\nStatus: draft\n\nText.",
        "list.rst": "A\n=\n\nText.\n\n:status: draft\n:lang: fr\n",
    }
    for name, text in sources.items():
        site.write(name, text)
    site.post("sound")
    site.configure(**EMBARGO)


def test_a_record_of_format_7_knows_each_lost_field_in_its_new_words(site):
    write_the_lost_fields_of_format_7(site)
    take_record(site, "format_7/lost")
    assert tell(site) == tell(site) == SILENT
