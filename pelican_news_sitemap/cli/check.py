"""The `check` command."""

from argparse import Namespace
from datetime import UTC
from pathlib import Path

from rich.text import Text

from ..checker import walk
from ..checker.document import Document
from ..checker.findings import ERRORS
from ..values import urls
from ..values.errors import CannotRun, Unreadable
from ..values.problems import counted
from ..values.window import Window
from .terminal import clock, console, print_json

_STYLES = {"error": "bold red", "warning": "yellow"}


def run(args: Namespace) -> int:
    try:
        documents = _check(args.target, Window(clock(args.now, UTC)))
    except Unreadable as refusal:
        raise CannotRun(f"{refusal}. {ERRORS[refusal.code]}") from None
    findings = [finding for document in documents for finding in document.findings.in_order()]
    errors = sum(finding.severity == "error" for finding in findings)
    if args.json:
        print_json({"findings": [finding._asdict() for finding in findings]})
    else:
        out = console()
        for file, line, severity, code, message in findings:
            place = f"{file}:{line}" if line else file
            label = (f"{severity} {code}", _STYLES[severity])
            out.print(Text.assemble(f"{place}: ", label, f": {message}"), soft_wrap=True)
        news = sum(each.is_news for document in documents for each in document.listed)
        print(
            f"Checked {counted(len(documents), 'file')} with {counted(news, 'news article')}: "
            f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}."
        )
    return int(bool(errors or (args.strict and findings)))


def _check(target: str, window: Window) -> list[Document]:
    if urls.is_web(target):
        try:
            url = urls.normalise(target)
        except ValueError as error:
            raise CannotRun(f"{target} is not a valid address: {error}.") from None
        return walk.check_url(url, window)
    path = Path(target)
    if not (target and path.exists()):
        raise CannotRun(f"{target}: no such file or folder. A URL begins with https:// or http://.")
    if not path.is_dir():
        return walk.check_file(path, window)
    if not (documents := walk.check_folder(path, window)):
        raise CannotRun(
            f"{target} holds no news sitemap. Build the site with an absolute SITEURL, "
            "or name the file."
        )
    return documents
