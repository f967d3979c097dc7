"""`explain --check` and `explain --github`."""

import json
import re

import pytest
from newsroom import SITE
from pelican.contents import Article
from pictures import CDN


def check(site, *args, **settings):
    site.configure(**settings)
    return site.command("explain", "--check", *args)


def test_check_is_silent_when_all_is_well(site):
    site.post("remark", title="A **big** win")
    site.post("draft", status="draft", news_genres="bad")
    site.post("old", date="2020-01-01", news_genres="bad")
    if "skip" in Article.allowed_statuses:  # Pelican 4.9 logs an error for it.
        site.post("skipped", status="skip")
    site.post("pages/about")
    del site.settings["PATH"]
    for names in ((), ("remark", "content/pages/about.md")):
        result = check(site, *names, code="import sys; sys.stdout.buffer.write(b'noise')")
        assert (result.status, result.log) == (0, "")
    assert check(site, "--github", SITEURL="").log == ""
    result = check(site, "--json")
    assert (result.status, json.loads(result.out), result.err) == (0, {"articles": []}, "")


def test_check_names_only_what_needs_a_person(site):
    site.post("fine")
    site.post("typo", date="2020-01-01", modified="2026-07-10 25:00")
    site.post("genre", title="A **big** win", news_genres="Blogg")
    result = check(site)
    assert result.status == 1
    for words in ("content/typo.md", 'Modified, "2026-07-10 25:00"', "write it like", '"Blog"?'):
        assert words in result.out
    assert not re.search("fine|Markdown|News sitemap", result.log)
    assert len(json.loads(check(site, "--json").out)["articles"]) == 2
    assert (check(site, "fine").status, check(site, "zebra").status) == (0, 2)
    assert "typo" not in check(site, "genre").log


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"max_urls": 0}, "NEWS_SITEMAP_MAX_URLS: 0"),
        ({"max_url": 5}, "no such setting"),
        ({"PLUGINS": []}, "PLUGINS"),
        ({"STATIC_PATHS": ["news-sitemap.xml"]}, "NEWS_SITEMAP_SAVE_AS"),
        ({"STATIC_PATHS": ["abcd-1234.txt"], "indexnow_key": "abcd-1234"}, "INDEXNOW_KEY"),
        ({"SITEURL": f"{SITE}/blog", "robots_txt": True}, "has no effect"),
        ({"SITEURL": "", "strict": True}, "STRICT"),
    ],
)
def test_a_wrong_setting_needs_a_person(site, settings, words):
    site.post("a")
    for name in ("news-sitemap.xml", "abcd-1234.txt"):
        site.write(name, "Mine.")
    result = check(site, "a", **settings)
    assert (result.status, words in result.out) == (1, True)


def github(site, *args, **settings):
    """Return the exit status, and each command's kind, place and message."""
    site.configure(**settings)
    result = site.command("explain", "--github", *args)
    assert all(line.startswith("| ") and "##[" not in line for line in result.err.splitlines())
    lines = result.out.splitlines()
    return result.status, [re.fullmatch(r"::(\w+) (.*?)::(.*)", line).groups() for line in lines]


def test_github_gets_each_fault_on_its_line(site):
    site.post("typo", slug="a", modified="soon")
    site.post("status", status="publish")
    site.write("rest.rst", "A\n=\n\n.. gallery:: a\n")
    site.write("yaml.md", "---\ntitle: A\n\nmodified: 2026-13-45\n---\nText.")
    site.write("quote.md", "---\ntitle: 'A\n---\nText.")
    site.post("genre", title="A **big** win", image=f"{CDN}/a", news_genres="Blogg")
    names = ("content/genre.md", *(f"{name}.md" for name in ("typo", "status", "yaml", "quote")))
    status, found = github(site, *names, "rest.rst", PLUGINS=["yaml_metadata", "news_sitemap"])
    assert (status, [each[:2] for each in found]) == (
        0,
        [
            ("error", "file=content/rest.rst,line=4"),
            ("error", "file=content/typo.md,line=3"),
            ("error", "file=content/quote.md,line=2"),
            ("error", "file=content/status.md,line=2"),
            ("error", "file=content/yaml.md,line=4"),
            ("warning", "file=content/genre.md,line=3"),
            ("notice", "file=content/genre.md"),
            ("notice", "file=content/genre.md,line=1"),
        ],
    )
    assert "cannot be read" in found[2][2]
    assert all(words in found[-2][2] for words in ("listed until Sunday", f"{CDN}/a"))
    status, found = github(site, "--check", "genre")
    assert (status, [kind for kind, _, _ in found]) == (1, ["warning"])


