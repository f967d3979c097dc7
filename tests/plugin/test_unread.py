"""Sources of which Pelican makes no article."""

import json
import re

from newsroom import python

DROPPED = {
    "date.md": ("Title: A\nDate: 10 juillet 2026\n\nText.", "juillet"),
    "status.md": ("Title: A\nDate: 2026-07-10\nStatus: publish\n\nText.", '"publish"'),
    "blank.md": ("\r\nTitle: A\r\nDate: 2026-07-10\r\n\r\nText.", "first line is blank"),
    "untitled.md": ("Date: 2026-07-10\n\nText.", "no title"),
    "undated.rst": ("A\n=\n\nText.", "no date"),
    "directive.rst": ("A\n=\n\n:date: 2026-07-10\n\n.. gallery:: a\n", "correct the reST"),
    "latin.md": ("Title: Café\nDate: 2026-07-10\n\nText.".encode("latin-1"), "UTF-8"),
}


def test_each_is_named_with_its_cause_and_counted(site):
    for name, (text, _) in DROPPED.items():
        site.write(name, text)
    site.post("a", date="2026-07-10")
    site.post("skip", date="2026-07-10", status="skip")
    site.write("pages/broken.md", "No front matter.")
    site.write("extra/google123.html", "verification")
    result = site.build(warns=True, DEFAULT_DATE=None, STATIC_PATHS=["extra"])
    assert f"{len(DROPPED)} unreadable" in result.summary
    assert not result.warned("news_sitemap")

    articles = site.explain()
    assert (articles.pop("a")["reason"], articles.pop("skip")["reason"]) == ("listed", "skipped")
    assert len(articles) == len(DROPPED)
    for name, (_, words) in DROPPED.items():
        article = articles[name.partition(".")[0]]
        assert (article["reason"], article["url"]) == ("unreadable", None)
        assert words in article["detail"]
    assert (articles["date"]["date"], articles["status"]["date"]) == (None, "2026-07-10")


def test_a_static_folder_that_holds_stories_is_no_excuse(site):
    site.post("2026/a")
    site.post("2026/b", date="soon")
    assert "1 unreadable" in site.build(warns=True, STATIC_PATHS=["2026"]).summary


def test_subsites_count_a_source_once(site):
    site.post("a", date="soon")
    plugins = ["i18n_subsites", "news_sitemap"]
    assert "1 unreadable" in site.run(PLUGINS=plugins, I18N_SUBSITES={"de": {}}).summary


def test_explain_finds_what_pelican_passes_over_in_silence(site):
    site.write("a.MD", "Title: A\n\nText.")
    site.write("notes.txt", "Not a source.")
    [article] = site.explain().values()
    assert "rename it to .md" in article["detail"]
    assert "1 unreadable" in site.build().summary
    code = "import sys; sys.modules['markdown'] = None; import pelican_news_sitemap.__main__"
    [article] = json.loads(python("-c", code, "explain", "--json", cwd=site.root).out)["articles"]
    assert "pelican[markdown]" in article["detail"]
    assert site.explain(READERS={"md": None}) == {}


def test_the_fix_fits_the_fault_and_pelicans_error_is_shown_once(site):
    site.post("date", date="soon")
    site.post("field", odd="x")
    site.write("blank.md", "\nText.")
    site.post("status", date="2026-07-10 09:00", status="publish")
    site.post("zone", date="2026-07-10 09:00+02:00", status="publish")
    site.write("extra/t.html", "A template.")
    code = "from pelican.readers import METADATA_PROCESSORS as P; P['odd'] = lambda *args: 1 / 0"
    site.configure(code, TIMEZONE="Asia/Tokyo", TEMPLATE_PAGES={"extra/t.html": "t.html"})
    result = site.command("explain", "--json", "--all")
    articles = {each["source"][8:-3]: each for each in json.loads(result.out)["articles"]}
    assert articles.keys() == {"date", "field", "blank", "status", "zone"}
    assert "write it like 2026-07-10 14:00" in articles["date"]["detail"]
    assert articles["field"]["detail"].endswith("fails with ZeroDivisionError: division by zero")
    assert "no title" in articles["blank"]["detail"]
    assert [articles[name]["date"][-6:] for name in ("status", "zone")] == ["+09:00", "+02:00"]
    assert result.log.count("division by zero") == 1


def test_a_comment_after_a_sound_date_is_not_blamed(site):
    site.write("a.md", "---\ndate: 2026-07-10 09:00 # As planned\n---\nText.")
    assert "no title" in site.explain(PLUGINS=["yaml_metadata", "news_sitemap"])["a"]["detail"]


def test_each_fix_that_is_printed_mends_the_fault_and_publishes_nothing(site):
    site.post("a")
    site.post("import", status="private")
    site.write("README.md", "Notes.")
    site.write("extra/google1.html", "verification")
    site.write("pages/contact.md", "Titel: Contact\n\nText.")
    site.configure(STATIC_PATHS=["extra"], IGNORE_FILES=["*.bak"])
    said = site.command("explain", "--check").log
    assert [said.count(name) for name in ("import.md ", "google1", "contact.md")] == [1, 1, 1]
    assert 'rename its field "titel" to Title' in said
    assert 'Add "extra" to ARTICLE_EXCLUDES' in said
    ignored = {
        name for each in re.findall(r"IGNORE_FILES = (\[.*?\])", said) for name in json.loads(each)
    }
    assert {"*.bak", "README.md"} <= ignored
    if "write Status: skip" in said:  # Pelican 4.9 has none.
        site.post("import", status="skip")
    site.write("pages/contact.md", "Title: Contact\n\nText.")
    site.build(IGNORE_FILES=sorted(ignored), ARTICLE_EXCLUDES=["extra"])
    assert site.command("explain", "--check").log == ""
    assert not list(site.output.rglob("import*"))
    assert (site.output / "extra/google1.html").exists()


def test_ignore_files_is_not_offered_for_a_name_that_a_story_has_too(site):
    site.post("ferry/index")
    site.write("notes/index.md", "Notes.")
    site.configure()
    said = site.command("explain", "--check").out
    assert ("IGNORE_FILES" in said, "move it out" in said) == (False, True)


def test_the_real_fault_is_blamed_and_nothing_comes_between(site):
    site.post("capital", status="Published")
    site.write("wrapped.md", "Title: A long\nheadline\nDate: 2026-07-10\n\nText.")
    site.post("prose", "Date: whenever", date="2026-07-10 05:00 EDT", modified="soon")
    articles = site.explain(DEFAULT_DATE=None)
    assert "it has no date" in articles["capital"]["detail"]
    assert 'Date is not read, as line 2, "headline"' in articles["wrapped"]["detail"]
    assert 'its Modified, "soon"' in articles["prose"]["detail"]
    for flags in ((), ("--check",)):
        result = site.command("explain", *flags)
        assert (result.out.count("prose.md"), result.err) == (1, "")


def test_a_source_that_a_plugin_keeps_from_pelican_is_not_unreadable(site):
    site.post("a")
    site.post("kept-back")
    code = """
def narrow(generator):
    get_files = generator.get_files
    generator.get_files = lambda *args, **more: {
        each for each in get_files(*args, **more) if "kept-back" not in each
    }
pelican.signals.article_generator_init.connect(narrow, weak=False)
"""
    site.configure(code=code)
    assert site.command("explain", "--check").log == ""
