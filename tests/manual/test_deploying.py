"""The recipes of docs/deploying.md, run as printed, with the site and the services on loopback."""

import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import pytest
import yaml
from newsroom import INDEX, ROOT, read_parts, snapshot
from recipes import Gazette, ago, blocks, needs, needs_tools, printed
from services import TOKEN

PAGE = "docs/deploying.md"
PAGES = printed(PAGE, "name: Publish to GitHub Pages")
NETLIFY = printed(PAGE, "name: Publish to Netlify")
PULL_REQUESTS = printed(PAGE, "name: Check the stories")
OWN_WORKFLOWS = [path.read_text() for path in sorted(ROOT.glob(".github/workflows/*.yml"))]


def cron(gazette):
    assert gazette.cron(notifies=True) == []
    return gazette.sent()


def own_steps(workflow, job):
    return [step for step in yaml.safe_load(workflow)["jobs"][job]["steps"] if "name" in step]


def test_no_recipe_holds_logic():
    for block in [*blocks(PAGE), printed("README.md", "PATH=")]:
        assert not re.search(r"\b(if|for|while|until|rm) ", block), block


@needs_tools
def test_the_server_recipe_publishes_repairs_and_catches_up(gazette):
    gazette.post("a")
    gazette.post("b")
    assert cron(gazette) == (["a.html", "b.html"], True)

    (gazette.web / INDEX).write_text("broken")
    assert cron(gazette) == ([], False)
    assert len(read_parts(gazette.web / INDEX)[0]) == 2

    gazette.post("a", "Flood, corrected")
    gazette.services.answers["indexnow"] = [(403, None), (200, None)]
    [mail] = gazette.cron(notifies=True)
    assert "IndexNow: could not send" in mail
    assert gazette.sent() == (["a.html"], True)

    gazette.post("b", status="draft")
    assert cron(gazette) == (["a.html", "b.html"], True)
    assert not list(gazette.web.rglob("b.html"))


@needs_tools
def test_the_lock_is_free_while_notify_runs(gazette):
    def try_the_lock(call):
        tries.append(gazette.shell("flock --nonblock deploy.lock true").returncode)
        return 200, None

    tries = []
    gazette.services.answers["indexnow"] = [try_the_lock]
    gazette.post("a")
    cron(gazette)
    assert tries == [0]


@needs_tools
def test_what_fatal_errors_trades(gazette):
    gazette.post("a")
    cron(gazette)
    makefile = (gazette.desk / "Makefile").read_text()
    gazette.write("Makefile", makefile.replace("PELICANOPTS=", "PELICANOPTS=--fatal errors"))
    gazette.post("a", date="2026-13-45")
    gazette.post("b")
    before = snapshot(gazette.web)
    of_deploy, of_explain = gazette.cron()
    assert ("Could not process" in of_deploy, snapshot(gazette.web)) == (True, before)
    assert 'Date, "2026-13-45"' in of_explain

    gazette.write("Makefile", makefile)
    gazette.push()
    assert cron(gazette) == (["a.html", "b.html"], True)
    assert [(gazette.web / name).exists() for name in ("a.html", "b.html")] == [False, True]


@needs_tools
def test_a_mistyped_date_is_mailed_once_and_holds_nothing_back(gazette):
    gazette.post("a", modified="2026-07-10 25:00")
    gazette.post("b")
    [mail] = gazette.cron()
    assert all(words in mail for words in ("content/a.md", "Modified", "write it like"))
    assert (gazette.cron(), (gazette.web / "b.html").exists()) == ([], True)


@needs_tools
def test_the_readme_alone_leaks_no_draft_and_no_embargoed_story(tmp_path, serve):
    gazette = Gazette(tmp_path, serve, settings=("README.md", "DRAFT_SAVE_AS"))
    gazette.post("a", "Published")
    for lang in ("en", "fr"):
        gazette.post(f"retracted-{lang}", "Secret one", status="draft", lang=lang)
        gazette.post(f"early-{lang}", "Secret two", hours_old=-24, lang=lang)
    gazette.run("git pull -q")
    assert gazette.cron("README.md") == []
    pages = b"".join(data for data, *_ in snapshot(gazette.web).values())
    assert (b"Published" in pages, b"Secret" in pages) == (True, False)


def impatient(command):
    """Cut the time limit of one command of a printed line."""
    return lambda job: re.sub(rf"\d+[ms] {command}", f"0.3 {command}", job)


@needs_tools
def test_a_hung_pull_or_deploy_is_mailed_and_stops_no_later_run(gazette):
    gazette.post("a")
    gazette.run("git pull -q")
    gazette.add_command("git", "sleep 100")
    [mail] = gazette.cron(change=impatient("git"))
    assert re.search("timeout: .*git", mail)
    assert (gazette.web / "a.html").exists()

    gazette.add_command("git", "true")
    gazette.add_command("make", "echo Uploading; sleep 100")
    for page in ("README.md", PAGE):
        [mail] = gazette.cron(page, impatient("make"))
        assert re.search("Uploading\n.*timeout: .*make", mail)
    gazette.run("flock -n deploy.lock true")


