import gzip

import pytest
from newsroom import NOW, SITE, posix_only
from sitemaps import DECLARATION, NAMESPACES, index, link, url, urlset

GOOD = urlset(url())
A, B = f"{SITE}/a.html", f"{SITE}/b.html"
DATE = "2026-07-10T09:00:00Z"
IMAGE = f"<image:image><image:loc>{SITE}/p.png</image:loc></image:image>"
TITLE = "<news:title>Flood</news:title>"


ORDINARY = {
    "bom and crlf": "\ufeff" + GOOD.replace("\n", "\r\n"),
    "no declaration": GOOD.removeprefix(DECLARATION),
    "cdata": GOOD.replace("Flood", "<![CDATA[A & <B>]]>"),
    "prefixes": GOOD.replace("news:", "n:").replace("xmlns:news", "xmlns:n"),
    "white space": GOOD.replace(">en<", ">\n en <")
    .replace(A, f" {A}\n")
    .replace(DATE, f" {DATE} "),
    "comments": GOOD.replace("Flood", "<!-- <!DOCTYPE --> Flood").replace(
        "<urlset", "<!-- x --><urlset"
    ),
    "stylesheet": GOOD.replace("<urlset", '<?xml-stylesheet href="a.xsl"?><urlset'),
    "extension": urlset(url(extra='<v:video xmlns:v="urn:video"><v:title/></v:video>')),
    "atom link": urlset(url(extra='<link xmlns="http://www.w3.org/2005/Atom" hreflang="en"/>')),
    "hints": GOOD.replace("</loc>", "</loc><changefreq>never</changefreq><priority>.5</priority>"),
    "lowest priority": GOOD.replace("</loc>", "</loc><priority>0.0</priority>"),
    "highest priority": GOOD.replace("</loc>", "</loc><priority>1.0</priority>"),
    "five tickers": GOOD.replace("NYSE:A", "X:A, X:B, X:C, X:D, X:E"),
    "no ticker": GOOD.replace("NYSE:A", ""),
    "link with no language": urlset(url(extra='<xhtml:link rel="amphtml" href="a"/>')),
    "names like Google's": urlset(
        url(extra='<news xmlns="urn:a"/><image xmlns="urn:a"><loc/></image>')
    ),
    "extension of the file": GOOD.replace("</urlset>", '<note xmlns="urn:a"/></urlset>'),
    "1,000 images": urlset(url(extra=IMAGE * 1000)),
    "bare address": urlset(f"<url><loc>{A}</loc><lastmod>2020-01-01</lastmod></url>"),
    "gzip": gzip.compress(GOOD.encode(), mtime=0),
    "no seconds": urlset(url(date="2026-07-10T09:00+01:00")),
    "fraction": urlset(url(date="2026-07-10T09:00:30.45-01:00")),
    "48 hours old": urlset(url(date="2026-07-08T12:00:00Z")),
    "15 minutes ahead": urlset(url(date="2026-07-10T12:15:00Z")),
    "a day that ended last in the west": urlset(url(date="2026-07-07")),
    "a day that has begun in the east": urlset(url(date="2026-07-11")),
    "1,000 entries": urlset(*(url(f"{SITE}/{n}") for n in range(1000))),
    "x-default": urlset(url(extra=link("x-default", A) + link("zh-Hant-TW", B))),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_files_pass(check, write, name):
    assert check(write("s.xml", ORDINARY[name])) == []


FAULTS = [
    ("error malformed", "Flood", "AT&T", 10),
    ("error malformed", "</urlset>", "", 15),
    ("error malformed", GOOD, "", 1),
    ("error doctype", "<urlset", '<!DOCTYPE u [<!ENTITY a "b">]>\n<urlset', 2),
    ("error html-page", GOOD, "<!doctype html><title>Not found</title>", 1),
    ("error not-a-sitemap", GOOD, "<rss/>", 1),
    ("error encoding", "UTF-8", "ISO-8859-1", 1),
    ("error namespace", "schemas/sitemap/0.9", "schemas/sitemap/0.84", 2),
    ("error namespace", "http://www.google.com/schemas/sitemap-news", "https://g.co/news", 5),
    ("error namespace", "</urlset>", '<url xmlns=""/></urlset>', 14),
    ("error unknown-tag", "</urlset>", "<sitemap/></urlset>", 14),
    ("error unknown-tag", DATE, f"<b>{DATE}</b>", 9),
    ("error empty-tag", DATE, "", 9),
    ("error invalid-address", "</url>", link("en", A) + link("de", "b") + "</url>", 13),
    ("error missing-tag", TITLE, "", 5),
    ("error missing-tag", f"<loc>{A}</loc>", "", 3),
    ("error missing-tag", "<news:language>en</news:language>", "", 6),
    ("error missing-tag", "</news:news>", "</news:news><image:image/>", 12),
    ("error repeated-tag", "</news:news>", "</news:news><news:news/>", 12),
    ("error unknown-tag", TITLE, f"{TITLE}<news:author/>", 10),
    ("error unknown-tag", "Flood", "<b>Flood</b>", 10),
    ("error empty-tag", "Flood", " ", 10),
    ("error empty-tag", ">Times<", "><", 6),
    ("error invalid-address", A, "/a.html", 4),
    ("error invalid-address", A, f"{SITE}/a b", 4),
    ("error invalid-address", A, f"{SITE}/100%", 4),
    ("error invalid-address", A, f"{SITE}/{'a' * 2028}", 4),
    (
        "error invalid-address",
        "</url>",
        "<image:image><image:loc>a</image:loc></image:image></url>",
        13,
    ),
    ("error invalid-date", DATE, "2026-07-10T09:00:00", 9),
    ("error invalid-date", DATE, "2026-02-30", 9),
    ("error invalid-date", DATE, "20260710", 9),
    ("error invalid-date", "</loc>", "</loc><lastmod>today</lastmod>", 4),
    ("error invalid-language", ">en<", ">en-US<", 6),
    ("error invalid-language", ">en<", ">jp<", 6),
    ("error invalid-language", ">en<", ">zh-CN<", 6),
    ("error invalid-access", "Subscription", "Paid", 7),
    ("error invalid-genre", "OpEd", "oped", 8),
    ("error invalid-ticker", "NYSE:A", "AAPL", 11),
    ("error invalid-ticker", "NYSE:A", "NYSE:BRK.B", 11),
    ("error invalid-ticker", "NYSE:A", "X:A, X:B, X:C, X:D, X:E, X:F", 11),
    ("error invalid-value", "</loc>", "</loc><changefreq>Daily</changefreq>", 4),
    ("error invalid-value", "</loc>", "</loc><priority>1.1</priority>", 4),
    ("error invalid-value", "</loc>", "</loc><priority>0,5</priority>", 4),
    ("error namespace", "</url>", '<image xmlns="urn:sitemap-image/1"><loc/></image></url>', 13),
    ("error namespace", "</url>", '<link xmlns="https://w3.org/xhtml" hreflang="en"/></url>', 13),
    ("warning tag-order", "</url>", "<lastmod>2026-07-10</lastmod></url>", 13),
    *[("warning bare-zh", ">en<", f">{code}<", 6) for code in ("zho", "chi", "cmn")],
    ("warning ticker-exchange", "NYSE:A", "NASD:AMAT", 11),
    ("warning too-old", DATE, "2026-07-08T11:59:59Z", 9),
    ("warning too-old", DATE, "2026-07-06", 9),
    ("warning future", DATE, "2026-07-10T12:15:01Z", 9),
    ("warning future", DATE, "2026-07-12", 9),
    ("warning empty", url(), "", 2),
    ("warning repeated-address", url(), url() * 2, 15),
    ("warning tag-order", "</news:news>", "<news:keywords>x</news:keywords></news:news>", 12),
    ("warning retired-tag", TITLE, f"{TITLE}<news:geo_locations>x</news:geo_locations>", 10),
    ("warning bare-zh", ">en<", ">zh<", 6),
    ("warning name-parenthetical", ">Times<", ">Times (paid)<", 6),
    ("warning outside-folder", url(), url() + url("https://www.example.com/b"), 15),
    ("warning hreflang", "</url>", link("en_GB", A) + "</url>", 13),
    ("warning hreflang", "</url>", link("", A) + "</url>", 13),
    ("warning hreflang", "</url>", link("de", B) + "</url>", 3),
    ("warning hreflang", url(), url(extra=link("en", A) + link("de", B)) + url(B), 4),
]


@pytest.mark.parametrize(("finding", "old", "new", "line"), FAULTS, ids=[x[0] for x in FAULTS])
def test_each_fault_is_one_finding_at_its_line(check, write, finding, old, new, line):
    path = write("s.xml", GOOD.replace(old, new))
    assert check(path) == [finding]
    assert (check.findings[0]["file"], check.findings[0]["line"]) == (path.as_posix(), line)


@pytest.mark.parametrize(
    ("code", "make"),
    [
        ("encoding", lambda: GOOD.encode("utf-16")),
        ("encoding", lambda: GOOD.replace("Flood", "Café").encode("latin-1")),
        ("bad-gzip", lambda: gzip.compress(GOOD.encode())[:-20]),
        ("too-large", lambda: GOOD.encode().ljust(52_428_801)),
        ("too-large", lambda: gzip.compress(b" " * 2**20) * 2000),
        ("too-many-entries", lambda: urlset(url(extra=IMAGE * 1001))),
        ("too-many-entries", lambda: urlset(*(url(f"{SITE}/{n}") for n in range(1001)))),
        (
            "too-many-entries",
            lambda: urlset(*(f"<url><loc>{A}{n}</loc></url>" for n in range(50_001))),
        ),
    ],
)
def test_files_past_a_limit_are_refused(check, write, code, make):
    assert check(write("s.xml", make())) == [f"error {code}"]


def test_a_file_of_exactly_50_mib_passes(check, write):
    padding = "<!--" + "x" * (52_428_800 - len(GOOD) - 7) + "-->"
    assert check(write("s.xml", GOOD.replace("</urlset>", f"{padding}</urlset>"))) == []


def test_all_findings_come_in_one_run_up_to_a_break(check, write):
    text = urlset(url(date="x"), url("b").replace(">en<", ">zh<"), "<url>&</url>")
    found = ["error invalid-date", "error invalid-address", "warning bare-zh", "error malformed"]
    assert check(write("s.xml", text)) == found


def test_a_flood_of_one_finding_is_counted(check, write, monkeypatch):
    monkeypatch.setattr("pelican_news_sitemap.checker.findings.MAX_FINDINGS", 5_000)
    assert len(check(write("s.xml", urlset("<url/>" * 2500)))) == 2001
    assert check.findings[-1]["message"].startswith("500 more")
    entry = f"<url><loc>{A}</loc>{'<a/>' * 100}</url>"
    assert "warning not-checked" in check(write("s.xml", urlset(entry * 52)))


def test_a_limit_of_the_checkers_own_is_not_googles_refusal(check, write):
    huge_entry = url(extra="<a xmlns='x'/>" * 200_000)
    assert check(write("s.xml", urlset(huge_entry))) == ["warning not-checked"]
    write("s.xml", GOOD)
    write("feed.xml", f"{DECLARATION}<rss/>")
    write("list.txt", f"\ufeff{A}\r\n")
    locs = (f"{SITE}/{name}" for name in ("s.xml", "feed.xml", "list.txt"))
    assert check(write("i.xml", index(*locs))) == ["warning not-checked"] * 2


def bare(*locs):
    return urlset(*(f"<url><loc>{loc}</loc></url>" for loc in locs))


def test_an_ordinary_sitemap_is_no_news_and_no_alarm_beside_one(check, write):
    assert check(write("all.xml", bare(A, B, B, "https://example.org/c"))) == ["warning no-news"]
    assert check(write("i.xml", index(f"{SITE}/all.xml"))) == ["warning no-news"]
    both = write("i.xml", index(f"{SITE}/all.xml", f"{SITE}/news.xml"))
    write("a.html", "page")
    for news in (GOOD, bare(A)):
        write("news.xml", news)
        assert check(both) == check(both.parent) == []
    write("all.xml", bare(A, B, "relative"))
    assert check(both) == ["error invalid-address"]


def test_the_odd_host_is_blamed_and_not_the_usual_one(check, write):
    odd = "https://blog.example.com/x"
    assert check(write("s.xml", urlset(url(odd), url(A), url(B)))) == ["warning outside-folder"]
    assert odd in check.findings[0]["message"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Flood", "A&nbsp;flood", "s.xml:10: error malformed: &nbsp; is an entity"),
        ("<?xml", "\n<?xml", "Remove all that comes before it"),
        (">en<", ">en-US<", 'Use "en".'),
        (DATE, "2026-06-30T12:00:00Z", f'"{A}" is dated "2026-06-30T12:00:00Z", so it is 10 days'),
        (">en<", ">english<", "Use two or three lower-case letters"),
        (A, "/a b", "with 1 news article: 1 error, 0 warnings."),
        ("http://www.google.com/schemas/sitemap-news", "urn:news", "with 1 news article"),
    ],
)
def test_a_message_has_what_its_fix_needs(cli, write, old, new, words):
    assert words in cli("check", "--now", NOW, write("s.xml", GOOD.replace(old, new))).out


