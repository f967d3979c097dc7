"""Pages are read back with html5lib, which follows the HTML standard's parser."""

import json

import html5lib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pelican_news_sitemap.markup.complete import Additions, complete

STORY = Additions(article={"@type": "NewsArticle", "headline": "Flood"})
PIECES = [
    *["<!doctype html>", "<html>", "<head>", "</head>", "</HEAD >", "<body>", " \n", "Text"],
    *["<title></head></title>", "<!-- </head> -->", "<!-->", "<link title='</head>' a=b>"],
    *["<script>'</head>'</script>", "<script><!--<script></script></head>--></script>"],
    *["<style>/*</head>*/</style>", "<textarea></head></textarea>", "<?xml a?>", "</p>", "é"],
    *['<link href="</head>"/>', '<meta name="a" content="</head>">', "<title>T</title>"],
    *["<noscript></head></noscript>", "<!--", "<script>", "<title>", '<link a="', "<", "<p>"],
]
headlines = st.lists(
    st.sampled_from(["</script>", "<!--", "<script>", "-->", '"', "\\", "&amp;", "]]>", "\u2028"])
    | st.text(st.characters(exclude_categories=["Cs"])),
    max_size=6,
).map("".join)


def parse(page):
    return html5lib.parse(page.decode("utf-8-sig"), namespaceHTMLElements=False, scripting=True)


def blocks(element):
    return [json.loads(each.text) for each in element.iterfind(".//script[@type]")]


def outline(tree):
    """The elements and words of a page, without the added tags."""
    ours = [each for each in tree.iter() if "data-news-sitemap" in each.attrib]
    others = [each for each in tree.iter() if each not in ours and isinstance(each.tag, str)]
    texts = [each.text or "" for each in others] + [each.tail or "" for each in tree.iter()]
    return [each.tag for each in others], "".join("".join(texts).split())


@settings(max_examples=600)
@given(st.booleans(), st.lists(st.sampled_from(PIECES), max_size=8), headlines)
def test_any_headline_reads_back_from_the_head_of_any_page(has_bom, pieces, headline):
    page = ("\ufeff" * has_bom + "".join(pieces)).encode()
    additions = Additions(article={"@type": "NewsArticle", "headline": headline})
    done = complete(page, additions).page
    assert blocks(parse(done).find("head")) == [additions.article]
    assert outline(parse(done)) == outline(parse(page))
    assert complete(done, additions).page == done
    assert complete(done, Additions()).page == page


def test_nothing_goes_into_a_template_or_into_php():
    for start in (b"<template><p></head></template>", b'<?php if ($a->b) echo "</head>"; ?>'):
        assert complete(start + b"<p>", STORY).page.startswith(start + b"<meta")


@pytest.mark.parametrize(
    "page",
    [
        "<head><title>T</title><meta charset=utf-8></head>",
        "<p>Text.<meta charset=utf-8>",
        "</head><meta http-equiv=Content-Type content='text/html; charset=utf-8'>",
    ],
)
def test_the_charset_stays_within_reach(page):
    long_story = Additions(article={"headline": "x" * 2000})
    assert b"charset=utf-8" in complete(page.encode(), long_story).page[:1024]


@pytest.mark.parametrize(
    ("own", "is_article"),
    [
        ('<script type="application/ld+json">[{"@type": ["BlogPosting"]}]</script>', True),
        ('<p><script type=application/ld+json>{"@type": "Article", "a": ""b""}</script>', True),
        ('<body><article itemscope itemtype="https://schema.org/Article">', True),
        ('<script type="application/ld+json">{"@type": "BreadcrumbList"}</script>', False),
        ('<!-- <script type="application/ld+json">{"@type": "Article"}</script> -->', False),
        ('<pre>&lt;script type="application/ld+json">{"@type": "Article"}</pre>', False),
    ],
)
def test_a_pages_own_article_markup_gets_no_second(own, is_article):
    page, has_own = complete(own.encode(), STORY)
    assert (has_own, b"Flood" in page) == (is_article, not is_article)
    assert b"max-image-preview:large" in page


def test_a_pages_own_preview_wins():
    page = b"<meta name=Googlebot content='index, MAX-IMAGE-PREVIEW:standard'>"
    assert b"large" not in complete(page, STORY).page
