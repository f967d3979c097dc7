"""Front matter as it was typed. Pelican's own reading says what is a field."""

import os
from datetime import UTC, datetime, timedelta

import pytest
from newsroom import SITE
from pictures import CDN

YAML = {"PLUGINS": ["yaml_metadata", "news_sitemap"]}
EDT = "2026-07-10 05:00 EDT"
HTML = "<html><head><title>A</title>{}</head><body>{}</body></html>"


def test_the_warning_on_a_zone_survives_any_form_that_pelican_reads(site):
    in_yaml = [
        f"date: {EDT} # local",
        f"seo.title: b\ndate: '{EDT}'",
        f'"Date" : "{EDT}"  # local',
        f"date:\n  {EDT}",
        "date: 2026-07-10 05:00\n  EDT",
        f"date: >-\n  {EDT}",
        f"date: &when !!str {EDT}",
        f"tags:\n- a\n\n# date: 2026-07-10 05:00\ndate: {EDT}",
        f"event:\n  date: 2026-07-10\ndate: {EDT}",
    ]
    sources = {f"y{n}.md": f"---\ntitle: A\n{each}\n---\nText." for n, each in enumerate(in_yaml)}
    sources |= {
        "flow.md": f"---\n{{title: A, date: {EDT}, slug: flow}}\n---\nText.",
        "windows.md": f"\ufeffTitle: A\r\n DATE:\t{EDT}\r\n\r\nText.",
        "underscore.md": "Title: A\nDate: 2026-07-10_05:00_EDT\n\nText.",
        "role.rst": f".. role:: red\n\nA\n=\n\n:date: {EDT}\n\nText.",
        "marked.rst": f"A\n=\n\n:date: :literal:`{EDT}`\n\nText.",
        "wrapped.rst": "A\n=\n\n:date: 2026-07-10 05:00\n   EDT\n\nText.",
        "page.html": HTML.format(f'<meta\ncontent="{EDT}" name="Date">', "Text."),
    }
    for name, text in sources.items():
        site.write(name, text)
    site.configure(**YAML)
    articles = site.explain()
    told = {name for name, each in articles.items() if "ignores EDT" in "".join(each["problems"])}
    assert told == {name.partition(".")[0] for name in sources}


def test_a_line_of_the_text_is_no_field(site):
    text = f"![x]({CDN}/a)\n\nImage: Coast Wire\n\nDescription: tall\n\nDate: {EDT}\n\nDate: 2026"
    site.post("a", text)
    site.post("b", text, date="2026-07-10 09:00")
    site.post("2026-07-10-c", "Date: July 10")
    site.build(markup=True, DEFAULT_METADATA={"image": f"{CDN}/logo", "description": "The site's"})
    assert site.values("image") == {"a": f"{CDN}/a", "b": f"{CDN}/a", "2026-07-10-c": f"{CDN}/logo"}
    assert '"description":' not in (site.output / "a.html").read_text()


def test_a_date_that_pelican_fills_in_is_no_date(site):
    now = datetime.now(UTC)
    forms = {"%Y": "month and day", "%Y-%m": "day", "%B %Y": "day", "%B %d": "year"}
    for number, form in enumerate(forms):
        site.post(f"s{number}", date=f"{now:{form}}")
    site.write("yaml.md", f"---\ntitle: A\ndate: {now.year} # to do\n---\nText.")
    site.post(f"{now:%Y-%m}_named")
    site.post("whole", date=f"{now:%d %B %Y}")
    site.post("excluded", date=f"{now:%Y}", news_sitemap="false")
    site.post("archive", date="2019")
    pattern = r"(?P<date>\d{4}-\d\d)_.*"
    result = site.build(now=None, markup=True, FILENAME_METADATA=pattern, warns=True, **YAML)
    assert site.paths() == ["/whole.html"]
    assert len(result.warnings) == len(forms) + 2
    for number, missing in enumerate(forms.values()):
        assert result.warned(f"s{number}.md", f"lacks its {missing},")
    assert "NewsArticle" not in (site.output / "s0.html").read_text()
    assert site.explain()["yaml"]["reason"] == "undated"


def test_a_files_time_is_no_date_but_a_files_name_is(site):
    site.post("checked-out")
    site.post("corrected", modified="2026-07-10 11:00")
    site.post("untouched")
    os.utime(site.root / "content/untouched.md", (10**9, 10**9))
    site.post("2026-07-10-named")
    site.post("given")
    given = {"given.md": {"date": datetime(2026, 7, 10, 9)}}
    result = site.build(DEFAULT_DATE="fs", EXTRA_PATH_METADATA=given, markup=True)
    assert site.paths() == ["/given.html", "/2026-07-10-named.html"]
    assert "1 remark" in result.summary
    assert "NewsArticle" not in (site.output / "untouched.html").read_text()
    undated = {name for name, each in site.explain("--all").items() if each["reason"] == "undated"}
    assert undated == {"checked-out", "corrected", "untouched"}


CUT_OFF = {  # Each source, and the line that ends its front matter.
    "wrapped": ("Title: A\nSummary: One\ntwo\nStatus: draft\n\nText.", 'line 3, "two"'),
    "listed": ("---\ntitle: A\nx:\n  - cars\nnews-sitemap: no\n---\nText.", 'line 4, "  - cars"'),
    "comment": ("---\ntitle: A\n# Later\nstatus: draft\n---\nText.", 'line 3, "# Later"'),
    "blank": ("---\ntitle: A\n\nstatus: draft\n---\nText.", "line 3, which is blank"),
    "spaced": ("Title: A\r\nStatus : draft\r\n\r\nText.", 'line 2, "Status : draft"'),
    "accent": ("Title: A\nLégende: x\nSTATUS: hidden\n\nText.", 'line 2, "Légende: x"'),
}


