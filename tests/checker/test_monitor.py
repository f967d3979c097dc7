"""`check` against hosts that are sick, or that hide a fault behind status 200."""

import itertools
import threading

import pytest
from newsroom import NOW, SITE
from sitemaps import index, url, urlset

from pelican_news_sitemap.values.errors import ServerFault
from pelican_news_sitemap.web import client
from pelican_news_sitemap.web.failures import Failures

HOME = b"<title>Times</title><p>All the news."


@pytest.fixture
def live(serve, write):
    return serve(write("x", "").parent)


@pytest.fixture
def hang(monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 1)
    done = threading.Event()
    yield lambda request: done.wait(20)
    done.set()


def check_stories(check, live, write, answers, folder=""):
    """List a story for each answer, and check their pages."""
    paths = [f"/{folder}{number}" for number in range(len(answers))]
    write(f"{folder}s.xml", urlset(*(url(live.url + path) for path in paths)))
    live.answers |= dict(zip(paths, answers, strict=True))
    return check(f"{live.url}/{folder}s.xml", "--pages")


def story(number):
    return 200, {}, b"<p>Story %d" % number


@pytest.mark.parametrize("home", ["/", "/paper/"])
def test_the_home_page_in_place_of_a_story_is_a_missing_page(check, live, write, home):
    tokens = itertools.count()

    def home_page(request):
        request.reply(200, {}, b"<meta name=token content=%d>" % next(tokens) + HOME)

    live.answers[home] = home_page
    own_canonical = (200, {}, b"<link rel=canonical href=3>" + HOME)
    answers = [story(0), home_page, (302, {"Location": home}), own_canonical]
    found = check_stories(check, live, write, answers, folder="paper/news/")
    assert found == ["error page-missing"] * 2
    for number, finding in zip((1, 2), check.findings, strict=True):
        assert f'/{number}": The server answers with the home page' in finding["message"]


def test_a_story_may_be_the_home_page_and_a_barred_home_is_not_asked_for(check, live, write):
    live.answers["/"] = (200, {}, HOME)
    write("s.xml", urlset(url(f"{live.url}/")))
    assert check(f"{live.url}/s.xml", "--pages") == []
    live.requests.clear()
    write("robots.txt", "User-agent: *\nDisallow: /$")
    assert check_stories(check, live, write, [story(0)]) == []
    assert "/" not in live.requests


@pytest.mark.parametrize("kind", ["busy", "dropped", "hanging"])
def test_a_sick_server_is_given_up_on_and_that_is_said_once(check, live, write, hang, kind):
    answer = {"busy": (503, {"Retry-After": "60"}), "dropped": lambda _: None, "hanging": hang}
    check_stories(check, live, write, [answer[kind]] * 200)
    [stop] = [each for each in check.findings if "in a row" in each["message"]]
    asked = len(live.requests) - 2
    assert (stop["severity"], 5 <= asked < 30) == ("error", True)
    assert f"{200 - asked} pages unread" in stop["message"]


def test_scattered_faults_and_missing_pages_stop_nothing(check, live, write):
    answers = [*[(503, {})] * 4, story(4)] * 3 + [(404, {})] * 9
    found = check_stories(check, live, write, answers)
    assert found == ["error http-error"] * 12 + ["error page-missing"] * 9


def test_pages_that_hang_among_good_ones_stop_nothing(check, live, write, hang):
    answers = [hang if number % 2 else story(number) for number in range(24)]
    assert check_stories(check, live, write, answers) == ["warning not-checked"] * 12
    assert all("timed out" in each["message"] for each in check.findings)


