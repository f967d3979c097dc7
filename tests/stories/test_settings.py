import subprocess
import sys
import threading
from queue import Queue

import pytest
from newsroom import INDEX, python, snapshot
from warm import TERMINAL

INVALID = {
    "NAME": ["", "<b></b>", ["x"]],
    "SAVE_AS": ["../x.xml", "/x.xml", "C:\\x.xml", "news/", "x.xml.gz", "{slug}.xml", True],
    "MAX_AGE_HOURS": [0, 49, "two", True, "nan"],
    "FUTURE_MINUTES": [-1, 1441],
    "MAX_URLS": [0, 1001, 2.5, True],
    "KEEP_LATEST": ["maybe", 2],
    "LANGUAGES": [["zh"], {"zh": "zh"}, {"x": "jp"}, {"x": 1}],
    "NOW": [
        "soon",
        "03/07/2026",
        "2026-07",
        "12:00",
        "2026-07-10 12:00 CET",
        "2026-07-10 1:00 GMT+2",
    ],
    "CATEGORIES": [3, [None]],
    "IMAGE_FIELDS": [False],
    "LOGO": [True, 3],
    "ORGANIZATIONS": [3],
    "INDEXNOW_KEY": ["short", "../../abcdefgh", 12345678, "x" * 129],
}


@pytest.mark.parametrize("turn", range(max(map(len, INVALID.values()))))
def test_an_invalid_setting_is_named_and_leaves_the_earlier_files(site, turn):
    site.post("a")
    site.build()
    before = snapshot(site.output, "news-*")
    site.post("b")
    bad = {f"NEWS_SITEMAP_{name}": values[turn % len(values)] for name, values in INVALID.items()}
    result = site.build(warns=True, **bad)
    for name, value in bad.items():
        assert result.warned(f"{name}:", str(value), "Use "), name
    assert snapshot(site.output, "news-*") == before


@pytest.mark.parametrize("siteurl", ["https://", "https://a b.com", "https://me:pw@example.com"])
def test_a_broken_siteurl_is_an_error(site, siteurl):
    site.post("a")
    assert site.build(SITEURL=siteurl + " ", warns=True).warned("SITEURL", "not valid")
    assert not (site.output / INDEX).exists()


def test_settings_may_come_as_text_from_the_environment(site):
    site.post("a", date="2020-01-01")
    site.build(max_urls="5", keep_latest="false", max_age_hours=" 24 ")
    assert site.entries() == []


def test_an_unknown_setting_gets_a_suggestion(site):
    site.post("a")
    result = site.build(max_url=5, NEWS_SITEMAP={"name": "x"}, warns=True)
    assert result.warned("NEWS_SITEMAP_MAX_URL:", '"NEWS_SITEMAP_MAX_URLS"?')
    assert result.warned("NEWS_SITEMAP:", "NEWS_SITEMAP_NAME")
    assert site.paths() == ["/a.html"]


@pytest.mark.parametrize("off", ["", False])
def test_an_empty_save_as_turns_the_plugin_off(site, off):
    site.post("a")
    assert "News sitemap" not in site.build(save_as=off).log
    assert not list(site.output.rglob("*.xml"))


@pytest.mark.parametrize(
    "plugins", [None, ["pelican_news_sitemap"], ["pelican_news_sitemap", "news_sitemap"]]
)
def test_it_runs_once_however_it_is_named(site, plugins):
    site.post("a")
    result = site.run(PLUGINS=plugins, SEO_REPORT=False)
    assert result.log.count("News sitemap:") == 1
    assert site.paths() == ["/a.html"]


def test_a_quiet_build_prints_nothing_of_ours_unless_something_fails(site):
    site.post("a", news_genres="Blogg")
    lines = site.build("-q").log.splitlines()
    assert [line for line in lines if not line.startswith("Done:")] == []
    assert site.paths() == ["/a.html"]


def test_a_quiet_build_shows_errors_and_exits_as_a_loud_one(site):
    assert site.build("-q", max_urls=0, warns=True).warned("NEWS_SITEMAP_MAX_URLS")


