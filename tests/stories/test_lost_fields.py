"""A field that Pelican takes for text gives no wrong entry. The clean source is the judge."""

import json
import os
import random
import re
from datetime import datetime

import pytest
from newsroom import EMBARGO, FUTURE, NOW, SITE
from pelican.contents import Article
from pictures import CDN

YAML = {"PLUGINS": ["yaml_metadata", "news_sitemap"]}
NOON = datetime.fromisoformat(NOW).timestamp()
WRAPPED = "Summary: The ferry is back\nafter two years"
VALUES = {
    "Status": ["draft", "hidden", "published"],
    "Date": ["2026-07-10 08:00", "2026-07-10 09:00", "2026-07-09", "2020-01-01", FUTURE],
    "Timezone": ["Asia/Tokyo", "UTC"],
    "Modified": ["2026-07-10 11:00", "2020-01-01 08:00"],
    "Lang": ["fr", "en"],
    "Category": ["Adverts", "World", "Town"],
    "Tags": ["paid, cars", "breaking", "ferry"],
    "Canonical": ["https://wire.example/a", "false"],
    "External_canonical": ["https://wire.example/b"],
    "Noindex": ["true", "false"],
    "Private": ["yes"],
    "Disallow": ["true"],
    "Password": ["s3*cr*et"],
    "Robots": ["noindex", "nofollow"],
    "Googlebot-News": ["none"],
    "Sitemap": ["false", "true"],
    "Image": [f"{CDN}/a", "Reuters"],
    "Cover": [f"{CDN}/b"],
    "Thumb": [f"{CDN}/c"],
    "News_sitemap": ["false", "true"],
    "News_language": ["de", "en"],
    "News_title": ["Another headline"],
    "News_access": ["Subscription", "open"],
    "News_keywords": ["quay\n    harbour"],
    "News_image": ["none", f"{CDN}/d"],
    "Author": ["Town desk"],
    "Weather": ["fine"],
}
SETTINGS = [
    {},
    {"exclude_categories": "Adverts", "exclude_tags": "paid"},
    {"categories": "World", "tags": "breaking"},
    {"tags_as_keywords": True, "image_fields": ["thumb", "news_image"]},
    {"DEFAULT_METADATA": {"news_sitemap": False, "image": f"{CDN}/logo"}},
    {"DEFAULT_METADATA": {"status": "draft"}},
    {"DEFAULT_LANG": "fr", "TYPOGRIFY": True, **EMBARGO},
    {"exclude_categories": "Adverts", **YAML},
]
ENDINGS = ["after {} years", "# {}", "- {}", "  {}", "\u3000{}", "... and {}", "Légende: {}"]
ENDINGS += ["[{}](https://example.org/a)", "<!-- {} -->"]
COLONS = [" :", "\u00a0:", "\u202f:", "："]


def cut_short(lines, dice, mark):
    """Yield the lines with one more at each place, and with each field's colon mistyped."""
    for place, line in enumerate([*lines, ""]):
        if line.startswith(" "):  # Any other line ends a value.
            continue
        yield [*lines[:place], dice.choice(ENDINGS).format(mark), *lines[place:]]
        if not any(each.startswith("Date") for each in lines[place:]):
            yield [*lines[:place], "", *lines[place:]]
        if ":" in line:
            yield [*lines[:place], line.replace(":", dice.choice(COLONS), 1), *lines[place + 1 :]]


def entries_by_name(site):
    return {re.search(r"/(s[\dx]+)", each.pop("loc"))[1]: each for each in site.entries()}


