"""`notify --record`: each run makes good what the runs before it left."""

import errno
import json
import os
import shutil
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path

import pytest
from desk import BOTH
from newsroom import posix_only, snapshot
from services import KEY, TOKEN

from pelican_news_sitemap.engines import checksums, record
from pelican_news_sitemap.engines.snapshots import SnapshotReader
from pelican_news_sitemap.sitemap import lock
from pelican_news_sitemap.sitemap.folder import write_sitemap
from pelican_news_sitemap.sitemap.layout import Layout

FILES = ["news-index.xml", "news.xml"]
NOTHING = (0, [], [])


def test_only_what_differs_is_sent(desk):
    for name in "abc":
        desk.post(name)
    desk.deploy()
    assert desk.notify() == (0, ["a", "b", "c"], [*FILES, "news-2.xml"])

    desk.now += timedelta(hours=1)
    desk.deploy()  # The index has new dates.
    desk.live.requests.clear()
    before = snapshot(desk.record.parent, "record*")
    assert desk.notify() == NOTHING
    assert (desk.services.calls, desk.live.requests) == ([], [])
    assert (desk.result.out, snapshot(desk.record.parent, "record*")) == (
        "No change, so nothing is sent.\n",
        before,
    )

    desk.post("c", "Corrected")
    desk.deploy()
    assert desk.notify() == (0, ["c"], ["news-index.xml", "news-2.xml"])
    assert "No change" not in desk.result.out
    del desk.stories["c"]
    desk.deploy()
    assert desk.notify() == (0, ["c"], ["news-index.xml"])
    assert desk.notify() == NOTHING
    assert "news-2" not in desk.record.read_text()

    desk.now += timedelta(hours=48)
    desk.deploy()
    assert desk.notify() == (0, [], FILES)
    stored = desk.record.read_text()
    assert json.loads(stored)["indexnow"] == {}
    assert (KEY in stored, TOKEN in stored) == (False, False)
    assert [path.name for path in desk.record.parent.glob("[!.]*")] == ["record.json"]


def test_each_service_is_made_good_by_itself(desk):
    desk.post("a")
    desk.deploy()
    desk.services.answers["indexnow"] = [(403, None), (200, None)]
    desk.services.answers["sitemaps.submit"] = [(204, None), (403, None), (204, None)]
    assert desk.notify() == (1, ["a"], FILES)
    assert desk.notify() == (0, ["a"], ["news.xml"])
    assert desk.notify() == NOTHING


@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
def test_a_refusal_or_a_dry_run_writes_nothing_down(desk, flags):
    desk.post("a")
    desk.deploy()
    desk.services.answers |= {"indexnow": [(429, None)], "sitemaps.submit": [(403, None)]}
    desk.notify(*BOTH, *flags)
    assert snapshot(desk.record.parent, "record*") == {}
    assert (f"{desk.live.url}/a" in desk.result.out) == bool(flags)


def test_a_dry_run_shows_what_the_record_lacks_before_the_deploy(desk):
    desk.post("a")
    desk.deploy()
    desk.notify()
    desk.post("b")
    desk.build()
    assert desk.notify(*BOTH, "--dry-run") == NOTHING
    shown = [line.rpartition("/")[2] for line in desk.result.out.splitlines()]
    assert shown == [f"{KEY}.txt:", "b", *FILES]


def test_a_translation_that_ages_out_is_no_change_but_a_new_one_is(desk):
    links = (("en", f"{desk.live.url}/a"), ("fr", f"{desk.live.url}/fr"))
    desk.post("a")
    desk.deploy()
    desk.notify("--indexnow")
    desk.post("a", alternates=links)
    desk.post("fr", hours_old=47, alternates=links)
    desk.deploy()
    assert desk.notify("--indexnow") == (0, ["a", "fr"], [])
    desk.post("a")
    desk.now += timedelta(hours=2)
    desk.deploy()
    assert desk.notify("--indexnow") == NOTHING


def test_a_stale_story_is_not_sent_again_and_a_short_window_is_no_withdrawal(desk):
    desk.post("a")
    desk.post("b", hours_old=13)
    desk.deploy()
    desk.notify("--indexnow")
    del desk.stories["b"]
    desk.deploy()
    (desk.web / "b").write_text("Its page stays.")
    assert desk.notify("--indexnow", "--max-age-hours", "12") == NOTHING
    desk.now += timedelta(days=9)
    assert desk.notify("--indexnow") == desk.notify("--indexnow") == NOTHING


