import os
import re
import shutil
from xml.etree import ElementTree

import pytest
from newsroom import INDEX, NS, posix_only, quick_python, read_parts, snapshot

# Kills the build, as SIGKILL would, before its nth step among the sitemap's files.
KILL = """
import os, sys, pelican
steps = iter(range({step}, -1, -1))
def count(event, args):
    is_write = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
    if is_write or (event in ("os.rename", "os.remove") and os.path.exists(args[0])):
        if "news-sitemap" in os.path.basename(str(args[0])) and next(steps, 1) == 0:
            if is_write:  # In the middle of it.
                os.write(os.open(args[0], args[2]), b"<?xml")
            os._exit(9)
sys.addaudithook(count)
pelican.main([])
"""


def posts(site, numbers):
    for number in numbers:
        site.post(f"n{number}", date=f"2026-07-10 {number // 60 % 12:02}:{number % 60:02}")


def lastmods(site):
    return [each.text for each in ElementTree.parse(site.output / INDEX).iterfind("*/lastmod", NS)]


def names(site):
    return sorted(path.name for path in site.output.iterdir() if "sitemap" in path.name)


def test_the_1001st_entry_begins_a_second_part(site):
    posts(site, range(1001))
    site.build()
    assert [len(part) for part in read_parts(site.output / INDEX)] == [1000, 1]
    assert len(set(site.paths())) == 1001


def test_entries_run_newest_first_then_by_address(site):
    posts(site, [1, 2])
    site.post("z", slug="a")
    site.post("a", slug="b")
    site.build(max_urls=3)
    assert site.paths() == ["/a.html", "/b.html", "/n2.html", "/n1.html"]
    assert names(site) == ["news-sitemap-2.xml", INDEX, "news-sitemap.xml"]


def test_a_part_ends_before_50_mib(site):
    posts(site, range(30))
    site.build(code="DEFAULT_METADATA = {'news_title': 'x' * 1_900_000}")
    assert [len(part) for part in read_parts(site.output / INDEX)] == [27, 3]
    assert (site.output / "news-sitemap.xml").stat().st_size < 52_428_800


def test_a_value_too_long_for_parsers_is_dropped(site):
    site.post("a")
    code = "DEFAULT_METADATA = {'news_keywords': 'x' * 2_000_001}"
    assert site.build(code=code, warns=True).warned("news_keywords", "2,000,000")
    assert site.values("keywords") == {"a": None}


def test_more_parts_than_an_index_takes_is_an_error(site):
    posts(site, range(3))
    code = "import pelican_news_sitemap.values.rules as rules; rules.MAX_LOCS = 2"
    assert site.build(code=code, max_urls=1, warns=True).warned(INDEX, "NEWS_SITEMAP_MAX_URLS")
    assert names(site) == []


def test_its_own_leftover_parts_go_and_nothing_else(site):
    posts(site, range(5))
    site.build(max_urls=1)
    shutil.copy(site.output / "news-sitemap-5.xml", site.output / "news-sitemap-2019.xml")
    (site.output / "news-sitemap-3.xml").write_text("mine")
    site.build(max_urls=3)
    assert names(site) == [f"news-sitemap{end}.xml" for end in ("-2", "-2019", "-3", "-index", "")]


def test_a_second_build_with_no_change_touches_no_file(site):
    posts(site, range(3))
    site.build(max_urls=2, stylesheet=True, robots_txt=True)
    before = snapshot(site.output, "[nr][eo]*")
    site.build(now="2026-07-10 13:00")
    assert len(before) == 5
    assert snapshot(site.output, "[nr][eo]*") == before


def test_lastmod_is_when_a_parts_bytes_last_changed(site):
    posts(site, [2, 3, 4])
    site.build(max_urls=2)
    posts(site, [1])
    site.build(now="2026-07-10 13:00")
    assert lastmods(site) == ["2026-07-10T12:00:00+00:00", "2026-07-10T13:00:00+00:00"]


