"""An article's front matter as an entry. A bad value costs that value, if it can be spared."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from ..sitemap.entry import NewsEntry
from ..values import html_text, languages, rules, text
from ..values.problems import Problem, advice
from .records import Article
from .settings import PREFIX, Settings

Complain = Callable[[object, str], None]  # Takes the value and the rest of the sentence.
Reader = Callable[[str, Complain], str]


def make_entry(
    article: Article, settings: Settings, loc: str, problems: list[Problem]
) -> NewsEntry | None:
    """Return the entry, or None without a title or a language. Faults go to the list."""
    tags = _tags_from_fields(article, settings, problems)
    title = tags.pop("title", "") or _title(article.title, problems)
    name = tags.pop("name", settings.name)
    language = _language(article, settings, problems)
    if not (title and language):
        return None
    return NewsEntry(loc, article.date, name, language, title, **tags)


def is_of_no_use(field: str, value: str) -> bool:
    """Tell whether a news_ field's value is faulty, and would leave nothing for its tag."""
    problems: list[Problem] = []
    clean = field in _READERS and _clean(field, value, _READERS[field][1], problems)
    return bool(problems) and not clean


def _tags_from_fields(
    article: Article, settings: Settings, problems: list[Problem]
) -> dict[str, Any]:
    fields = {name: value for name, value in article.fields.items() if name.startswith("news_")}
    if settings.tags_as_keywords:
        fields.setdefault("news_keywords", article.fields.get("tags"))

    tags = {}
    for field, value in fields.items():
        if field in settings.image_fields:
            continue
        if problem := _why_unused(field, value, settings):
            problems.append(problem)
        elif field in _READERS:
            tag, read = _READERS[field]
            if clean := _clean(field, value, read, problems):
                tags[tag] = clean
    return tags


def _why_unused(field: str, value: object, settings: Settings) -> Problem | None:
    if field not in FIELDS:
        fault = "is ignored, as there is no such field"
        return Problem(field, value, f"{fault}. {advice(field, FIELDS)}")
    if field == "news_sitemap" and text.word(value) and text.flag(value) is None:
        return Problem(field, value, "is neither yes nor no, so it is ignored. Use true or false.")
    if field == "news_geo_locations" and text.items(value) and not settings.geo_locations:
        fault = "is left out, as Google has retired this tag"
        fix = f"Remove it, or set {PREFIX}GEO_LOCATIONS = True."
        return Problem(field, value, f"{fault}. {fix}", has_one_fix=True)
    return None


def _clean(field: str, value: object, read: Reader, problems: list[Problem]) -> str:
    def complain(bad: object, sentence: str) -> None:
        problems.append(Problem(field, bad, sentence))

    clean = read(_text_in(value, complain), complain)
    if len(clean) > text.LONGEST_VALUE:
        complain(clean, f"is over {text.LONGEST_VALUE:,} characters, so it is left out. Cut it.")
        return ""
    return clean


def _text_in(value: object, complain: Complain) -> str:
    if isinstance(value, str):
        return value
    lines = []
    for leaf in text.leaves(value):
        if isinstance(leaf, bool):
            complain(leaf, "is not text, so it is left out. In YAML, quote yes, no, on and off.")
        else:
            lines.append(leaf)
    return "\n".join(lines)


def _title(value: object, problems: list[Problem]) -> str:
    title = html_text.plain_text(value)
    if 0 < len(title) <= text.LONGEST_VALUE:
        return title
    fault = f"is over {text.LONGEST_VALUE:,} characters" if title else "has no text"
    fix = "Change it, or add news_title."
    problems.append(Problem("title", value, f"{fault}, so the article is left out. {fix}"))
    return ""


def _language(article: Article, settings: Settings, problems: list[Problem]) -> str:
    if "news_language" in article.fields:
        tag = languages.typed_tag(article.fields["news_language"])
        if tag and (code := _news_code("news_language", tag, settings, problems)):
            return code
    field = "lang" if "lang" in article.fields else "DEFAULT_LANG"
    return _news_code(field, article.language, settings, problems)


def _news_code(field: str, tag: str, settings: Settings, problems: list[Problem]) -> str:
    mapped = settings.languages.get(languages.normal_tag(tag), tag)
    code = languages.news_code(mapped)
    if code == "zh":
        fix = f'Set {PREFIX}LANGUAGES = {{"{tag}": "zh-cn"}}, or "zh-tw" for Traditional.'
        sentence = f"names no script, so zh-cn is written. {fix}"
        problems.append(Problem(field, tag, sentence, has_one_fix=True))
        return rules.CHINESE[0]
    if not code:
        loss = "it" if field == "news_language" else "the article"
        fix = f"Use an ISO 639 code, such as en or ja, or map it in {PREFIX}LANGUAGES."
        sentence = f"is not a language, so {loss} is left out. {fix}"
        problems.append(Problem(field, tag, sentence, has_one_fix=field == "DEFAULT_LANG"))
    return code


def _headline(value: str, complain: Complain) -> str:
    if not (plain := html_text.plain_text(value)) and value.strip():
        complain(value, "has no text, so it is left out. Write the words that a reader sees.")
    return plain


def _publication(value: str, complain: Complain) -> str:
    return rules.publication_name(_headline(text.unquoted(value), complain))


def _access(value: str, complain: Complain) -> str:
    typed = text.word(value)
    if typed.lower() in ("", "open", "free"):
        return ""
    if not (access := _match(typed, rules.ACCESS)):
        fix = advice(typed, (*rules.ACCESS, "open"))
        complain(typed, f"is not a kind of access, so it is left out. {fix}")
    return access


def _genres(value: str, complain: Complain) -> str:
    genres = []
    for typed in text.items(value):
        if genre := _match(typed, rules.GENRES):
            genres.append(genre)
        else:
            complain(typed, f"is not a genre, so it is left out. {advice(typed, rules.GENRES)}")
    return _joined(genres)


def _tickers(value: str, complain: Complain) -> str:
    tickers: list[str] = []
    for typed in text.items(value):
        ticker = re.sub(" ?: ?", ":", typed.upper())
        if fault := rules.ticker_fault(ticker) or rules.exchange_fault(ticker):
            complain(typed, f"{fault}, so it is left out. Write it like NASDAQ:AMAT or BOM:500325.")
        elif ticker not in tickers and len(tickers) == rules.MAX_TICKERS:
            complain(
                typed, f"is left out, as Google takes {rules.MAX_TICKERS} tickers. Remove one."
            )
        elif ticker not in tickers:
            tickers.append(ticker)
    return _joined(tickers)


def _match(typed: str, vocabulary: Iterable[str]) -> str:
    key = re.sub(r"[-‐‑–_ ]", "", typed.lower())
    return next((word for word in vocabulary if word.lower() == key), "")


def _joined(items: Iterable[str]) -> str:
    first: dict[str, str] = {}
    for item in items:
        first.setdefault(item.casefold(), item)
    return ", ".join(first.values())


# Each field's place in an entry, and the function that cleans it.
_READERS: dict[str, tuple[str, Reader]] = {
    "news_title": ("title", _headline),
    "news_publication": ("name", _publication),
    "news_access": ("access", _access),
    "news_genres": ("genres", _genres),
    "news_keywords": ("keywords", lambda value, _: _joined(text.items(value))),
    "news_stock_tickers": ("stock_tickers", _tickers),
    # Places keep their repeats: "Singapore, Singapore" is a city and a country.
    "news_geo_locations": ("geo_locations", lambda value, _: ", ".join(text.items(value))),
}
FIELDS = ("news_sitemap", "news_language", "news_image", *_READERS)
