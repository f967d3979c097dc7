"""What a build has to say. It is kept until all the files are written."""

from weakref import WeakKeyDictionary

from ...values.errors import OutputError
from ...values.problems import printable
from ..reading.runs import Run

_NOT_WRITTEN = "The build fails, as a file could not be written. Do not deploy its output."


class Outcome:
    def __init__(self) -> None:
        self.summary = ""
        self.errors: list[str] = []
        self.warnings: list[str] = []
        self.why_build_fails = ""

    def fail_to_write(self, error: str) -> None:
        """Fail as Pelican does for a page of its own, so that nobody deploys a damaged output."""
        self.errors.append(printable(error))
        self.why_build_fails = _NOT_WRITTEN


class PageTally:
    """What became of a site's story pages, with NEWS_SITEMAP_MARKUP."""

    def __init__(self) -> None:
        self.with_our_markup = 0
        self.with_own_markup = 0
        self.failures = 0
        self.first_error = ""

    def fail(self, error: OutputError, pages: int = 1) -> None:
        self.failures += pages
        self.first_error = self.first_error or str(error)


# Markup is added before the build ends, and leaves its tally here for the summary.
TALLIES: WeakKeyDictionary[Run, PageTally] = WeakKeyDictionary()
