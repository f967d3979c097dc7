"""Seeded property tests. The builds are real, and run in this process for speed."""

import gzip
import html
import json
import re
import zlib
from datetime import UTC, date, datetime, time, timedelta, timezone
from urllib.parse import unquote
from xml.parsers import expat
from zoneinfo import ZoneInfo

import pelican
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from newsroom import DEFAULTS, INDEX, JINJA, NOW, SITE, read_parts
from sitemaps import index, link, url, urlset

CLOCK = datetime.fromisoformat(NOW)
FIELDS = [
    "news_title",
    "news_publication",
    "news_language",
    "news_access",
    "news_genres",
    "news_keywords",
    "news_stock_tickers",
    "news_geo_locations",
    "news_image",
    "news_unknown",
    "cover",
]
PIECES = [
    *"<>&\"',;:[]{}()%?#/\\ \n\t\0\x0b\x85\ud800\ufffe，",
    *[
        "<b>",
        "</",
        "<!--",
        "]]>",
        "&amp;",
        "&#",
        "&#1;",
        "&#xD800;",
        "http://",
        "//",
        "..",
        "{static}",
    ],
    *["Blog", "NYSE:A", "en", "zh", "-Hant", "no", "Subscription", "example.org", "é", "ß"],
]
ZONES = [
    "UTC",
    "Europe/London",
    "America/Santiago",
    "Pacific/Kiritimati",
    "Etc/GMT+12",
    "Asia/Kathmandu",
]

any_text = st.text(st.characters()) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
any_value = st.recursive(
    any_text | st.none() | st.booleans() | st.integers() | st.floats() | st.dates() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=2),
    max_leaves=4,
)
visible = st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from("<>&\"'%?#")
titles = st.lists(st.text(visible, min_size=1, max_size=8), min_size=1, max_size=4).map(" ".join)
# What every file system takes in a name.
slugs = st.lists(
    st.characters(exclude_categories=["Cc", "Cs"], exclude_characters='/\\<>:"|?*')
    | st.sampled_from(["#", "%", "%41", " ", "&", "."]),
    max_size=12,
).map("".join)
offsets = st.integers(-86_399, 86_399).map(lambda seconds: timezone(timedelta(seconds=seconds)))
ages = st.integers(-86_400, 5 * 86_400) | st.sampled_from([-901, -900, 172_800, 172_801])
moments = st.one_of(
    st.builds(
        lambda age, zone: (CLOCK - timedelta(seconds=age)).astimezone(zone),
        ages,
        offsets | st.sampled_from(ZONES).map(ZoneInfo),
    ),
    st.dates(date(2026, 7, 5), date(2026, 7, 12)).map(lambda day: datetime.combine(day, time.min)),
    st.datetimes(datetime(1000, 1, 1), datetime(9999, 12, 31)),
)
articles = st.fixed_dictionaries(
    {
        "title": titles,
        "slug": slugs,
        "date": moments,
        "fields": st.dictionaries(st.sampled_from(FIELDS), any_value, max_size=4),
    }
)


@pytest.fixture
def build(tmp_path_factory):
    """Build a site from metadata, which can hold what no file could, and return its output."""

    def run(metadata, **own):
        root = tmp_path_factory.mktemp("site")
        for folder in ("content", "templates"):
            (root / folder).mkdir()
        (root / "templates/article.html").touch()
        for number in range(len(metadata)):
            (root / f"content/{number}.html").write_text("<html><head></head><body>x</body></html>")
        own |= {
            "PATH": str(root / "content"),
            "OUTPUT_PATH": str(root / "output"),
            "THEME_TEMPLATES_OVERRIDES": [str(root / "templates")],
            "EXTRA_PATH_METADATA": {f"{n}.html": each for n, each in enumerate(metadata)},
            "CATEGORY_SAVE_AS": "",
            "JINJA_ENVIRONMENT": JINJA,
        }
        pelican.Pelican(pelican.read_settings(override=DEFAULTS | own)).run()
        return root / "output"

    return run


def is_in_window(moment, zone):
    """The design's rule, worked out with datetimes in UTC."""
    if moment.year != CLOCK.year:
        return False
    start = end = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone), microsecond=0)
    if not moment.tzinfo and moment.time() == time.min:
        end += timedelta(days=1)
    earliest, latest = CLOCK - timedelta(hours=48), CLOCK + timedelta(minutes=15)
    return end.astimezone(UTC) >= earliest and start.astimezone(UTC) <= latest


