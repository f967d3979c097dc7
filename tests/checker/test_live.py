import socket
import threading

import pytest
from newsroom import NOW
from sitemaps import index, url, urlset

from pelican_news_sitemap.web import client


@pytest.fixture
def live(serve, write):
    server = serve(write("x", "").parent)
    write("news/s.xml", urlset(url(f"{server.url}/news/a")))
    write("news/i.xml", index(f"{server.url}/news/s.xml"))
    return server


def test_a_live_site_is_followed_and_its_robots_txt_read(check, live, write):
    assert check(f"{live.url}/news/i.xml") == []
    write("robots.txt", "User-agent: Googlebot-News\nDisallow: /news/a\nDisallow: /news/i")
    assert check(f"{live.url}/news/i.xml") == ["error robots-blocked"] * 2
    for status, found in {503: 1, 429: 1, 403: 0, 404: 0}.items():
        live.answers["/robots.txt"] = (status, {})
        assert check(f"{live.url}/news/i.xml") == ["warning robots-unreadable"] * found


def test_http_errors_and_html_pages_are_named(check, live, write):
    assert check(f"{live.url}/gone.xml") == ["error http-error"]
    assert "HTTP 404" in check.findings[0]["message"]
    assert check(f"{live.url}/news/") == ["error html-page"]
    live.answers["/news/s.xml"] = (500, {})
    assert check(f"{live.url}/news/i.xml") == ["error http-error"]
    live.answers["/news/s.xml"] = lambda request: None
    assert check(f"{live.url}/news/i.xml") == ["error unreachable"]


def test_no_index_or_redirect_leads_to_another_host_or_folder(check, live, serve, write):
    other = serve(write("x", "").parent)
    write("news/i.xml", index(f"{other.url}/news/s.xml", f"{live.url}/news/%2e%2e/up.xml"))
    assert check(f"{live.url}/news/i.xml") == ["warning not-checked", "error part-outside"]
    for location, finding in {
        f"{other.url}/news/s.xml": "warning not-checked",
        "/up.xml": "warning not-checked",
        "file:///s.xml": "error redirect",
        "moved.xml": "error redirect",
    }.items():
        live.answers["/news/moved.xml"] = (302, {"Location": location})
        assert check(f"{live.url}/news/moved.xml") == [finding]
    assert other.requests == []
    assert not any("up.xml" in path for path in live.requests)
    live.answers["/news/moved.xml"] = (301, {"Location": "s.xml"})
    assert check(f"{live.url}/news/moved.xml") == []