def test_a_live_address_is_taken_as_it_is_and_an_unreadable_one_withdraws_nothing(desk):
    desk.post("a")
    desk.post("b")
    desk.deploy()
    flags = ("--indexnow-key", KEY, "--search-console")
    index = f"{desk.live.url}/news-index.xml"
    assert desk.notify(*flags, source=f"{desk.live.url}/news.xml") == (0, ["a", "b"], ["news.xml"])
    (desk.web / "robots.txt").write_text(f"Sitemap: {index}")
    assert desk.notify(*flags, source=desk.live.url) == (0, [], ["news-index.xml"])
    for path in FILES:
        for answer in ((404, {}), (503, {}), (200, {}, b"<html>")):
            desk.live.answers = {f"/{path}": answer}
            assert desk.notify(*flags, source=index) == (2, [], [])
    desk.live.answers.clear()
    del desk.stories["b"]
    desk.deploy()
    assert desk.notify(*flags, source=index) == (0, ["b"], FILES)


def test_another_index_on_the_same_record_withdraws_nothing(desk):
    desk.post("a")
    desk.deploy()
    desk.notify()
    other = (desk.web / "news.xml").read_text().replace("/a<", "/z<")
    (desk.web / "other.xml").write_text(other)
    (desk.web / "z").write_text("Text.")
    source = f"{desk.live.url}/other.xml"
    assert desk.notify("--indexnow-key", KEY, source=source) == (0, ["z"], [])
    assert desk.notify() == NOTHING


def test_the_json_of_diff_is_sent_once(desk, tmp_path):
    desk.post("a")
    desk.deploy()
    desk.stories.clear()
    desk.post("b", "Fire", hours_old=2)
    desk.build()
    changes = tmp_path / "changes.json"
    changes.write_text(desk.cli("diff", "--json", "--now", desk.now, desk.output).out)
    flags = ("--indexnow-key", KEY, "--search-console")
    desk.notify(*flags, "--dry-run", source=changes)
    assert desk.result.out.count("would submit") == 2
    desk.deploy()
    assert desk.notify(*flags, source=changes) == (0, ["b", "a"], FILES)
    assert desk.notify(*flags, source=changes) == desk.notify() == NOTHING
    desk.notify(*flags, "--dry-run", source=changes)
    assert "would" not in desk.result.out
    desk.now += timedelta(days=3)
    desk.notify(*flags, source=changes)
    desk.now += timedelta(days=30)
    desk.deploy()
    changes.write_text('{"changes": []}')
    desk.notify(*flags, source=changes)
    assert json.loads(desk.record.read_text())["indexnow"] == {}


def test_no_story_waits_for_another_and_none_is_sent_before_it_is_live(desk):
    desk.post("a")
    desk.build()
    assert desk.notify() == (1, [], [])
    assert "not on the live site yet" in desk.result.err
    desk.deploy()
    desk.post("b")
    desk.build()
    assert desk.notify() == (1, ["a"], [])
    assert f"1 change, such as {desk.live.url}/b" in desk.result.err
    desk.deploy()
    assert desk.notify() == (0, ["b"], FILES)
    del desk.stories["a"]
    desk.post("b", "Corrected")
    desk.build()
    assert desk.notify("--indexnow") == (1, [], [])
    assert "2 changes" in desk.result.err


@pytest.mark.parametrize("is_json", [False, True])
def test_a_story_that_ages_out_during_the_wait_holds_back_no_other(desk, tmp_path, is_json):
    desk.post("a")
    desk.deploy()
    del desk.stories["a"]
    desk.post("new", "Fire")
    desk.post("last", "Gale", hours_old=48)
    desk.build()
    (path := tmp_path / "c.json").write_text(desk.cli("diff", "--json", desk.output).out)
    shutil.copytree(desk.output, desk.web, dirs_exist_ok=True)
    assert desk.cli("expire", "--now", desk.now + timedelta(seconds=1), desk.web).status == 0
    flags = ("--indexnow-key", KEY, "--search-console")
    assert desk.notify(*flags, source=is_json and path) == (0, ["new"], FILES)


