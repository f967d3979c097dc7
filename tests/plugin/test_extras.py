"""Images, robots.txt, the readable view, and other plugins."""

import pytest
from newsroom import INDEX, SITE

LINE = f"Sitemap: {SITE}/{INDEX}".encode()


def test_images_resolve_to_absolute_addresses(site):
    for name in ("images/p q.png", "posts/near.png", "posts/att.png"):
        site.write(name, "png")
    site.post("a", news_image="{static}/images/p q.png", image="https://cdn.example.com/no.png")
    site.post("b", og_image="//cdn.example.com/b é.png?w=1&h=2")
    site.post("c", cover="/images/p%20q.png?v=2")
    site.post("posts/d", "![x]({static}near.png)", featured_image='"{static}near.png"')
    paths = {"url": "e/e.html", "save_as": "e/e.html"}
    site.post("posts/e", "![x]({attach}att.png)", news_image="{attach}att.png", **paths)
    site.post("f", news_image="", image="images/p q.png")
    site.post("g")
    site.build(STATIC_PATHS=["images"], SITEURL=f"{SITE}/sub")
    assert site.values("image") == {
        "a": f"{SITE}/sub/images/p%20q.png",
        "b": "https://cdn.example.com/b%20%C3%A9.png?w=1&h=2",
        "c": f"{SITE}/sub/images/p%20q.png?v=2",
        "d": f"{SITE}/sub/posts/near.png",
        "e": f"{SITE}/sub/e/att.png",
        "f": f"{SITE}/sub/images/p%20q.png",
        "g": None,
    }


def test_a_bad_image_costs_no_story_and_warns_only_for_news_image(site):
    site.write("unlisted.png", "png")
    bad = [
        "{static}/unlisted.png",
        "gone.png",
        "../pelicanconf.py",
        "ftp://x.org/a",
        "http://[",
        "data:,",
    ]
    for number, link in enumerate(bad):
        site.post(f"own{number}", news_image=link)
        site.post(f"theme{number}", cover=link)
    result = site.build(warns=True)
    assert list(site.values("image").values()) == [None] * 2 * len(bad)
    assert len(result.warnings) == len(bad)
    assert all(result.warned(f"own{n}.md", "news_image", link) for n, link in enumerate(bad))


def test_a_themes_image_gets_a_remark_only_if_it_names_a_missing_file(site):
    for name in ("covers/storm", "a/twin", "b/twin"):
        site.write(f"images/{name}.png", "png")
    values = {"typo": "images/strom.png", "bare": "storm.png", "twins": "twin.png"}
    for name, value in (values | {"switch": "true", "colour": "#fff"}).items():
        site.post(name, cover=value)
    assert "2 remarks" in site.build(STATIC_PATHS=["images"]).summary
    assert set(site.values("image").values()) == {None}
    articles = site.explain()
    assert "images/strom.png" in articles["typo"]["problems"][0]
    assert (
        "images/covers/storm.png, give that path in news_image" in articles["bare"]["problems"][0]
    )

    site.post("bare", cover="storm.png", news_image="images/covers/storm.png")
    assert "1 remark" in site.build().summary
    assert site.values("image")["bare"] == f"{SITE}/images/covers/storm.png"


def test_a_missing_picture_is_matched_by_the_end_of_its_path(site):
    for name in ("2026/quay", "2025/quay", "a/x/twin", "b/x/twin"):
        site.write(f"images/{name}.png", "png")
    values = {"end": "2026/quay.png", "root": "/2026/quay.png", "half": "026/quay.png"}
    for name, value in (values | {"twins": "x/twin.png"}).items():
        site.post(name, image=value)
    articles = site.explain(STATIC_PATHS=["images"])
    hint = "If it means images/2026/quay.png"
    said = {name: each["problems"][0] for name, each in articles.items()}
    assert {name for name in said if "If it means" in said[name]} == {"end", "root"}
    assert hint in said["end"]


def test_a_static_image_is_found_when_path_is_the_working_folder(site):
    site.write("images/p.png", "png")
    site.post("a", news_image="{static}/content/images/p.png")
    del site.settings["PATH"]
    site.build(STATIC_PATHS=["content/images"])
    assert site.values("image") == {"a": f"{SITE}/content/images/p.png"}


