import signal
import subprocess
import sys
import threading

import pytest
from newsroom import NOW, posix_only
from sitemaps import url, urlset

from pelican_news_sitemap.web.parallel import in_parallel


@posix_only
def test_ctrl_c_ends_the_command_while_a_page_still_hangs(serve, tmp_path):
    def hang(request):
        is_asked.set()
        let_go.wait(60)

    is_asked, let_go = threading.Event(), threading.Event()
    live = serve(tmp_path)
    live.answers["/a"] = hang
    (tmp_path / "s.xml").write_text(urlset(url(f"{live.url}/a")))
    script = """
import signal
from pelican_news_sitemap.web import client
signal.signal(signal.SIGINT, signal.default_int_handler)
client.TIMEOUT = 3600
import pelican_news_sitemap.__main__
"""
    command = [sys.executable, "-Bc", script, "check", "--pages", "--now", NOW, f"{live.url}/s.xml"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
        try:
            assert is_asked.wait(30)
            run.send_signal(signal.SIGINT)
            assert run.wait(30) == 2
        finally:
            let_go.set()
            run.kill()


def test_after_ctrl_c_no_further_work_starts():
    def work(number):
        started.append(number)
        workers.append(threading.current_thread())
        if number:
            let_go.wait(10)

    def interrupt(done, total):
        raise KeyboardInterrupt(done, total)

    started, workers, let_go = [], [], threading.Event()
    with pytest.raises(KeyboardInterrupt, match=r"\(1, 9\)"):
        in_parallel(work, range(9), 1, interrupt)
    let_go.set()
    workers[0].join()
    assert set(started) <= {0, 1}
