"""`notify --record` tells of every change in the end, whatever comes between."""

import json
import os
import random
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import pytest
from newsroom import read_parts
from services import KEY

from pelican_news_sitemap.web.client import Client

NOTHING = (0, [], [])
WALL = b"<html><title>One moment, please"


class Killed(BaseException):
    pass


def tell(desk, *answers, hours_later=0):
    """Deploy, and return what IndexNow was sent."""
    desk.now += timedelta(hours=hours_later)
    desk.deploy()
    desk.services.answers["indexnow"] = list(answers or [(200, None)])
    return sorted(set(desk.notify("--indexnow")[1]))


@pytest.mark.parametrize(
    "answer", [(200, WALL), (202, WALL), (200, b"Denied"), (200, {"error": "No"}), (203, None)]
)
@pytest.mark.parametrize("service", ["indexnow", "sitemaps.submit"])
def test_only_a_services_own_kind_of_answer_is_a_success(desk, service, answer):
    desk.post("a")
    desk.deploy()
    desk.services.answers[service].insert(0, answer)
    assert (desk.notify()[0], "proxy" in desk.result.err) == (1, True)
    status, told, submitted = desk.notify()
    assert (status, bool(told), bool(submitted)) == (
        0,
        service == "indexnow",
        service != "indexnow",
    )


@pytest.mark.parametrize(("days_later", "told"), [(0.1, ["a"]), (29.9, ["a"]), (30.1, [])])
def test_a_refused_withdrawal_is_kept_for_30_days(desk, days_later, told):
    desk.post("a", hours_old=47)
    tell(desk)
    desk.stories.clear()
    assert tell(desk, (403, None)) == ["a"]
    (desk.web / "a").write_text("Hidden, so its page stays.")
    assert tell(desk, hours_later=24 * days_later) == told
    assert (tell(desk, hours_later=30 * 24), json.loads(desk.record.read_text())["indexnow"]) == (
        [],
        {},
    )


@pytest.mark.parametrize("source", ["output", "address", "json"])
@pytest.mark.parametrize("first_answer", [(200, {}), (503, {}), (301, {"Location": "/"})])
def test_a_withdrawal_is_told_again_when_its_page_goes(desk, tmp_path, source, first_answer):
    def run():
        named = {"address": f"{desk.live.url}/news-index.xml"}.get(source)
        if source == "json":
            named = diff_as_file(desk, tmp_path / "c.json")
        desk.deploy()
        status, told, _ = desk.notify("--indexnow-key", KEY, source=named)
        return status, told, "still live" in desk.result.out

    desk.post("a")
    run()
    desk.stories.clear()
    desk.live.answers["/a"] = first_answer
    is_seen = first_answer[0] == 200
    assert run() == (0, ["a"], is_seen)
    desk.live.answers["/a"] = (200, {})
    assert (run(), run()) == ((0, [], not is_seen), (0, [], False))
    desk.now += timedelta(days=29)
    desk.live.answers.clear()
    assert (run(), run()) == ((0, ["a"], False), (0, [], False))


def test_a_day_that_may_be_in_the_window_is_watched_until_it_has_left_everywhere(desk):
    for name in ("withdrawn", "hidden"):
        desk.post_in_los_angeles(name, hours_old=48)  # It has 19 hours left there.
    tell(desk)
    desk.stories.clear()
    desk.live.answers |= {"/withdrawn": (200, {}), "/hidden": (200, {})}
    assert tell(desk) == []
    del desk.live.answers["/withdrawn"]
    assert tell(desk, hours_later=1) == ["withdrawn"]
    tell(desk, hours_later=24)
    assert "hidden" not in desk.record.read_text()


def test_a_page_that_outlasts_30_days_is_given_up_on(desk):
    desk.post("a")
    tell(desk)
    desk.stories.clear()
    desk.live.answers["/a"] = (200, {})
    assert tell(desk) == ["a"]
    desk.live.answers.clear()
    assert tell(desk, hours_later=30.1 * 24) == []


def test_of_a_story_that_may_have_aged_out_the_page_decides_once_it_answers(desk):
    for name in ("aged", "withdrawn"):
        desk.post(name, hours_old=47)
    tell(desk)
    del desk.stories["withdrawn"]
    desk.live.answers["/withdrawn"] = (503, {})
    assert tell(desk, hours_later=2) == []
    desk.live.answers.clear()
    assert (tell(desk), tell(desk)) == (["withdrawn"], [])
    assert desk.live.requests.count("/aged") == 1


