"""The rules on the text of each tag."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC
from typing import NamedTuple

from ..values import languages, rules
from ..values.window import read_w3c

_DECIMAL = re.compile(r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)")


class Fault(NamedTuple):
    code: str
    value: str
    fault: str
    fix: str = ""  # It replaces the usual fix of the finding's code.


def value_faults(tag: str, value: str) -> list[Fault]:
    return list(_RULES[tag](value)) if tag in _RULES else []


def _name(value: str) -> Iterator[Fault]:
    if rules.publication_name(value) != value:
        yield Fault("name-parenthetical", value, "ends in a parenthetical, which Google omits")


def _language(value: str) -> Iterator[Fault]:
    meant = languages.news_code(value[:100])
    if not languages.is_news_code(value):
        fix = f'Use "{meant}".' if meant not in ("", "zh") else ""
        yield Fault("invalid-language", value, "is not a language code that Google takes", fix)
    elif meant == "zh":
        yield Fault("bare-zh", value, "names no script")


def _access(value: str) -> Iterator[Fault]:
    if value not in rules.ACCESS:
        yield Fault("invalid-access", value, "is not a kind of access")


def _genres(value: str) -> Iterator[Fault]:
    for genre in _split(value):
        if genre not in rules.GENRES:
            yield Fault("invalid-genre", genre, "is not a genre")


def _date(value: str) -> Iterator[Fault]:
    try:
        read_w3c(value, UTC)
    except ValueError:
        yield Fault("invalid-date", value, "is not a date, or a time with its zone")


def _places(value: str) -> Iterator[Fault]:
    yield Fault("retired-tag", value, "is in no schema, as Google has retired the tag")


def _tickers(value: str) -> Iterator[Fault]:
    tickers = _split(value) if value else []
    if len(tickers) > rules.MAX_TICKERS:
        yield Fault("invalid-ticker", value, "has too many")
    for ticker in tickers:
        if fault := rules.ticker_fault(ticker):
            yield Fault("invalid-ticker", ticker, fault)
        elif fault := rules.exchange_fault(ticker):
            yield Fault("ticker-exchange", ticker, fault)


def _changefreq(value: str) -> Iterator[Fault]:
    if value not in rules.FREQUENCIES:
        fix = f"Use {', '.join(rules.FREQUENCIES)}, or remove the tag."
        yield Fault("invalid-value", value, "is not a frequency", fix)


def _priority(value: str) -> Iterator[Fault]:
    if not (_DECIMAL.fullmatch(value) and 0 <= float(value) <= 1):
        yield Fault("invalid-value", value, "is not a number from 0.0 to 1.0")


def _split(value: str) -> list[str]:
    # A hundred items are far too many already.
    return [item.strip() for item in value.split(",", 100)]


_RULES: dict[str, Callable[[str], Iterator[Fault]]] = {
    "name": _name,
    "language": _language,
    "access": _access,
    "genres": _genres,
    "publication_date": _date,
    "geo_locations": _places,
    "stock_tickers": _tickers,
    "lastmod": _date,
    "changefreq": _changefreq,
    "priority": _priority,
}
