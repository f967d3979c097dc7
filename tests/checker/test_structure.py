"""Whatever the schemas refuse in the order, the place or the number of tags, `check` reports.

The judge is libxml2's validator with the DTD below, which states the schemas' structure. To judge
by the schemas themselves, name in SITEMAP_XSD a file that imports them all.
"""

import copy
import io
import os
import random

import pytest
from lxml import etree
from newsroom import NS, SITE
from sitemaps import index, link, url, urlset

LEAVES = """loc lastmod changefreq priority news:name news:language news:access news:genres
news:publication_date news:title news:keywords news:stock_tickers
image:loc image:caption image:geo_location image:title image:license"""
DTD = """
<!ELEMENT urlset (url+)>
<!ELEMENT sitemapindex (sitemap+)>
<!ELEMENT sitemap (loc, lastmod?)>
<!ELEMENT url (loc, lastmod?, changefreq?, priority?, (news:news | image:image | xhtml:link)*)>
<!ELEMENT news:news (news:publication, news:access?, news:genres?, news:publication_date,
                     news:title, news:keywords?, news:stock_tickers?)>
<!ELEMENT news:publication (news:name, news:language)>
<!ELEMENT image:image (image:loc, image:caption?, image:geo_location?,
                       image:title?, image:license?)>
<!ELEMENT xhtml:link EMPTY>
<!ATTLIST xhtml:link rel CDATA #REQUIRED href CDATA #REQUIRED hreflang CDATA #IMPLIED>
<!ATTLIST sitemapindex xmlns CDATA #IMPLIED>
<!ATTLIST urlset xmlns CDATA #IMPLIED xmlns:news CDATA #IMPLIED
                 xmlns:image CDATA #IMPLIED xmlns:xhtml CDATA #IMPLIED>
""" + "".join(f"<!ELEMENT {name} (#PCDATA)>" for name in LEAVES.split())
XSD = os.environ.get("SITEMAP_XSD")
JUDGE = etree.XMLSchema(file=XSD) if XSD else etree.DTD(io.StringIO(DTD))

A = f"{SITE}/a.html"
LASTMOD = "</loc><lastmod>2026-07-10</lastmod>"
HINTS = "<changefreq>never</changefreq><priority>0.5</priority>"
PICTURE = f"""<image:image><image:loc>{SITE}/a.jpg</image:loc><image:caption>A</image:caption>
<image:geo_location>B</image:geo_location><image:title>C</image:title>
<image:license>{SITE}/terms</image:license></image:image>"""
FULL = url(extra=PICTURE + link("en", A)).replace("</loc>", LASTMOD + HINTS)
SITEMAP = urlset(FULL, url(f"{SITE}/b.html"))
INDEX = index(f"{SITE}/a.xml", f"{SITE}/b.xml").replace("</loc>", LASTMOD)
STRUCTURE = {"missing-tag", "repeated-tag", "unknown-tag", "tag-order", "namespace", "empty"}


def disturb(root, dice):
    tag = dice.choice(list(root.iterdescendants()) or [etree.SubElement(root, "none")])
    parent = tag.getparent()
    action = dice.choice(["move", "move", "swap", "repeat", "copy", "drop", "unwrap"])
    if action == "unwrap":
        tag.tag = "unwrapped"
        etree.strip_tags(root, "unwrapped")
        return
    if action in ("move", "swap", "drop"):
        parent.remove(tag)
    if action != "drop":
        target = parent if action in ("swap", "repeat") else dice.choice(list(root.iter()))
        target.insert(dice.randint(0, len(target)), copy.deepcopy(tag))


@pytest.mark.parametrize(
    ("valid", "tries"), [(SITEMAP, 500), (INDEX, 50)], ids=["sitemap", "index"]
)
def test_whatever_the_schemas_refuse_is_reported(check, write, valid, tries):
    assert JUDGE.validate(etree.fromstring(valid.encode()))
    verdicts = set()
    for seed in range(tries):
        dice = random.Random(seed)
        root = etree.fromstring(valid.encode())
        for _ in range(dice.choice([1, 1, 1, 2])):
            disturb(root, dice)
        data = etree.tostring(root)
        is_valid = JUDGE.validate(etree.fromstring(data))
        codes = {each.split()[1] for each in check(write("s.xml", data))}
        assert is_valid or codes & STRUCTURE, (seed, data)
        assert not (is_valid and codes & {"missing-tag", "tag-order"}), (seed, data)
        verdicts.add(is_valid)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("old", "new", "finding", "words"),
    [
        (NS["xhtml"], "http://www.w3.org/1999/xlink", "error namespace", NS["xhtml"]),
        ('rel="alternate"', 'rel="alternative"', "warning hreflang", 'Write rel="alternate"'),
        ("</url>", '<xhtml:link rel="amphtml"/></url>', "error missing-tag", "has no href"),
        (
            "</news:news>",
            '<a xmlns="urn:a"/></news:news>',
            "error unknown-tag",
            "no child of <news>",
        ),
        (
            f' xmlns:image="{NS["image"]}"',
            "",
            "error malformed",
            f'Add xmlns:image="{NS["image"]}"',
        ),
    ],
)
def test_a_slip_in_a_namespace_or_a_link_gets_its_own_fix(check, write, old, new, finding, words):
    assert check(write("s.xml", urlset(FULL).replace(old, new))) == [finding]
    assert words in check.findings[0]["message"]


@pytest.mark.parametrize(
    ("before", "tag", "findings"),
    [
        ("</url>", f"<image:loc>{SITE}/b.jpg</image:loc>", ["error unknown-tag"]),
        ("</url>", f'<loc xmlns="{NS["image"]}">{SITE}/b.jpg</loc>', ["error unknown-tag"]),
        ("</news:news>", "<image:title>A</image:title>", ["error unknown-tag"]),
        ("</news:news>", "<keywords>a</keywords>", ["error namespace"]),
        ("</url>", '<priority xmlns="urn:desk">high</priority>', []),
        ("</urlset>", f'<url xmlns="urn:old"><loc>{A}</loc></url>', ["error namespace"]),
    ],
)
def test_a_tag_is_in_the_wrong_namespace_only_if_it_was_meant_as_ours(
    check, write, before, tag, findings
):
    assert check(write("s.xml", urlset(url()).replace(before, tag + before))) == findings


@pytest.mark.parametrize(
    ("before", "tags"),
    [
        ("</url>", "<{0}/>"),
        ("</loc>", "<{0}/>"),
        ("<loc>", '<{0} xmlns="urn:a"/>'),
        ("</url>", "<{0}:a/>"),
        ("</url>", "<{0}></b>"),
        ("</url>", "&{0};"),
    ],
)
def test_a_long_name_is_cut(check, write, before, tags):
    text = urlset(url()).replace(before, tags.format("x" * 5000) + before)
    assert check(write("s.xml", text))
    assert max(len(each["message"]) for each in check.findings) < 600


def test_expire_is_advised_only_for_a_file_that_it_takes(site, cli, write):
    site.post("a")
    site.build()
    files = {site.output / "news-sitemap.xml": True, write("s.xml", urlset(url())): False}
    for path, is_ours in files.items():
        said = cli("check", "--now", "2026-08-01", path).out
        assert ("too-old" in said, "expire" in said.partition("too-old")[2]) == (True, is_ours)