def test_one_fault_in_many_entries_is_one_group(cli, check, write, monkeypatch):
    entries = [url(f"{SITE}/{n}", f"2026-0{n % 6 + 1}-01") for n in range(1000)]
    monkeypatch.chdir(write("s.xml", urlset(*entries).replace(">en<", ">EN<")).parent)
    lines = cli("check", "--now", NOW, "s.xml").out.splitlines()
    assert len(lines) == 7
    assert lines[1] == "  1,000 times in all; also at s.xml:17, s.xml:28, s.xml:39 and 996 more."
    assert len(check("s.xml")) == 2000


def test_grace_hours_allow_for_a_schedule(cli, write):
    path = write("s.xml", urlset(url(date="2026-07-08T10:00:00Z")))
    for grace, status in {"0": 1, "1.9": 1, "2": 0, "-1": 2, "nan": 2}.items():
        assert cli("check", "--strict", "--now", NOW, "--grace-hours", grace, path).status == status


def test_the_text_report_names_file_line_code_and_fix(cli, write, monkeypatch):
    monkeypatch.chdir(write("s.xml", GOOD.replace("Times<", "[b]T\u202e (x)<")).parent)
    result = cli("check", "--now", NOW, "s.xml")
    assert result.status == 0
    assert result.out.splitlines() == [
        's.xml:6: warning name-parenthetical: <name> "[b]T\\u202e (x)" ends in a parenthetical, '
        "which Google omits. Leave that part out.",
        "Checked 1 file with 1 news article: 0 errors, 1 warning.",
    ]
    assert cli("check", "--now", NOW, "--strict", "s.xml").status == 1