@pytest.mark.parametrize("seed", range(2 * len(SETTINGS)))
def test_a_source_that_is_cut_short_gives_the_clean_entry_or_a_warning(site, seed):
    dice = random.Random(seed)
    clean_names = {}
    for number, first in enumerate(VALUES):
        names = {first: None} | dict.fromkeys(dice.sample(list(VALUES), dice.randint(0, 2)))
        fields = ["Title: Ferry", *(f"{name}: {dice.choice(VALUES[name])}" for name in names)]
        dice.shuffle(fields)
        lines = "\n".join(fields).split("\n")
        site.write(f"s{number}.md", "\n".join([*lines, "", "Text."]))
        for variant, cut in enumerate(cut_short(lines, dice, f"mark{number}")):
            site.write(f"s{number}x{variant}.md", "\n".join([*cut, "", "Text."]))
            clean_names[f"s{number}x{variant}"] = f"s{number}"
    # Every warning is wanted here, and a build names only ten that are alike.
    site.always = (
        "import pelican_news_sitemap.plugin.building.warnings as w; w._REPEATS_SHOWN = 999\n"
    )
    log = "\n".join(site.run(keep_latest=False, **SETTINGS[seed % len(SETTINGS)]).warnings)
    entries = entries_by_name(site)

    assert "s3*cr*et" not in log
    for name, clean_name in clean_names.items():
        entry, clean = entries.get(name), entries.get(clean_name)
        source = (site.root / f"content/{name}.md").read_text()
        if entry != clean:
            assert f"{name}.md" in log, source
        elif entry:
            assert not re.search(rf"{name}\.md: .* is not read", log), source
        if entry:
            assert clean, source
            assert entry["language"] == clean["language"], source
            assert entry["publication_date"] == clean["publication_date"], source


def test_a_lost_correction_or_picture_costs_no_story(site):
    site.write("a.md", f"Title: A\n{WRAPPED}\nModified: 2026-07-10 11:00\nCategory: Town\n\nText.")
    site.write("b.md", f"Title: B\n{WRAPPED}\nCover: {CDN}/b\n\nText.")
    result = site.build(warns=True)
    assert (site.paths(), len(result.warnings)) == (["/a.html", "/b.html"], 2)
    assert result.warned("a.md: modified", 'line 3, "after two years"', "so it is left out")
    assert result.warned("b.md: cover", "line 3")


@pytest.mark.parametrize("settings", [{}, YAML])
def test_text_that_only_looks_like_a_field_is_quiet(site, settings):
    glued = [
        "Date: Tuesday at seven\nTitle: Head of the harbour\nStatus: open",
        "Content: ten crates\nFilename: a.csv\nSettings: none\nImage: Reuters",
        "<!--\nNoindex: true\n-->",
        "The bill, status: draft",
        "Lang: No",
        "Lang: Yes",
        "Modified: twice since 1990\nLang: Because we must.\nPrivate: James Ryan\nDate: July 10",
        "Canonical: a word of the church\nRobots: none of them work\nTimezone: Eastern",
        "Password: the word that we all forget\nURL: https://meet.example/1\nSave_as: a.pdf",
        "```\nNoindex: true\n```\n> Noindex: true\n\n- Noindex: true",
    ]
    head = "Title: A\nDate: 2026-07-10 08:00\nStatus: published"
    for number, text in enumerate(glued):
        site.write(f"s{number}.md", f"{head}\nThe council meets.\n{text}\n\nText.")
    site.post("below", "Text.\n\nLang : fr\nNoindex: true\n\nMore.")
    site.write("closed.md", "---\nTitle: A\n---\nLang: fr\nis how the form was filled in.")
    site.write(
        "facts.rst", "A\n=\n\nText.\n\n:title: A book\n:author: Its author\n:category: Verse"
    )
    assert "remark" not in site.build(**settings).summary
    assert len(site.paths()) == len(glued) + 3
    assert site.command("explain", "--check", "--record", "told.json").log == ""


def test_what_a_yaml_reader_has_read_is_not_lost(site):
    fields = "tags:\n- ferry\nnews_title: >\n  Night\n    runs\nlang : fr\n"
    fields += "date: 2026-07-10 08:00 # Local"
    site.write("a.md", f"---\ntitle: A\n{fields}\n---\nThe ferry runs.")
    site.build(tags_as_keywords=True, **YAML)
    assert site.values("language") == {"a-fr": "fr"}


def test_a_list_of_tags_that_markdown_cut_off_is_lost_too(site):
    site.write("a.md", "---\ntitle: A\ntags:\n  - cars\n  - paid\n---\nText.")
    site.write("b.md", "---\ntitle: B\ntags:\n  - cars\n---\nText.")
    result = site.build(warns=True, exclude_tags="paid")
    assert (site.paths(), len(result.warnings)) == (["/b.html"], 1)
    assert result.warned("a.md: tags", "line 4", "on one line")