@pytest.mark.parametrize("source", ["output", "address", "json"])
def test_a_day_in_los_angeles_is_withdrawn_with_19_hours_left(desk, tmp_path, source):
    desk.post_in_los_angeles("a", hours_old=48)  # 8 July, so it leaves at 07:00 on the 11th.
    tell(desk)
    desk.stories.clear()
    desk.build()
    (path := tmp_path / "c.json").write_text(desk.cli("diff", "--json", desk.output).out)
    named = {"address": f"{desk.live.url}/news-index.xml", "json": path}.get(source)
    assert desk.notify("--indexnow-key", KEY, source=named)[1] == []  # Its page is still there.
    desk.deploy()
    if source == "json":
        desk.record.unlink()
    assert desk.notify("--indexnow-key", KEY, source=named) == (0, ["a"], [])


@pytest.mark.parametrize("answers", [[(504, None)], [(500, None), (403, None)], [(200, WALL)]])
def test_a_story_that_may_have_arrived_is_withdrawn(desk, answers):
    desk.post("a")
    tell(desk, *answers)
    desk.stories.clear()
    assert tell(desk) == ["a"]


@pytest.mark.parametrize("left_over", ["nothing", "its page", "the old index"])
def test_one_deploy_moves_the_index_and_withdraws_a_story(desk, tmp_path, left_over):
    for name in "ab":
        desk.post(name)
    tell(desk)
    shutil.copytree(desk.web, tmp_path / "old")
    desk.name = "moved"
    del desk.stories["a"]
    desk.deploy()
    if name := {"its page": "a", "the old index": "news-index.xml"}.get(left_over):
        shutil.copy(tmp_path / "old" / name, desk.web)
    assert (desk.notify("--indexnow"), desk.notify("--indexnow")) == ((0, ["a"], []), NOTHING)


def test_a_withdrawal_from_the_json_of_diff_outlives_that_file(desk, tmp_path):
    desk.post("a")
    desk.deploy()
    desk.stories.clear()
    desk.build()
    changes = tmp_path / "c.json"
    changes.write_text(desk.cli("diff", "--json", "--now", desk.now, desk.output).out)
    desk.deploy()
    desk.services.answers["indexnow"] = [(403, None), (200, None)]
    assert desk.notify("--indexnow-key", KEY, source=changes)[0] == 1
    changes.write_text('{"changes": []}')
    assert desk.notify("--indexnow-key", KEY, source=changes) == (0, ["a"], [])


@pytest.mark.parametrize("step", range(1, 4))
def test_a_kill_between_any_two_writes_loses_no_story(desk, monkeypatch, step):
    def or_die(real):
        def write(path, *args, **more):
            if not str(path).endswith(".lock") and next(steps) == step:
                raise Killed
            return real(path, *args, **more)

        return write

    steps = iter(range(1, 99))
    desk.post("a")
    desk.deploy()
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", or_die(os.replace))
        patch.setattr(Path, "unlink", or_die(Path.unlink))
        with pytest.raises(Killed):
            desk.notify("--indexnow")
    was_sent = bool(desk.services.told)
    desk.stories.clear()
    assert tell(desk) == ["a"] * was_sent


def test_a_sitemaps_address_that_redirects_leads_check_and_notify_to_one_place(desk):
    desk.post("a")
    desk.deploy()
    (desk.web / "robots.txt").write_text(f"Sitemap: {desk.live.url}/old.xml")
    (desk.web / "n").mkdir()
    for name in ("news.xml", f"{KEY}.txt"):
        text = (desk.web / name).read_text().replace("/a<", "/n/a<")
        (desk.web / "n" / name).write_text(text)
        (desk.web / name).unlink()
    desk.live.answers["/old.xml"] = (301, {"Location": "/n/news.xml"})
    for target in (f"{desk.live.url}/old.xml", desk.live.url):
        assert desk.cli("check", "--strict", "--now", desk.now, target).status == 0
        flags = ("--indexnow-key", KEY, "--search-console")
        assert desk.notify(*flags, source=target) == (0, ["a"], ["news.xml"])
        desk.record.unlink()