def test_the_parts_of_an_index_and_the_lines_of_robots_txt_have_the_same_limit(
    cli, check, live, write
):
    locs = [f"{live.url}/news{number}.xml" for number in range(12)]
    live.answers |= {loc.removeprefix(live.url): (503, {}) for loc in locs}
    write("i.xml", index(*locs))
    assert check(f"{live.url}/i.xml") == ["error unreachable"] + ["error http-error"] * 5
    assert "7 parts unread" in check.findings[0]["message"]
    write("robots.txt", "".join(f"Sitemap: {loc}\n" for loc in locs))
    result = cli("check", live.url)
    assert (result.status, "7 sitemaps unread" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("headers", "words"),
    [
        ({}, "Rebuild"),
        ({"Age": "86400"}, "A cache has kept this copy for 24 h. Purge it"),
        ({"Age": "600"}, "Purge"),
        ({"Age": "599", "X-Cache": "HIT"}, "Rebuild"),
        ({"CF-Cache-Status": "HIT"}, "Purge"),
        ({"X-Cache": "MISS"}, "Rebuild"),
    ],
)
def test_a_stale_sitemap_is_blamed_on_a_cache_that_owns_up(check, live, write, headers, words):
    live.answers["/s.xml"] = (200, headers, urlset(url(f"{live.url}/a", "2026-07-01")).encode())
    write("i.xml", index(f"{live.url}/s.xml"))
    for target in ("s.xml", "i.xml"):
        assert check(f"{live.url}/{target}") == ["warning too-old"]
        assert words in check.findings[0]["message"]


@pytest.mark.parametrize(
    "typed", ["/news/s.xml", "./news/s.xml", "{host}/news/s.xml", "//{host}/news/s.xml"]
)
def test_a_relative_sitemap_line_is_shown_whole(cli, check, live, write, typed):
    line = f"Sitemap: {typed.format(host=live.url.removeprefix('http://'))}\n"
    fix = f'Write "Sitemap: {live.url}/news/s.xml".'
    write("robots.txt", f"Sitemap: /all.xml\n{line}")
    write("news/index.html", HOME)
    for target in (live.url, f"{live.url}/news/"):
        result = cli("check", target)
        assert (result.status, fix in result.err) == (2, True)
    write("all.xml", urlset(*(f"<url><loc>{live.url}/{n}</loc></url>" for n in range(2))))
    write("robots.txt", f"Sitemap: {live.url}/all.xml\n{line}")
    assert check(live.url) == ["warning no-news"]
    assert fix in check.findings[0]["message"]


def test_robots_txt_as_the_target_stands_for_its_site(cli, live, write):
    write("a.html", "page")
    write("news-sitemap.xml", urlset(url(f"{live.url}/a.html")))
    path = write("robots.txt", f"Sitemap: {live.url}/news-sitemap.xml")
    for target in (path, f"{live.url}/robots.txt"):
        result = cli("check", "--now", NOW, target)
        assert result.out == "Checked 1 file with 1 news article: 0 errors, 0 warnings.\n"


def test_a_site_whose_robots_txt_fails_cannot_be_checked(cli, live):
    live.answers["/robots.txt"] = (503, {})
    result = cli("check", live.url)
    assert (result.status, "sitemap's own address" in result.err) == (2, True)


def test_of_very_many_sitemaps_those_named_for_news_are_read(check, live, write):
    locs = [f"{live.url}/{name}.xml" for name in (*range(60), "news")]
    write("news.xml", urlset(url(f"{live.url}/a", "2026-07-01")))
    write("i.xml", index(*locs))
    for named in (locs, [f"{live.url}/i.xml"]):
        write("robots.txt", "".join(f"Sitemap: {loc}\n" for loc in named))
        assert check(live.url) == ["warning too-old"]
    assert "/59.xml" not in live.requests


@pytest.mark.parametrize(
    ("rules", "image", "is_barred"),
    [
        ("User-agent: *\nDisallow: /images/", f"{SITE}/images/a.jpg", True),
        ("User-agent: Googlebot\nDisallow: /*.jpg$", f"{SITE}/a.jpg", True),
        ("User-agent: Googlebot-Image\nDisallow: /", f"{SITE}/a.jpg", True),
        ("User-agent: Googlebot-Image\nDisallow: /", "https://cdn.example.com/a.jpg", False),
        ("User-agent: Googlebot-News\nDisallow: /a.jpg", f"{SITE}/a.jpg", False),
    ],
)
def test_a_picture_that_robots_txt_bars_is_a_warning(check, write, rules, image, is_barred):
    tag = f"<image:image><image:loc>{image}</image:loc></image:image>"
    write("news-sitemap.xml", urlset(url(extra=tag)))
    write("a.html", "page")
    assert check(write("robots.txt", rules).parent) == ["warning image-blocked"] * is_barred


