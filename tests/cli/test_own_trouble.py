"""Trouble of `explain`'s own is no story's fault, and a story that crashes Pelican is named."""

import signal

import pytest
from newsroom import posix_only, python, quick_python

CHECK = ("-m", "pelican_news_sitemap", "explain", "--check", "--record", "told.json")


def at_the_second_page(code):
    return f"""
import os, resource, signal
def act(generator, content):
    if content.slug == "b":
        {code}
pelican.signals.article_generator_write_article.connect(act, weak=False)
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_the_scratch_folder_is_removed_when_the_process_is_told_to_end(site, tmp_path, name):
    site.post("a", date="2026-07-10 10:00")
    site.post("b")
    site.configure(at_the_second_page(f"os.kill(os.getpid(), signal.{name})"))
    (temporary := tmp_path / "temporary").mkdir()
    heeding = f"""import runpy, signal
signal.signal(signal.{name}, signal.SIG_DFL)  # The tests themselves may run under nohup.
runpy.run_module("pelican_news_sitemap", run_name="__main__")"""
    result = python("-c", heeding, *CHECK[2:], cwd=site.root, env={"TMPDIR": str(temporary)})
    assert (result.status, list(temporary.iterdir())) == (-getattr(signal, name), [])
    assert not (site.root / "told.json").exists()


@posix_only
def test_a_full_disk_is_one_line_and_leaves_the_record_alone(site, tmp_path):
    """A limit on the size of files refuses a write as a full disk does."""
    site.post("a", news_genres="Opinon")
    site.configure()
    assert quick_python(*CHECK, cwd=site.root).status == 1
    record = (site.root / "told.json").read_bytes()
    for name in "bcd":
        site.post(name, "Word " * 5000)
    site.configure(at_the_second_page("resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))"))
    (temporary := tmp_path / "temporary").mkdir()
    result = python(*CHECK, cwd=site.root, env={"TMPDIR": str(temporary)})
    [line] = result.log.splitlines()
    assert (result.status, f"scratch folder in {temporary}" in line) == (2, True)
    assert ((site.root / "told.json").read_bytes(), list(temporary.iterdir())) == (record, [])


@pytest.mark.parametrize(
    "change",
    [
        'Path("content/new.md").write_text("Title: New\\n\\nText.")',
        'Path("content/half.md").write_text("")',
    ],
    ids=["saved", "half saved"],
)
def test_a_story_that_is_saved_during_a_run_is_left_for_the_next(site, change):
    site.post("a")
    site.configure(f"""
from pathlib import Path
def save(generator):
    {change}
pelican.signals.article_generator_finalized.connect(save, weak=False)
""")
    assert quick_python(*CHECK, cwd=site.root).log == ""
    site.configure()
    assert quick_python(*CHECK, cwd=site.root).status == ("half" in change)


def test_a_slip_that_is_made_during_a_run_is_told_by_that_run_or_the_next(site):
    site.post("a", date="2020-01-01")
    site.post("b")
    site.configure()
    assert quick_python(*CHECK, cwd=site.root).log == ""
    site.configure("""
def save(generator):
    with open("content/a.md", "w") as source:
        source.write("Title: a\\nDate: 2020-01-01\\nStaus: draft\\n\\nText.")
pelican.signals.article_generator_finalized.connect(save, weak=False)
""")
    mails = quick_python(*CHECK, cwd=site.root).log
    site.configure()
    assert (mails + quick_python(*CHECK, cwd=site.root).log).count("still public") == 1


@posix_only
def test_run_from_the_root_paths_keep_their_slashes(site):
    site.write("b.rst", "B\n=\n\n.. gallery:: a/b\n")
    site.configure()
    said = quick_python(*CHECK[:4], "-s", site.root / "pelicanconf.py", cwd="/").out
    assert f"{str(site.root)[1:]}/content/b.rst:4: " in said
    assert "gallery:: a/b" in said


@pytest.mark.parametrize(
    ("head", "mended", "words"),
    [
        ("Title: B\nModified: 2026-07-10 11:00+25:00", "2026-07-10 14:00", "write it like"),
        ("Title: B\nDate: 2026-07-10 11:00+25:00", "2026-07-10 14:00", "write it like"),
        ("---\ntitle: B\nslug: a\ntranslation: true\nlang: fr\n---", '"true"', "front matter"),
    ],
)
@pytest.mark.parametrize("flags", [(), ("--check",)])
def test_a_story_that_crashes_pelican_is_named_with_a_fix_that_works(
    site, head, mended, words, flags
):
    for name in "acde":
        site.post(name)
    site.write("b.md", f"{head}\n\nText.")
    assert site.run(PLUGINS=["yaml_metadata", "news_sitemap"], FEED_ALL_ATOM="all.xml").status
    said = site.command("explain", *flags).log.lower()
    assert ("content/b.md" in said, words in said, "its own" in said) == (True, True, False), said

    typed = "true" if "true" in head else "2026-07-10 11:00+25:00"
    site.write("b.md", f"{head.replace(typed, mended)}\n\nText.")
    assert (site.run().status, site.command("explain", "--check").log) == (0, "")


def test_on_subsites_the_original_is_told_to_name_its_language(site):
    site.post("ferry")
    site.post("ferry-fr", slug="ferry", lang="fr")
    subsites = {"PLUGINS": ["i18n_subsites", "news_sitemap"], "I18N_SUBSITES": {"fr": {}}}
    assert site.run(DEFAULT_LANG="de", **subsites).status
    said = site.command("explain", "--check", "--github").out
    assert said.startswith("::error file=content/ferry.md::")
    assert ("add Lang: de" in said, "another Slug" in said) == (True, False)
    site.post("ferry", lang="de")
    assert (site.run().status, site.command("explain", "--check").log) == (0, "")


def test_a_crash_is_blamed_on_no_story_that_only_lies_at_hand(site):
    for name, weight in (("a", "1"), ("b", "top")):
        site.write(f"{name}.md", f"---\ntitle: A\nstatus: draft\nweight: {weight}\n---\nText.")
    site.configure(PLUGINS=["yaml_metadata", "news_sitemap"], ARTICLE_ORDER_BY="weight")
    said = site.command("explain", "--check").out
    assert ("not supported" in said, "content/" in said) == (True, False)

    (site.root / "plugins").mkdir()
    (site.root / "plugins/uploader.py").write_text("""
from pelican import signals
def upload(generator):
    for story in generator.drafts:
        story.weight + generator.settings["MORE"]
    raise OSError("No connection")
def register():
    signals.article_generator_finalized.connect(upload)
""")
    site.configure(PLUGIN_PATHS=["plugins"], ARTICLE_ORDER_BY="date", MORE=1)
    site.configure(PLUGINS=["yaml_metadata", "uploader"])
    assert "cannot read content/b.md" in site.command("explain", "--check").out
    (site.root / "content/b.md").unlink()
    assert "cannot read the site" in site.command("explain", "--check").out


def test_of_two_stories_that_crash_pelican_each_run_names_the_same(site):
    for name in "abcdef":
        site.post(name)
    site.configure(ARTICLE_SAVE_AS="{desk}/{slug}.html")
    runs = [python(*CHECK, cwd=site.root, env={"PYTHONHASHSEED": seed}).out for seed in "123"]
    assert ("content/a.md" in runs[0], runs[1:]) == (True, ["", ""])