def test_a_later_build_takes_over_the_wait_and_a_refusal_is_not_repeated(desk):
    desk.post("a")
    desk.deploy()
    desk.post("b")
    desk.build()
    part = (desk.web / "news.xml").read_bytes()

    def empty_the_output(request):
        desk.live.answers["/news.xml"] = build_and_deploy
        (desk.output / "news-index.xml").unlink()
        request.reply(200, {}, part)

    def build_and_deploy(request):
        desk.live.answers.clear()
        desk.post("b", "Corrected")
        desk.deploy()
        request.reply(200, {}, part)

    desk.live.answers["/news.xml"] = empty_the_output
    desk.services.answers["indexnow"] = [(400, None), (200, None)]
    assert desk.notify(*BOTH, "--wait", "20") == (1, ["a", "b"], FILES)


def test_url_adds_an_address_once_the_deploy_is_live(desk, tmp_path):
    desk.post("a")
    desk.deploy()
    desk.notify()
    old = ("--indexnow", "--url", f"{desk.live.url}/2019/café")
    assert desk.notify(*old) == desk.notify(*old) == (0, ["caf%C3%A9"], [])
    desk.post("b")
    desk.build()
    assert desk.notify(*old) == (1, [], [])
    (path := tmp_path / "c.json").write_text('{"changes": []}')
    assert desk.notify("--indexnow-key", KEY, *old[1:], source=path) == (0, ["caf%C3%A9"], [])
    for flags, words in [
        (("--indexnow", "--url", "/a.html"), "a whole address"),
        (("--indexnow", "--url", "https://example.org/a"), "not on the host"),
        (("--search-console", *old[1:]), "IndexNow alone"),
    ]:
        assert desk.notify(*flags) == (2, [], [])
        assert words in desk.result.err


def test_indexnow_takes_the_key_that_the_build_wrote(desk):
    desk.post("a")
    desk.deploy()
    (desk.output / "a-key-not-yet-live.txt").write_text("a-key-not-yet-live")
    (desk.output / "security.txt").write_text("Contact: the desk")
    desk.notify("--indexnow", source=desk.output / "news-index.xml")
    assert [call.body["key"] for call in desk.services.calls] == [KEY]
    assert desk.notify("--indexnow", source=desk.live.url)[0] == 2
    assert "--indexnow-key" in desk.result.err
    for name in (KEY, "a-key-not-yet-live"):
        (desk.output / f"{name}.txt").unlink()
    assert desk.notify("--indexnow")[0] == 2
    assert "NEWS_SITEMAP_INDEXNOW_KEY" in desk.result.err


GOOD = '{"format": "pelican-news-sitemap record", "version": 1, "search_console": {}, "indexnow": '


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dear diary", "not a record"),
        ('{"changes": []}', "not a record"),
        (GOOD.replace("pelican-", "") + "{}}", "not a record"),
        (GOOD + '{"a": [1, 2, 3, 4]}}', "not a record"),
        (GOOD + "[]}", "not a record"),
        ("[" * 100_000, "not a record"),
        (GOOD.replace("1", "2") + "{}}", "later release"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_record_stays_as_it_is(desk, text, words):
    desk.post("a")
    desk.deploy()
    desk.record.parent.mkdir()
    desk.record.write_text(text)
    assert desk.notify() == (2, [], [])
    assert (words in desk.result.err, desk.record.read_text()) == (True, text)
    desk.record.write_text(" \n")
    assert desk.notify() == (0, ["a"], FILES)
    desk.record = desk.web
    assert (desk.notify()[0], "not a record" in desk.result.err) == (2, True)


@pytest.mark.parametrize("blip", [(503, {}), lambda request: None], ids=["503", "dropped"])
@pytest.mark.parametrize("place", [f"/{KEY}.txt", "/news-index.xml", "token", "indexnow"])
def test_one_blip_is_retried(desk, monkeypatch, tmp_path, place, blip):
    monkeypatch.delenv("NEWS_SITEMAP_GOOGLE_TOKEN")
    key_file = desk.services.write_key_file(tmp_path / "key.json")
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(key_file))
    desk.post("a")
    desk.deploy()

    def once(request):
        desk.live.answers.clear()
        blip(request) if callable(blip) else request.reply(*blip)

    if place in desk.services.answers:
        desk.services.answers[place].insert(0, None if callable(blip) else blip)
    else:
        desk.live.answers[place] = once
    status, told, submitted = desk.notify()
    assert (status, set(told), submitted) == (0, {"a"}, FILES)
    assert desk.result.err.count("trying again") == 1


