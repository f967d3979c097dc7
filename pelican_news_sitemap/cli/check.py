"""The `check` command."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import UTC

from rich.console import Console
from rich.text import Text

from ..checker.findings import Finding, grouped
from ..checker.targets import Options, check_target
from ..values import rules
from ..values.problems import counted
from ..values.window import Window
from .terminal import clock, console, print_json, progress_bar, read_number

_STYLES = {"error": "bold red", "warning": "yellow"}
_SHOWN = 3  # A group shows so many different messages, and so many further places.
_LONGEST_GRACE = 365 * 24


def run(args: Namespace) -> int:
    grace = read_number("--grace-hours", args.grace_hours, 0, _LONGEST_GRACE)
    window = Window(clock(args.now, UTC), rules.MAX_AGE_HOURS + grace)
    with progress_bar("Reading pages") as on_page:
        documents = check_target(args.target, Options(window, args.pages, on_page))

    findings = [finding for document in documents for finding in document.findings.in_order()]
    errors = sum(finding.severity == "error" for finding in findings)
    if args.json:
        print_json({"findings": [finding._asdict() for finding in findings]})
    else:
        out = console()
        for group in grouped(findings):
            _print_group(group, out)
        news = sum(document.news_count for document in documents)
        print(
            f"Checked {counted(len(documents), 'file')} with {counted(news, 'news article')}: "
            f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}."
        )
    return 1 if errors or (args.strict and findings) else 0


def _print_group(group: Sequence[Finding], out: Console) -> None:
    shown: dict[str, Finding] = {}
    others = []
    for finding in group:
        if finding.message in shown or len(shown) == _SHOWN:
            others.append(finding)
        else:
            shown[finding.message] = finding
    for finding in shown.values():
        label = (f"{finding.severity} {finding.code}", _STYLES[finding.severity])
        line = Text.assemble(f"{_place(finding)}: ", label, f": {finding.message}")
        out.print(line, soft_wrap=True)
    if others:
        places = ", ".join(map(_place, others[:_SHOWN]))
        rest = f" and {len(others) - _SHOWN:,} more" if len(others) > _SHOWN else ""
        out.print(f"  {len(group):,} times in all; also at {places}{rest}.", soft_wrap=True)


def _place(finding: Finding) -> str:
    return f"{finding.file}:{finding.line}" if finding.line else finding.file