# It passes on the first 300 KB of an upload, and then hangs.
STALLING_SSH = """while [ "$1" != rsync ]; do shift; done
{ dd bs=1 count=300000 2>/dev/null; sleep 100; } | sh -c "$*\""""


@needs_tools
@pytest.mark.parametrize("page", ["README.md", PAGE])
def test_an_upload_that_is_stopped_leaves_the_live_file_whole(gazette, page):
    live = gazette.web / "images/photo.jpg"
    live.parent.mkdir()
    live.write_bytes(b"Whole.")
    gazette.post("a")
    gazette.run("git pull -q")
    photo = random.Random(0).randbytes(3_000_000)
    (gazette.checkout / "content/images/photo.jpg").write_bytes(photo)
    gazette.add_command("ssh", STALLING_SSH)

    def stop_in_the_middle():
        """Do as `timeout` does when the time is up."""
        while not (ended.wait(0.05) or any(map(os.path.getsize, live.parent.glob(".photo*")))):
            pass
        os.kill(int((gazette.checkout / "pid").read_text()), signal.SIGALRM)

    gazette.add_command("timeout", f'echo $$ >pid; exec {shutil.which("timeout")} "$@"')
    ended = threading.Event()
    threading.Thread(target=stop_in_the_middle).start()
    [mail] = gazette.cron(page, lambda job: job if "rsync" in job else "true")
    ended.set()
    assert ("timeout: " in mail, live.read_bytes()) == (True, b"Whole.")

    gazette.add_commands()
    assert gazette.cron(page, lambda job: job if "rsync" in job else "true") == []
    assert (live.read_bytes() == photo, list(gazette.web.rglob(".rsync*"))) == (True, [])


@needs_tools
def test_a_checkout_that_has_diverged_is_mailed_and_never_merged(gazette):
    gazette.post("a")
    gazette.run("git pull -q")
    gazette.run("git config user.name Desk; git config user.email desk@example.com")
    gazette.run(
        "git config pull.rebase false; sed -i s/Text/Local/ content/a.md; git commit -qam A"
    )
    gazette.write(
        "content/a.md", (gazette.desk / "content/a.md").read_text().replace("Text", "New")
    )
    gazette.push()
    [mail] = gazette.cron()
    assert ("fast-forward" in mail, "Local of a." in (gazette.web / "a.html").read_text()) == (
        True,
        True,
    )
    assert "=======" not in (gazette.checkout / "content/a.md").read_text()


@needs_tools
def test_a_run_skips_a_deploy_that_is_under_way_and_is_not_misled_by_it(gazette):
    gazette.post("a")
    cron(gazette)
    gazette.post("b")
    shutil.rmtree(gazette.checkout / "output")  # As the other run's build does.
    held = f"flock {gazette.checkout}/deploy.lock sh -c"
    mails = gazette.cron(change=lambda job: f"{held} {shlex.quote(job)}", notifies=True)
    assert (mails, gazette.sent()) == ([], ([], False))
    assert not (gazette.checkout / "content/b.md").exists()


@needs_tools
@needs("curl")
def test_only_a_good_deploy_pings_the_dead_mans_switch(gazette):
    ping = printed(PAGE, "curl").strip().replace("https://monitor.example", gazette.live.url)
    gazette.live.answers["/ping/gazette"] = (200, {})
    for make in ("true", "false"):
        gazette.add_command("make", make)
        gazette.cron("README.md", lambda job: f"{job} && {ping}")
        assert gazette.live.requests == ["/ping/gazette"]


@needs_tools
def test_the_cron_line_of_expire_is_silent(gazette):
    gazette.post("a")
    assert gazette.cron() == []
    job = printed("docs/commands.md", "*/15").split(maxsplit=5)[5].replace("/opt/venv/bin/", "")
    result = gazette.run(job.replace("/var/www/gazette", f"--now 2999-01-01 {gazette.web}"))
    assert (result.stdout, result.stderr) == ("", "")
    assert "title" not in read_parts(gazette.web / INDEX)[0][0]


@needs_tools
def test_a_scheduled_workflow_is_red_once_for_a_typo(gazette):
    _, step, _ = own_steps(PAGES, "deploy")
    steps = yaml.safe_load(PAGES)["jobs"]["deploy"]["steps"]
    [cached] = {each["with"]["path"] for each in steps if "cache" in each.get("uses", "")}
    gazette.post("b", modified="soon")
    gazette.run("git pull -q")
    first = gazette.shell(step["run"])
    assert (first.returncode, "::error file=content/b.md,line=3::" in first.stdout) == (1, True)
    gazette.run(f"git clean -qfdx -e {cached}")
    assert gazette.run(step["run"]).stdout == ""


