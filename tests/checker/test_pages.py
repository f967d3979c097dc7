import json
import os
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
from newsroom import SITE, posix_only
from sitemaps import url, urlset

A = f"{SITE}/a.html"


def ld(value):
    text = value if isinstance(value, str) else json.dumps(value)
    return f'<script type="application/ld+json">{text}</script>'


def article(date, **more):
    return {"@type": "NewsArticle", "datePublished": date, **more}


def until(date):
    return f'<meta name=googlebot content="noarchive, unavailable_after: {date}, nosnippet">'


OTHER_DAY = "2026-06-01T09:00:00Z"
FINE = {
    "one word": "x",
    "not html": b"%PDF-1.7\n\xff\xfe<\x00",
    "other crawlers": "<meta name=bingbot content=noindex><meta name=robots content=noimageindex>",
    "no preview": '<meta name="robots" content="index, max-image-preview: none">',
    "no snippet": '<meta name="robots" content="max-snippet : none, max-video-preview:none">',
    "available in that zone": until("2026-07-10 05:01:00 PDT") + until("2026-07-10 07:01 -05:00"),
    "commented out": '<!-- <meta name="robots" content="noindex"> -->',
    "in a script": "<script>w('<!--<script></script><meta name=robots content=none>')</script>",
    "in a template": "<template><template></template><meta name=robots content=none></template>",
    "in an attribute": '<p title="<meta name=robots content=none>">',
    "base": '<base href="/x/"><link rel=canonical href=../a.html>',
    "spelling": '<link rel="canonical" href="HTTPS://Example.com:443/%61.html#top">',
    "canonical in the body": '<p><link rel="canonical" href="/b.html">',
    **{
        f"canonical with {name}": f"<link rel=canonical href=/b.html {name}=x>"
        for name in ("hreflang", "lang", "media", "type")
    },
    "one canonical twice": f"<link rel=canonical href={A}><link rel=canonical href=a.html>",
    "reload": "<meta http-equiv=refresh content=600><meta http-equiv=refresh content='9;a.html'>",
    "available": until("2026-07-10T12:01:00Z") + until("Sat, 11 Jul 2026 09:00:00 GMT"),
    "available in the west": until("2026-07-10") + until("2026-07-10T01:00"),
    "available for no date": until("soon"),
    "past 2 MB": "<p>".ljust(2**21) + "<meta name=robots content=noindex>",
    "modified at once": ld(article("2026-07-10T09:00:30Z", dateModified="2026-07-10T09:00Z")),
    "modified that day": ld(article("2026-07-10T09:00:00Z", dateModified="2026-07-10")),
    "modified in no zone": ld(article("2026-07-10T09:00:00Z", dateModified="2026-07-10T02:00")),
    "one of two agrees": ld([article(OTHER_DAY), article("2026-07-10T09:00Z")]),
    "available until now": until("2026-07-10T12:00:00Z"),
    "month alone": ld(article("2026-07")),
    "another story's bad date": ld(article("yesterday", url="/b.html")),
    "same instant": ld([{"@type": "Organization"}, article("2026-07-10T11:00:30+0200")]),
    "no zone": ld(article("2026-07-10T04:00:00")),
    "day alone": ld({"@graph": [article("2026-07-10")]}),
    "no date": ld(article(None)),
    "related": ld(article(OTHER_DAY, url="/b.html"))
    + ld({"@type": "ItemList", "itemListElement": [article(OTHER_DAY)]}),
    "own among others": ld([article(OTHER_DAY), article("2026-07-10T09:00Z", url=A)]),
    "loose json": ld("") + ld('//<![CDATA[\n{"headline": "a\nb"}\n//]]>') + ld("7"),
    "old encoding": ld('{"headline": "表"}').encode("shift_jis"),
}
FAULTS = [
    ("error page-missing", ""),
    ("error page-missing", "\ufeff\r\n"),
    ("error page-noindex", until("2026-07-10T11:59:00Z")),
    ("error page-noindex", until("2026-07-08")),
    ("error page-noindex", until("Fri, 10 Jul 2026 03:00:00 PST")),
    ("error page-noindex", until("Friday, 10-Jul-26 09:00:00 GMT")),
    ("error page-noindex", until("25 Jun 2010")),
    ("error page-noindex", until("2020-09-21 15:00:00 UTC")),
    ("error page-noindex", until("2026-07-10T04:59:00.5 PDT")),
    ("error page-noindex", until("2026-07-10 13:59 +02:00")),
    ("error page-noindex", "<meta name=robots content='max-snippet: none, none'>"),
    ("error page-noindex", "<meta name=robots content=noindex>".rjust(2**21, "x")),
    ("warning page-canonical", f"<link rel=canonical href={A}><link rel=canonical href=b.html>"),
    ("warning page-redirect", '<meta http-equiv="Refresh" content="600; url=/">'),
    ("warning page-redirect", "<meta http-equiv=refresh content=\"1.5,'b.html'\">"),
    ("warning page-date", ld(article("July 10, 2026"))),
    ("warning page-date", ld(article("2026-07-10", dateModified="10/07/2026"))),
    ("warning page-date", ld(article("2026-07-10T09:00Z", dateModified="2026-07-10T08:59Z"))),
    ("warning page-date", ld(article("2026-07-10T09:00", dateModified="2026-07-10T08:00"))),
    ("warning page-date", ld({"@type": "WebPage", "mainEntity": article(OTHER_DAY)})),
    (
        "warning page-date",
        "<p itemscope itemtype=https://schema.org/Article>"
        f"<time itemprop=datePublished datetime={OTHER_DAY}>2026-07-10</time>",
    ),
    ("error page-noindex", "<META NAME=Googlebot-News CONTENT='NOINDEX,follow'>"),
    ("error page-noindex", '<p>Text.<meta content="none" name="googlebot">'),
    ("error page-noindex", "<svg><title/></svg><!--><meta name=robots content=noindex>"),
    ("warning page-canonical", '<base href="/x/"><link rel="Canonical" href="a.html">'),
    ("warning page-canonical", f'</head><link rel=canonical href="{A}?page=1"><body>'),
    ("warning page-redirect", '<meta http-equiv="refresh" content="0; URL=/b.html">'),
    ("warning page-markup", "<p>" + ld('{"headline": "A "B""}')),
    ("warning page-markup", ld("[" * 100_000)),
    ("warning page-date", ld(article("2026-07-10T09:00:00+02:00"))),
    ("warning page-date", ld({"@graph": [article("2026-07-08", mainEntityOfPage={"@id": A})]})),
]