def test_a_story_whose_status_was_cut_off_stays_out(site):
    for name, (text, _) in CUT_OFF.items():
        site.write(f"{name}.md", text)
    site.write("paywall.md", "Title: A\nSummary: One\ntwo\nNews_access: Subscription\n\nText.")
    site.write("prose.md", "Title: A\n\nStatus: the quay is open.")
    site.write("rule.md", "---\nTitle: A\n\nText.\n\nStatus: open\n\n---\n")
    result = site.build(warns=True)
    assert site.paths() == ["/paywall.html", "/prose.html", "/rule.html"]
    assert len(result.warnings) == len(CUT_OFF) + 1
    for name, (_, line) in CUT_OFF.items():
        assert result.warned(f"{name}.md", line, "the article is left out")
    assert result.warned("paywall.md", "news_access", "line 3", "so it is left out")
    site.build(now="2026-08-01", warns=False)
    assert site.paths() == ["/paywall.html"]  # The bare address of an empty window.


def test_a_yaml_reader_reads_on_where_markdown_stops(site):
    nested = "links:\n- title: B\n  status: open"
    site.write("a.md", f"---\ntitle: A\n{nested}\nnews_sitemap: yes\n---\nStatus: closed")
    site.build(**YAML)
    assert site.paths() == ["/a.html"]


@pytest.mark.parametrize("typogrify", [False, True])
def test_yamls_marks_get_a_remark_only_if_they_stay_in_the_headline(site, typogrify):
    marked = ['"Ferry: fares rise"', "'It''s back'", "'\"Never\", she said'"]
    marked += [] if typogrify else [">-\n    Ferry"]  # Typogrify fails on two lines.
    for number, title in enumerate(marked):
        site.write(f"s{number}.md", f"---\ntitle: {title}\n---\nText.")
    site.post("plain", title='"A quotation"')
    articles = site.explain(TYPOGRIFY=typogrify)
    told = {name for name, each in articles.items() if "YAML" in "".join(each["problems"])}
    assert told == {f"s{number}" for number in range(len(marked))}
    assert "remark" not in site.build(**YAML).summary


def test_a_password_keeps_a_story_out_and_is_never_shown(site):
    site.post("locked", password="off")
    site.post("open", password="")
    site.post("secret", password="s3cret")
    site.build()
    assert site.paths() == ["/open.html"]
    assert site.explain()["locked"]["reason"] == "noindex"
    assert "s3cret" not in site.command("explain", "secret").log


def test_an_empty_slug_is_a_warning_only_if_the_address_has_it(site):
    site.post("signs", title="???")
    assert site.run(SLUGIFY_SOURCE="title").warned("signs.md", f"{SITE}/.html", "Give it a Slug")
    assert site.paths() == ["/.html"]
    by_date = dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{date:%H%M}.html")
    assert not site.run(**by_date).warned("Give it a Slug")


@pytest.mark.parametrize("pages", ["", "category/{slug}.html"])
def test_a_filter_sees_one_category_with_or_without_category_pages(site, pages):
    site.post("Paid Posts/cars")
    site.post("Paid Posts/own", category="News")
    site.post("news/quay")
    site.post("loose")
    site.configure(CATEGORY_SAVE_AS=pages, DEFAULT_CATEGORY="Town")
    for filters, listed in [
        ({"exclude_categories": "paid-posts"}, {"own", "quay", "loose"}),
        ({"exclude_categories": None, "categories": "news"}, {"own", "quay"}),
        ({"categories": "town"}, {"loose"}),
        ({"categories": "news", "DEFAULT_METADATA": {"category": "Other"}}, {"own", "quay"}),
    ]:
        assert "typo" not in site.build(**filters).summary
        assert site.values("title").keys() == listed


def test_a_date_counts_only_if_it_is_whole_in_either_field_and_at_any_age(site):
    yesterday = f"{datetime.now(UTC) - timedelta(days=1):%Y-%m-%d %H:%M}"
    site.post("time", date=yesterday, modified="00:00:01")
    site.write("yaml.md", f"---\ntitle: A\ndate: {yesterday}\nmodified: '00:00:01'\n---\nText.")
    site.write("rest.rst", f"A\n=\n\n:date: {yesterday}\n:modified: 00:00:01\n\nText.")
    site.post("whole", date=yesterday, modified=f"{datetime.now(UTC):%d %B %Y} 00:00:01")
    site.post("old", date="2020-03-01 08:00", modified="January 1")
    site.post("month", date="2020-03")
    assert "3 remarks" in site.build(now=None, markup=True, **YAML).summary
    assert [name for name, lastmod in site.values("lastmod").items() if lastmod] == ["whole"]
    pages = {path.stem: path.read_text() for path in site.output.glob("*.html")}
    assert [name for name in pages if "dateModified" in pages[name]] == ["whole"]
    assert [name for name in pages if "datePublished" not in pages[name]] == ["month"]

    articles = site.explain()
    assert articles.keys() == {"time", "yaml", "rest", "whole"}
    assert "lacks its year, month and day," in articles["rest"]["problems"][0]
    assert "lacks its year," in site.explain("old")["old"]["problems"][0]
    assert "lacks its day," in site.explain("month")["month"]["problems"][0]
    assert site.command("explain", "--check", "month", "old", "time").status == 0


def test_an_archive_of_partial_dates_is_no_fault(site):
    site.post("a", date="2020-03")
    site.configure()
    assert site.command("explain", "--check", "--record", "told.json").log == ""
