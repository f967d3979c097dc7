"""What docs/editors.md tells an editor to type, deployed by the manual's cron lines."""

import os

from newsroom import INDEX, read_parts
from recipes import ago, needs_tools, printed

pytestmark = needs_tools


def deploy(gazette):
    """Return the live entries, by their page."""
    assert gazette.cron() == []
    [entries] = read_parts(gazette.web / INDEX)
    return {each["loc"].rpartition("/")[2]: each for each in entries if "title" in each}


def is_anywhere(words, folder):
    return any(words in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_story_from_its_embargo_to_its_withdrawal(gazette):
    french = {"slug": "night-ferry", "lang": "fr", "status": "published"}
    gazette.post("night-ferry", "Night ferry returns", hours_old=-5, status="published")
    gazette.post("night-ferry-fr", "Le ferry", hours_old=-5, **french)
    assert deploy(gazette) == {}
    assert not is_anywhere(b"ferry", gazette.web)

    (gazette.desk / "content/night-ferry.md").unlink()
    gazette.post("ferry", "Night ferry is back", slug="night-ferry", modified=ago(1))
    [(page, entry)] = deploy(gazette).items()
    assert (page, entry["lastmod"][11:19]) == ("night-ferry.html", ago(1)[11:])
    explain = printed("docs/editors.md", "pelican-news-sitemap explain")
    assert "listed until" in gazette.run(explain).stdout

    gazette.post("ferry", slug="night-ferry", status="draft")
    [mail] = gazette.cron()
    assert "in each of its languages" in mail  # The translation's embargo is yet to end.
    assert not is_anywhere(b"ferry", gazette.web)


def test_an_advert_and_wire_copy_stay_out_of_the_sitemap(gazette):
    gazette.configure("NEWS_SITEMAP_MARKUP = True")
    for name, start in {"advert": "News_sitemap", "wire": "Canonical"}.items():
        field = printed("docs/editors.md", start)
        gazette.write(f"content/{name}.md", f"Title: A\nDate: {ago(3)}\n{field}\nText.")
    gazette.post("own")
    assert list(deploy(gazette)) == ["own.html"]
    assert 'name="googlebot-news" content="noindex"' in (gazette.web / "advert.html").read_text()
    assert not is_anywhere(b"wire.example", gazette.web)


def test_the_printed_story_and_its_translation_build_on_subsites(site):
    site.write("night-ferry.md", printed("docs/editors.md", "Title: Night ferry returns"))
    site.write("night-ferry-fr.md", printed("docs/editors.md", "Title: Le ferry"))
    site.run(PLUGINS=["i18n_subsites", "news_sitemap"], I18N_SUBSITES={"fr": {}})
    assert site.paths() == ["/fr/night-ferry.html", "/night-ferry.html"]


def test_the_printed_translation_preview_and_notice_of_an_old_story(gazette):
    page = "docs/editors.md"
    gazette.write("content/night-ferry.md", printed(page, "Title: Night ferry returns"))
    gazette.write("content/night-ferry-fr.md", printed(page, "Title: Le ferry"))
    gazette.post("secret", status="draft")
    gazette.post("secret-fr", status="draft", slug="secret", lang="fr")
    gazette.add_commands(is_warm=False)
    assert gazette.cron(notifies=True) == []
    gazette.add_commands()
    assert (gazette.web / "night-ferry-fr.html").is_file()
    gazette.sent()
    gazette.run(printed(page, "pelican-news-sitemap notify"))
    assert gazette.sent() == (["night-ferry.html"], False)
    gazette.run(printed(page, "pelican content"))
    assert sorted(os.listdir(gazette.checkout / "output/drafts")) == [
        "secret-fr.html",
        "secret.html",
    ]


def test_the_printed_settings_for_a_cms_and_for_a_folder_of_one_language(site):
    site.write("fr/a.md", "---\ntitle: Le ferry de nuit\n  reprend\n---\n\nTexte.")
    site.write("fr/b.md", "---\ntitle: B\nlang: de\n---\n\nText.")
    site.write("c.md", "---\ntitle: C\nstatus: draft\n---\n\nText.")
    site.always = printed("docs/editors.md", "PLUGINS")
    site.always += printed("docs/multilingual.md", "EXTRA_PATH_METADATA")
    site.build()
    assert site.values("language") == {"a-fr": "fr", "b-de": "de"}
    assert site.values("title")["a-fr"] == "Le ferry de nuit reprend"