def test_an_index_is_followed_to_its_parts(check, write):
    write("news/1.xml", urlset(url(f"{SITE}/news/a"), url(f"{SITE}/top")))
    write("news/2.xml.gz", gzip.compress(urlset(url(f"{SITE}/news/a")).encode()))
    write("secret.xml", "never read")
    names = ["1.xml", "2.xml.gz", "1.xml", "gone.xml", "i.xml", "../secret.xml", "..%2Fsecret.xml"]
    locs = [f"{SITE}/news/{name}" for name in names] + ["https://example.org/news/1.xml"]
    assert check(write("news/i.xml", index(*locs))) == [
        "warning repeated-address",
        "error part-missing",
        "error nested-index",
        "error part-outside",
        *["warning not-checked"] * 2,
        "warning outside-folder",
        "warning repeated-address",
    ]
    assert check.findings[-1]["file"].endswith("news/2.xml.gz")


def test_a_folder_is_checked_for_pages_and_robots_rules(check, write):
    pages = ["a.html", "b/", "c", "d%20%C3%A9.html", "private/e.html", "gone.html"]
    write("news/s.xml", urlset(*(url(f"{SITE}/news/{page}") for page in pages)))
    write("news/index.xml", index(f"{SITE}/news/s.xml"))
    for name in ("a.html", "b/index.html", "c.html", "d é.html", "private/e.html"):
        write(f"news/{name}", "page")
    write(
        "sitemap.xml", '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url/></urlset>'
    )
    rules = "\ufeffUser-agent: Googlebot\r\nDisallow: /*/private/\r\nDisallow: /*s.xml$\r\n"
    folder = write("robots.txt", f"{rules}\r\nUser-agent: *\r\nDisallow: /").parent
    assert check(folder) == ["error robots-blocked"] * 2 + ["error page-missing"]
    assert ["s.xml" in check.findings[0]["message"], "gone" in check.findings[2]["message"]] == [
        1,
        1,
    ]


