"""The recipes of docs/deploying.md, run as printed, with the site and the services on loopback."""

import re
import shutil
import subprocess

import pytest
import yaml
from newsroom import INDEX, ROOT, read_parts, snapshot
from recipes import blocks, needs, printed
from services import TOKEN

PAGE = "docs/deploying.md"
PAGES = printed(PAGE, "name: Publish to GitHub Pages")
NETLIFY = printed(PAGE, "name: Publish to Netlify")
needs_tools = needs("flock", "git", "make", "rsync")


def cron(gazette):
    result = gazette.cron(PAGE)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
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
    refused = gazette.cron(PAGE)
    assert (refused.returncode, "IndexNow: could not send" in refused.stderr) == (1, True)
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
    stopped = gazette.cron(PAGE)
    assert (stopped.returncode, bool(stopped.stderr), snapshot(gazette.web)) == (2, True, before)

    gazette.write("Makefile", makefile)
    gazette.push()
    assert cron(gazette) == (["a.html", "b.html"], True)
    assert [(gazette.web / name).exists() for name in ("a.html", "b.html")] == [False, True]


@needs_tools
def test_the_monitors_fail_for_a_stale_sitemap_and_a_late_story(gazette):
    check = printed(PAGE, "pelican-news-sitemap check").strip()
    status = printed(PAGE, "pelican-news-sitemap status")
    gazette.post("a", hours_old=7)
    cron(gazette)
    gazette.run(check)
    stale = gazette.shell(f"{check} --now 2999-01-01")
    assert (stale.returncode, "too-old" in stale.stdout) == (1, True)
    late = gazette.shell(status, NEWS_SITEMAP_GOOGLE_TOKEN=TOKEN)
    assert (late.returncode, "Late:" in late.stderr) == (1, True)


@needs_tools
def test_github_pages_keeps_the_domain_and_the_record(gazette, tmp_path):
    [build], [notify] = own_steps(PAGES, "deploy"), own_steps(PAGES, "notify")
    steps = yaml.safe_load(PAGES)["jobs"]["notify"]["steps"]
    [cached] = {step["with"]["path"] for step in steps if "cache" in step.get("uses", "")}
    cache = tmp_path / "cache"
    cache.mkdir()

    def runner():
        shutil.rmtree(gazette.checkout)
        gazette.run(f"git clone -q {gazette.remote} {gazette.checkout}", tmp_path)

    def run():
        runner()
        gazette.run(build["run"])
        runner()
        gazette.run(f"git clone -q -b gh-pages {gazette.remote} output")
        gazette.run(f"rsync -rc --delete --exclude .git output/ {gazette.web}")  # As Pages does.
        shutil.copytree(cache, gazette.checkout / cached)
        secret = gazette.key_file.read_text()
        gazette.run(notify["run"], RUNNER_TEMP=str(tmp_path), GOOGLE_KEY=secret)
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
    gazette.run(printed(PAGE, "pelican-news-sitemap notify"), NEWS_SITEMAP_GOOGLE_TOKEN=TOKEN)
    assert gazette.sent() == (["a.html"], True)
    gazette.live.answers[f"/{INDEX}"] = (503, {})
    assert [run("schedule"), run("push")] == [(2, False), (0, True)]


@needs("actionlint")
@pytest.mark.parametrize(
    "workflow", [PAGES, NETLIFY, (ROOT / ".github/workflows/ci.yml").read_text()], ids=range(3)
)
def test_the_workflows_pass_actionlint(tmp_path, workflow):
    (tmp_path / "workflow.yml").write_text(workflow)
    command = ["actionlint", tmp_path / "workflow.yml"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "")