def test_http_on_an_https_site_is_not_called_another_host(check, write):
    write("s.xml", urlset(url()))
    path = write("i.xml", index(f"{SITE}/s.xml", "http://example.com/old.xml"))
    assert check(path) == ["warning not-checked"]
    assert f"begin with {SITE};" in check.findings[0]["message"]


def test_files_that_are_not_html_are_not_like_each_other(check, live, write):
    live.answers["/"] = table = (200, {"Content-Type": "text/csv"}, b"ward,votes")
    assert check_stories(check, live, write, [table], folder="a/b/c/") == []
    assert {path for path in live.requests if path.endswith("/")} == {"/", "/a/", "/a/b/"}


def test_a_missing_page_does_not_hide_a_catch_all(check, live, write):
    live.answers["/"] = home = (200, {}, HOME)
    assert check_stories(check, live, write, [(404, {}), home]) == ["error page-missing"] * 2


def test_five_faults_are_a_row_in_whatever_order_they_end():
    for places in itertools.permutations(range(5)):
        failures = Failures()
        for place in places:
            assert not failures.are_too_many
            failures.note(place, ServerFault("http-error", "503"))
        assert failures.are_too_many


def pictured(loc, *images, title="Flood"):
    tags = "".join(f"<image:image><image:loc>{each}</image:loc></image:image>" for each in images)
    return url(loc, extra=tags).replace("Flood", title)


def test_a_live_picture_that_is_gone_is_a_warning_and_each_is_asked_once(
    check, live, serve, write, tmp_path
):
    other = serve(tmp_path)
    statuses = {"gone": 410, "absent": 404, "fine": 200, "private": 403, "sick": 503, "barred": 404}
    live.answers |= {f"/{name}": (status, {}) for name, status in statuses.items()}
    live.answers |= {"/a": story(1), "/b": story(2), "/away": (302, {"Location": other.url})}
    images = [f"{live.url}/{name}" for name in (*statuses, "away")]
    write("robots.txt", "User-agent: *\nDisallow: /barred")
    first = pictured(f"{live.url}/a", *images, f"{other.url}/absent")
    write("s.xml", urlset(first, pictured(f"{live.url}/b", images[0])))
    assert check(f"{live.url}/s.xml") == ["warning image-blocked"]
    found = check(f"{live.url}/s.xml", "--pages")
    assert found == ["warning image-blocked"] + ["warning image-missing"] * 3
    assert [live.requests.count(f"/{name}") for name in statuses] == [1, 1, 1, 1, 1, 0]
    assert other.requests == []


def test_a_picture_that_is_not_in_the_folder_is_a_warning(check, write):
    write("a.html", "page")
    write("p é.jpg", "jpg")
    fine = (f"{SITE}/p%20%C3%A9.jpg?v=1", f"{SITE}/resize?id=1", "https://cdn.example.com/b.jpg")
    folder = write(
        "news-sitemap.xml", urlset(pictured(f"{SITE}/a.html", *fine, f"{SITE}/b.jpg?v=1"))
    )
    assert (check(folder.parent), check(folder.parent, "--pages")) == (
        [],
        ["warning image-missing"],
    )
    assert f"{SITE}/b.jpg" in check.findings[0]["message"]


def test_different_stories_with_the_same_words_are_one_finding(check, live, write):
    def log_in(request):
        request.reply(200, {}, b"<input value='%b'>Please log in." % request.path.encode())

    table = (200, {"Content-Type": "text/csv"}, b"ward,votes")
    answers = {"a": log_in, "b": log_in, "c": log_in, "d": story(1), "D": story(1)}
    answers |= {"e": story(2), "f": table, "g": table}
    live.answers |= {f"/{name}": answer for name, answer in answers.items()}
    write("s.xml", urlset(*(pictured(f"{live.url}/{name}", title=name) for name in answers)))
    assert check(f"{live.url}/s.xml", "--pages") == ["warning page-same"]
    assert all(words in check.findings[0]["message"] for words in ('/a"', '/b"', "1 more"))