def test_a_lost_category_is_read_as_pelican_more_categories_would(site):
    site.write("a.md", "Title: A\nCategory : Town, Adverts/Cars\n\nText.")
    site.write("b.md", "Title: B\nCategory : Town, Sport\n\nText.")
    plugins = ["more_categories", "news_sitemap"]
    assert site.build(warns=True, PLUGINS=plugins, exclude_categories="Adverts").warned("a.md")
    assert site.paths() == ["/b.html"]


@pytest.mark.parametrize("subsites", [{}, {"fr": {}}])
def test_a_lost_slug_is_told_only_if_it_would_link_two_entries(site, subsites):
    site.post("a", lang="en")
    site.post("old", lang="en", date="2020-01-01")
    site.post("b-fr", lang="fr", slug="pair")
    for name, lang, slug in (("a-fr", "fr", "a"), ("old-fr", "fr", "old"), ("b", "en", "pair")):
        site.write(f"{name}.md", f"Title: A\nLang: {lang}\nSlug : {slug}\n\nText.")
    plugins = ["i18n_subsites", "news_sitemap"]
    result = site.build(warns=True, PLUGINS=plugins, I18N_SUBSITES=subsites)
    assert sorted(each.partition(": slug")[0] for each in result.warnings) == [
        "content/a-fr.md",
        "content/b.md",
    ]
    site.build(hreflang=False)


def test_a_lost_date_is_told_if_either_date_would_list_the_story(site):
    site.write("2026-08-01-ahead.md", "Title: A\nDate : 2026-07-10 08:00\n\nText.")
    site.write("2026-07-10-today.md", "Title: A\nDate : 2020-01-01 08:00\n\nText.")
    site.write("checked-out.md", "Title: A\nDate : 2026-07-10 08:00\n\nText.")
    site.write("archive.md", "Title: A\nDate : 2020-01-01 08:00\n\nText.")
    for name in ("checked-out", "archive"):
        os.utime(site.root / f"content/{name}.md", (NOON, NOON))
    result = site.build(warns=True, DEFAULT_DATE="fs")
    told = {re.search(r"(\w+)\.md: date", each)[1] for each in result.warnings}
    assert (told, site.paths()) == ({"ahead", "today", "out"}, [])


def test_no_plugin_is_shown_the_story_as_it_was_meant(site):
    site.write("a.md", "Title: A\nLang : fr\n\nText.")
    code = "pelican.signals.content_object_init.connect(lambda c: print('Saw', c.lang), weak=False)"
    assert re.findall(r"Saw (\w+)", site.build(code=code, warns=True).out) == ["en"]


def test_a_lost_password_is_never_shown(site):
    site.write("a.md", "Title: A\nPassword : s3cret\nLang: fr\n\nText.")
    site.write("b.md", "Password\u00a0: s3cret\nTitle: B\n\nText.")
    site.write("c.rst", "C\n=\n\nText.\n\n:password: s3cret\n")
    site.write("d.md", "---\ntitle: D\npassword:\n  s3cret\n---\nText.")
    said = site.build(warns=True).log + site.command("explain").log
    annotations = site.command("explain", "--github").out
    assert "s3cret" not in said + annotations
    assert "file=content/a.md,line=2::password" in annotations


@pytest.mark.parametrize("colon", COLONS)
def test_a_mistyped_colon_is_named_with_a_fix_that_works(site, colon):
    sources = {
        "status.md": f"Title: A\nStatus{colon} draft\n\nText.",
        "first.md": f"Title{colon} A\nDate: 2026-07-10\n\nText.",
        "old.md": f"Title: A\nDate: 2020-01-01\nStatus{colon} draft\n\nText.",
        "last.md": f"Title: A\nDate: 2020-01-01\n\nText.\n\nStatus{colon} draft",
    }
    for name, text in sources.items():
        site.write(name, text)
    site.post("sound")
    assert site.build(warns=True).warned("status.md", "line 2", '"Name: value"')
    assert site.paths() == ["/sound.html"]
    check = site.command("explain", "--check").out
    assert re.findall(rf"still public at {SITE}/(\w+)", check) == ["status", "last", "old"]
    assert "its Title is not read, as line 1, " in check


def test_a_no_break_space_hides_no_status_in_yaml_either(site):
    site.write("a.md", "---\ntitle: A\nstatus\u00a0: draft\n---\nText.")
    assert site.build(warns=True, **YAML).warned("a.md", "line 3", "Type a plain colon")
    assert ((site.output / "a.html").exists(), site.paths()) == (True, [])
    assert "still public" in site.command("explain", "--check").out


