import tomllib

import pytest
from newsroom import ROOT, posix_only, python
from sitemaps import url, urlset


def test_version_is_the_projects(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    result = python("-m", "pelican_news_sitemap", "--version", cwd=tmp_path)
    assert (result.status, result.out) == (0, f"pelican-news-sitemap {project['version']}\n")


def test_check_on_a_file_imports_neither_pelican_nor_httpx(tmp_path):
    (tmp_path / "s.xml").write_text(urlset(url()))
    script = """
import sys
from pelican_news_sitemap.cli import main
main(["check", "s.xml"])
print({"pelican", "httpx"} & set(sys.modules))
"""
    result = python("-c", script, cwd=tmp_path)
    assert "Checked 1 file" in result.out
    assert result.out.endswith("set()\n")


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (ZeroDivisionError("s3cret"), "a fault of its own (ZeroDivisionError in test_start.py"),
        (KeyboardInterrupt(), "interrupted"),
        (PermissionError("No right"), "No right"),
    ],
)
def test_a_crash_is_never_taken_for_a_change(cli, monkeypatch, error, words):
    def crash(args):
        raise error

    monkeypatch.setattr("pelican_news_sitemap.cli.diff.run", crash)
    result = cli("diff", "--exit-code", "output")
    assert (result.status, words in result.err, "s3cret" in result.err) == (2, True, False)


def test_no_command_is_a_mistake(tmp_path):
    result = python("-m", "pelican_news_sitemap", cwd=tmp_path)
    assert (result.status, result.err.startswith("usage:")) == (2, True)


def test_an_ascii_terminal_gets_every_finding_with_its_text_as_text(tmp_path):
    (tmp_path / "s.xml").write_text(urlset(url()).replace("Times", "[b]é :smile: (x)"), "utf-8")
    command = ("-m", "pelican_news_sitemap", "check", "s.xml")
    result = python(*command, cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert (result.status, "[b]\\xe9 :smile: (x)" in result.out) == (0, True)


@posix_only
def test_a_reader_that_has_gone_causes_no_traceback(tmp_path):
    (tmp_path / "s.xml").write_text(urlset(url()))
    script = """
import os, sys
from pelican_news_sitemap.cli import main
reading, writing = os.pipe()
os.close(reading)
os.dup2(writing, 1)
sys.exit(main(["check", "--json", "s.xml"]))
"""
    result = python("-c", script, cwd=tmp_path)
    assert (result.status, result.err) == (2, "")
