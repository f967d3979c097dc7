import tomllib

import pytest
from newsroom import ROOT, python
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