@pytest.mark.parametrize(
    "seed", [1, 3, 5]
)  # Each further seed that was tried reached no new branch.
def test_any_history_ends_with_each_service_told_the_last_state(desk, monkeypatch, seed):
    """The services look at the live site whenever they take a message, as crawlers would."""
    dice = random.Random(seed)
    pages, files, trouble = {}, {}, [0.4]

    def live_files():
        [index] = desk.web.glob("*-index.xml")
        parts, stem = read_parts(index), index.name.partition("-")[0]
        names = [f"{stem}.xml", *(f"{stem}-{n}.xml" for n in range(2, len(parts) + 1))]
        return dict(zip(names, parts, strict=True)) | {index.name: parts}

    def crawl(url):
        """Return a page's title, "old" if only the sitemap has dropped it, or None."""
        *_, parts = live_files().values()
        titles = {each["loc"]: each.get("title") for part in parts for each in part}
        name = url.rpartition("/")[2]
        has_page = (desk.web / name).exists() or f"/{name}" in desk.live.answers
        return titles.get(url, "old") if has_page else None

    def answer(call):
        fates = [403, 503, 504, "dropped", "wall"]
        fate = dice.choice(fates) if dice.random() < trouble[0] else 200
        if fate in (200, 504, "dropped") and call.name == "indexnow":
            pages.update({url: crawl(url) for url in call.body["urlList"]})
        elif fate in (200, 504, "dropped"):
            name = call.parameters["feedpath"].rpartition("/")[2]
            files[name] = live_files()[name]
        return {"dropped": None, "wall": (200, WALL)}.get(fate, (fate, None))

    def send_and_perhaps_die(client, method, *args, real=Client.send, **more):
        response = real(client, method, *args, **more)
        if method != "GET" and dice.random() < trouble[0] / 2:
            raise Killed
        return response

    def expect_all_told():
        trouble[0] = 0
        desk.deploy()
        assert desk.notify()[0] == 0
        for name, story in ever.items():
            if name in desk.in_window():
                assert pages[story.loc] == desk.stories[name].title
            elif f"/{name}" in desk.live.answers:
                assert pages.get(story.loc) in (None, "old")
            elif name not in desk.stories:
                assert pages.get(story.loc) is None
        assert {name: files[name] for name in live_files()} == live_files()
        assert (desk.notify(), desk.services.calls) == (NOTHING, [])
        trouble[0] = 0.4

    desk.services.answers |= {"indexnow": [answer], "sitemaps.submit": [answer]}
    monkeypatch.setattr(Client, "send", send_and_perhaps_die)
    ever = {}
    desk.deploy()
    for step in range(1, 37):
        event = dice.choice(["publish", "publish", "correct", "withdraw", "hide", "age", "move"])
        name = dice.choice(list(ever)[-3:]) if ever else None
        if event == "publish" or not name:
            post = dice.choice([desk.post, desk.post_in_los_angeles])
            post(name := f"s{step}", hours_old=dice.choice([1, 40, 47]))
            ever[name] = desk.stories[name]
        elif event == "correct":  # It may also bring back a withdrawn story, or an old title.
            desk.stories[name] = ever[name]._replace(title=dice.choice(["Flood", "Fire"]))
        elif event == "age":
            desk.now += timedelta(hours=7)
        elif event == "hide":  # Its page stays, or a cache holds it, until a later step.
            if name in desk.in_window() and ever[name].date.has_time:
                del desk.stories[name]
                desk.live.answers[f"/{name}"] = (200, {})
                expect_all_told()
        elif name in desk.in_window():  # An older story needs --url.
            del desk.stories[name]
            desk.now += timedelta(hours=dice.choice([0, 2]))
        if event == "move":
            desk.name = f"news{step}"
        if dice.random() < 0.3:
            desk.live.answers.clear()
        dice.choice([desk.deploy, desk.deploy, desk.build])()
        if dice.random() < 0.8:
            with suppress(Killed):
                desk.notify()
        if step % 4 == 0:
            expect_all_told()


def test_a_day_with_no_time_ages_from_its_end(desk):
    desk.post_in_los_angeles("a", hours_old=24)  # 9 July, which is in the window in any zone.
    desk.now += timedelta(hours=12)
    tell(desk)
    desk.stories.clear()
    desk.deploy()
    (desk.web / "a").write_text("Hidden, so its page stays.")
    assert tell(desk) == ["a"]


def test_a_page_that_was_found_gone_is_owed_from_then_on(desk):
    desk.post("a", hours_old=47)
    tell(desk)
    desk.stories.clear()
    assert tell(desk, (403, None), hours_later=27 * 24) == ["a"]
    assert tell(desk, (403, None), hours_later=29 * 24) == ["a"]
    assert tell(desk, hours_later=2 * 24) == []


