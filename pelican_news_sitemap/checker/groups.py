"""Findings that are the same fault in many places."""

import re
from collections.abc import Iterable

from .findings import Finding

# What differs from place to place: values, addresses, ages and other numbers.
_PARTICULARS = re.compile(r'"[^"]*+"|https?://\S++|\d[\d,]*+(?: min| h| days?)?')


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Group findings, in the order in which each group first appears."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        fault = _PARTICULARS.sub("", finding.message)
        groups.setdefault((finding.code, fault), []).append(finding)
    return list(groups.values())
