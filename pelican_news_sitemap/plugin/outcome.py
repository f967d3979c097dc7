"""What came of a build, kept until all is written."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..values.errors import OutputError


class Outcome:
    def __init__(self) -> None:
        self.summary = ""
        self.errors: list[str] = []
        self.warnings: list[str] = []
        self.verdict = ""  # Why the build fails, if it does.


class PageTally:
    """What became of a site's story pages, with NEWS_SITEMAP_MARKUP."""

    def __init__(self) -> None:
        self.with_our_markup = 0
        self.with_own_markup = 0
        self.failures = 0
        self.first_error = ""

    @contextmanager
    def counting_failure(self) -> Iterator[None]:
        try:
            yield
        except OutputError as error:
            self.failures += 1
            self.first_error = self.first_error or str(error)
