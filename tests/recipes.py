"""A site from pelican-quickstart, on which the manual's recipes run as they are printed."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from newsroom import ROOT

needs_rsync = pytest.mark.skipif(not shutil.which("rsync"), reason="needs rsync")


def printed(page, start):
    """Return the block of code on a page that begins with these words."""
    blocks = re.findall(r"^```\w+\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)
    [block] = [block for block in blocks if block.startswith(start)]
    return block


def quickstart(folder, siteurl):
    # Folder, title, author, language, prefix, address, pagination, zone, Makefile.
    answers = [".", "Gazette", "News desk", "en", "y", siteurl, "n", "UTC", "n"]
    folder.mkdir()
    subprocess.run(
        [sys.executable, "-m", "pelican.tools.pelican_quickstart"],
        input="\n".join(answers) + "\n",
        text=True,
        cwd=folder,
        check=True,
        capture_output=True,
    )
    with (folder / "pelicanconf.py").open("a") as settings:
        settings.write('\nPLUGINS = ["news_sitemap"]\n')  # The tests install many others.
    add_command(folder, "pelican", "pelican")


def add_command(folder, name, module, last=""):
    path = folder / ".venv/bin" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m {module} "$@" {last}\n')
    path.chmod(0o755)


def moved(recipe, sources, web_root):
    return recipe.replace("/srv/gazette", str(sources)).replace("/var/www/gazette", str(web_root))
