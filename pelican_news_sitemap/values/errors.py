"""The failures that one layer reports to another."""


class CannotRun(Exception):
    """A command cannot do its work. The message says why, and what to change."""


class OutputError(CannotRun):
    """A file in the output could not be read or written. The message names it."""


class Unreadable(Exception):
    """A sitemap cannot be read any further. The code is that of a finding."""

    def __init__(self, code: str, fault: str, line: int | None = None, fix: str = "") -> None:
        super().__init__(fault)
        self.code = code
        self.line = line
        self.fix = fix  # If the code's usual fix does not fit.
