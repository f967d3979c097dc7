"""Changes that do not do what an editor expects."""

import pytest

SUBSITES = {"PLUGINS": ["i18n_subsites", "news_sitemap"], "I18N_SUBSITES": {"cy": {}}}


def remarks(site, **settings):
    articles = site.explain(**settings)
    return {name: each["problems"] for name, each in articles.items() if each["problems"]}


@pytest.mark.parametrize("settings", [{}, SUBSITES])
def test_a_translation_that_outlives_its_original_gets_a_remark(site, settings):
    originals = {"draft": "draft", "hidden": "hidden", "live": "published"}
    for name, status in originals.items():
        site.post(name, status=status, lang="en")
        site.post(f"{name}-cy", slug=name, lang="cy")
    site.post("live-next", slug="live", status="draft", save_as="next.html")
    site.post("early", lang="en")
    site.post("early-cy", slug="early", lang="cy", status="draft")
    site.post("alone", lang="cy")
    assert "2 remarks" in site.build(**settings).summary
    if not settings:
        found = remarks(site)
        assert found.keys() == {"draft-cy", "hidden-cy"}
        assert "content/hidden.md, has the status hidden" in found["hidden-cy"][0]


def test_pelicans_own_settings_say_what_is_a_translation(site):
    site.post("original", lang="cy", status="draft", story="1")
    site.post("english", translation="true", story="1")
    assert list(remarks(site, ARTICLE_TRANSLATION_ID="story")) == ["english"]
    assert remarks(site, ARTICLE_TRANSLATION_ID=None) == {}


def test_a_modified_that_announces_no_correction_gets_a_remark(site):
    for name, modified in {
        "day": "",
        "before": " 08:59",
        "same": " 09:00",
        "fine": " 10:00",
    }.items():
        site.post(name, date="2026-07-10 09:00", modified=f"2026-07-10{modified}")
    site.post("twice", modified="2026-07-10 10:00\nModified: 2026-07-10 11:00")
    site.post("in-text", "Modified: the text", modified="2026-07-10 10:00")
    site.post("old", date="2026-07-05 09:00", modified="2026-07-05")
    found = remarks(site)
    assert found.keys() == {"day", "before", "twice"}
    assert ["A day alone" in found[name][0] for name in ("day", "before")] == [True, False]
    assert 'has the Modified "2026-07-10 10:00", and only that counts' in found["twice"][0]


def test_an_embargo_is_called_one_and_today_is_the_sites(site):
    site.post("a", date="2999-01-01 18:00")
    site.configure(WITH_FUTURE_DATES=False, DRAFT_SAVE_AS="", TIMEZONE="Asia/Tokyo")
    for now, day in {"2999-01-01 00:30": "today", "2998-12-31 23:30": "Tuesday"}.items():
        detail = site.explain("--now", now)["a"]["detail"]
        assert detail.startswith(f"embargoed until {day} at 18:00")
        assert "WITH_FUTURE_DATES" not in detail


def test_a_withheld_translation_in_the_sites_own_language_is_no_original(site):
    site.post("original", lang="cy")
    site.post("english", slug="original", translation="true", status="draft")
    assert remarks(site) == {}


@pytest.mark.parametrize("settings", [{}, SUBSITES])
def test_a_translation_that_is_listed_without_its_original_gets_a_remark(site, settings):
    originals = {"advert": {"news_sitemap": "false"}, "paid": {"tags": "ad"}, "fine": {}}
    for name, fields in originals.items():
        site.post(name, lang="en", date="2020-01-01", **fields)
        site.post(f"{name}-cy", slug=name, lang="cy")
    site.post("meant", lang="en", news_sitemap="false")
    site.post("meant-cy", slug="meant", lang="cy", news_sitemap="true")
    assert "2 remarks" in site.build(exclude_tags="ad", **settings).summary
    found = remarks(site)
    assert found.keys() == {"advert-cy", "paid-cy"}
    assert "its original, content/advert.md, is kept out" in found["advert-cy"][0]
