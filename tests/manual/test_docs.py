"""What the manual names exists, and what exists is in the manual."""

import re
from typing import get_args

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager
from newsroom import ROOT

from pelican_news_sitemap.checker import findings
from pelican_news_sitemap.cli import main
from pelican_news_sitemap.stories import fields, records, settings

PATHS = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
PAGES = {path.name: path.read_text("utf-8") for path in PATHS}
SETTINGS = {settings.PREFIX + name.upper() for name in settings._parsers(None)}
SOURCE = "".join(path.read_text("utf-8") for path in ROOT.glob("pelican_news_sitemap/engines/*.py"))
ENVIRONMENT = set(re.findall(r'VARIABLE = "(NEWS_SITEMAP_\w+)"', SOURCE))


def rows(page):
    return set(re.findall(r"^\| `([\w-]+)` \|", PAGES[page], re.M))


def test_each_table_is_complete():
    assert rows("settings.md") == SETTINGS
    assert {row for row in rows("front-matter.md") if "news_" in row} == set(fields.FIELDS)
    assert rows("choosing.md") - {"2026-07-10"} | {"listed"} == set(get_args(records.Reason))
    assert rows("findings.md") == findings.ERRORS.keys() | findings.WARNINGS.keys()


def test_no_page_names_a_setting_or_field_that_does_not_exist():
    text = "".join(PAGES.values())
    assert set(re.findall(r"NEWS_SITEMAP_\w+", text)) == SETTINGS | ENVIRONMENT
    assert set(re.findall(r"\bnews_\w+", text)) == set(fields.FIELDS)


@pytest.mark.parametrize("command", ["explain", "check", "expire", "diff", "notify", "status"])
def test_each_commands_flags_are_those_of_its_help(command, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("NO_COLOR", "1")
    with pytest.raises(SystemExit):
        main([command, "--help"])
    offered = set(re.findall(r"^  (?:-\w[^-]*)?(--[\w-]+)", capsys.readouterr().out, re.M))
    section = PAGES["commands.md"].partition(f"## {command}\n")[2].partition("\n## ")[0]
    named = set(re.findall(r"--\w[\w-]+", section)) - {"--fatal"}  # That one is Pelican's.
    assert named | {"--now", "--help"} == offered


def test_each_link_leads_to_a_page_and_a_heading():
    for path in PATHS:
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", PAGES[path.name]):
            target = (path.parent / name) if name else path
            assert target.is_file(), (path, name)
            headings = re.findall(r"^#+ (.*)", PAGES.get(target.name, ""), re.M)
            anchors = {re.sub(r"[^\w -]", "", each).replace(" ", "-").lower() for each in headings}
            assert anchor in {"", *anchors}, (name, anchor)


def test_the_page_on_pypi_has_no_dead_link_and_installs_by_name():
    """The page is made from the README as it is now, by the build's own steps."""
    page = ProjectMetadata(str(ROOT), PluginManager()).core.readme
    assert re.findall(r"\]\((?!https://)", page) == []
    assert 'pip install "pelican-news-sitemap[markdown]"\n' in page
    assert not re.search(r"not on PyPI|pip install \S*\./", page)