def test_damaged_files_are_repaired(site):
    posts(site, range(2))
    site.build(max_urls=1)
    good = {path: path.read_bytes() for path in site.output.glob("news-*")}
    for path in good:
        path.write_bytes(good[path][:150])
    site.build()
    assert {path: path.read_bytes() for path in good} == good


@posix_only
def test_files_get_the_permissions_that_the_umask_gives(site):
    site.build(code="import os; os.umask(0o027)")
    assert {path.stat().st_mode & 0o777 for path in site.output.glob("news-*")} == {0o640}


@posix_only
def test_a_write_that_runs_out_of_room_leaves_the_earlier_files(site):
    site.post("a")
    site.build()
    before = snapshot(site.output, "*sitemap*")
    site.post("b", news_keywords="x" * 50_000)
    posts(site, [1])
    code = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))"
    result = site.fail("-q", code=code, max_urls=1)
    assert "Do not deploy" in result.log
    result = site.fail(code=code)
    assert result.warned("Cannot write", "output/news-sitemap-2.xml")
    assert "not up to date" in result.summary
    assert snapshot(site.output, "*sitemap*") == before
    site.build()
    assert len(site.entries()) == 3


@posix_only
def test_an_unwritable_folder_is_an_error_that_names_the_file(site):
    site.build(save_as="maps/news.xml")
    before = snapshot(site.output / "maps")
    site.post("a", date="2020-01-01")
    (site.output / "maps").chmod(0o555)
    # Root may write anywhere, so there the refusal is raised by hand.
    as_root = """
import os, sys
def refuse(event, args):
    if event == "open" and "/maps/" in str(args[0]) and args[2] & os.O_WRONLY:
        raise PermissionError(13, "Permission denied")
sys.addaudithook(refuse)
"""
    result = site.fail(code=as_root if os.geteuid() == 0 else "")
    (site.output / "maps").chmod(0o755)
    assert result.warned("output/maps/news.xml", "Permission denied")
    assert snapshot(site.output / "maps") == before


@pytest.mark.parametrize(("earlier", "later"), [([1, 2], [1, 2, 3]), ([1, 2, 3], [2])])
def test_a_build_killed_at_any_step_leaves_whole_files_and_the_next_repairs(site, earlier, later):
    posts(site, earlier)
    site.build(max_urls=1)
    shutil.copytree(site.output, saved := site.root / "saved")
    shutil.rmtree(site.root / "content")
    posts(site, later)
    site.build(now="2026-07-10 13:00")
    wanted = {name: (site.output / name).read_bytes() for name in names(site)}

    for step in range(50):
        shutil.rmtree(site.output)
        shutil.copytree(saved, site.output)
        if (status := quick_python("-c", KILL.format(step=step), cwd=site.root).status) == 0:
            break
        assert status == 9
        for path in site.output.glob("news-sitemap*"):
            ElementTree.parse(path)
        assert site.entries()  # Every part that the index names is there.
        site.build()
        assert {name: (site.output / name).read_bytes() for name in names(site)} == wanted
    assert 5 < step < 49


def test_later_parts_go_first_so_that_no_story_is_ever_missing(site):
    posts(site, [1, 2])
    site.build(max_urls=1)
    posts(site, [3])
    script = """
import os, sys, pelican
def show(event, args):
    if event == "os.rename":
        print("renamed", os.path.basename(args[1]))
sys.addaudithook(show)
pelican.main([])
"""
    order = re.findall("renamed (news-.*)", quick_python("-c", script, cwd=site.root).out)
    assert order == ["news-sitemap-3.xml", "news-sitemap-2.xml", "news-sitemap.xml", INDEX]


def test_a_hidden_file_or_a_folder_beside_the_sitemap_stays(site):
    names = [".htaccess", "news-sitemap.news-sitemap-tmp", "news-sitemap-2.xml/a"]
    (site.output / "news-sitemap-2.xml").mkdir(parents=True)
    for name in names:
        (site.output / name).touch()
    site.build()
    assert [name for name in names if (site.output / name).exists()] == names