def start(desk):
    command = [sys.executable, "-B", "-m", "pelican_news_sitemap", *desk.arguments("--indexnow")]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def test_a_story_taken_as_the_run_was_killed_is_still_withdrawn(desk):
    def kill(call):
        run.kill()
        run.wait()

    desk.post("a")
    desk.deploy()
    desk.services.answers["indexnow"] = [kill, (200, None)]
    run = start(desk)
    assert (run.wait() in (-9, 1), desk.record.exists()) == (True, False)  # Windows gives 1.
    desk.stories.clear()
    desk.deploy()
    assert desk.notify("--indexnow") == (0, ["a"], [])
    assert [path.name for path in desk.record.parent.glob("[!.]*")] == ["record.json"]


def test_runs_on_one_record_do_not_both_send(desk, monkeypatch):
    desk.post("a")
    desk.deploy()
    desk.services.answers["indexnow"] = [lambda call: threading.Event().wait(1) or (200, None)]
    runs = [start(desk) for _ in range(3)]
    assert ([run.wait() for run in runs], len(desk.services.told)) == ([0, 0, 0], 1)

    monkeypatch.setattr("pelican_news_sitemap.sitemap.stored.LOCK_TIMEOUT", 0.1)
    with record.opened(desk.record, is_dry=False):
        assert desk.notify() == (2, [], [])
        assert "another `notify`" in desk.result.err
        with lock.locked(desk.record.parent):  # So a build in that folder is not held up.
            assert desk.notify(*BOTH, "--dry-run") == NOTHING


def test_a_record_of_version_1_reads_whole_and_its_checksums_still_match(desk):
    """The sample is of the stories below, on the host that it names."""
    desk.live.url = "https://example.com"
    desk.post("a", alternates=(("en", "https://example.com/a"), ("fr", "https://example.com/b")))
    desk.post("b", "Crue", alternates=desk.stories["a"].alternates, keywords="é")
    desk.build()
    [built] = SnapshotReader(None).in_output(desk.output).values()
    stored = record.Record(Path(__file__).with_name("format_3") / "links.json", is_dry=True)
    assert stored.untold("indexnow", checksums.stories_in(built)) == {}
    assert stored.untold("search_console", checksums.files_in(built)) == {}
    assert stored.stories().keys() - built.news.keys() == {"https://example.com/gone"}


def copy_record(desk, sample):
    desk.record.parent.mkdir()
    for path in Path(__file__).with_name(sample).glob("record*"):
        text = path.read_text().replace("https://example.com", desk.live.url)
        desk.record.with_name(path.name).write_text(text)


@pytest.mark.parametrize(
    ("sample", "told"), [("format_3", ["a", "b", "c"]), ("format_4", ["b", "c"])]
)
def test_a_record_of_an_earlier_release_loses_no_withdrawal(desk, sample, told):
    """In format 3, c and b's withdrawal got no answer. In 4, a's was taken and b's refused."""
    copy_record(desk, sample)
    desk.deploy()
    assert sorted(desk.notify("--indexnow")[1]) == sorted(told)
    assert desk.notify("--indexnow") == NOTHING


def test_an_owed_row_of_format_4_is_not_taken_for_a_story_that_aged_out(desk):
    copy_record(desk, "format_4")
    desk.now += timedelta(days=5)
    desk.deploy()
    for name in "abc":
        (desk.web / name).write_text("The page is still live.")
    assert desk.notify("--indexnow")[1] == ["b"]


@posix_only
@pytest.mark.parametrize(
    ("code", "status"), [(errno.ENOLCK, 0), (errno.ENOTSUP, 0), (errno.EIO, 2)]
)
def test_a_file_system_with_no_locks_does_without(desk, monkeypatch, code, status):
    def refuse(*args, **more):
        raise OSError(code, os.strerror(code))

    desk.post("a")
    desk.deploy()
    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    assert desk.notify("--indexnow")[:2] == (status, [] if status else ["a"])


