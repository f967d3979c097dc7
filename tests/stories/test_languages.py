import locale
from urllib.parse import unquote

import pytest
from newsroom import INDEX, SITE

I18N = ["i18n_subsites", "news_sitemap"]
TWO_ORIGINALS = "There are %s original (not translated) items %s: \n%s\n%s"


def assert_pages_exist(folder, entries, base=SITE):
    for entry in entries:
        assert (folder / unquote(entry["loc"].removeprefix(f"{base}/"))).is_file(), entry


def test_listed_translations_link_to_each_other_and_themselves(site):
    for lang in ("en", "pt_br", "zh-Hant", "es-419", "fil", "haw"):
        site.post(f"a-{lang}", slug="a", lang=lang)
    site.post("a-de", slug="a", lang="de", date="2026-01-01")
    site.post("a-fr", slug="a", lang="fr", news_sitemap="no")
    site.post("b")
    site.build()
    links = {
        "en": f"{SITE}/a.html",
        "pt-BR": f"{SITE}/a-pt_br.html",
        "zh-Hant": f"{SITE}/a-zh-Hant.html",
        "es": f"{SITE}/a-es-419.html",
        "tl": f"{SITE}/a-fil.html",
    }
    linked = dict.fromkeys(["a", "a-pt_br", "a-zh-Hant", "a-es-419", "a-fil"], links)
    assert site.values("hreflang") == linked | {"a-haw": None, "b": None}
    site.build(hreflang=False)
    assert not any(site.values("hreflang").values())


def test_hreflang_follows_the_language_map_and_never_repeats_a_code(site):
    for lang in ("en", "zh", "jp", "ja"):
        site.post(f"a-{lang}", slug="a", lang=lang)
    site.build(languages={"zh": "zh-tw", "jp": "ja"})
    links = site.values("hreflang")
    assert links["a"].keys() == {"en", "zh-TW", "ja"}
    assert [links["a-ja"], links["a-jp"]].count(None) == 1


@pytest.mark.parametrize("plugins", [I18N, I18N[::-1]])
@pytest.mark.parametrize("mode", ["hide", "remove", "keep"])
def test_subsites_list_each_story_once_per_real_language(site, cli, plugins, mode):
    site.post("a", lang="en", date="2026-07-10 11:00")
    site.post("a-de", slug="a", lang="de", date="2026-07-10 10:00")
    site.post("french", lang="fr")
    # On the French site, Pelican finds no original among the two versions of a.
    site.settings["LOG_FILTER"] = [*site.settings["LOG_FILTER"], (30, TWO_ORIGINALS)]
    site.post("no-lang", date="2026-07-10 08:00")
    site.post("spanish", lang="es", date="2026-07-10 07:00")
    result = site.build(
        PLUGINS=plugins,
        I18N_SUBSITES={"de": {"SITENAME": "Zeitung"}, "fr": {"NEWS_SITEMAP_NAME": "Journal"}},
        I18N_UNTRANSLATED_ARTICLES=mode,
        ARTICLE_URL="news/{slug}.html",
        ARTICLE_SAVE_AS="news/{slug}.html",
    )
    links = {"en": f"{SITE}/news/a.html", "de": f"{SITE}/de/news/a.html"}
    assert [(e["loc"], e["name"], e["language"], e.get("hreflang")) for e in site.entries()] == [
        (links["en"], "The Example Times", "en", links),
        (links["de"], "Zeitung", "de", links),
        (f"{SITE}/fr/news/french.html", "Journal", "fr", None),
        (f"{SITE}/news/no-lang.html", "The Example Times", "en", None),
        (f"{SITE}/spanish-es.html", "The Example Times", "es", None),
    ]
    assert_pages_exist(site.output, site.entries())
    assert list(site.output.rglob(INDEX)) == [site.output / INDEX]
    assert "left out" not in result.summary
    assert cli("check", "--strict", "--now", "2026-07-10 12:00", site.output).status == 0


def test_a_subsite_has_its_own_settings(site):
    site.post("a", lang="en", category="Sport")
    site.post("b", lang="de", category="Sport")
    site.post("c", lang="de", category="Welt", news_image="{static}/images/p.png")
    site.post("d", lang="fr")
    site.write("images/p.png", "png")
    subsites = {
        "de": {"NEWS_SITEMAP_EXCLUDE_CATEGORIES": "Sport"},
        "fr": {"NEWS_SITEMAP_SAVE_AS": ""},
    }
    site.build(
        PLUGINS=I18N,
        I18N_SUBSITES=subsites,
        I18N_UNTRANSLATED_ARTICLES="keep",
        STATIC_PATHS=["images"],
    )
    assert site.paths() == ["/a.html", "/de/c.html"]
    assert site.values("image")["c"] == f"{SITE}/images/p.png"


