"""The user's own files, and an index that has moved."""

import shutil

import pytest
from newsroom import INDEX, SITE, python, quick_python, snapshot, strip_comments

from pelican_news_sitemap.sitemap import robots_line

MINE = "<mine/>"


def in_folder(name):
    return dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), f"{name}/{{slug}}.html")


def ways_to_make(name):
    return {
        "static": {"STATIC_PATHS": [name]},
        "renamed": {"STATIC_PATHS": ["x.txt"], "EXTRA_PATH_METADATA": {"x.txt": {"path": name}}},
        "template": {"TEMPLATE_PAGES": {"x.txt": name}},
        "direct template": {
            "DIRECT_TEMPLATES": ["x"],
            "X_SAVE_AS": name,
            "TEMPLATE_EXTENSIONS": [".html", ".txt"],
            "THEME_TEMPLATES_OVERRIDES": ["content"],
        },
    }


@pytest.mark.parametrize(
    ("name", "way"),
    [
        ("news-sitemap.xml", "static"),
        ("news-sitemap-2.xml", "renamed"),
        (INDEX, "template"),
        ("news-sitemap.xml", "direct template"),
    ],
)
def test_a_file_that_the_site_makes_is_kept_and_no_sitemap_is_written(site, name, way):
    site.post("a")
    site.post("b")
    site.write(name, MINE)
    site.write("x.txt", MINE)
    result = site.build(max_urls=1, robots_txt=True, warns=True, **ways_to_make(name)[way])
    assert result.warned(f"output/{name}", "NEWS_SITEMAP_SAVE_AS")
    assert {p.name: p.read_text() for p in site.output.glob("[nr]*")} == {name: MINE}


def test_a_file_that_only_an_earlier_build_left_is_replaced(site):
    site.post("a")
    site.output.mkdir()
    (site.output / "news-sitemap.xml").write_text(MINE)
    site.build()
    assert site.paths() == ["/a.html"]


@pytest.mark.parametrize("is_built", [True, False])
def test_the_sites_own_stylesheet_is_kept_and_linked(site, is_built):
    css = "/* Written by pelican-news-sitemap: and changed. */" if is_built else "url {}"
    site.write("news-sitemap.css", css)
    site.output.mkdir()
    (site.output / "news-sitemap.css").write_text(css)
    site.build(stylesheet=True, STATIC_PATHS=["news-sitemap.css"] * is_built)
    assert (site.output / "news-sitemap.css").read_text() == css
    assert "news-sitemap.css" in (site.output / INDEX).read_text()


def test_minified_parts_go_if_the_former_index_named_them(site):
    for name in "abc":
        site.post(name)
    site.build(max_urls=1)
    strip_comments(site.output)
    minified = (site.output / "news-sitemap-3.xml").read_bytes()
    (site.output / "news-sitemap-4.xml").write_bytes(minified)
    site.write("news-sitemap-3.xml", minified)
    site.build(max_urls=3, STATIC_PATHS=["news-sitemap-3.xml"])
    found = sorted(path.name for path in site.output.glob("news-sitemap-?.xml"))
    assert found == ["news-sitemap-3.xml", "news-sitemap-4.xml"]


@pytest.mark.parametrize(
    ("change", "new_index"),
    [
        ({"PLUGINS": ["i18n_subsites", "news_sitemap"], "I18N_SUBSITES": {"de": {}}}, INDEX),
        (in_folder("posts"), f"posts/{INDEX}"),
        ({"save_as": "g.xml"}, "g-index.xml"),
    ],
)
def test_an_index_left_behind_is_named_and_robots_txt_has_only_the_new(site, change, new_index):
    site.post("a")
    assert "left behind" not in site.build(robots_txt=True, **in_folder("a/news")).summary
    before = snapshot(site.output / "a/news", "*.xml")
    for _ in range(2):
        summary = site.build(**change).summary
        assert f"output/a/news/{INDEX} was left behind" in summary
        assert (site.output / "robots.txt").read_text() == f"Sitemap: {SITE}/{new_index}\n"
    assert snapshot(site.output / "a/news", "*.xml") == before


def test_a_line_for_the_old_index_stays_if_the_user_typed_it(site):
    line = f"Sitemap: {SITE}/{INDEX}\n"
    site.post("a")
    site.write("robots.txt", line)
    site.build(robots_txt=True, STATIC_PATHS=["robots.txt"])
    site.build(save_as="g.xml")
    assert (site.output / "robots.txt").read_text() == f"{line}Sitemap: {SITE}/g-index.xml\n"


def test_a_large_output_folder_is_searched_only_after_a_move(site):
    site.post("a")
    site.build(save_as="deep/down/n.xml", warns=True)
    for number in range(600):
        (site.output / f"folder{number}").mkdir()
    script = """
import os, sys, pelican
seen = []
sys.addaudithook(lambda event, args: event == "os.scandir" and seen.append(args[0]))
pelican.main([])
print("folders:", sum("output" in str(each).split(os.sep) for each in seen))
"""
    site.configure(save_as="n.xml")
    moved, later = (quick_python("-c", script, cwd=site.root) for _ in range(2))
    assert "output/deep/down/n-index.xml was left behind" in moved.summary
    assert int(moved.out.split()[-1]) > 600 > 5 > int(later.out.split()[-1])