def test_the_links_that_outlast_a_translation_are_no_change(desk):
    links = tuple((code, f"{desk.live.url}/{code}") for code in ("de", "en", "fr"))
    for code, hours_old in {"de": 1, "en": 1, "fr": 47}.items():
        desk.post(code, hours_old=hours_old, alternates=links)
    desk.deploy()
    desk.notify("--indexnow")
    for code in ("de", "en"):
        desk.post(code, alternates=links[:2])
    desk.now += timedelta(hours=2)
    desk.deploy()
    assert desk.notify("--indexnow") == NOTHING


def test_a_story_whose_call_got_no_answer_stays_in_doubt_past_other_calls(desk):
    desk.post("a")
    desk.deploy()
    desk.services.answers["indexnow"] = [None]
    assert desk.notify("--indexnow")[0] == 1
    desk.services.answers["indexnow"] = [(200, None)]
    del desk.stories["a"]
    desk.post("b")
    desk.deploy()
    (desk.web / "other.xml").write_text((desk.web / "news.xml").read_text())
    (desk.web / "a").write_text("Hidden, so its page stays.")
    other = f"{desk.live.url}/other.xml"
    assert desk.notify("--indexnow-key", KEY, source=other) == (0, ["b"], [])
    assert desk.notify("--indexnow") == (0, ["a"], [])


def test_a_second_index_neither_waits_for_the_first_nor_withdraws_its_stories(desk):
    def build_second(*names):
        (desk.output / "z").mkdir(exist_ok=True)
        (desk.output / f"z/{KEY}.txt").write_text(KEY)
        entries = [desk.stories["a"]._replace(loc=f"{desk.live.url}/z/{name}") for name in names]
        write_sitemap(entries, Layout(desk.output / "z/n.xml", f"{desk.live.url}/z/"), 0)
        shutil.copytree(desk.output / "z", desk.web / "z", dirs_exist_ok=True)

    desk.post("a")
    desk.build()
    build_second("b")
    assert desk.notify("--indexnow") == (1, ["b"], [])
    desk.deploy()
    assert desk.notify("--indexnow") == (0, ["a"], [])
    build_second("b", "c")
    assert desk.notify("--indexnow") == (0, ["c"], [])


def test_a_dry_run_before_the_first_deploy_shows_the_stories_and_the_missing_key(desk):
    desk.post("a")
    desk.build()
    assert desk.notify("--indexnow", "--dry-run") == NOTHING
    for words in ("then build and deploy", f"  {desk.live.url}/a\n"):
        assert words in desk.result.out


def test_of_two_live_keys_the_newer_is_used(desk):
    desk.post("a")
    (desk.output / "the-old-key.txt").write_text("the-old-key")
    os.utime(desk.output / "the-old-key.txt", (0, 0))
    desk.deploy()
    desk.notify("--indexnow")
    assert [call.body["key"] for call in desk.services.calls] == [KEY]


def test_a_dry_run_forgets_nothing_and_speaks_only_for_the_services_named(desk):
    desk.post("a")
    desk.deploy()
    desk.notify()
    before = snapshot(desk.record.parent, "record*")
    desk.now += timedelta(days=9)
    desk.deploy()
    desk.notify("--indexnow", "--dry-run")
    assert (snapshot(desk.record.parent, "record*"), "would submit" in desk.result.out) == (
        before,
        False,
    )


def test_during_a_wait_nothing_is_tried_twice(desk):
    desk.post("a")
    desk.deploy()
    (desk.output / "z").mkdir()
    never_live = [desk.stories["a"]._replace(loc=f"{desk.live.url}/z/b")]
    write_sitemap(never_live, Layout(desk.output / "z/n.xml", f"{desk.live.url}/z/"), 0)
    desk.services.answers["sitemaps.submit"] = [(403, None)]
    flags = ("--indexnow-key", KEY, "--search-console", "--url", f"{desk.live.url}/old")
    assert desk.notify(*flags, "--wait", "0.5") == (1, ["a", "old"], ["news-index.xml"])


def test_a_change_to_a_later_picture_is_a_change(desk):
    first, second, third = (f"{desk.live.url}/{n}.jpg" for n in range(3))
    desk.post("a", images=(first, second))
    desk.deploy()
    desk.notify("--indexnow")
    desk.post("a", images=(first, third))
    desk.build()
    assert "1 updated" in desk.cli("diff", "--now", desk.now, desk.output).out
    desk.deploy()
    assert desk.notify("--indexnow") == (0, ["a"], [])