@needs_tools
@pytest.mark.parametrize("folder", [".", "site"])
def test_a_pull_request_is_red_only_for_its_own_faults(gazette, folder):
    def request(name, text):
        """Return the annotations, and the names of the steps that fail."""
        gazette.write(f"{folder}/{name}", text)
        gazette.push()
        gazette.run("git pull -q")
        place = {"cwd": gazette.checkout / folder, "GITHUB_WORKSPACE": str(gazette.checkout)}
        results = {step["name"]: gazette.shell(step["run"], **place) for step in steps}
        failed = [name.split()[0] for name, each in results.items() if each.returncode]
        return results["Annotate the stories"].stdout, failed

    steps = own_steps(PULL_REQUESTS, "explain")
    if folder != ".":
        gazette.run(f"mkdir {folder}; git mv content *.py {folder}", gazette.desk)
    content = Path(folder, "content").as_posix()
    story = f"Title: Flood\nDate: {ago(3)}\nSlug: flood\n\nText."
    shown, failed = request("content/old.md", "Title: Old\nDate: soon\n\nText.")
    assert (f"::error file={content}/old.md,line=2::" in shown, failed) == (True, ["Fail"])
    shown, failed = request("content/a story.md", story)
    assert (shown.startswith(f"::notice file={content}/a story.md::In the"), failed) == (True, [])
    assert request("notes.txt", "No story.") == ("", [])
    shown, failed = request("content/translation.md", story)
    assert ("both saved as flood.html" in shown, failed) == (True, ["Fail", "Build"])


@needs_tools
def test_the_monitors_fail_for_a_stale_sitemap_and_a_late_story(gazette):
    check = printed(PAGE, "pelican-news-sitemap check").strip()
    status = printed(PAGE, "pelican-news-sitemap status")
    gazette.post("a", hours_old=7)
    assert gazette.cron() == []
    gazette.run(check)
    stale = gazette.shell(f"{check} --now 2999-01-01")
    assert (stale.returncode, "too-old" in stale.stdout) == (1, True)
    late = gazette.shell(status, NEWS_SITEMAP_GOOGLE_TOKEN=TOKEN)
    assert (late.returncode, "Late:" in late.stderr) == (1, True)


@needs_tools
def test_github_pages_keeps_the_domain_and_the_record(gazette, tmp_path):
    [job] = yaml.safe_load(gazette.moved(PAGES))["jobs"].values()  # Each job costs a minute.
    steps = job["steps"]
    build, explain, notify = (step for step in steps if "name" in step)
    after_the_push = steps[steps.index(build) + 1 :]
    assert {step["if"] for step in after_the_push} == {"${{ !cancelled() }}", "always()"}
    [cached] = {step["with"]["path"] for step in steps if "cache" in step.get("uses", "")}
    cache = tmp_path / "cache"
    cache.mkdir()

    def run():
        shutil.rmtree(gazette.checkout)
        gazette.run(f"git clone -q {gazette.remote} {gazette.checkout}", tmp_path)
        gazette.run(build["run"])
        shutil.rmtree(gazette.web)
        gazette.run(f"git clone -q -b gh-pages {gazette.remote} {gazette.web}")  # As Pages does.
        shutil.copytree(cache, gazette.checkout / cached)
        gazette.run(explain["run"])
        secret = {"GOOGLE_KEY": gazette.key_file.read_text()}
        gazette.run(notify["run"], RUNNER_TEMP=str(tmp_path), **notify["env"] | secret)
        shutil.copytree(gazette.checkout / cached, cache, dirs_exist_ok=True)
        assert (gazette.web / "CNAME").read_text().strip() == "gazette.example"
        return gazette.sent()

    gazette.post("a")
    assert (run(), run()) == ((["a.html"], True), ([], False))
    gazette.post("a", status="draft")
    assert run() == (["a.html"], True)
    assert not (gazette.web / "a.html").exists()


def holds(condition, event, status):
    """Work out the few conditions that the workflow has."""
    values = {"github.event_name": event, "steps.diff.outputs.status": status}
    tests = (each.split() for each in condition.split("||"))
    return any((f"'{values[name]}'" == wanted) == (sign == "==") for name, sign, wanted in tests)


@needs_tools
def test_netlify_deploys_on_a_push_or_a_change(gazette, tmp_path):
    outputs = tmp_path / "outputs"

    def run(event):
        """Return the job's exit status, and whether it deployed."""
        gazette.run("git pull -q")
        outputs.write_text("")
        results = []
        for step in own_steps(NETLIFY, "deploy"):
            status = outputs.read_text().strip().removeprefix("status=")
            if "if" not in step or holds(step["if"], event, status):
                results.append(gazette.shell(step["run"], GITHUB_OUTPUT=str(outputs)))
        deployed = any(each.stdout == "deployed\n" for each in results)
        return max(each.returncode for each in results), deployed

    gazette.post("a")
    assert [run("schedule"), run("schedule"), run("push")] == [(0, True), (0, False), (0, True)]
    gazette.live.answers[f"/{INDEX}"] = (503, {})
    assert [run("schedule"), run("push")] == [(2, False), (0, True)]


@needs("actionlint")
@pytest.mark.parametrize("workflow", [PAGES, NETLIFY, PULL_REQUESTS, *OWN_WORKFLOWS], ids=range(5))
def test_the_workflows_pass_actionlint(tmp_path, workflow):
    (tmp_path / "workflow.yml").write_text(workflow)
    # actionlint 1.7.12 does not know that key yet.
    command = ["actionlint", "-ignore", 'unexpected key "queue"', tmp_path / "workflow.yml"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "")