def test_a_quiet_strict_build_says_why_it_fails(site):
    site.post("a", news_genres="Blogg")
    result = site.run("-q", strict=True)
    assert result.status == 1
    assert [("Blogg" in line, "STRICT" in line) for line in result.warnings] == [(1, 0), (0, 1)]


def test_an_ascii_terminal_gets_the_summary(site):
    result = site.build(env={"PYTHONIOENCODING": "ascii"}, tags="café")
    assert "caf\\xe9" in result.summary


@pytest.mark.parametrize(("args", "strict"), [(["--fatal", "warnings"], False), ([], True)])
def test_a_build_that_fails_on_warnings_first_writes_and_says_everything(site, args, strict):
    site.post("a", news_access="paid", news_genres="Blogg")
    result = site.run(*args, strict=strict)
    assert result.status == 1
    assert result.warned("paid")
    assert result.warned("Blogg")
    assert site.paths() == ["/a.html"]


@pytest.mark.parametrize(
    ("settings", "status"), [({}, 0), ({"SITEURL": ""}, 1), ({"max_urls": 0}, 1)]
)
def test_strict_fails_only_a_build_with_a_fault(site, settings, status):
    site.post("a")
    result = site.run(strict=True, **settings)
    assert result.status == status
    assert "Traceback" not in result.log


@pytest.mark.parametrize("layer", ["reader", "generator"])
def test_a_cached_build_follows_the_settings_and_the_clock(site, layer):
    site.post("a")
    site.post("b", date="2026-07-08 13:00")
    cache = {"CACHE_CONTENT": True, "LOAD_CONTENT_CACHE": True, "CONTENT_CACHING_LAYER": layer}
    site.build(SITEURL="https://old.example.com", SITENAME="Old", **cache)
    site.build(SITEURL="https://example.com", SITENAME="New", now="2026-07-10 14:00")
    assert site.paths() == ["/a.html"]
    assert site.values("name") == {"a": "New"}


def test_autoreload_follows_each_change_and_outlives_strict(site, monkeypatch):
    site.post("a", news_access="paid")
    site.configure(strict=True)
    for name, value in TERMINAL.items():
        monkeypatch.setenv(name, value)
    lines = Queue()
    command = [sys.executable, "-uB", "-m", "pelican", "--autoreload"]
    with subprocess.Popen(command, cwd=site.root, stdout=subprocess.PIPE, encoding="utf-8") as run:
        threading.Thread(target=lambda: [lines.put(x) for x in run.stdout], daemon=True).start()
        stop = threading.Event()

        def keep_editing():  # The watcher starts some time after the first build.
            while not stop.wait(0.5):
                site.post("b")

        try:
            while "Done:" not in (line := lines.get(timeout=60)):
                assert "Caught exception" not in line
            assert site.paths() == ["/a.html"]
            threading.Thread(target=keep_editing, daemon=True).start()
            while "News sitemap: 2 articles" not in lines.get(timeout=60):
                pass
            assert site.paths() == ["/a.html", "/b.html"]
        finally:
            stop.set()
            run.kill()


def test_a_failed_run_leaves_nothing_behind_for_the_next_in_its_process(site):
    site.post("a", template="missing")
    site.configure()
    script = """
import pathlib, pelican
instance = pelican.Pelican(pelican.read_settings("pelicanconf.py"))
try:
    instance.run()
except Exception:
    pathlib.Path("content/a.md").unlink()
    pathlib.Path("content/b.md").write_text("Title: B\\n\\nText.")
    instance.run()
"""
    assert python("-c", script, cwd=site.root).status == 0
    assert site.paths() == ["/b.html"]


def test_an_ordinary_build_imports_nothing_slow(site):
    site.post("a", lang="pt-BR")
    site.post("b", lang="zh-TW")
    site.configure()
    script = "import sys, pelican; pelican.main([]); print(*sys.modules)"
    loaded = python("-c", script, cwd=site.root).out
    assert "pelican_news_sitemap.plugin.building.build" in loaded
    for name in ("langcodes", "httpx", "imagesize", "filelock", ".markup.", ".web.", ".explain"):
        assert name not in loaded
    assert len(site.entries()) == 2
