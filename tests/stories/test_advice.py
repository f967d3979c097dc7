"""Each fix for front matter is true of its source, and works when it is followed."""

import re

import pytest
from newsroom import EMBARGO, FUTURE, SITE

YAML = {"PLUGINS": ["yaml_metadata", "news_sitemap"]}
DATE = "2026-07-10 08:00"
WRAPPED = "title: Former mayor is\n  cleared of all charges"
# Like some readers of Org, it stops at a name with an underscore, and joins lines.
ORG_READER = r"""
import re
from pelican.readers import BaseReader

class OrgReader(BaseReader):
    file_extensions = ["org"]

    def read(self, path):
        lines = open(path).read().split("\n")
        fields = {}
        while field := re.fullmatch(r"#\+([A-Z]+): (.*)", lines[0]):
            fields[field[1].lower()] = self.process_metadata(field[1].lower(), field[2])
            del lines[0]
        return "<p>" + " ".join(lines).replace("  ", "</p>\n<p>") + "</p>", fields

READERS = {"org": OrgReader}
"""


def words_on(site, name, **settings):
    article = site.explain(**settings)[name]
    return " ".join([article["detail"], *article["problems"]])


def remove_lines(site, name, words):
    """Remove the blank lines whose numbers a fix gives."""
    numbers = re.search(r"(?i)remove the blank lines? ((?:\d+(?:, | and )?)+)", words)[1]
    path = site.root / "content" / name
    lines = path.read_text().split("\n")
    for number in reversed(re.findall(r"\d+", numbers)):
        assert lines.pop(int(number) - 1) == ""
    path.write_text("\n".join(lines))


def test_a_cms_is_told_of_the_yaml_reader_first(site):
    site.write("a.md", f"---\n{WRAPPED}\ndate: {DATE}\n---\n\nText.")
    words = words_on(site, "a", DEFAULT_DATE=None)
    assert words.index('if PLUGINS is set, add "yaml_metadata"') < words.index("on one line")
    site.build(**YAML)
    assert site.values("title") == {"a": "Former mayor is cleared of all charges"}


def test_the_yaml_reader_is_not_advised_for_what_is_no_yaml(site):
    site.write("a.md", "---\ntitle: A\nsummary: One\ntwo\nlang: fr\n---\n\nText.")
    assert "yaml" not in words_on(site, "a")


@pytest.mark.parametrize("settings", [{}, YAML])
@pytest.mark.parametrize(
    ("opening", "closing", "fix"),
    [
        ("--- ", "---", 'Line 1, "--- "'),
        ("---", "---\t", "Line 4"),
        ("----", "---", 'Line 1, "----"'),
        ("---", "", "End the fields with a line of ---"),
    ],
)
def test_what_keeps_the_yaml_reader_from_a_block_is_named(site, settings, opening, closing, fix):
    site.write("a.md", f"{opening}\n{WRAPPED}\n{closing or 'lang: fr'}\n\nText.")
    words = words_on(site, "a", **settings)
    assert (fix in words, "Install" in words) == (True, not settings)


def test_a_blank_line_between_fences_is_named_by_its_number(site):
    site.post("other")
    site.write("a.md", "---\ntitle: A\n\nlang: en\n\nstatus: draft\n---\n\nText.")
    words = words_on(site, "a", **EMBARGO)
    assert "that line" not in words
    remove_lines(site, "a.md", words)
    site.build()
    assert not (site.output / "a.html").exists()


def test_a_date_below_a_blank_line_is_not_called_missing(site):
    site.write("a.md", f"Title: A\n\nDate: {DATE}\n\nLONDON: The ferry is back.")
    words = words_on(site, "a", DEFAULT_DATE=None)
    assert "add Date" not in words
    remove_lines(site, "a.md", words)
    site.build()
    assert "The ferry is back" in (site.output / "a.html").read_text()


def test_a_name_in_bold_is_text(site):
    site.post("a", "Lang: fr\n\nText.")
    assert site.build(warns=True).warned("put its name in bold")
    site.post("a", "**Lang:** fr\n\nText.\n\n**Status:** draft")
    site.build()
    assert site.values("language") == {"a": "en"}


@pytest.mark.parametrize("typogrify", [False, True])
def test_a_field_that_is_typed_twice_is_named(site, typogrify):
    site.post("lang", lang="en\nLang: fr")
    site.post("zone", timezone="UTC\n    Asia/Tokyo")
    site.post("title", title="Old headline\nTitle: New headline")
    metas = '<meta name="status" content="published">\n<meta name="status" content="draft">'
    site.write("page.html", f"<html><head><title>A</title>\n{metas}</head><body>A</body></html>")
    site.configure(TYPOGRIFY=typogrify)
    said = site.command("explain", "--check").out
    assert "lines 2 and 3 each have a Lang; keep only the right line" in said
    assert "lines 2 and 3 each have a Status" in said
    assert "its Timezone has several values" in said
    assert "lines 1 and 2 each have a Title" in said
    assert site.run().warned("title.md")


def test_a_headline_in_two_indented_lines_is_one(site):
    site.post("a", title="Night ferry\n    returns")
    site.build()
    assert site.values("title") == {"a": "Night ferry returns"}


