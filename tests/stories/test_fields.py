import pytest
from newsroom import SITE

YAML = ["yaml_metadata", "news_sitemap"]


def test_every_tag_is_written_in_the_schemas_order(site):
    site.post(
        "a",
        title="Two firms merge",
        news_stock_tickers="NASDAQ:A, NYSE:B",
        news_keywords="business, merger",
        news_geo_locations="Singapore, Singapore",
        news_genres="PressRelease, Blog",
        news_access="Subscription",
    )
    site.build(geo_locations=True, SITENAME="The Example Times (subscription)")
    assert list(site.entries()[0].items()) == [
        ("loc", f"{SITE}/a.html"),
        ("name", "The Example Times"),
        ("language", "en"),
        ("access", "Subscription"),
        ("genres", "PressRelease, Blog"),
        ("publication_date", "2026-07-10T09:00:00+00:00"),
        ("title", "Two firms merge"),
        ("geo_locations", "Singapore, Singapore"),
        ("keywords", "business, merger"),
        ("stock_tickers", "NASDAQ:A, NYSE:B"),
    ]


def test_a_list_is_the_same_however_it_is_typed(site):
    markdown = [
        "news_keywords: one, New York",
        "NEWS-KEYWORDS:   one;New York ; ",
        "News_Keywords: one，New York、ONE",
        "news_keywords: one,,\nnews_keywords: New\u00a0York",
        "news_keywords:\n    one,\n    New York",
        "news_keywords:\n    - one\n    - 'New York'",
        'news_keywords: [one, "New York"]',
        "news_keywords: [\n    'one',\n    'New York',\n    ]",
        'news_keywords: "one, New York"',
        "news_keywords: “one”, “New York”",
    ]
    for number, field in enumerate(markdown):
        site.write(f"m{number}.md", f"Title: T\n{field}\n\nText.\n")
    site.write("bom.md", "\ufeffnews_keywords: one, New York\r\nTitle: T\r\n\r\nText.\r\n")
    site.write("r1.rst", "T\n=\n\n:news_keywords:\n    - one\n    - New York\n\nText.\n")
    site.write("r2.rst", "T\n=\n\n:News Keywords: one,\n    New York\n\nText.\n")
    meta = '<meta name="news_keywords" content="one"><meta name="News_Keywords" content="New York">'
    site.write("h.html", f"<html><head><title>T</title>{meta}</head><body>Text.</body></html>")
    site.write("y.md", "---\ntitle: T\nnews_keywords:\n  - one\n  - New York\n---\n\nText.\n")
    site.build(PLUGINS=YAML)
    assert list(site.values("keywords").values()) == ["one, New York"] * (len(markdown) + 5)


def test_a_list_that_markdown_cut_off_is_named(site):
    site.write("a.md", "--- \r\ntitle: A\r\nnews_keywords: \r\n  - one\r\n--- \r\n\r\nText.")
    site.write("b.md", "Title: B\nNews-Genres:\n- Blog\n\nText.")
    site.post("c", "- An ordinary list.", news_keywords="")
    result = site.build(PLUGINS=YAML, warns=True)
    assert result.warned("a.md", "news_keywords", "with no space")
    assert result.warned("b.md", "news_genres", "four spaces")
    assert (len(result.warnings), len(site.entries())) == (2, 3)


def test_keywords_stay_text(site):
    site.post("a", news_keywords="Town&region; R&D, R&amp;B, <b>, rock 'n' roll, [sic] x, -5")
    site.post("b", news_keywords="'Tis the season, workers', pay")
    site.post("c", news_keywords="['it's on', 'Dover, Kent']")
    site.build()
    assert site.values("keywords") == {
        "a": "Town&region, R&D, R&B, <b>, rock 'n' roll, [sic] x, -5",
        "b": "'Tis the season, workers', pay",
        "c": "it's on, Dover, Kent",
    }


def test_fixed_words_match_in_any_case(site):
    site.post("a", news_access="REGISTRATION ", news_genres="press release; Op-Ed; blog, Blog")
    site.post("b", news_access="Free", news_genres="user_generated")
    site.post("c", news_access='"subscription"', news_genres="")
    site.build()
    assert site.values("access") == {"a": "Registration", "b": None, "c": "Subscription"}
    assert site.values("genres") == {
        "a": "PressRelease, OpEd, Blog",
        "b": "UserGenerated",
        "c": None,
    }


def test_fields_override_title_name_and_language(site):
    site.post("a", news_title="<i>Short</i>", news_publication="Le Soir (fr)", news_language="fr")
    site.build()
    [entry] = site.entries()
    assert (entry["title"], entry["name"], entry["language"]) == ("Short", "Le Soir", "fr")