@pytest.mark.parametrize("name", FINE)
def test_pages_as_publishers_write_them_pass(check, write, name):
    write("news-sitemap.xml", urlset(url()))
    assert check(write("a.html", FINE[name]).parent, "--pages") == []


@pytest.mark.parametrize(("finding", "page"), FAULTS, ids=[each[0] for each in FAULTS])
def test_each_fault_is_one_finding_and_only_on_request(check, write, finding, page):
    sitemap = write("news-sitemap.xml", urlset(url()))
    folder = write("a.html", page).parent
    assert check(folder) == []
    assert check(folder, "--pages") == check(sitemap, "--pages") == [finding]
    assert A in check.findings[0]["message"]


def test_a_missing_page_is_told_once_and_a_lone_file_has_none(check, write):
    sitemap = write("news-sitemap.xml", urlset(url(), url(f"{SITE}/b.html")))
    assert check(sitemap, "--pages") == ["warning not-checked"]
    write("a.html", "page")
    assert check(sitemap, "--pages") == check(sitemap.parent, "--pages") == ["error page-missing"]


@pytest.fixture
def live(serve, write):
    return serve(write("a.html", "page").parent)


@pytest.mark.parametrize(
    ("status", "headers", "found"),
    [
        (200, {"X-Robots-Tag": "bingbot: noindex, none"}, []),
        (200, {"X-Robots-Tag": "max-image-preview: none"}, []),
        (200, {"X-Robots-Tag": "max-snippet: 20, noindex"}, ["error page-noindex"]),
        (200, {"X-Robots-Tag": "bingbot: all, Googlebot-News: none"}, ["error page-noindex"]),
        (200, {"Link": '</x.css>; rel=preload, </b>; rel="canonical"'}, ["warning page-canonical"]),
        (200, {"Link": '</b>; rel="canonical"; hreflang="de"'}, []),
        (200, {"Refresh": "30; url=/a.html"}, ["warning page-redirect"]),
        (200, {"Refresh": "30"}, []),
        (200, {"X-Robots-Tag": "unavailable_after: 9 Jul 2026 09:00 GMT"}, ["error page-noindex"]),
        (200, {"X-Robots-Tag": "bingbot: unavailable_after: 2020-01-01"}, []),
        (301, {"Location": "/a.html"}, ["warning page-redirect"]),
        (302, {"Location": "/gone"}, ["error page-missing"]),
        (410, {}, ["error page-missing"]),
        (500, {}, ["error http-error"]),
        (429, {}, ["warning not-checked"]),
    ],
)
def test_a_live_pages_status_and_headers_count(check, live, write, status, headers, found):
    write("s.xml", urlset(url(f"{live.url}/story")))
    live.answers["/story"] = (status, headers, b"Text.")
    assert check(f"{live.url}/s.xml", "--pages") == found