def test_github_gets_a_wrong_setting_on_its_line(site):
    (site.root / "publishconf.py").write_text("from pelicanconf import *")
    status, [(kind, place, _)] = github(site, "-s", "publishconf.py", max_urls=0)
    last_line = len((site.root / "pelicanconf.py").read_text().splitlines())
    assert (status, kind, place) == (2, "error", f"file=pelicanconf.py,line={last_line}")
    (site.root / "publishconf.py").write_text(
        "from pelicanconf import *\nNEWS_SITEMAP_MAX_URLS = -1"
    )
    assert github(site, "-s", "publishconf.py")[1][0][1] == "file=publishconf.py,line=2"
    status, [(kind, place, words)] = github(site, code="oops(")
    assert (status, kind, place, "SyntaxError" in words) == (
        2,
        "error",
        "file=pelicanconf.py",
        True,
    )


def test_users_text_starts_no_command(site):
    site.post("a,b%0A", news_access="5%::x")
    site.post("b", date="##[error]x")
    _, found = github(site, code="print('::add-mask::x')")
    assert [kind for kind, _, _ in found] == ["error", "warning"]
    assert found[1][1] == "file=content/a%2Cb%250A.md,line=2"
    assert '"5%25::x"' in found[1][2]


def test_the_newest_come_first_and_the_rest_are_counted(site):
    for minute in range(12):
        site.post(f"s{minute:02}", date=f"2026-07-10 09:{minute:02}", news_genres="bad")
    _, warnings = github(site)
    names = [re.search(r"\d\d", place)[0] for _, place, _ in warnings[:-1]]
    assert names == ["11", "10", "09", "08", "07", "06", "05", "04", "03"]
    assert warnings[-1][2].startswith("3 more warnings")
    log = site.command("explain", "--github", "--check", "--record", "told.json").err
    assert re.findall(r'content/s(\d\d).md:3: warning: news_genres: "bad"', log) == [
        "02",
        "01",
        "00",
    ]


def test_names_bring_their_translations_and_the_whole_sites_faults_but_no_other_story(site):
    site.post("a", status="draft")
    site.post("a-fr", slug="a", lang="fr", news_genres="bad")
    site.post("other", news_genres="bad")
    site.write("README.md", "Notes.")
    site.post("pages/broken", modified="soon")
    _, found = github(site, "content/a.md", max_url=5)
    files = {re.match("file=([^,]*)", place)[1] for _, place, _ in found}
    assert files == {"content/a.md", "content/a-fr.md", "pelicanconf.py"}
    assert check(site, "content/pages/broken.md").out.count("broken.md") == 1
    assert check(site, "content/a.md").out.count("content/") == 1


def test_a_repeated_field_is_annotated_on_the_line_that_has_the_fault(site):
    site.post("first", news_genres="Op\nNews_genres: Opinion")
    site.post("last", news_genres="Opinion\nNews_genres: Op")
    site.post("twice", modified="2026-07-10 10:00\nModified: 2026-07-10 11:00")
    assert [place.removeprefix("file=content/") for _, place, _ in github(site)[1]] == [
        "first.md,line=2",
        "last.md,line=3",
        "twice.md,line=3",
    ]


def test_paths_start_at_the_workspace(site):
    site.post("a", news_genres="bad")
    site.configure()
    result = site.command("explain", "--github", env={"GITHUB_WORKSPACE": str(site.root.parent)})
    assert result.out.startswith("::warning file=site/content/a.md,line=2::")
