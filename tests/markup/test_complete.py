"""Pages are read back with html5lib, which follows the HTML standard's parser."""

import json

import html5lib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pelican_news_sitemap.markup.complete import Additions, complete

HOME = "https://example.com/"
A = f"{HOME}news/a.html"
STORY = Additions(article={"@type": "NewsArticle", "headline": "Flood", "url": A})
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
    additions = Additions(article=STORY.article | {"headline": headline})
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
        "<head><img src=pixel.gif><meta charset=utf-8></head>",
        "</head><meta http-equiv=Content-Type content='text/html; charset=utf-8'>",
    ],
)
def test_the_charset_stays_within_reach_and_our_tags_in_the_head(page):
    story = STORY.article | {"headline": "x" * 2000}
    done = complete(page.encode(), Additions(article=story)).page
    assert b"charset=utf-8" in done[:1024].replace(b'"', b"")
    assert blocks(parse(done).find("head")) == [story]
    assert complete(done, Additions()).page == page.encode()


def ld(value):
    text = value if isinstance(value, str) else json.dumps(value)
    return f'<script type="application/ld+json">{text}</script>'


def article(**more):
    return {"@type": "Article", "headline": "Own"} | more


def item(inside="<h1 itemprop=headline>Own</h1>", tag="div", more=""):
    return f'<{tag} itemscope itemtype="https://schema.org/BlogPosting" {more}>{inside}</{tag}>'


def on_a_page(inside):
    return f'<body itemscope itemtype="https://schema.org/WebPage">{inside}'


OWN = {
    "list of types": ld([article(**{"@type": ["Thing", "BlogPosting"]})]),
    "graph": "<p>" + ld({"@graph": [{"@type": "WebPage"}, article(url=A)]}),
    "main entity": ld({"@type": "WebPage", "mainEntity": article()}),
    "wrapped headline": ld(article(headline=[None, {"@value": "Own"}])),
    "relative": ld(article(url="a.html#story")),
    "no SITEURL": ld(article(url="news/a")),
    "http": ld(article(mainEntityOfPage={"@id": A.replace("https", "http")})),
    "id of no address": ld(article(**{"@id": "urn:story:1"})),
    "url over id": ld(article(url=A, **{"@id": f"{HOME}?p=1"})),
    "beside a broken one": ld("{") + ld(article()),
    "microdata": item(),
    "deep in the item": item("<header><p><b itemprop=headline>Own</b></p></header>"),
    "the first of two": item(
        f"<a itemprop='url headline' href={A}>Own</a><a itemprop=url href=/b>"
    ),
    "property of nothing": item(more="itemprop=articleBody"),
    "one of two addresses": ld(article(url="/b.html", mainEntityOfPage=A)),
    "line break": ld(json.dumps(article()).replace("Own", "Own\nwords")),
    "microdata in a meta": item("<meta itemprop='name headline' content=Own>"),
    "linked headline": item(f"<h1 itemprop=headline><a href={A}>Own</a></h1>"),
    "linked elsewhere": item(f"<a itemprop=headline href=/x>Own</a><link itemprop=url href={A}>"),
    "microdata main entity": on_a_page(item(more="itemprop=mainEntity")),
    "its author's address": item(
        "<p itemprop=author itemscope><a itemprop=url href=/d></a></p><b itemprop=headline>Own</b>"
    ),
}
USELESS = {
    "other type": ld({"@type": "BreadcrumbList", "headline": "Own"}),
    "commented out": f"<!-- {ld(article())} -->",
    "shown as code": f"<pre>{ld(article()).replace('<', '&lt;')}</pre>",
    "plain json": ld(article()).replace("ld+", ""),
    "a quotation mark": ld('{"@type": "Article", "headline": "A "B""}'),
    "no headline": ld(article(headline=" ")),
    "another story": ld(article(url="/b.html")),
    "another story by id": ld(article(**{"@id": f"{HOME}b.html#article"})),
    "another page": ld(article(mainEntityOfPage={"url": "/b.html"})),
    "a list of stories": ld({"@type": "ItemList", "itemListElement": [article()]}),
    "itemtype alone": item("<h1 itemprop=name>Own</h1>"),
    "no itemscope": item().replace("itemscope", ""),
    "sidebar": f"<aside>{item()}</aside>",
    "menu": f"<nav>{item()}</nav>",
    "quoted post": item(tag="blockquote"),
    "teaser": item("<a href=/b.html><h2 itemprop=headline>Own</h2></a>"),
    "teaser by url": item("<a itemprop=url href=/b.html></a><h2 itemprop=headline>Own</h2>"),
    "an item as headline": item("<p itemprop=headline itemscope>Own</p>"),
    "teaser by id": item(more="itemid=/b.html"),
    "cited": on_a_page(item(more="itemprop=citation")),
    "an inner item's headline": item(
        "<p itemprop=about itemscope><b itemprop=headline>Own</b></p>"
    ),
}


