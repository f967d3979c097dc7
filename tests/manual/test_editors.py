"""What docs/editors.md tells an editor to type, deployed by the README's cron line."""

import re

from newsroom import INDEX, ROOT, read_parts
from recipes import ago, needs_tools, printed

pytestmark = needs_tools


def deploy(gazette):
    """Return the live entries, by their page."""
    result = gazette.cron("README.md")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    [entries] = read_parts(gazette.web / INDEX)
    return {each["loc"].rpartition("/")[2]: each for each in entries if "title" in each}


def is_anywhere(words, folder):
    return any(words in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_story_from_its_embargo_to_its_withdrawal(gazette):
    gazette.post("night-ferry", "Night ferry returns", hours_old=-5)
    gazette.post("night-ferry-fr", "Le ferry", hours_old=-5, slug="night-ferry", lang="fr")
    assert deploy(gazette) == {}
    assert not is_anywhere(b"ferry", gazette.web)

    gazette.post("night-ferry", "Night ferry returns")
    assert deploy(gazette)["night-ferry.html"]["title"] == "Night ferry returns"
    explain = printed("docs/editors.md", "pelican-news-sitemap explain")
    assert "listed until" in gazette.run(explain).stdout

    gazette.post("night-ferry", "Night ferry is back", modified=ago(1))
    entry = deploy(gazette)["night-ferry.html"]
    assert (entry["title"], entry["lastmod"][11:19]) == ("Night ferry is back", ago(1)[11:])

    (gazette.desk / "content/night-ferry.md").unlink()
    gazette.post("ferry", slug="night-ferry")
    assert list(deploy(gazette)) == ["night-ferry.html"]

    gazette.post("ferry", slug="night-ferry", status="draft")
    assert deploy(gazette) == {}
    assert not is_anywhere(b"ferry", gazette.web)


def test_the_printed_translation_preview_and_notice_of_an_old_story(gazette):
    page = "docs/editors.md"
    gazette.write("content/night-ferry.md", printed(page, "Title: Night ferry returns"))
    gazette.write("content/night-ferry-fr.md", printed(page, "Title: Le ferry"))
    gazette.post("secret", status="draft")
    gazette.add_commands(is_warm=False)
    deploy(gazette)
    assert (gazette.web / "night-ferry-fr.html").is_file()
    gazette.run(printed(page, "pelican-news-sitemap notify"))
    assert gazette.sent() == (["night-ferry.html"], False)
    gazette.run(re.search("`(pelican content .*)`", (ROOT / page).read_text("utf-8"))[1])
    assert (gazette.checkout / "output/drafts/secret.html").is_file()