def test_yaml_types_are_read_as_typed(site):
    site.write("a.md", "---\ntitle: 1984\nnews_keywords: [books, 2026]\nlang: no\n---\n\nText.\n")
    site.write(
        "b.md", "---\ntitle: B\nnews_language: no\nnews_stock_tickers:\n- NYSE: F\n---\n\nT\n"
    )
    site.write("c.md", "---\ntitle: C\nnews_sitemap: false\n---\n\nText.\n")
    site.build(PLUGINS=YAML, ARTICLE_LANG_URL="{slug}.html", ARTICLE_LANG_SAVE_AS="{slug}.html")
    a, b = site.entries()
    assert (a["title"], a["keywords"], a["language"]) == ("1984", "books, 2026", "no")
    assert (b["language"], b["stock_tickers"]) == ("no", "NYSE:F")


def test_a_word_that_yaml_made_a_boolean_is_not_written_as_true(site):
    fields = "news_keywords: [Oslo, NO]\nnews_stock_tickers:\n- NASDAQ: ON"
    site.write("a.md", f"---\ntitle: A\n{fields}\n---\n\nText.\n")
    result = site.build(PLUGINS=YAML, warns=True)
    assert (site.values("keywords"), site.values("stock_tickers")) == ({"a": "Oslo"}, {"a": None})
    assert result.warned("a.md", "news_keywords", "quote")
    assert result.warned("a.md", "news_stock_tickers", "quote")


def test_front_matter_that_cannot_be_read_costs_one_article(site):
    site.post("a")
    site.post("b")
    code = """
class Unprintable:
    __str__ = None
EXTRA_PATH_METADATA = {"b.md": {"news_keywords": Unprintable()}}
"""
    assert site.build(code=code, warns=True).warned("b.md", "left out")
    assert site.paths() == ["/a.html"]


def test_defaults_come_from_pelicans_own_settings(site):
    site.post("a", news_access="")
    site.post("press/b")
    site.post("ads/c")
    site.build(
        DEFAULT_METADATA={"News_Access": "Subscription"},
        EXTRA_PATH_METADATA={"press": {"news_genres": {"Blog"}}, "ads": {"news_sitemap": False}},
    )
    assert site.values("access") == {"a": None, "b": "Subscription"}
    assert site.values("genres") == {"a": None, "b": "Blog"}


def test_tags_stand_in_for_absent_keywords_when_asked(site):
    site.post("a", tags="cars, Labour")
    site.post("b", tags="cars", news_keywords="own")
    site.build()
    assert site.values("keywords") == {"a": None, "b": "own"}
    site.build(tags_as_keywords=True)
    assert site.values("keywords") == {"a": "cars, Labour", "b": "own"}


def test_a_bad_value_costs_that_value_and_names_the_fix(site):
    site.post(
        "a",
        news_genres="Blogg, Satire",
        news_access="paid",
        news_keyword="x",
        news_language="jp",
        news_title="<br>",
        news_sitemap="maybe",
        news_geo_locations="Detroit",
    )
    result = site.build(warns=True)
    [entry] = site.entries()
    assert entry.keys() == {"loc", "name", "language", "genres", "publication_date", "title"}
    assert (entry["genres"], entry["language"], entry["title"]) == ("Satire", "en", "a")
    assert result.warned(
        'content/a.md: news_genres: "Blogg" is not a genre, so it is left out. Did you mean "Blog"?'
    )
    assert result.warned("a.md", "news_access", '"paid"', "Subscription")
    assert result.warned("a.md", "news_keyword:", '"news_keywords"?')
    assert result.warned("a.md", "news_language", '"jp"', "ISO 639")
    assert result.warned("a.md", "news_title", "<br>")
    assert result.warned("a.md", "news_sitemap", "maybe", "true or false")
    assert result.warned("a.md", "Detroit", "NEWS_SITEMAP_GEO_LOCATIONS")


def test_only_the_first_five_valid_tickers_stay(site):
    bad = ["NASD:AMAT", "BSE:1", "LSE:BP", "TSX:RY", "BOM:RIL", "AAPL", "NYSE:BRK.B", "NYSE:A_B"]
    site.post("a", news_stock_tickers=", ".join([*bad, "bom:500325", "nasdaq : amat"]))
    site.post("b", news_stock_tickers="X:A, X:A, X:B, X:C, X:D, X:E, X:F")
    result = site.build(warns=True)
    assert site.values("stock_tickers") == {
        "a": "BOM:500325, NASDAQ:AMAT",
        "b": "X:A, X:B, X:C, X:D, X:E",
    }
    assert all(result.warned("a.md", f'"{ticker}"') for ticker in bad)
    assert result.warned("LSE:BP", "LON")
    assert result.warned("b.md", '"X:F"')


def test_titles_are_what_a_reader_sees(site):
    cases = {
        "Q&A with AT&T": "Q&A with AT&T",
        "Fish &amp; chips &amp;amp; peas": "Fish & chips &amp; peas",
        "Inflation <2% but rents >5%": "Inflation <2% but rents >5%",
        "If x<y then all is well": "If x<y then all is well",
        "<em>Big</em>   news<br/>today": "Big news today",
        '<a title="a > b">H</a><sub>2</sub>O<!-- note -->': "H2O",
        "&lt;b&gt; is a tag<script>run()</script>": "<b> is a tag",
        "Rain\x08&#1; 🌧 ]]> <![x] here\uffff": "Rain 🌧 ]]> <![x] here",
        "Two\n    lines": "Two lines",
        "long " * 500: " ".join(["long"] * 500),
    }
    for number, typed in enumerate(cases):
        site.post(f"a{number}", title=typed)
    site.write("b.rst", "Salt & *Pepper*\n===============\n\nText.\n")
    site.build(SITENAME="Town &amp; <b>Gown</b>")
    assert list(site.values("title").values()) == [*cases.values(), "Salt & Pepper"]
    assert set(site.values("name").values()) == {"Town & Gown"}


