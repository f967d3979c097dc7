"""The recipes of docs/deploying.md, run as printed, with the site and the services on loopback."""

import os
import shutil
import subprocess

import pytest
import yaml
from newsroom import INDEX, ROOT, read_parts, snapshot
from recipes import add_command, moved, needs_rsync, printed, quickstart
from services import KEY, Services

PAGE = "docs/deploying.md"
WORKFLOW = printed(PAGE, "name: Publish")
pytestmark = pytest.mark.skipif(not shutil.which("flock"), reason="needs a shell with flock")


class Gazette:
    def __init__(self, folder, serve):
        self.sources, self.web = folder / "sources", folder / "web"
        self.web.mkdir()
        self.live = serve(self.web)
        self.services = Services(serve(folder), self.live.url)
        quickstart(self.sources, self.live.url)
        self.key_file = self.services.write_key_file(self.sources / "google.json")
        # The clock is the one thing that is not as a user has it.
        add_command(self.sources, "pelican-news-sitemap", "pelican_news_sitemap", '--now "$NOW"')
        with (self.sources / "publishconf.py").open("a") as settings:
            settings.write("\n" + printed(PAGE, "NEWS_SITEMAP_INDEXNOW_KEY"))
            settings.write('NEWS_SITEMAP_NOW = os.environ["NOW"]\n')
        self.now = "2026-07-10T12:00Z"

    def post(self, name, title, status="published"):
        head = f"Title: {title}\nSlug: {name}\nDate: 2026-07-10 09:00\nStatus: {status}"
        (self.sources / f"content/{name}.md").write_text(f"{head}\n\nText.")

    def shell(self, command, **more):
        env = os.environ | self.services.environment | {"NOW": self.now} | more
        env.pop("NEWS_SITEMAP_GOOGLE_TOKEN", None)
        options = {"capture_output": True, "text": True, "check": False, "timeout": 120}
        return subprocess.run(["sh", "-ec", command], cwd=self.sources, env=env, **options)

    def sent(self):
        """Return, and forget, the pages told to IndexNow and whether Google got the index."""
        told = [url.rpartition("/")[2] for url in self.services.told]
        submitted = f"{self.live.url}/{INDEX}" in self.services.submitted
        self.services.calls.clear()
        return sorted(told), submitted


@pytest.fixture
def gazette(tmp_path, serve):
    return Gazette(tmp_path, serve)


@needs_rsync
def test_the_server_recipe_from_publishing_to_ageing_out(gazette):
    script = gazette.sources / "publish.sh"
    script.write_text(moved(printed(PAGE, "#!/bin/sh"), gazette.sources, gazette.web))
    script.chmod(0o755)
    cron = moved(printed(PAGE, "17 * * * *").split(maxsplit=5)[5], gazette.sources, gazette.web)
    (gazette.web / "google123.html").write_text("verification")

    def run(command):
        result = gazette.shell(command)
        assert result.returncode == 0, result.stdout + result.stderr
        assert command != cron or result.stdout + result.stderr == ""
        return gazette.sent()

    gazette.post("a", "Flood")
    gazette.post("b", "Fire")
    assert run("./publish.sh push") == (["a.html", "b.html"], True)

    gazette.post("a", "Flood, corrected")
    assert run("./publish.sh push") == (["a.html"], True)

    gazette.post("b", "Fire", status="draft")
    assert run(cron) == (["b.html"], True)
    assert not (gazette.web / "b.html").exists()

    gazette.now = "2026-07-10T13:00Z"
    before = snapshot(gazette.web)
    assert run(cron) == ([], False)
    assert snapshot(gazette.web) == before

    gazette.now = "2026-07-12T10:00Z"
    gazette.live.answers[f"/{INDEX}"] = (503, {})
    outage = gazette.shell(cron)
    assert (outage.returncode, "HTTP 503" in outage.stdout) == (1, True)
    assert snapshot(gazette.web) == before

    gazette.live.answers.clear()
    assert run(cron) == ([], True)
    assert read_parts(gazette.web / INDEX) == [[{"loc": f"{gazette.live.url}/a.html"}]]
    assert (gazette.web / "google123.html").exists()

    gazette.live.answers[f"/{INDEX}"] = (503, {})
    gazette.post("c", "Pushed in an outage")
    assert gazette.shell("./publish.sh push").returncode == 2
    assert (gazette.web / "c.html").exists()


def test_the_workflows_steps_deploy_on_a_push_or_a_change(gazette, tmp_path):
    steps = yaml.safe_load(WORKFLOW)["jobs"]["publish"]["steps"]
    outputs = tmp_path / "outputs"
    runner = {
        "PATH": f"{gazette.sources}/.venv/bin:{os.environ['PATH']}",
        "GITHUB_OUTPUT": str(outputs),
        "RUNNER_TEMP": str(tmp_path),
        "INDEXNOW_KEY": KEY,
        "GOOGLE_KEY": gazette.key_file.read_text(),
    }

    def run(event):
        """Return the job's exit status, and whether it deployed."""
        outputs.write_text("")
        deployed = False
        for step in steps:
            if "if" in step:
                assert step["if"] == "steps.diff.outputs.deploy"
                if outputs.read_text() != "deploy=true\n":
                    continue
            if "deploy-pages" in step.get("uses", ""):
                shutil.copytree(gazette.sources / "output", gazette.web, dirs_exist_ok=True)
                deployed = True
            elif "name" in step:
                result = gazette.shell(step["run"], GITHUB_EVENT_NAME=event, **runner)
                if result.returncode:
                    return result.returncode, deployed
        return 0, deployed

    gazette.post("a", "Flood")
    assert (run("schedule"), gazette.sent()) == ((0, True), (["a.html"], True))
    assert (run("schedule"), run("push"), gazette.sent()) == ((0, False), (0, True), ([], False))
    gazette.live.answers[f"/{INDEX}"] = (503, {})
    assert (run("schedule"), run("push")) == ((2, False), (2, True))


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_workflows_pass_actionlint(tmp_path):
    (tmp_path / "publish.yml").write_text(WORKFLOW)
    command = ["actionlint", tmp_path / "publish.yml", ROOT / ".github/workflows/ci.yml"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "")
