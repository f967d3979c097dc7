"""A site from pelican-quickstart, on which the manual's recipes run as they are printed."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest
import warm
from newsroom import INDEX, PREAMBLE, ROOT
from services import Services


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


needs_tools = needs("chronic", "flock", "git", "make", "rsync", "timeout")


def blocks(page):
    return re.findall(r"^```\w+\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def printed(page, start):
    """Return the block of code on a page that begins with these words."""
    [block] = [block for block in blocks(page) if block.startswith(start)]
    return block


class Gazette:
    """An editor's checkout, its bare remote, a web root that is served, and the services."""

    def __init__(self, folder, serve, settings=("docs/editors.md", "SLUGIFY_SOURCE")):
        self.folder = folder
        self.desk, self.remote, self.web = folder / "desk", folder / "remote.git", folder / "web"
        self.checkout = folder / "gazette"  # The one that deploys.
        self.web.mkdir()
        self.live = serve(self.web)
        self.services = Services(serve(folder), self.live.url)
        self.key_file = self.services.write_key_file(folder / "gazette-google.json")
        self.add_commands()
        self._quickstart()
        self.run(f"git init -q --bare -b main {self.remote}; git init -q -b main", self.desk)
        self.configure('PLUGINS = ["news_sitemap"]', "pelicanconf.py")  # Tests install others.
        self.configure(printed(*settings), "pelicanconf.py")
        self.configure(printed("docs/deploying.md", "NEWS_SITEMAP_INDEXNOW_KEY"))
        self.configure(PREAMBLE, "pelicanconf.py")
        self.push()
        self.run(f"git clone -q {self.remote} {self.checkout}", folder)
        (self.checkout / ".venv").symlink_to(folder / "venv")

    def _quickstart(self):
        site = [".", "Gazette", "News desk", "en", "y", self.live.url, "n", "UTC"]
        ssh_alone = ["y", "n", "y", "localhost", "22", "desk", str(self.web), "n", "n", "n", "n"]
        self.desk.mkdir()
        answers = shlex.join(site + ssh_alone)
        self.run(f"printf '%s\\n' {answers} | pelican-quickstart", self.desk)
        self.write("content/images/.keep", "")

    def add_commands(self, *, is_warm=warm.IS_POSSIBLE):
        python = shlex.join(warm.command() if is_warm else [sys.executable])
        commands = {
            "pelican": f'exec {python} -m pelican "$@"',
            "pelican-quickstart": f"exec {python} -m pelican.tools.pelican_quickstart",
            "pelican-news-sitemap": f'exec {python} -m pelican_news_sitemap "$@"',
            "ghp-import": f'exec {python} -m ghp_import "$@"',
            # These two stand in for a server and for Netlify.
            "ssh": 'while [ "$1" != rsync ]; do shift; done; exec sh -c "$*"',
            "npx": f"rsync -rc --delete output/ {self.web}; echo deployed",
        }
        (self.folder / "venv/bin").mkdir(parents=True, exist_ok=True)
        for name, line in commands.items():
            self.add_command(name, line)

    def add_command(self, name, line):
        path = self.folder / "venv/bin" / name
        path.write_text(f"#!/bin/sh\n{line}\n")
        path.chmod(0o755)

    def shell(self, command, cwd=None, **more):
        env = {"PATH": f"{self.folder}/venv/bin:{os.environ['PATH']}", "HOME": str(self.folder)}
        env |= {"no_proxy": "127.0.0.1", "COLUMNS": "200", **self.services.environment, **more}
        options = {"capture_output": True, "text": True, "check": False, "timeout": 120}
        command = self.moved(command)
        return subprocess.run(["sh", "-ec", command], cwd=cwd or self.checkout, env=env, **options)

    def run(self, command, cwd=None, **more):
        result = self.shell(command, cwd, **more)
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    def moved(self, recipe):
        recipe = recipe.replace("/srv/gazette", str(self.checkout))
        return recipe.replace("https://gazette.example", self.live.url)

    def cron(self, page="docs/deploying.md", change=lambda job: job, *, notifies=False):
        """Run the jobs of a page's crontab in turn, and return the mails that cron would send."""
        blocks_of_cron = (block for block in blocks(page) if re.match(r"[A-Z_]+=\S", block))
        lines = self.moved("".join(blocks_of_cron)).splitlines()
        env = dict(line.split("=") for line in lines if " " not in line)
        env["PATH"] += f":{os.environ['PATH']}"  # rsync may lie elsewhere here.
        jobs = [line.split(maxsplit=5)[5] for line in lines if " " in line]
        assert not any(sign in job for job in jobs for sign in "%;")
        jobs = [job for job in jobs if notifies or " notify " not in job]
        results = [self.shell(f"set +e; {change(job)}", self.folder, **env) for job in jobs]
        return [mail for each in results if (mail := each.stdout + each.stderr)]

    def write(self, name, text):
        path = self.desk / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def push(self):
        commit = "git -c user.name=Desk -c user.email=desk@example.com commit -qm Edit"
        self.run(f"git add -A; {commit}; git push -q {self.remote} main", self.desk)

    def configure(self, code, name="publishconf.py"):
        self.write(name, f"{(self.desk / name).read_text()}\n{code}\n")

    def post(self, name, title="Flood", hours_old=3, **fields):
        fields = {"title": title, "date": ago(hours_old)} | fields
        head = "".join(f"{key}: {value}\n" for key, value in fields.items())
        self.write(f"content/{name}.md", f"{head}\nText of {name}.")
        self.push()

    def sent(self):
        """Return, and forget, the pages told to IndexNow and whether Google got the index."""
        told = [url.rpartition("/")[2] for url in self.services.told]
        submitted = f"{self.live.url}/{INDEX}" in self.services.submitted
        self.services.calls.clear()
        return sorted(told), submitted


_START = datetime.now(UTC)


def ago(hours):
    return f"{_START - timedelta(hours=hours):%Y-%m-%d %H:%M:%S}"