@settings(max_examples=120)
@given(
    st.lists(articles, max_size=10),
    st.sampled_from(ZONES),
    st.integers(1, 4) | st.integers(1, 1000),
)
def test_any_site_gives_valid_files_with_each_eligible_article_once(build, cli, posts, zone, size):
    metadata = [
        {"title": html.escape(each["title"]), "slug": f"{n}-{each['slug']}", "date": each["date"]}
        | each["fields"]
        for n, each in enumerate(posts)
    ]
    output = build(metadata, TIMEZONE=zone, NEWS_SITEMAP_MAX_URLS=size)

    parts = read_parts(output / INDEX)
    assert all(len(part) <= size for part in parts)
    entries = [entry for part in parts for entry in part if "title" in entry]
    wanted = {
        f"{SITE}/{n}-{each['slug']}.html": each
        for n, each in enumerate(posts)
        if is_in_window(each["date"], zone)
    }
    assert sorted(unquote(entry["loc"]) for entry in entries) == sorted(wanted)
    for entry in entries:
        post = wanted[unquote(entry["loc"])]
        assert entry["title"] == post["title"] or "news_title" in post["fields"]
        if post["date"].tzinfo:
            assert (
                datetime.fromisoformat(entry["publication_date"]).timestamp()
                == post["date"].timestamp()
            )
    result = cli("check", "--now", NOW, *["--strict"] * bool(parts[0]), output)
    assert result.status == 0, result.log


@settings(max_examples=100)
@given(st.lists(st.tuples(any_value, any_text, any_text, any_text), min_size=1, max_size=8))
@example([("&#" + "9" * 5000, "en", "a", "")])
def test_any_title_language_and_url_give_valid_files_and_cost_no_other_story(build, cli, posts):
    metadata = [
        {
            "title": title,
            "lang": lang,
            "url": address,
            "canonical": canonical,
            "save_as": f"{n}.html",
        }
        for n, (title, lang, address, canonical) in enumerate(posts)
    ]
    output = build([*metadata, {"title": "Good", "slug": "the-good-one"}])
    assert "Good" in [entry.get("title") for entry in read_parts(output / INDEX)[0]]
    result = cli("check", "--now", NOW, output / INDEX)
    assert result.status == 0, result.log


ORIGINALS = [
    urlset(url(extra=link("en", f"{SITE}/a.html")), url(f"{SITE}/b", "2026-07-10")).encode(),
    index(f"{SITE}/news-sitemap.xml", f"{SITE}/a/b.xml").encode(),
]
splices = st.tuples(
    st.floats(0, 1),
    st.integers(0, 40),
    st.binary(max_size=4) | any_text.map(lambda text: text.encode(errors="surrogatepass")),
)
odd_values = any_text.map(html.escape) | st.sampled_from(
    [
        "9999-12-31",
        "0001-01-01",
        "0000-01-01",
        "http://[::]:99999/x",
        f"{SITE}/%00",
        f"{SITE}/{'a' * 999}",
    ]
)


def is_well_formed(data):
    """Ask the standard library, which shares no code with lxml."""
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data)
        expat.ParserCreate("utf-8").Parse(data, True)
    except (zlib.error, expat.ExpatError):
        return False
    return True


@settings(max_examples=400)
@given(
    st.sampled_from(ORIGINALS),
    st.lists(st.tuples(st.integers(0, 99), odd_values), max_size=2),
    st.lists(splices, max_size=2),
    st.sampled_from(["plain", "gzip", "gzip, then damage"]),
)
def test_check_answers_a_damaged_file_with_findings(tmp_path, cli, data, values, edits, form):
    for which, value in values:
        spans = [match.span() for match in re.finditer(rb"(?<=>)[^<\n]+(?=<)", data)]
        start, end = spans[which % len(spans)]
        data = data[:start] + value.encode(errors="surrogatepass") + data[end:]
    data = gzip.compress(data, mtime=0) if form == "gzip, then damage" else data
    for where, length, piece in edits:
        start = int(where * len(data))
        data = data[:start] + piece + data[start + length :]
    path = tmp_path / "news-sitemap.xml"
    path.write_bytes(gzip.compress(data, mtime=0) if form == "gzip" else data)
    (tmp_path / "robots.txt").write_text("User-agent: *\nDisallow: /*.php$")

    for target in (path, tmp_path):
        result = cli("check", "--json", "--now", NOW, target)
        severities = [each["severity"] for each in json.loads(result.out)["findings"]]
        assert result.status == ("error" in severities)
        assert "error" in severities or is_well_formed(path.read_bytes())