def test_a_rest_field_in_the_text_gets_a_remark_by_the_same_rule(site):
    fields = {"lang": "fr", "canonical": "https://wire.example/a", "modified": "2026-07-10 11:00"}
    for name, value in (fields | {"category": "Adverts", "tags": "cars"}).items():
        site.write(f"{name}.rst", f"A\n=\n\nText.\n\n:{name}: {value}\n")
    assert "4 remarks" in site.build(exclude_categories="Adverts").summary
    assert len(site.paths()) == 5
    told = {name for name, each in site.explain().items() if "up there" in str(each["problems"])}
    assert told == {*fields, "category"}
    assert site.command("explain", "--check").log == ""


@pytest.mark.parametrize(
    "line", ["title: Ferry: fares rise", 'title: "Never" again', 'title: A\nsummary: Why: a "b"']
)
def test_yamls_unquoted_colon_gets_a_fix_that_works(site, line):
    site.write("a.md", f"---\ndate: 2026-07-10 08:00\n{line}\n---\nText.")
    fix = re.search("put the value in quotes: (.*)", site.explain(**YAML)["a"]["detail"])
    assert bool(fix) == ("Never" not in line)
    if fix:
        *sound, faulty = line.split("\n")
        assert json.loads(fix[1].partition(": ")[2]) == faulty.partition(": ")[2]
        site.write("a.md", "\n".join(["---", *sound, fix[1], "---", "Text."]))
        site.build()
        assert site.paths() == ["/a.html"]


def test_no_fix_for_a_colon_offers_a_value_that_is_cut_short(site):
    site.write("a.md", f"---\ntitle: A\nsummary: Why: {'word ' * 60}\n---\nText.")
    assert site.explain(**YAML)["a"]["detail"].endswith("put the value in quotes")


def test_hugos_and_jekylls_words_are_told_unless_pelican_withholds_the_story(site):
    old = {"date": "2020-01-01"}
    site.post("hugo", draft="True", **old)
    site.write("jekyll.md", "---\ntitle: A\npublished: false\n---\nText.")
    site.write("cut.md", f"Title: A\n{WRAPPED}\nDraft: yes\n\nText.")
    site.post("waiting", draft="true", date=FUTURE)
    site.post("meant", draft="false", published="2026-07-10")
    site.post("both", draft="true", status="draft")
    site.post("hidden", published="false", status="hidden")
    site.post("by-plugin", draft="true", desk="town")
    site.always = """
def withhold(content):
    if hasattr(content, "desk"):
        content.status = "draft"
pelican.signals.content_object_init.connect(withhold, weak=False)
"""
    result = site.build(warns=True, **EMBARGO, **YAML)
    assert [each.partition(":")[0] for each in result.warnings] == [
        "content/cut.md",
        "content/jekyll.md",
    ]
    assert site.paths() == ["/meant.html"]
    check = site.command("explain", "--check").out
    assert set(re.findall(r"content/(\S+)\.md", check)) == {"hugo", "jekyll", "cut", "waiting"}
    assert (check.count("still public"), check.count("Write Status: draft")) == (3, 4)


def test_a_setting_in_hugos_words_costs_no_story(site):
    site.post("a")
    assert "1 remark" in site.build(DEFAULT_METADATA={"draft": True}).summary
    assert site.paths() == ["/a.html"]


def test_fields_below_a_blank_line_are_lost_but_a_box_of_facts_is_text(site):
    head = "Title: A\nDate: 2026-07-10 08:00\nLang: en\nNews_sitemap: true"
    lost = ["News_sitemap: false", "Author: Desk\n\nCanonical: https://wire.example/a"]
    facts = ["Date: 9 August 2026\nCover: $10\nImage: AP/Reuters", "Lang: fr", "Title: A book"]
    for number, fields in enumerate(lost + facts):
        site.write(f"s{number}.md", f"{head}\n\n{fields}\n\nText.")
    result = site.build(warns=True, DEFAULT_METADATA={"cover": f"{CDN}/logo"})
    assert (site.paths(), len(result.warnings)) == (["/s2.html", "/s3.html", "/s4.html"], 2)
    assert result.warned("s0.md", "Remove the blank line 5.", "only one News_sitemap")
    assert result.warned("s1.md", "Remove the blank line 5, and any other between two fields.")


