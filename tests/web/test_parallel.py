import threading

import pytest

from pelican_news_sitemap.web.parallel import in_parallel


def test_ctrl_c_neither_waits_for_a_request_nor_starts_another():
    def work(number):
        started.append(number)
        if number:
            let_go.wait(10)
            ended.set()

    def interrupt(done, total):
        raise KeyboardInterrupt(done, total)

    started, let_go, ended = [], threading.Event(), threading.Event()
    with pytest.raises(KeyboardInterrupt, match=r"\(1, 9\)"):
        in_parallel(work, range(9), 1, interrupt)
    assert not ended.is_set()
    let_go.set()
    ended.wait(0.2)
    assert set(started) <= {0, 1}
