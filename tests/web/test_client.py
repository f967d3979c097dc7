import gzip
import socket
import zlib

import pytest

from pelican_news_sitemap.web.client import Client, RedirectNotFollowed, RequestFailed

TEXT = b"A story. " * 300_000


@pytest.fixture
def server(serve, tmp_path):
    return serve(tmp_path)


@pytest.fixture
def get(server):
    with Client() as client:
        yield lambda path, **more: client.get(server.url + path, f"{server.url}/", **more)


def raw(head, body=b""):
    return lambda request: request.wfile.write(b"HTTP/1.0 " + head + b"\r\n\r\n" + body)


@pytest.mark.parametrize(
    ("coding", "encode"),
    [
        (b"gzip", gzip.compress),
        (b"GZIP", lambda text: gzip.compress(text[:9]) + gzip.compress(text[9:])),
        (b"deflate", zlib.compress),
        (b"gzip, gzip", lambda text: gzip.compress(gzip.compress(text))),
        (b"identity", bytes),
    ],
)
def test_a_content_encoding_is_undone(server, get, coding, encode):
    server.answers["/a"] = raw(b"200 OK\r\nContent-Encoding: " + coding, encode(TEXT))
    assert get("/a").body == TEXT


def test_a_bomb_is_inflated_only_to_the_limit(server, get):
    bomb = gzip.compress(gzip.compress(b" " * 2**24) * 4000)
    server.answers["/a"] = raw(b"200 OK\r\nContent-Encoding: gzip, gzip", bomb)
    assert len(get("/a", limit=1000).body) == 1001


@pytest.mark.parametrize(
    ("header", "body"),
    [
        (b"Content-Length: 100", b"short"),
        (b"Transfer-Encoding: chunked", b"5\r\nshort\r\n"),
        (b"Content-Encoding: gzip", gzip.compress(b"short")[:-6]),
        (b"Content-Encoding: br", b"\x0b"),
    ],
    ids=["length", "chunks", "gzip", "brotli"],
)
def test_a_body_that_is_not_whole_is_a_failure(server, get, header, body):
    server.answers["/a"] = raw(b"200 OK\r\n" + header, body)
    with pytest.raises(RequestFailed):
        get("/a")


def test_a_location_in_utf_8_is_followed(server, get, tmp_path):
    (tmp_path / "é.xml").write_text("here")
    server.answers["/a"] = raw("302 Found\r\nLocation: /é.xml".encode())
    assert (get("/a").url, get("/a").body) == (f"{server.url}/%C3%A9.xml", b"here")


def test_ten_redirects_are_followed_and_no_more(server, get):
    server.answers |= {f"/{n}": (302, {"Location": f"/{n + 1}"}) for n in range(11)}
    assert get("/1").url == f"{server.url}/11"
    with pytest.raises(RequestFailed, match="more than 10"):
        get("/0")


def test_http_is_followed_to_https_but_not_the_reverse(server, get, monkeypatch):
    secure = server.url.replace("http:", "https:")
    server.answers["/a"] = (301, {"Location": f"{secure}/a"})
    # This server speaks no TLS, so a failed handshake shows that the redirect was followed.
    with pytest.raises(RequestFailed, match="SSL"):
        get("/a")
    server.answers["/a"] = (301, {"Location": f"{server.url}/b"})
    with Client() as client, pytest.raises(RedirectNotFollowed):
        client.get(f"{server.url}/a", f"{secure}/")


def test_a_failure_at_a_proxy_names_it_without_its_password(get, serve, tmp_path, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        proxy = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("http_proxy", f"http://desk:secret@{proxy}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        with pytest.raises(RequestFailed, match=f"through the proxy {proxy}:") as failure:
            get("/a")
    assert "secret" not in str(failure.value)
