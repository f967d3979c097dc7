import gzip
import ipaddress
import socket
import ssl
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from pelican_news_sitemap.values.errors import CannotRun
from pelican_news_sitemap.web.client import (
    Client,
    RedirectNotFollowed,
    RequestFailed,
    TimedOut,
)
from pelican_news_sitemap.web.environment import certificates

TEXT = b"A story. " * 300_000


@pytest.fixture
def server(serve, tmp_path):
    return serve(tmp_path)


@pytest.fixture
def get(server):
    with closing(Client()) as client:  # It reads the environment at its first request.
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
        (b"gzip", lambda text: gzip.compress(text) + b"\n"),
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
        (b"Content-Encoding: " + b"gzip," * 2000, gzip.compress(b"short")),
    ],
    ids=["length", "chunks", "gzip", "brotli", "2,000 codings"],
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
    with Client() as client, pytest.raises(RedirectNotFollowed, match="from https to http"):
        client.get(f"{server.url}/a", f"{secure}/")


@pytest.mark.parametrize(
    ("no_proxy", "is_direct"),
    [("*", True), ("example.org, 127.0.0.1", True), ("{host}", True), ("127.0.0.1:1", False)],
)
def test_no_proxy_means_what_it_does_to_httpx(
    get, server, serve, tmp_path, monkeypatch, no_proxy, is_direct
):
    proxy = serve(tmp_path)
    proxy.fallback = (502, {})
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.delenv("no_proxy")
    monkeypatch.setenv("NO_PROXY", no_proxy.format(host=server.url.removeprefix("http://")))
    get("/a")
    assert (bool(server.requests), bool(proxy.requests)) == (is_direct, not is_direct)


def write_certificate(path):
    """Write a self-signed certificate for loopback, with its key."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=loopback")
    now, day = datetime.now(UTC), timedelta(days=1)
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(address, critical=False).sign(key, hashes.SHA256())
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, form, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)


def test_ssl_cert_file_names_what_to_trust(serve, tmp_path, monkeypatch):
    def get():
        with Client() as client:
            return client.get(f"{server.url}/", server.url)

    write_certificate(path := tmp_path / "loopback.pem")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    server = serve(tmp_path, tls)
    with pytest.raises(RequestFailed, match="CERTIFICATE_VERIFY_FAILED") as failure:
        get()
    assert not failure.value.may_pass
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    assert get().status == 200
    path.unlink()
    with pytest.raises(CannotRun, match="SSL_CERT_FILE cannot be used"):
        get()


def test_only_a_client_that_shuns_caches_says_so(server):
    server.answers["/a"] = lambda request: request.reply(200, {}, str(request.headers).encode())
    for use_caches in (True, False):
        with Client(use_caches=use_caches) as client:
            headers = client.get(f"{server.url}/a", server.url).body
        assert (b"Cache-Control: no-cache" in headers) != use_caches


def test_a_location_counts_only_on_a_redirect_whose_body_is_not_read(server, get):
    server.answers["/a"] = raw(b"302 Found\r\nLocation: /b\r\nContent-Length: 99")
    server.answers["/b"] = (200, {"Location": "/c"}, b"here")
    assert get("/a").body == b"here"


def test_a_failure_tells_whether_it_may_pass_and_whether_the_request_may_have_arrived(server, get):
    def failure(url):
        with Client() as client, pytest.raises(RequestFailed) as caught:
            client.get(url, url)
        return caught.value.may_pass, caught.value.may_have_arrived

    server.answers["/dropped"] = lambda request: None
    server.answers["/brotli"] = (200, {"Content-Encoding": "br"})
    assert failure(f"{server.url}/dropped") == (True, True)
    assert failure(f"{server.url}/brotli") == (False, True)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert failure(f"http://127.0.0.1:{deaf.getsockname()[1]}/") == (True, False)


def test_the_systems_certificates_are_trusted_unless_the_user_has_chosen(tmp_path, monkeypatch):
    loads = []
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda context: loads.append(context))
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    context = certificates()
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    certificates()
    assert loads == [context]


def test_a_closed_client_has_let_go_of_its_connections(server):
    with Client() as client:
        client.get(server.url, server.url)
    with pytest.raises(RuntimeError, match="closed"):
        client.get(server.url, server.url)


def test_the_connection_to_a_server_that_drips_is_ended_too(server):
    def drip(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        try:
            for _ in range(500):
                request.wfile.write(b" ")
                ended.wait(0.02)
        except OSError:
            ended.set()

    ended = threading.Event()
    server.answers["/a"] = drip
    with Client(timeout=0.3) as client:
        with pytest.raises(RequestFailed, match="timed out") as failure:
            client.get(f"{server.url}/a", server.url)
        assert (failure.value.may_have_arrived, ended.wait(5)) == (True, True)


@pytest.mark.parametrize(
    ("name", "value"), [("no_proxy", "127.0.0.1,fd00::/8"), ("https_proxy", "ftp://a:secret@b")]
)
def test_a_variable_that_httpx_cannot_read_is_named(cli, server, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    result = cli("check", server.url)
    assert (result.status, name in result.err.lower(), server.requests) == (2, True, [])
    assert not any(word in result.err for word in ("server", "secret"))


def test_requests_that_were_given_up_on_starve_no_other(server):
    """httpx has 100 connections by default. A header that never ends keeps one for good."""
    done = threading.Event()

    def drip(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\nAn-Endless-Header:")
        while not done.wait(0.2):
            request.wfile.write(b" ")

    def give_up(number):
        with pytest.raises(TimedOut):
            client.get(f"{server.url}/drip", server.url)

    server.answers |= {"/drip": drip, "/fine": (200, {})}
    with Client(timeout=1.5) as client, ThreadPoolExecutor(101) as pool:
        try:
            list(pool.map(give_up, range(101)))
            assert client.get(f"{server.url}/fine", server.url).status == 200
        finally:
            done.set()
