"""What came of a build, kept until all is written."""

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

    def fail(self, error: OutputError, pages: int = 1) -> None:
        self.failures += pages
        self.first_error = self.first_error or str(error)