def test_no_page_is_asked_for_on_another_host_or_against_robots_txt(check, live, serve, write):
    other = serve(write("robots.txt", "User-agent: *\nDisallow: /private").parent)
    locs = [f"{live.url}/moved", f"{live.url}/private", f"{other.url}/a.html"]
    write("s.xml", urlset(*map(url, locs)))
    live.answers["/moved"] = (301, {"Location": f"{other.url}/a.html"})
    assert check(f"{live.url}/s.xml", "--pages") == [
        "warning page-redirect",
        "error robots-blocked",
        "warning outside-folder",
        "warning not-checked",
    ]
    assert (other.requests, "/private" in live.requests) == ([], False)


def test_five_pages_are_read_at_a_time_and_none_after_a_429(check, live, write):
    together = threading.Barrier(5, timeout=10)

    def answer(request):
        together.wait()
        request.send_error(429)

    write("s.xml", urlset(*(url(f"{live.url}/{n}") for n in range(40))))
    live.answers |= {f"/{n}": answer for n in range(40)}
    assert check(f"{live.url}/s.xml", "--pages") == ["warning not-checked"]
    assert "40 pages unread" in check.findings[0]["message"]
    assert len(set(live.requests) - {"/s.xml", "/robots.txt"}) == 5


@posix_only
def test_a_terminal_shows_progress(write):
    write("a.html", "page")
    folder = write("news-sitemap.xml", urlset(url())).parent
    ours, theirs = os.openpty()
    command = [sys.executable, "-B", "-m", "pelican_news_sitemap", "check", "--pages", folder]
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    shown = b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        with open(ours, "rb", buffering=0) as screen, suppress(OSError):
            while chunk := screen.read(4096):
                shown += chunk
    assert b"Reading pages" in shown
    assert b"1/1" in shown


@pytest.mark.parametrize(
    ("date", "on_page", "found"),
    [
        ("2026-07-10", "2026-07-10T23:30:00-12:00", []),
        ("2026-07-10", "2026-07-10T00:30:00+14:00", []),
        ("2026-07-10", "2026-07-10", []),
        ("2026-07-10", "2026-07-09", ["warning page-date"]),
        ("2026-07-09", "2026-07-10T12:30:00Z", ["warning page-date"]),
        ("2026-07-10", "2026-07-09T09:30:00Z", ["warning page-date"]),
    ],
)
def test_an_entry_with_no_time_agrees_with_any_time_of_its_day(check, write, date, on_page, found):
    write("news-sitemap.xml", urlset(url(date=date)))
    assert check(write("a.html", ld(article(on_page))).parent, "--pages") == found


def test_a_header_and_a_tag_may_disagree_and_only_html_has_tags(check, live, write):
    write("s.xml", urlset(url(f"{live.url}/story")))
    page = b"<link rel=canonical href=/story>"
    live.answers["/story"] = (200, {"Link": "</b>; rel=canonical"}, page)
    assert check(f"{live.url}/s.xml", "--pages") == ["warning page-canonical"]
    assert "names both" in check.findings[0]["message"]
    page = b"<meta name=robots content=noindex>"
    live.answers["/story"] = (200, {"Content-Type": "text/plain"}, page)
    assert check(f"{live.url}/s.xml", "--pages") == []
    live.answers["/story"] = (200, {})
    assert check(f"{live.url}/s.xml", "--pages") == ["error page-missing"]


def test_an_empty_window_has_no_page_to_read(check, write):
    assert check(write("s.xml", urlset(f"<url><loc>{A}</loc></url>")), "--pages") == []
