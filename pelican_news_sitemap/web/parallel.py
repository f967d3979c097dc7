"""Several requests at a time."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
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
    """Keep the items' order. `on_progress` takes how many are done, and of how many."""
    results = []
    pool = ThreadPoolExecutor(at_a_time)
    try:
        for result in pool.map(work, items):
            results.append(result)
            on_progress(len(results), len(items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C does not wait for the rest.
    return results