def test_a_date_below_a_blank_line_is_lost_if_the_story_has_no_other(site):
    for name in ("alone", "2026-07-10-named"):
        site.write(f"{name}.md", "Title: A\n\nDate: 2026-07-10 08:00\n\nText.")
        os.utime(site.root / f"content/{name}.md", (NOON, NOON))
    [warning] = site.build(warns=True, DEFAULT_DATE="fs").warnings
    assert ("alone.md: date" in warning, site.paths()) == (True, ["/2026-07-10-named.html"])


@pytest.mark.parametrize("title", ["Mayor is\n  cleared", ">-\n  Mayor is cleared"])
def test_a_headline_that_a_cms_wrapped_is_listed_only_whole(site, title):
    site.write("a.md", f"---\ntitle: {title}\n---\n\nText.")
    site.write("b.md", f"---\nnews_title: Cleared\ntitle: {title}\n---\n\nText.")
    site.write("c.md", "Title: Mayor\n  The story begins at once.\n\nText.")
    [warning] = site.build(warns=True).warnings
    assert 'a.md: title: "Mayor is cleared" is read only in part, as line 3' in warning
    assert site.values("title") == {"b": "Cleared", "c": "Mayor"}
    site.build(**YAML)
    assert site.values("title")["a"] == "Mayor is cleared"


def test_a_headline_that_yaml_cuts_at_a_hash_gets_a_fix_that_works(site):
    headline = 'Harbour "ranked" #1 in the country'
    site.write("a.md", f"---\ntitle: {headline}\n---\n\nText.")
    for number, sound in enumerate(["'Quay #2'", '"Quay" # A note', "Quay#2", ">-\n  Quay #2"]):
        site.write(f"s{number}.md", f"---\ntitle: {sound}\n---\n\nText.")
    assert "1 remark" in site.build(**YAML).summary
    [remark] = site.explain()["a"]["problems"]
    site.write("a.md", f"---\n{remark.partition('in quotes: ')[2]}\n---\n\nText.")
    assert "remark" not in site.build().summary
    assert site.values("title")["a"] == headline


def test_judging_again_logs_and_prints_nothing(site):
    site.write("a.md", f"Title: A\n{WRAPPED}\nTags: \U0001f525\n\nText.")
    site.write("b.md", f"Title: B\n{WRAPPED}\nModified: 2020-01-01 08:00 EDT\n\nText.")
    result = site.build("--fatal", "warnings", exclude_tags="paid")
    assert (site.paths(), "EDT" in result.log) == (["/a.html", "/b.html"], False)


def test_judging_again_keeps_to_the_time_that_is_asked_for(site):
    site.write("a.md", f"Title: A\nDate: {FUTURE}\n{WRAPPED}\nStatus: draft\n\nText.")
    site.write("b.md", f"Title: B\nDate: {FUTURE}\n{WRAPPED}\nAuthor: Desk\n\nText.")
    articles = site.explain("--now", "2999-01-01 11:00", **EMBARGO)
    assert (articles["a"]["reason"], articles["b"]["reason"]) == ("invalid", "listed")


def test_of_many_lost_fields_few_are_judged_alone(site):
    fields = [f":place {number}: Quay\n" for number in range(512)]
    site.write("a.rst", "A\n=\n\nText.\n\n" + "".join([*fields[:99], ":lang: fr\n", *fields[99:]]))
    code = """
from pelican_news_sitemap.plugin.reading import mending
def counted(*args, real=mending.with_fields):
    print("Judged")
    return real(*args)
mending.with_fields = counted
"""
    result = site.build(code=code)
    assert "1 remark" in result.summary
    assert 0 < result.out.count("Judged") < 30


def test_no_name_of_an_articles_own_costs_a_story(site):
    names = {*dir(Article), *vars(Article("", {"title": "A"})), "authors", "photo_image"}
    names = sorted(each for each in names if not each.startswith("_"))
    for name in names:
        site.write(f"{name}.md", f"Title: A\n\n{name}: Harbour and quay\n\nText.")
    site.build()
    assert len(site.paths()) == len(names)
