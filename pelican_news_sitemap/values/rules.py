"""Google's limits and vocabularies, for the writer and the checker alike.

Sources: Google's "Create a Google News sitemap", the sitemap protocol, and their schemas.
"""

import re

SITEMAP_NS = "http://www.sitemaps.org/schemas/sitemap/0.9"
NEWS_NS = "http://www.google.com/schemas/sitemap-news/0.9"
IMAGE_NS = "http://www.google.com/schemas/sitemap-image/1.1"
XHTML_NS = "http://www.w3.org/1999/xhtml"
USUAL_PREFIXES = {"news": NEWS_NS, "image": IMAGE_NS, "xhtml": XHTML_NS}

MAX_AGE_HOURS = 48
# This limit is our own. It allows for clocks that differ, and for a deploy to finish.
FUTURE_MINUTES = 15
MAX_ENTRIES = 1_000
MAX_LOCS = 50_000  # Addresses in any sitemap, and parts in an index.
MAX_BYTES = 50 * 1024 * 1024
MAX_TICKERS = 5
MAX_IMAGES = 1_000  # In one entry.
LOC_LENGTHS = range(12, 2048)
MAX_PAGE_BYTES = 2 * 1024 * 1024  # Google reads no further.

PICTURE_ENDINGS = (".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
PICTURE_FORMATS = "AVIF, BMP, GIF, JPEG, PNG, SVG or WebP"
# Pictures in any other format, from scanners, phones, editors and cameras.
_REFUSED_PICTURE_ENDINGS = (
    *(".tif", ".tiff", ".heic", ".heics", ".heif", ".hif", ".jxl", ".jxr", ".jp2", ".j2k", ".jpx"),
    *(".ico", ".icns", ".psd", ".xcf", ".eps", ".ai", ".emf", ".wmf", ".tga", ".pcx", ".exr"),
    *(".pbm", ".pgm", ".ppm", ".qoi", ".raw", ".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf"),
)
# Videos, sounds and documents.
_NO_PICTURE_ENDINGS = (
    *(".mp4", ".m4v", ".webm", ".mov", ".mkv", ".avi", ".ogv", ".mpg", ".mpeg", ".wmv", ".flv"),
    *(".gifv", ".m3u8", ".3gp", ".swf"),
    *(".mp3", ".m4a", ".aac", ".ogg", ".oga", ".opus", ".wav", ".flac", ".wma", ".aiff"),
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".txt", ".html", ".htm", ".epub", ".ps", ".zip"),
    *(".xls", ".xlsx", ".ods", ".csv", ".ppt", ".pptx", ".odp"),
)
MIN_PIXELS = 50_000
LARGE_PREVIEW_WIDTH = 1_200

# The children of news:news and of news:publication, in the schema's order.
NEWS_TAGS = (
    "publication",
    "access",
    "genres",
    "publication_date",
    "title",
    "geo_locations",
    "keywords",
    "stock_tickers",
)
PUBLICATION_TAGS = ("name", "language")

ACCESS = ("Subscription", "Registration")
GENRES = ("PressRelease", "Satire", "Blog", "OpEd", "Opinion", "UserGenerated")
FREQUENCIES = ("always", "hourly", "daily", "weekly", "monthly", "yearly", "never")
CHINESE = ("zh-cn", "zh-tw")
ROBOTS_RULES_WITH_A_VALUE = (
    "max-image-preview",
    "max-snippet",
    "max-video-preview",
    "unavailable_after",
)

_GOOGLE_EXCHANGES = {"NASD": "NASDAQ", "BSE": "BOM", "LSE": "LON", "TSX": "TSE"}
_NOINDEX = r"(?i)(?<![\w-])(?:noindex|none)(?![\w-])"
_RULE_AND_VALUE = rf"(?i)(?:{'|'.join(ROBOTS_RULES_WITH_A_VALUE)})\s*+:\s*+\w*+"
_TICKER = r"[A-Za-z0-9]+:[A-Za-z0-9]+"
_PARENTHETICAL = re.compile(r"(?<=\S) ?[(（](?:[^()（）]|\([^()]*\))*[)）]$")
_ORIGIN = re.compile(r"https?://(?:[\w.-]+|\[[0-9a-f:.]+\])(?::\d{1,5})?(?=[/?#]|$)", re.A | re.I)
_UNESCAPED = re.compile(r"[^\w.~:/?#@!$&'()*+,;=%-]|%(?![0-9A-Fa-f]{2})|#(?=.*#)", re.A)


def publication_name(name: str) -> str:
    """Google matches a publication by its name less a trailing parenthetical."""
    end = len(name)
    while match := _PARENTHETICAL.search(name, max(0, len(name) - 500), end):
        end = match.start()
    return name[:end]


def address_fault(loc: str) -> str:
    """Say why Google would refuse this address, or nothing."""
    if not (origin := _ORIGIN.match(loc)):
        return "is not an absolute http or https address"
    if len(loc) not in LOC_LENGTHS:
        return f"has {len(loc):,} characters, not {LOC_LENGTHS[0]} to {LOC_LENGTHS[-1]:,}"
    if character := _UNESCAPED.search(loc, origin.end()):
        return f"holds an unescaped {character[0]!r}"
    return ""


def refused_picture_format(path: str) -> str:
    """Return the format that a file's name gives, if Google does not take it as a picture."""
    is_refused = path.lower().endswith(_REFUSED_PICTURE_ENDINGS + _NO_PICTURE_ENDINGS)
    return path.rpartition(".")[2].upper() if is_refused else ""


def is_named_as_picture(link: str) -> bool:
    """Tell whether a link ends as a picture's file does, in any format."""
    path = link.partition("#")[0].partition("?")[0]
    return path.lower().endswith(PICTURE_ENDINGS + _REFUSED_PICTURE_ENDINGS)


def bars_indexing(directives: str) -> bool:
    """Read the content of a robots meta tag. A value, as in "max-snippet: none", is no rule."""
    return bool(re.search(_NOINDEX, re.sub(_RULE_AND_VALUE, "", directives)))


def indexnow_key(value: object) -> str:
    """Read an IndexNow key, or raise a ValueError that says what is allowed."""
    if isinstance(value, str) and re.fullmatch("[A-Za-z0-9-]{8,128}", value.strip()):
        return value.strip()
    raise ValueError("8 to 128 letters, digits and hyphens, as text")


def holds_key(key_file: bytes, key: str) -> bool:
    return key_file.decode("utf-8-sig", errors="replace").strip() == key


def ticker_fault(ticker: str) -> str:
    """Say why the schema refuses this ticker, or nothing."""
    if ":" not in ticker:
        return "has no exchange"
    if not re.fullmatch(_TICKER, ticker):
        return "has more than letters and digits around its colon"
    return ""


def exchange_fault(ticker: str) -> str:
    """Say why Google Finance would not know this well-formed ticker, or nothing."""
    exchange, _, symbol = ticker.upper().partition(":")
    if exchange in _GOOGLE_EXCHANGES:
        return f"names the exchange that Google calls {_GOOGLE_EXCHANGES[exchange]}"
    if exchange == "BOM" and not symbol.isdigit():
        return "has letters where BOM takes the company's number"
    return ""