def test_a_folder_served_under_a_sub_path_needs_no_index(check, write):
    write("gnews.xml", urlset(url(f"{SITE}/paper/gone.html"), url(f"{SITE}/paper/a.html")))
    write("a.html", "page")
    folder = write("robots.txt", "User-agent: *\nDisallow: /").parent
    assert check(folder) == ["error page-missing"]


def test_a_folders_broken_news_sitemap_is_not_overlooked(check, write):
    assert check(write("news-sitemap.xml", "").parent) == ["error malformed"]


def test_an_index_takes_no_tag_of_a_story(check, write):
    write("s.xml", GOOD)
    text = index(f"{SITE}/s.xml").replace("</loc>", "</loc><priority>1</priority>")
    assert check(write("i.xml", text)) == ["error unknown-tag"]


def test_beside_news_an_ordinary_sitemap_gets_no_advice_and_a_bare_address_none(check, write):
    write("news/s.xml", urlset(url(f"{SITE}/news/a")))
    write("news/all.xml", bare(A).replace("</loc>", "</loc>" + link("en_GB", A)))
    assert check(write("news/i.xml", index(f"{SITE}/news/s.xml", f"{SITE}/news/all.xml"))) == []
    write("news/s.xml", bare(A))
    assert check(write("news/i.xml", index(f"{SITE}/news/s.xml"))) == []