def test_a_subsite_on_another_host_gets_its_own_files(site, cli):
    site.post("a", lang="en")
    site.post("a-de", slug="a", lang="de")
    german = "https://de.example.org"
    result = site.build(PLUGINS=I18N, I18N_SUBSITES={"de": {"SITEURL": german}}, robots_txt=True)
    links = {"en": f"{SITE}/a.html", "de": f"{german}/a.html"}
    assert [(e["loc"], e["hreflang"]) for e in site.entries()] == [(links["en"], links)]
    assert [(e["loc"], e["hreflang"]) for e in site.entries(f"de/{INDEX}")] == [
        (links["de"], links)
    ]
    assert_pages_exist(site.output / "de", site.entries(f"de/{INDEX}"), german)
    assert f"{german}/{INDEX}" in result.summary
    assert (site.output / "de/robots.txt").read_text() == f"Sitemap: {german}/{INDEX}\n"
    assert cli("check", "--strict", "--now", "2026-07-10 12:00", site.output).status == 0


def test_a_subsite_beside_the_main_site_can_have_its_own_files(site):
    site.post("a", lang="de")
    german = {"SITEURL": f"{SITE}/de"}
    result = site.build(
        PLUGINS=I18N, SITEURL=f"{SITE}/en", I18N_SUBSITES={"de": german}, warns=True
    )
    assert result.warned("NEWS_SITEMAP_SAVE_AS for its subsite")
    assert site.paths() == ["/de/a.html"]
    site.build(I18N_SUBSITES={"de": german | {"NEWS_SITEMAP_SAVE_AS": "news.xml"}})
    assert (site.paths(), site.paths("de/news-index.xml")) == ([], ["/de/a.html"])


def test_the_bare_address_may_be_a_subsites(site):
    site.post("a", lang="en", date="2026-01-01")
    site.post("b", lang="de", date="2026-02-01")
    site.build(PLUGINS=I18N, I18N_SUBSITES={"de": {}}, I18N_UNTRANSLATED_ARTICLES="keep")
    assert site.entries() == [{"loc": f"{SITE}/de/b.html"}]


def test_a_subsites_addresses_use_its_own_month_names(site):
    before = locale.setlocale(locale.LC_TIME)
    try:
        locale.setlocale(locale.LC_TIME, "de_DE.UTF-8")
    except locale.Error:
        pytest.skip("needs a German locale")
    locale.setlocale(locale.LC_TIME, before)
    site.post("a", lang="de")
    site.build(
        PLUGINS=I18N,
        LOCALE="C",
        I18N_SUBSITES={"de": {"LOCALE": "de_DE.UTF-8"}},
        ARTICLE_URL="{date:%B}/{slug}.html",
        ARTICLE_SAVE_AS="{date:%B}/{slug}.html",
    )
    assert site.paths() == ["/de/Juli/a.html"]
    assert_pages_exist(site.output, site.entries())


def test_a_tags_extension_is_no_country(site):
    site.post("a")
    site.post("b", slug="a", lang="fr", news_language="fr-u-ca-gregory")
    site.post("c", slug="a", lang="de", news_language="de-CH-t-en-us")
    site.build()
    assert site.values("hreflang")["a"].keys() == {"en", "fr", "de-CH"}


def test_a_translation_above_the_folder_names_its_setting(site):
    site.post("a", lang="fr")
    patterns = dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "news/{slug}.html")
    assert site.build(warns=True, **patterns).warned("a.md", "ARTICLE_LANG_URL")


def test_of_two_versions_with_one_code_the_newer_is_linked(site):
    site.post("a")
    site.post("new", slug="a", lang="fra", date="2026-07-10 10:00")
    site.post("old", slug="a", lang="fr", date="2026-07-10 08:00")
    site.build()
    assert site.values("hreflang")["a"]["fr"] == f"{SITE}/a-fra.html"


@pytest.mark.parametrize("status", ["draft", "hidden"])
def test_a_withheld_story_is_accounted_for_in_each_language(site, status):
    site.post("a", status=status)
    site.post("a-fr", slug="a", lang="fr", status=status)
    assert f"2 recent left out (2 {status})" in site.build().summary
