"""Every kind of finding, with its severity and its fix."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..values import rules
from ..values.errors import Unreadable
from ..values.problems import gist, printable

MAX_REPEATS = 2 * rules.MAX_ENTRIES  # A file gets no more findings of one code.
MAX_FINDINGS = 500_000  # After so many, the rest of a file is not read.

# What Google refuses.
ERRORS = {
    "http-error": "Serve the file at that address with status 200.",
    "unreachable": "Make sure that the server or the file answers.",
    "redirect": "Mend the redirect, or serve the file itself.",
    "html-page": "Deploy the sitemap, and exempt its address from logins and catch-all pages.",
    "bad-gzip": "Compress the file again.",
    "too-large": "Split it into smaller files under an index.",
    "encoding": "Save and declare it as UTF-8.",
    "doctype": "Remove the DOCTYPE; a sitemap needs none.",
    "malformed": "Write it with an XML library, which escapes & and <.",
    "not-a-sitemap": "The root must be <urlset> or <sitemapindex>.",
    "namespace": "Copy the namespace exactly.",
    "too-many-entries": "Split it into smaller files under an index.",
    "nested-index": "List that index's sitemaps here instead.",
    "part-missing": "Deploy that file, or remove it from the index.",
    "part-outside": "Move it to the index's host and folder, or below.",
    "missing-tag": "Add it.",
    "repeated-tag": "Keep one.",
    "unknown-tag": "Correct its name or place, or remove it.",
    "empty-tag": "Give it a value.",
    "invalid-address": "Write the whole address, percent-encoded.",
    "invalid-date": "Write it like 2026-07-10 or 2026-07-10T14:00:00+02:00.",
    "invalid-language": "Use two or three lower-case letters of ISO 639, zh-cn or zh-tw.",
    "invalid-access": f"Use {' or '.join(rules.ACCESS)}, or remove the tag.",
    "invalid-genre": f"Use {', '.join(rules.GENRES)}, with commas between.",
    "invalid-ticker": f"List at most {rules.MAX_TICKERS}, like NASDAQ:AMAT, with commas between.",
    "robots-blocked": "Allow it in robots.txt, or leave it out.",
    "invalid-value": "Correct it, or remove the tag, which Google ignores.",
    "page-missing": "Build that page, or leave it out.",
    "page-noindex": "Remove that rule, or leave the story out.",
}
# What Google tolerates, or what may be meant.
WARNINGS = {
    "too-old": "Rebuild the file on a schedule, with only the last two days in it.",
    "future": "Check the date and its time zone.",
    "empty": "Keep one <url> without <news:news>, or Search Console reports an error.",
    "repeated-address": "List it once.",
    "tag-order": "Follow the schema's order.",
    "retired-tag": "Remove it.",
    "bare-zh": "Use zh-cn for Simplified or zh-tw for Traditional.",
    "outside-folder": "Move the sitemap up, or submit it in Search Console.",
    "name-parenthetical": "Leave that part out.",
    "ticker-exchange": "Write it as Google Finance does.",
    "hreflang": "Let each version list all versions, with codes like en or pt-BR.",
    "robots-unreadable": "Serve it with status 200 or 404; while it fails, Google may not crawl.",
    "image-blocked": "Allow it in robots.txt, or Google shows the story with no picture.",
    "image-missing": "Deploy the picture, or name another one.",
    "no-news": "Name the news sitemap itself, or add one to the site.",
    "not-checked": "Google may well take it.",
    "page-canonical": "List the canonical address, or correct the page.",
    "page-redirect": "List the address that it redirects to.",
    "page-same": "If that is a log-in page or a paywall, let Google's crawler read the stories.",
    "page-markup": "Write it with a JSON library, which escapes quotes.",
    "page-date": "Give both the time of first publication.",
}


class Finding(NamedTuple):
    file: str
    line: int | None
    severity: str
    code: str
    message: str


class Findings:
    """The findings of one file."""

    def __init__(self, file: str, fix_if_stale: str = "") -> None:
        self.file = printable(file)
        self._fix_if_stale = fix_if_stale
        self._kept: list[Finding] = []
        self._counts: Counter[str] = Counter()

    def add(self, code: str, line: int | None, fault: str, fix: str = "") -> None:
        """Record a finding, with its code's usual fix unless another is given."""
        self._counts[code] += 1
        if self._counts[code] <= MAX_REPEATS:
            self._kept.append(self._finding(code, line, fault, fix))

    def add_unreadable(self, error: Unreadable) -> None:
        self.add(error.code, error.line, str(error), error.fix)

    def forget_warnings(self) -> None:
        self._kept = [finding for finding in self._kept if finding.code in ERRORS]
        for code in WARNINGS:
            del self._counts[code]

    def is_flooded(self) -> bool:
        return self._counts.total() > MAX_FINDINGS

    def in_order(self) -> list[Finding]:
        more = [
            self._finding(code, None, f"{count - MAX_REPEATS:,} more of this kind are not shown")
            for code, count in self._counts.items()
            if count > MAX_REPEATS
        ]
        return sorted(self._kept, key=lambda finding: finding.line or 0) + more

    def _finding(self, code: str, line: int | None, fault: str, fix: str = "") -> Finding:
        if code == "too-old":
            fix = self._fix_if_stale
        severity, fixes = ("error", ERRORS) if code in ERRORS else ("warning", WARNINGS)
        return Finding(self.file, line, severity, code, printable(f"{fault}. {fix or fixes[code]}"))


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Group the findings that are one fault in many places, in the order of their first."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.code, gist(finding.message)), []).append(finding)
    return list(groups.values())