def test_typogrify_and_the_c_locale_leave_no_trace(site):
    site.post("a", title='Salt & "Pepper" in the EU now')
    site.build(TYPOGRIFY=True, LOCALE="C", SITENAME="Új Hírek")
    [entry] = site.entries()
    assert (entry["title"], entry["name"]) == ("Salt & “Pepper” in the EU now", "Új Hírek")


def test_an_article_with_no_title_text_or_language_is_left_out(site):
    site.post("a")
    site.post("b", title="<b>\u200b</b>")
    for name, lang in {"c": "jp", "d": "und", "e": "qaa", "f": "English"}.items():
        site.post(name, lang=lang)
    result = site.build(warns=True)
    assert site.paths() == ["/a.html"]
    assert result.warned("b.md", "title", "has no text", "news_title")
    assert all(result.warned(f"{name}.md", "so the article is", "ISO 639") for name in "cdef")
    assert "5 invalid" in result.summary


def test_languages_become_googles_codes(site):
    cases = {
        "en-US": "en",
        "pt_BR": "pt",
        "DE": "de",
        "iw": "he",
        "fra": "fr",
        "fil": "fil",
        "nb_NO.UTF-8": "nb",
        "zh-Hans": "zh-cn",
        "zh-SG": "zh-cn",
        "zh-Hans-HK": "zh-cn",
        "zh-Hant": "zh-tw",
        "zh-Hant-CN": "zh-tw",
        "zh_HK": "zh-tw",
        "": "en",
    }
    for number, lang in enumerate(cases):
        site.post(f"a{number:02}", lang=lang)
    site.build()
    assert list(site.values("language").values()) == list(cases.values())


def test_bare_zh_warns_until_it_is_mapped(site):
    site.post("a")
    assert site.build(DEFAULT_LANG="zh", warns=True).warned("NEWS_SITEMAP_LANGUAGES")
    assert site.values("language") == {"a": "zh-cn"}
    site.post("b", lang="jp")
    site.build(languages={"ZH": "zh-TW", "jp": "ja"})
    assert site.values("language") == {"a": "zh-tw", "b-jp": "ja"}


@pytest.mark.parametrize(
    ("settings", "word"),
    [
        ({"DEFAULT_LANG": "zh"}, "NEWS_SITEMAP_LANGUAGES"),
        ({"DEFAULT_METADATA": {"News_Access": "paid"}}, "DEFAULT_METADATA"),
        ({"EXTRA_PATH_METADATA": {"press": {"news_genres": "Blogg"}}}, "EXTRA_PATH_METADATA"),
        ({"save_as": "maps/news.xml"}, "NEWS_SITEMAP_SAVE_AS"),
    ],
)
def test_a_cause_in_one_setting_is_one_warning(site, settings, word):
    for name in "abc":
        site.post(f"press/{name}")
    [warning] = site.build(warns=True, **settings).warnings
    assert word in warning
    assert "2 more articles" in warning


def test_a_problem_that_fills_the_site_is_cut_short(site):
    for number in range(14):
        site.post(f"a{number}", news_access="paid")
    result = site.build(warns=True)
    assert len(result.warnings) == 11
    assert result.warned("for 4 more", "explain")


def test_a_warning_cannot_steer_the_terminal(site):
    site.post("a", news_access="\x1b[2J[bold]x")
    result = site.build(warns=True)
    assert "\x1b" not in result.log
    assert result.warned("[2J[bold]x")


def test_text_that_opens_much_and_closes_nothing_stays_as_typed(site):
    titles = ["x<!-- ", '<a b"="', "<a b='", "x<b ", "&#"]
    for number, piece in enumerate(titles):
        site.post(f"a{number}", title=piece * 100_000, slug=f"a{number}")
    site.post("b", title="<script>x" * 100_000, news_keywords="'tis, " * 100_000)
    site.build()
    wanted = [(piece * 100_000).strip() for piece in titles]
    assert list(site.values("title").values()) == [*wanted, "x" * 100_000]
    assert site.values("keywords")["b"] == "'tis"


def test_a_bad_news_language_costs_only_itself_and_a_retired_tag_is_one_warning(site):
    site.post("a", news_language="jp", news_geo_locations="Leith")
    site.post("b", news_geo_locations="Oban")
    result = site.build(warns=True)
    assert (len(result.warnings), site.values("language")) == (2, {"a": "en", "b": "en"})
    assert result.warned('news_language: "jp" is not a language, so it is left out')
