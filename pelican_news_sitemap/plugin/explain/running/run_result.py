"""What came of one run of Pelican."""

import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...reading.collect import Owners, read_sites
from ...reading.runs import Run
from ..messages import Message
from .crashes import crash_of_run
from .dry_site import DrySite
from .error_log import LoggedError
from .scratch_writer import ScratchWriter


@dataclass
class RunResult:
    logged_errors: list[LoggedError]
    started: float = field(default_factory=time.time)
    writers: dict[Run, ScratchWriter] = field(default_factory=dict)  # The main site's is first.
    generator: Any = None  # The main site's ArticlesGenerator, which even a crash leaves.
    crash: BaseException | None = None
    capital_skips: list[Any] = field(default_factory=list)  # Their Status is "Skip".

    @property
    def runs(self) -> list[Run]:
        return list(self.writers)

    @property
    def crash_message(self) -> Message | None:
        return crash_of_run(self.crash, self.generator, self.logged_errors) if self.crash else None

    @cached_property
    def sites(self) -> list[DrySite]:
        return [] if self.crash else read_sites(self.runs, self._describe)

    def _describe(self, run: Run, owners: Owners, main: DrySite | None) -> DrySite:
        return DrySite(self.writers[run], self.logged_errors, self.started, owners, main)