def test_the_image_fields_can_be_chosen(site):
    site.post("a", news_photo="https://example.org/a.png", image="https://example.org/b.png")
    site.build(image_fields="News-Photo")
    assert site.values("image") == {"a": "https://example.org/a.png"}
    site.post("a", news_image="https://example.org/b.png")
    site.build(image_fields=[])
    assert site.values("image") == {"a": None}


def test_pelican_featured_image_supplies_the_first_picture(site):
    site.write("images/p.png", "png")
    site.post("a", "![x]({static}/images/p.png)")
    site.post("b", "![x]({static}/images/p.png)", summary="No picture here.")
    site.post("c")
    site.build(PLUGINS=["news_sitemap", "featured_image"])
    assert site.values("image") == {
        "a": f"{SITE}/images/p.png",
        "b": f"{SITE}/images/p.png",
        "c": None,
    }


def test_only_the_sitemap_is_written_by_default(site):
    site.write("robots.txt", "User-agent: *")
    site.build(STATIC_PATHS=["robots.txt"])
    assert (site.output / "robots.txt").read_text() == "User-agent: *"
    assert not list(site.output.glob("*.css"))
    assert b"stylesheet" not in (site.output / INDEX).read_bytes()


@pytest.mark.parametrize(
    ("source", "added"),
    [
        (b"User-agent: *\nDisallow:", b"\n" + LINE + b"\n"),
        (b"\xef\xbb\xbf# caf\xe9\r\nUser-agent: *\r\n", LINE + b"\r\n"),
        (b"# " + LINE + b"\n" + LINE + b".gz\n", LINE + b"\n"),
        (b"\xef\xbb\xbf sitemap :" + LINE[8:] + b" # news", b""),
    ],
)
def test_robots_txt_gets_the_line_once_and_its_source_stays(site, source, added):
    site.write("robots.txt", source)
    links = {"STATIC_CREATE_LINKS": True, "STATIC_CHECK_IF_MODIFIED": True}
    for _ in range(2):
        site.build(STATIC_PATHS=["robots.txt"], robots_txt=True, **links)
        assert (site.output / "robots.txt").read_bytes() == source + added
    assert (site.root / "content/robots.txt").read_bytes() == source


def test_robots_txt_is_created_and_follows_a_new_address(site):
    site.build(robots_txt=True, SITEURL="http://localhost:8000")
    site.build(SITEURL=SITE)
    assert (site.output / "robots.txt").read_bytes() == LINE + b"\n"


def test_robots_txt_under_a_sub_path_is_not_written(site):
    result = site.build(robots_txt=True, SITEURL=f"{SITE}/paper", warns=True)
    assert result.warned(f"{SITE}/robots.txt", f"Sitemap: {SITE}/paper/{INDEX}")
    assert not (site.output / "robots.txt").exists()


def test_robots_txt_in_utf_16_is_left_alone(site):
    site.write("robots.txt", source := "User-agent: *\n".encode("utf-16"))
    assert site.build(STATIC_PATHS=["robots.txt"], robots_txt=True, warns=True).warned("UTF-8")
    assert (site.output / "robots.txt").read_bytes() == source


def test_the_readable_view_is_one_css_file_beside_the_sitemap(site):
    site.build(stylesheet=True, save_as="maps/a&b.xml")
    for name in ("a&b.xml", "a&b-index.xml"):
        link = b'<?xml-stylesheet type="text/css" href="./a%26b.css"?>'
        assert link in (site.output / "maps" / name).read_bytes()
    assert "prefers-color-scheme: dark" in (site.output / "maps/a&b.css").read_text()


def test_pelican_sitemap_and_this_plugin_leave_each_other_alone(site, cli):
    site.post("a")
    site.build(PLUGINS=["sitemap", "news_sitemap"])
    assert site.paths() == ["/a.html"]
    general = (site.output / "sitemap.xml").read_text()
    assert "/a.html" in general
    assert "news-sitemap" not in general
    assert "Checked 2 files" in cli("check", site.output).out


def test_pelican_seo_shares_its_robots_txt_and_its_fields(site):
    site.post("a")
    site.post("b", noindex="True")
    site.post("c", external_canonical="https://example.org/c")
    site.settings["AUTHOR"] = "News desk"
    site.build(
        PLUGINS=["seo", "news_sitemap"], SEO_REPORT=False, SEO_ENHANCER=True, robots_txt=True
    )
    assert site.paths() == ["/a.html"]
    lines = (site.output / "robots.txt").read_bytes().splitlines()
    assert (lines[0], lines[-1], lines.count(LINE)) == (b"User-agent: *", LINE, 1)
