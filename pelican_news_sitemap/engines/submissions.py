"""Submitting the sitemap files that changed to Search Console."""

from collections.abc import Iterator

from .calls import Refused, Report
from .record import Record
from .record_file import SEARCH_CONSOLE, States
from .search_console import SearchConsole


def submit(files: States, record: Record, console: SearchConsole) -> Iterator[Report]:
    """Submit each index with its parts, under the index's property."""
    for index in dict.fromkeys(state.sitemap for state in files.values()):
        own = {url: state for url, state in files.items() if state.sitemap == index}
        try:
            site = console.property_of(index)
            for url, state in own.items():
                with record.telling(SEARCH_CONSOLE, {url: state}):
                    console.submit(site, url)
                yield Report(f"submitted {url} under {site}.")
        except Refused as error:
            yield Report(f"could not submit {index}. {error}", is_failure=True)


def plan(files: States, record: Record) -> Iterator[Report]:
    return (Report(f"would submit {url}") for url in files)
