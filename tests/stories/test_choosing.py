from newsroom import INDEX, SITE


def test_only_published_articles_with_a_page_on_this_site_are_listed(site):
    site.post("a", date="2026-07-10 05:00")
    site.post("undated", status="draft")
    for name, fields in {
        "draft": {"status": "draft"},
        "hidden": {"status": "hidden"},
        "unwritten": {"save_as": ""},
        "off": {"news_sitemap": "Off"},
        "link": {"url": "https://example.com.example.org/story"},
        "twin": {"url": "a.html"},
        "pages/about": {},
    }.items():
        site.post(name, date="2026-07-10 04:00", **fields)
    site.post("next", date="2026-07-11 09:15")
    result = site.build(DEFAULT_DATE=None, TIMEZONE="America/New_York")
    assert site.paths() == ["/a.html"]
    assert result.summary == (
        f"News sitemap: 1 article in {SITE}/{INDEX}; 7 recent left out (1 future, 1 draft, "
        "1 hidden, 1 off site, 1 opted out, 1 not written, 1 duplicate); "
        "the window next changes 2026-07-11 09:00 EDT; "
        "NEWS_SITEMAP_NOW fixes the clock at 2026-07-10 08:00 EDT."
    )


def test_categories_and_tags_match_by_name_or_slug_in_any_case(site):
    site.post("a", category="World News")
    site.post("b", category="Recipes")
    site.post("c", category="Recipes", tags="breaking")
    site.post("d", category="World News", tags="Paid Post")
    site.post("e", category="Recipes", tags="Paid Post", news_sitemap="yes")
    site.post("f", category="Café", tags="breaking")
    result = site.build(
        categories="WORLD NEWS",
        tags=["Breaking"],
        exclude_tags=("paid-post",),
        exclude_categories={"cafe\u0301"},
    )
    assert site.paths() == ["/a.html", "/c.html", "/e.html"]
    assert "3 filtered" in result.summary
    assert "typo" not in result.summary


def test_a_name_that_no_article_has_is_a_likely_typo(site):
    site.post("a", category="World")
    site.post("old", date="2020-01-01", tags="ads")
    summary = site.build(categories=["World", "Wrold"], exclude_tags=["ads", "[b]x"]).summary
    assert 'no article has the category "Wrold"' in summary
    assert 'no article has the tag "[b]x"' in summary
    assert summary.count("typo") == 2


def test_filters_work_on_a_site_without_category_pages(site):
    site.post("a")
    site.post("b", category="World")
    site.build(CATEGORY_SAVE_AS="", categories="World")
    assert site.paths() == ["/b.html"]


def test_a_site_can_make_listing_opt_in(site):
    site.post("a", news_sitemap="TRUE")
    site.post("b")
    site.build(DEFAULT_METADATA={"news_sitemap": False})
    assert site.paths() == ["/a.html"]


def test_what_search_engines_must_not_index_stays_out_even_if_opted_in(site):
    out = [
        {"robots": "NoIndex, follow"},
        {"robots": "none"},
        {"robots": "googlebot: noindex"},
        {"robots": "googlebot: none"},
        {"private": "True"},
        {"noindex": "yes"},
        {"canonical": "https://example.org/original"},
        {"canonical-url": "/elsewhere.html"},
        {"external_canonical": "https://example.org/out8.html"},
    ]
    inside = [
        {"robots": "max-image-preview: none, nofollow"},
        {"noindex": "false", "private": "", "canonical": ""},
        {"canonical": "https://EXAMPLE.com/in2.html#top"},
        {"canonical_url": "/in3.html"},
        {"canonical": f"{SITE}/né/index.html", "url": "né/", "save_as": "né/index.html"},
    ]
    for prefix, cases in (("out", out), ("in", inside)):
        for number, fields in enumerate(cases):
            site.post(f"{prefix}{number}", news_sitemap="true", **fields)
    site.build()
    assert site.paths() == [
        "/in0.html",
        "/in1.html",
        "/in2.html",
        "/in3.html",
        "/n%C3%A9/index.html",
    ]


def test_other_tools_ways_to_keep_a_story_out_count_too(site):
    cases = [
        ({"Googlebot-News": "NoIndex"}, "noindex"),
        ({"googlebot": "nofollow, none"}, "noindex"),
        ({"Disallow": "True", "news_sitemap": "true"}, "noindex"),
        ({"Sitemap": "false"}, "opted_out"),
        ({"Sitemap": "no", "news_sitemap": "yes"}, "listed"),
        ({"Googlebot-News": "nosnippet", "Disallow": "False", "Sitemap": "true"}, "listed"),
        ({"bingbot": "noindex", "Disallow": "/private/"}, "listed"),
    ]
    for number, (fields, _) in enumerate(cases):
        site.post(f"a{number}", **fields)
    reasons = {name: each["reason"] for name, each in site.explain().items()}
    assert reasons == {f"a{number}": reason for number, (_, reason) in enumerate(cases)}


def test_filters_see_every_category_and_its_ancestors(site):
    categories = {"a": "Town, Adverts", "b": "Adverts/Cars", "c": "Sport, News", "d": "Cars"}
    for name, category in categories.items():
        site.post(name, category=category)
    site.configure(PLUGINS=["more_categories", "news_sitemap"])
    site.build(exclude_categories="adverts")
    assert site.paths() == ["/c.html", "/d.html"]
    assert "typo" not in site.build(exclude_categories=None, categories=["News", "Cars"]).summary
    assert site.paths() == ["/c.html", "/d.html"]


def test_without_that_plugin_a_category_is_one_name(site):
    site.post("a", category="Adverts/Cars", categories="Adverts")
    site.build(exclude_categories="Adverts")
    assert site.paths() == ["/a.html"]