def test_no_page_is_asked_of_another_host_or_of_a_server_that_keeps_failing(desk, serve, web):
    other = serve(web)
    for number in range(40):
        desk.post(f"s{number}", hours_old=47)
    tell(desk)
    stored = json.loads(desk.record.read_text())
    rows = stored["indexnow"]
    stored["indexnow"] = {f"{other.url}/away": next(iter(rows.values()))} | rows
    desk.record.write_text(json.dumps(stored))
    desk.live.answers |= {f"/s{number}": (503, {}) for number in range(40)}
    assert tell(desk, hours_later=2) == []
    asked = [path for path in desk.live.requests if path in desk.live.answers]
    assert (5 <= len(asked) < 30, other.requests) == (True, [])


def diff_as_file(desk, path):
    desk.build()
    path.write_text(desk.cli("diff", "--json", "--now", desk.now, desk.output).out)
    desk.deploy()
    return path


def test_with_the_json_of_diff_only_the_record_makes_a_long_gone_day_doubtful(desk, tmp_path):
    desk.post_in_los_angeles("a", hours_old=24)
    tell(desk)
    desk.now += timedelta(days=5)
    desk.stories.clear()
    changes = diff_as_file(desk, tmp_path / "c.json")
    flags = ("--indexnow-key", KEY)
    assert desk.notify(*flags, "--record", tmp_path / "new.json", source=changes) == NOTHING
    assert desk.notify(*flags, source=changes) == (0, ["a"], [])


def test_a_withdrawn_day_from_the_json_of_diff_is_sent_once(desk, tmp_path):
    desk.post_in_los_angeles("a", hours_old=24)
    desk.now += timedelta(hours=12)
    desk.deploy()
    desk.stories.clear()
    changes = diff_as_file(desk, tmp_path / "c.json")
    sent = [desk.notify("--indexnow-key", KEY, source=changes)[1] for _ in range(2)]
    assert sent == [["a"], []]


def test_each_index_in_the_json_of_diff_is_awaited_by_itself(desk, tmp_path):
    desk.post("a")
    desk.deploy()
    (desk.web / "z.xml").write_text((desk.web / "news.xml").read_text().replace("/a<", "/z<"))
    rows = [
        {"index": f"{desk.live.url}/{index}", "url": f"{desk.live.url}/{name}", "change": "added"}
        for index, name in {"news-index.xml": "a", "z.xml": "z"}.items()
    ]
    (changes := tmp_path / "c.json").write_text(json.dumps({"changes": rows}))
    assert desk.notify("--indexnow-key", KEY, source=changes) == (0, ["a", "z"], [])


def test_a_built_index_whose_live_copy_redirects_is_still_awaited(desk):
    desk.post("a")
    desk.deploy()
    shutil.copy(desk.web / "news-index.xml", desk.web / "copy.xml")
    desk.live.answers["/news-index.xml"] = (301, {"Location": "/copy.xml"})
    assert desk.notify() == (0, ["a"], ["news-index.xml", "news.xml"])


def test_two_lines_of_robots_txt_that_lead_to_one_sitemap_are_one(desk):
    desk.post("a")
    desk.deploy()
    lines = (f"Sitemap: {desk.live.url}/{name}\n" for name in ("old.xml", "news.xml"))
    (desk.web / "robots.txt").write_text("".join(lines))
    desk.live.answers["/old.xml"] = (301, {"Location": "/news.xml"})
    assert len(json.loads(desk.cli("status", "--json", desk.live.url).out)["sitemaps"]) == 1


def test_a_story_that_aged_out_has_not_moved_to_its_namesake(desk):
    desk.post("a", "Weather", hours_old=47)
    desk.deploy()
    desk.now += timedelta(hours=2)
    desk.post("b", "Weather")
    desk.build()
    shown = desk.cli("diff", "--now", desk.now, desk.output).out
    assert ("1 added, 1 expired" in shown, "moved" in shown) == (True, False)


def test_a_further_refusal_does_not_start_the_30_days_anew(desk):
    desk.post("a")
    tell(desk)
    desk.stories.clear()
    assert tell(desk, (403, None)) == tell(desk, (403, None), hours_later=24) == ["a"]
    assert tell(desk, hours_later=29.5 * 24) == []