def test_a_headline_that_yaml_takes_for_a_comment_gets_a_fix_that_works(site):
    site.write("a.md", "---\ntitle: #SaveTheFerry reaches the docks\nlang: en\n---\n\nText.")
    mended = words_on(site, "a", **YAML).partition("in quotes: ")[2]
    site.write("a.md", f"---\n{mended}\n---\n\nText.")
    site.build()
    assert site.values("title") == {"a": "#SaveTheFerry reaches the docks"}


@pytest.mark.parametrize("option", ["docinfo_xform", "doctitle_xform"])
def test_sound_rest_is_given_no_cause_that_it_belies(site, option):
    site.write("a.rst", f"A\n=\n\n:date: {DATE}\n\nText.")
    (site.root / "docutils.conf").write_text(f"[standalone reader]\n{option}: no\n")
    words = words_on(
        site, "a", DEFAULT_DATE=None, FILENAME_METADATA="(?P<title>.*)" if "title" in option else ""
    )
    assert (option in words, "up there" in words, "one first" in words) == (True, False, False)
    (site.root / "docutils.conf").unlink()
    site.build()
    assert site.paths() == ["/a.html"]


def test_in_another_format_the_line_at_fault_is_named(site):
    site.always = ORG_READER
    site.write("a.org", "#+TITLE: A\n#+NEWS_ACCESS: open\n#+LANG: fr\n\nText.")
    [warning] = site.build(warns=True).warnings
    assert 'line 2, "#+NEWS_ACCESS: open"' in warning
    assert ("Markdown" in warning, "Remove" in warning) == (False, False)
    assert "EXTRA_PATH_METADATA" in warning
    site.write("a.org", "#+TITLE: A\n#+LANG: fr\n\nText.")
    site.build(EXTRA_PATH_METADATA={"a.org": {"news_access": "open"}})
    assert site.values("language") == {"a-fr": "fr"}


def test_the_lost_fields_of_one_story_have_their_fix_once(site):
    for name in "ab":
        site.post(name, "Lang: fr\nNews_access: Subscription\nStatus: draft\n\nText.")
    site.post("sound")
    said = [site.build(warns=True).log]
    said += [site.command("explain", *flags).out for flags in ([], ["--json"], ["--check"])]
    for each in said:
        assert (each.count("is not read"), each.count("Remove the blank line 2")) == (6, 2)


@pytest.mark.parametrize("own", [{}, {"DRAFT_LANG_SAVE_AS": "bozze/{slug}.html"}])
@pytest.mark.parametrize("fields", [{"status": "draft"}, {"date": FUTURE}])
def test_a_draft_on_subsites_is_given_every_setting_that_it_takes(site, fields, own):
    site.post("a", "A zebra.", lang="en", **fields)
    site.post("b", lang="en")
    plugins = ["i18n_subsites", "news_sitemap"]
    site.configure(PLUGINS=plugins, I18N_SUBSITES={"it": own}, WITH_FUTURE_DATES=False)
    words = words_on(site, "a")
    assert f"{SITE}/drafts/a.html and {SITE}/it/" in words
    assert ("in I18N_SUBSITES too" in words) == bool(own)
    assert "DRAFT_SAVE_AS" not in words_on(site, "a", DRAFT_SAVE_AS="")

    settings = dict.fromkeys(re.findall(r"DRAFT_\w+", words), "")
    site.run(**settings, I18N_SUBSITES={"it": dict.fromkeys(own, "")})
    pages = [path for path in site.output.rglob("*.html") if "zebra" in path.read_text()]
    assert (pages, site.paths()) == ([], ["/b.html"])


def test_a_default_that_decides_and_names_no_folder_gets_a_hint(site):
    site.post("ads/a")
    site.post("b")
    stray = ["ads/*", "content/ads", "./ads", "/ads", "Adds"]
    defaults = {key: {"news_sitemap": False} for key in stray}
    defaults |= {"wip": {"status": "draft"}, "b.md": {"sitemap": True}, "": {"noindex": False}}
    defaults |= {"gone.txt": {"path": "a", "save_as": "a"}, "sport": {"category": "Sport"}}
    summary = site.build(EXTRA_PATH_METADATA=defaults).summary
    assert re.findall(r'EXTRA_PATH_METADATA has "(.*?)"', summary) == [*stray, "wip"]
    assert len(site.paths()) == 2
    assert site.command("explain", "--check").log == ""
    for key in ("ads", "ads/"):
        assert "EXTRA" not in site.build(EXTRA_PATH_METADATA={key: defaults["ads/*"]}).summary
        assert site.paths() == ["/b.html"]


def test_the_table_has_every_time_in_the_sites_zone(site):
    site.post("a", date="2999-01-01T23:00Z")
    site.post("day", date="2999-01-01")
    site.configure(TIMEZONE="America/New_York", **EMBARGO)
    table = site.command("explain", "--now", "2999-01-01 12:00").out
    assert re.search(r"a\.md +2999-01-01 18:00 +embargoed until today at 18:00", table)
    assert re.search(r"day\.md +2999-01-01 +listed", table)
