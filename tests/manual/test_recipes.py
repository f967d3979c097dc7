import subprocess
from datetime import UTC, datetime

from newsroom import INDEX, SITE, posix_only, read_parts, snapshot
from recipes import moved, needs_rsync, printed, quickstart


@posix_only
@needs_rsync
def test_the_cron_line_publishes_a_good_build_and_reports_a_failing_one(tmp_path):
    sources, web = tmp_path / "sources", tmp_path / "web"
    quickstart(sources, SITE)
    web.mkdir()
    (web / "google123.html").write_text("verification")
    command = moved(printed("README.md", "17 * * * *").split(maxsplit=5)[5], sources, web)
    assert "%" not in command  # To cron it is a line break.

    def run():
        return subprocess.run(["sh", "-c", command], capture_output=True, text=True, check=False)

    (sources / "content/a.md").write_text(f"Title: A\nDate: {datetime.now(UTC)}\n\nText.")
    good = run()
    assert (good.returncode, good.stdout, good.stderr) == (0, "", "")
    assert [entry["loc"] for entry in read_parts(web / INDEX)[0]] == [f"{SITE}/a.html"]
    assert (web / "google123.html").read_text() == "verification"

    before = snapshot(web)
    with (sources / "publishconf.py").open("a") as settings:
        settings.write("\nNEWS_SITEMAP_MAX_URLS = 0\n")
    bad = run()
    assert bad.returncode == 1
    assert "NEWS_SITEMAP_MAX_URLS" in bad.stdout
    assert snapshot(web) == before