@pytest.mark.parametrize("name", [*OWN, *USELESS])
def test_only_markup_that_google_can_use_keeps_ours_out(name):
    page, has_own = complete((OWN | USELESS)[name].encode(), STORY)
    assert (has_own, b"Flood" in page) == (name in OWN, name in USELESS)
    assert b"max-image-preview:large" in page


@pytest.mark.parametrize(
    ("own", "is_kept_out"),
    [
        ({"name": "Own"}, True),
        ({"name": "Own", "url": "https://example.com/index.html"}, True),
        ({"name": "A partner", "url": "https://example.org/"}, False),
        ({"url": HOME}, False),
    ],
)
def test_a_home_page_gets_no_second_website(own, is_kept_out):
    ours = Additions(website={"@type": "WebSite", "name": "Times", "url": HOME})
    page = ld({"@type": "WebSite"} | own).encode()
    assert (complete(page, ours).page == page) == is_kept_out


def test_a_page_that_bars_news_gets_no_second_tag():
    for name, count in {"Googlebot-News": 1, "robots": 2}.items():
        page = f"<meta name={name} content=noindex>".encode()
        assert complete(page, Additions(googlebot_news="noindex")).page.count(b"noindex") == count


def test_a_pages_own_preview_wins():
    page = b"<meta name=Googlebot content='index, MAX-IMAGE-PREVIEW:standard'>"
    assert b"large" not in complete(page, STORY).page


@pytest.mark.parametrize(
    "page",
    [
        "</head><meta charset=utf-8>",
        "<p><meta name=robots content=all>",
        "<p>".ljust(1024) + "<meta charset=utf-8>",
    ],
)
def test_a_charset_is_copied_only_where_that_keeps_it_in_reach(page):
    assert complete(page.encode(), STORY).page.count(b"<meta") == 2


def test_our_tags_go_right_before_the_heads_end_tag():
    page = complete(b"<head>\n<title>T</title>\n</head>\n<link>\n<body>", STORY).page
    assert page.startswith(b"<head>\n<title>T</title>\n<meta")
    assert page.endswith(b"</script></head>\n<link>\n<body>")


HEADLINE = "<h1 itemprop=headline>Own</h1>"
WITH_PICTURE = [
    ld(article(image="/a.jpg")),
    ld(article(image={"contentUrl": "/a.jpg", "@id": HOME})),
    ld(article(image=["/favicon.ico", {"url": "/a.jpg"}])),
    ld(article(image={"@id": f"{HOME}#primaryimage"})),
    item(f"{HEADLINE}<img itemprop=image src=/a.jpg>"),
    item(f"{HEADLINE}<p itemprop=image itemscope><meta itemprop=url content=/a.jpg></p>"),
]
WITHOUT_PICTURE = [
    ld(article()),
    ld(article(image=[" ", None, {}, HOME])),
    ld(article(image={"url": f"{HOME}Favicon-32.png"})),
    ld(article(image="/site.ico?v=2")),
    '<link rel="shortcut icon" href="../mark.png">' + ld(article(image=f"{HOME}mark.png")),
    item(),
    item(f"{HEADLINE}<p itemprop=author itemscope><img itemprop=image src=/me.jpg></p>"),
]


@pytest.mark.parametrize("own", WITH_PICTURE + WITHOUT_PICTURE)
def test_a_themes_article_with_no_real_picture_does_not_keep_the_storys_out(own):
    pictured = Additions(article=STORY.article | {"image": [f"{HOME}quay.jpg"]})
    page = complete(own.encode(), pictured).page
    assert (b"quay.jpg" in page) == (own in WITHOUT_PICTURE)
    assert complete(page, Additions()).page == own.encode()
    assert complete(own.encode(), STORY).has_own_article


def test_a_meta_tags_text_stays_text():
    typed = 'noindex, "><script>&amp;'
    head = parse(complete(b"<head></head>", Additions(googlebot_news=typed)).page).find("head")
    assert [(each.tag, each.get("content")) for each in head] == [("meta", typed)]


def test_other_letters_and_a_copied_charset_stay_text_in_any_charset():
    page = b"""<p><meta http-equiv=content-type content='"><b>; charset=utf-8'>"""
    done = complete(
        page, Additions(STORY.article | {"headline": "A &amp; B"}, None, "none, é")
    ).page
    contents = [each.get("content") for each in parse(done).find("head").iter("meta")]
    assert contents == ['"><b>; charset=utf-8', "max-image-preview:large", "none, é"]
    assert (done.isascii(), b"&amp; B" in done) == (True, False)  # XHTML would decode that.