def test_an_index_with_a_part_unread_is_not_said_to_have_no_news(check, write):
    write("all.xml", bare(A, B))
    path = write("i.xml", index(f"{SITE}/all.xml", f"{SITE}/gone.xml"))
    assert check(path) == ["error part-missing"]


@posix_only
def test_a_folder_gives_each_news_sitemap_once_and_no_other_file(cli, write, tmp_path):
    for name in ("a.html", "b.html"):
        write(name, "page")
    write("i.xml", index(f"{SITE}/a.xml"))
    for name in ("a.xml", "a.xml.bak", "a"):
        write(name, GOOD)
    write("a.xml.gz", gzip.compress(GOOD.encode()))
    write("b.xml.gz", gzip.compress(urlset(url(B)).encode()))
    folder = write("feed.xml", f"<rss {NAMESPACES}/>").parent
    (tmp_path / "outside.xml").write_text(GOOD)
    (folder / "link.xml").symlink_to(tmp_path / "outside.xml")
    shown = cli("check", "--now", NOW, folder).out
    assert shown == "Checked 3 files with 2 news articles: 0 errors, 0 warnings.\n"


def test_what_only_a_server_can_tell_is_not_called_missing(check, write):
    write("a.html", "page")
    folder = write("news-sitemap.xml", urlset(url(), url(f"{SITE}/?p=1"))).parent
    assert (check(folder), check(folder, "--pages")) == ([], ["warning not-checked"])


def test_a_subsites_folder_may_be_the_root_of_a_host_of_its_name(check, write):
    write("de.example/a.html", "page")
    write("de.example/s.xml", urlset(url("https://de.example/a.html")))
    write("de.example/robots.txt", "User-agent: *\nDisallow: /a")
    folder = write("de.example/i.xml", index("https://de.example/s.xml")).parent.parent
    assert check(folder) == ["error robots-blocked"]


def test_a_short_group_and_a_finding_with_no_line_read_well(cli, write, monkeypatch):
    entries = [url(f"{SITE}/{n}").replace(">en<", ">zh<") for n in range(4)]
    monkeypatch.chdir(write("s.xml", urlset(*entries)).parent)
    assert "also at s.xml:17, s.xml:28, s.xml:39.\n" in cli("check", "--now", NOW, "s.xml").out
    assert cli("check", write("s.xml", bare(A, B))).out.startswith("s.xml: warning no-news")
    assert "no such file" in cli("check", "gone.xml").err
