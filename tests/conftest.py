import gc
import os
import threading
from contextlib import ExitStack
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import HealthCheck, settings
from newsroom import Newsroom, Result

from pelican_news_sitemap.cli import main
from pelican_news_sitemap.cli.arguments import make_parser

make_parser_once = cache(make_parser)  # To make it takes longer than most commands do.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# No test needs a real certificate, and to load them all would be most of each command's time.
os.environ.pop("SSL_CERT_FILE", None)
os.environ["SSL_CERT_DIR"] = os.path.dirname(__file__)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of locks and time-outs mostly wait."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    gc.freeze()  # Or each collection would walk all that the tests have imported.


@pytest.fixture
def site(tmp_path):
    return Newsroom(tmp_path / "site")


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command that needs no Pelican site in this process."""
    monkeypatch.setattr("pelican_news_sitemap.cli.make_parser", make_parser_once)

    def run(*args):
        capsys.readouterr()
        status = main([str(arg) for arg in args])
        return Result(status, *capsys.readouterr())

    return run


class Server(ThreadingHTTPServer):
    request_queue_size = 128


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        answer = self.server.answers.get(self.path, self.server.fallback)
        if answer is None:
            super().do_GET()
        elif callable(answer):
            answer(self)
        else:
            self.reply(*answer)

    do_POST = do_PUT = do_GET

    def reply(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Serve a folder on loopback. `answers` maps a path to a status and headers, or a function."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as stack:

        def start(folder, tls=None):
            handler = partial(Handler, directory=folder)
            server = stack.enter_context(Server(("127.0.0.1", 0), handler))
            if tls:
                server.socket = tls.wrap_socket(server.socket, server_side=True)
            server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
            server.requests, server.answers, server.fallback = [], {}, None
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield start
