"""Several requests at a time."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

PAGES_AT_A_TIME = 5  # Fewer than a browser asks of one host.

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_parallel(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    at_a_time: int,
    on_progress: Callable[[int, int], None],
) -> list[Result]:
    """Keep the items' order. `on_progress` takes how many are done, and of how many.

    Python waits at exit for the threads of a ThreadPoolExecutor, even after Ctrl-C.
    """
    futures: list[Future[Result]] = [Future() for _ in items]
    waiting = deque(zip(items, futures, strict=True))

    def take_turns() -> None:
        with suppress(IndexError):
            while True:
                item, future = waiting.popleft()
                try:
                    future.set_result(work(item))
                except BaseException as error:
                    future.set_exception(error)

    results = []
    try:
        for _ in range(min(at_a_time, len(items))):
            threading.Thread(target=take_turns, daemon=True).start()
        for future in futures:
            results.append(future.result())
            on_progress(len(results), len(items))
    finally:
        waiting.clear()
    return results