def test_the_indexnow_key_lies_beside_the_index_unless_the_site_makes_that_file(site):
    site.build(indexnow_key="abcd-1234", **in_folder("news"))
    assert (site.output / "news/abcd-1234.txt").read_text() == "abcd-1234"
    site.write("news/abcd-1234.txt", "abcd-1234\n")
    site.build(STATIC_PATHS=["news"])
    assert (site.output / "news/abcd-1234.txt").read_text() == "abcd-1234\n"
    site.write("news/abcd-1234.txt", MINE)
    assert site.build(warns=True).warned("news/abcd-1234.txt", "NEWS_SITEMAP_INDEXNOW_KEY")
    assert (site.output / "news/abcd-1234.txt").read_text() == MINE


def test_a_build_with_everything_on_makes_no_network_call(site):
    site.post("a", news_image="https://example.org/a.png")
    site.configure(indexnow_key="abcd-1234", markup=True, robots_txt=True)
    script = """
import sys, pelican
sys.addaudithook(lambda event, args: event.startswith("socket.") and print("network:", event))
pelican.main([])
print("httpx" in sys.modules)
"""
    result = python("-c", script, cwd=site.root)
    assert "markup added to 1 page" in result.summary
    assert "network:" not in result.out
    assert result.out.endswith("False\n")


@pytest.mark.parametrize(
    "other",
    [
        {"SITENAME": "The Weekly"},
        {"now": "2026-08-01"},  # Its window is empty.
        {"now": "2026-08-01", "keep_latest": False},
        {"DEFAULT_METADATA": {"news_title": "Another story"}},
        {"DIRECT_TEMPLATES": ["index"]},  # A preview of the same stories.
    ],
)
def test_another_site_in_a_folder_is_not_left_behind(site, other):
    site.post("a")
    own = dict(site.settings)
    site.build("-o", "output/weekly", SITEURL=f"{SITE}/weekly", **other)
    line = f"Sitemap: {SITE}/weekly/{INDEX}\n"
    (site.output / "robots.txt").write_text(line)
    site.settings = own
    assert "left behind" not in site.build(robots_txt=True).summary
    assert (site.output / "robots.txt").read_text() == f"{line}Sitemap: {SITE}/{INDEX}\n"


@pytest.mark.parametrize(
    ("now", "change"), [("2026-07-10 12:00", in_folder("b")), ("2026-08-01", {"save_as": "g.xml"})]
)
def test_an_own_index_is_known_by_its_stories_under_any_name(site, now, change):
    site.post("a", news_publication="The Weekly")
    site.build(now=now, DIRECT_TEMPLATES=["index"], **in_folder("a"))
    assert f"output/a/{INDEX} was left behind" in site.build(**change).summary


def test_the_themes_own_file_is_kept_too(site):
    theme = site.root / "theme"
    (theme / "static").mkdir(parents=True)
    (theme / "static/news-sitemap.xml").write_text(MINE)
    result = site.build(THEME=str(theme), THEME_STATIC_DIR=".", warns=True)
    assert result.warned("output/news-sitemap.xml", "NEWS_SITEMAP_SAVE_AS")
    assert (site.output / "news-sitemap.xml").read_text() == MINE


def test_a_feed_at_the_sitemaps_name_is_kept(site):
    site.post("a")
    result = site.build(FEED_ALL_ATOM="news-sitemap.xml", warns=True)
    assert result.warned("output/news-sitemap.xml", "NEWS_SITEMAP_SAVE_AS")
    assert "<feed" in (site.output / "news-sitemap.xml").read_text()


@pytest.mark.parametrize("name", ["a.html", "robots.txt"])
def test_a_file_that_a_second_build_has_changed_meanwhile_is_not_replaced(site, name):
    site.post("a")
    site.write("robots.txt", "User-agent: *")
    code = f"""
import sys, zlib
def write_in_place(event, args):
    if event == "open" and f"{{zlib.crc32(b'{name}'):08x}}" in str(args[0]):
        open("output/{name}", "w").write("<p>The other build's")
sys.addaudithook(write_in_place)
"""
    result = site.build(code=code, markup=True, robots_txt=True, STATIC_PATHS=["robots.txt"])
    assert (site.output / name).read_text() == "<p>The other build's"
    assert ("markup added to 0 pages" in result.summary) == (name == "a.html")


def test_explain_says_that_the_sites_own_file_is_in_the_way(site):
    site.write("news-sitemap.xml", MINE)
    site.configure(STATIC_PATHS=["news-sitemap.xml"])
    assert "NEWS_SITEMAP_SAVE_AS" in site.command("explain").out


def test_a_typed_line_for_an_index_that_was_left_behind_stays(site):
    site.post("a")
    site.write("robots.txt", line := f"Sitemap: {SITE}/a/{INDEX}\n")
    site.build(robots_txt=True, STATIC_PATHS=["robots.txt"], **in_folder("a"))
    assert "left behind" in site.build(**in_folder("b")).summary
    assert (site.output / "robots.txt").read_text() == f"{line}Sitemap: {SITE}/b/{INDEX}\n"


def test_a_copy_of_the_index_in_use_is_not_left_behind(site):
    site.post("a")
    site.build()
    shutil.copytree(site.output, site.root / "copy")
    (site.root / "copy").rename(site.output / "copy")
    assert "left behind" not in site.build().summary


def test_an_empty_robots_txt_may_be_one_that_a_second_build_is_filling(tmp_path, monkeypatch):
    (path := tmp_path / "robots.txt").touch()
    monkeypatch.setattr(robots_line.time, "sleep", lambda _: path.write_text("User-agent: *"))
    robots_line.announce(path, b"", SITE, (), lambda path: False)
    assert path.read_text() == "User-agent: *"