@pytest.mark.parametrize("start", [b"\r\n", b"An-Endless-Header:"])
def test_a_server_that_drips_bytes_is_given_up_on(cli, live, monkeypatch, start):
    done = threading.Event()

    def drip(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n" + start)
        for _ in range(500):
            if done.wait(0.02):
                break
            request.wfile.write(b" ")

    live.answers["/slow.xml"] = drip
    monkeypatch.setattr(client, "TIMEOUT", 0.3)
    result = cli("check", f"{live.url}/slow.xml")
    done.set()
    assert result.status == 2
    assert "timed out" in result.err


def test_a_target_that_cannot_be_checked_exits_2(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{deaf.getsockname()[1]}/s.xml"
        for target in (tmp_path / "none.xml", tmp_path, closed, "http://["):
            result = cli("check", target)
            assert (result.status, result.out) == (2, "")
            assert str(target) in result.err


def test_a_cut_robots_txt_is_not_taken_for_a_whole_one(check, live):
    cut = b"HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\nUser-agent: *\nDisallow: /"
    live.answers["/robots.txt"] = lambda request: request.wfile.write(cut)
    assert check(f"{live.url}/news/i.xml") == ["warning robots-unreadable"]


def test_a_sites_address_leads_to_its_news_sitemaps(cli, check, live, write):
    result = cli("check", live.url)
    assert (result.status, "no news sitemap" in result.err) == (2, True)

    write("all.xml", urlset(*(f"<url><loc>{live.url}/{n}</loc></url>" for n in range(2))))
    write("robots.txt", f"Sitemap: {live.url}/all.xml")
    assert check(live.url) == ["warning no-news"]

    write("news/s.xml", urlset(url(f"{live.url}/news/a")).replace("Flood", ""))
    names = ("all.xml", "news/s.xml", "news/i.xml")
    write("robots.txt", "".join(f"sitemap: {live.url}/{name} # x\r\n" for name in names))
    for address in (live.url, f"{live.url}/news/"):
        assert check(address) == ["error empty-tag"]
        assert "Checked 2 files with 1 news article" in cli("check", address).out


def test_a_sitemap_that_robots_txt_names_on_another_host_is_not_read(check, live, serve, write):
    other = serve(write("x", "").parent)
    write("robots.txt", f"Sitemap: {other.url}/news/s.xml")
    assert "warning not-checked" in check(live.url)
    assert other.requests == []


def test_a_news_sitemap_is_known_by_its_entries_or_by_its_name(cli, live, write):
    def summary(*names):
        write("robots.txt", "".join(f"Sitemap: {live.url}/{name}\n" for name in names))
        live.requests.clear()
        return cli("check", "--now", NOW, live.url).out

    write("g.xml", urlset(url(f"{live.url}/a")))
    write("one.xml", urlset(f"<url><loc>{live.url}/news/a</loc></url>"))
    write("news/s.xml", urlset(f"<url><loc>{live.url}/news/a</loc></url>"))
    write("i.xml", index(f"{live.url}/news/s.xml"))
    assert summary("g.xml", "gone.xml").startswith("Checked 1 file with 1 news article")
    assert live.requests.count("/robots.txt") == 1
    assert summary("i.xml", "gone.xml").startswith("Checked 2 files with 0 news articles")
    assert "names no news sitemap that could be read" in summary("one.xml")


def test_a_robots_txt_on_another_host_is_not_called_unreadable(check, live, serve, tmp_path):
    live.answers["/robots.txt"] = (301, {"Location": f"{serve(tmp_path).url}/robots.txt"})
    assert check(f"{live.url}/news/i.xml") == ["warning not-checked"]


def test_the_edges_of_what_counts_as_no_robots_txt(check, live):
    for status, found in {400: [], 499: [], 500: ["warning robots-unreadable"]}.items():
        live.answers["/robots.txt"] = (status, {})
        assert check(f"{live.url}/news/i.xml") == found


def test_a_redirect_out_of_the_folder_is_not_called_another_host(check, live):
    live.answers["/news/moved.xml"] = (302, {"Location": "/up.xml"})
    check(f"{live.url}/news/moved.xml")
    assert f"outside {live.url}/news/" in check.findings[0]["message"]


def test_a_robots_txt_that_is_refused_is_not_said_to_name_no_sitemap(cli, live):
    live.answers["/robots.txt"] = (403, {})
    for address in (live.url, f"{live.url}/news/"):
        result = cli("check", address)
        assert (result.status, "HTTP 403" in result.err, "names no" in result.err) == (
            2,
            True,
            False,
        )


def test_a_server_fault_at_a_folders_address_is_not_taken_for_a_home_page(check, live, write):
    write("robots.txt", f"Sitemap: {live.url}/news/i.xml")
    live.answers["/news/"] = (503, {})
    assert check(f"{live.url}/news/") == ["error http-error"]


def test_a_bot_wall_is_no_refusal_of_googles(cli, check, live, write):
    wall = (403, {"cf-mitigated": "challenge"}, b"<html>Just a moment")
    write("robots.txt", f"Sitemap: {live.url}/news/i.xml")
    for path in ("/news/a", "/news/s.xml", "/robots.txt"):
        live.answers = {path: wall, "/news/a": wall if path == "/news/a" else (200, {}, b"<p>A")}
        assert check(f"{live.url}/news/i.xml", "--pages") == ["warning not-checked"]
        assert "bot wall" in check.findings[0]["message"]
    live.answers = {"/news/i.xml": wall}
    for address in (live.url, f"{live.url}/news/i.xml"):
        result = cli("check", address)
        assert (result.status, "bot wall" in result.err) == (2, True)


def test_only_an_address_of_the_same_site_is_helped_by_moving_up(check, live, write):
    fixes = {
        f"{live.url}/a": "Move the sitemap up",
        "http://localhost:8000/news/a": f"begin with {live.url};",
        f"{live.url.replace('http', 'https')}/news/a": f"begin with {live.url};",
        "https://example.org/news/a": "verify both",
    }
    write("news/s.xml", urlset(*map(url, fixes)))
    assert check(f"{live.url}/news/s.xml") == ["warning outside-folder"] * len(fixes)
    assert all(
        fix in each["message"] for fix, each in zip(fixes.values(), check.findings, strict=True)
    )
