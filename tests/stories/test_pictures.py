"""Which picture a story gets. Pillow makes the files."""

import pytest
from newsroom import SITE
from pictures import CDN, picture


@pytest.fixture
def site(site):
    site.configure(STATIC_PATHS=["images"])
    for name in ("a", "b"):
        site.write(f"images/{name}.png", picture())
    return site


def images(site, base=SITE):
    return {name: url and url.removeprefix(base) for name, url in site.values("image").items()}


def test_badges_icons_and_broken_links_are_passed_over_with_no_warning(site):
    site.write("images/icon.png", picture(250, 199))
    site.write("images/cut.png", picture()[:12])
    site.write("images/words.png", "Not a picture.")
    site.write(
        "images/chart.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="900"/>'
    )
    site.write("images/scan.tiff", picture(kind="TIFF"))
    site.write("images/scan.png", picture(kind="TIFF"))
    site.write("outside.png", picture())
    local = (
        "icon.png",
        "cut.png",
        "words.png",
        "chart.svg",
        "scan.tiff",
        "scan.png",
        "gone.png",
        "",
    )
    unusable = [
        *(f'<img src="/images/{name}" width="900" height="900">' for name in local),
        '<img src="/%2E%2E%2Fcontent/outside.png">',
        '<img src="data:image/png;base64,AAAA"><img src=""><img><img src="http://[">',
        f'<img src="{CDN}/a.png" width="250" height="199">',
        f'<img src="{CDN}/a.png" width=900 height=900 style="width: 20px; HEIGHT: 20.5px">',
        f'<img src="{CDN}/a.SVG?v=1"><img src="{CDN}/a.heic"><img src="{CDN}/{"a" * 2048}">',
        f'<div></template><template><template></template><img src="{CDN}/a"></template></div>',
        '<img src="https://img.shields.io/pypi/v/a">',
        f'<!-- <img src="{CDN}/a.png"> --><template><img src="{CDN}/a.png"></template>',
        f'`<img src="{CDN}/a.png">`',
    ]
    for number, text in enumerate(unusable):
        site.post(f"none{number}", text)
    site.post("last", "\n\n".join([*unusable, "![A]({static}/images/a.png) ![B](/images/b.png)"]))
    site.build()
    missing = [each.split('"')[1] for each in site.explain("last")["last"]["problems"]]
    assert missing[:2] == [f"{SITE}/images/gone.png", f"{SITE}/images/"]
    assert {name: url for name, url in images(site).items() if url} == {"last": "/images/a.png"}


@pytest.mark.parametrize("relative_urls", [False, True])
def test_a_picture_in_the_text_is_where_a_browser_would_find_it(site, relative_urls):
    site.write("images/just é.png", picture(250, 200))
    site.write("posts/near.png", picture())
    cases = {
        "static": ("![x]({static}/images/just é.png)", f"{SITE}/blog/images/just%20%C3%A9.png"),
        "attached": ("![x]({attach}near.png)", f"{SITE}/blog/news/near.png"),
        "up": ("![x](../images/a.png?v=1&amp;w=2)", f"{SITE}/blog/images/a.png?v=1&w=2"),
        "root": ("<IMG SRC=/blog/images/a.png>", f"{SITE}/blog/images/a.png"),
        "srcset": ('<img srcset="../images/a.png 1x, b.png 2x">', f"{SITE}/blog/images/a.png"),
        "doubled": (f"![x]({SITE}/blog/{CDN}/a)", None),
        "remote": ("![x](//cdn.example.org/a)", f"{CDN}/a"),
        "sized": (f'<img src="{CDN}/a" width=250 height=200>', f"{CDN}/a"),
        "half-sized": (f'<img src="{CDN}/a" width=120 height=50%>', f"{CDN}/a"),
        "beside-the-site": ("![x](/shop/a.png)", f"{SITE}/shop/a.png"),
        "not-from-the-root": ("![x](images/a.png)", None),
        "lacks-the-folder": ("![x](/images/a.png)", None),
        "missing-over-http": ("![x](http://example.com/blog/gone.png)", None),
    }
    for name, (text, _) in cases.items():
        site.post(f"posts/{name}", text)
    site.write("rest.rst", "A\n=\n\n.. image:: {static}/images/b.png\n   :alt: x\n")
    paths = dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "news/{slug}.html")
    site.build(SITEURL=f"{SITE}/blog", RELATIVE_URLS=relative_urls, markup=True, **paths)
    wanted = {name: url for name, (_, url) in cases.items()} | {"rest": f"{SITE}/blog/images/b.png"}
    assert site.values("image", "news/news-sitemap-index.xml") == wanted
    explained = site.explain(*cases, "rest")
    assert {name: each["entry"].get("image") for name, each in explained.items()} == wanted
    for name, url in wanted.items():
        page = (site.output / f"news/{name}.html").read_text().replace("\\u0026", "&")
        assert f'"image": ["{url}"]' in page if url else '"image"' not in page


def test_a_storys_own_picture_comes_before_any_default(site):
    text = "![x]({static}/images/a.png)"
    site.post("field", text, cover=f"{CDN}/own")
    site.post("text", text)
    site.post("sport/folder")
    site.post("sport/text-in-folder", text)
    site.post("default")
    site.post("typed-alike", text, news_image=f"{CDN}/site")
    site.post("theme-off", text, image="none")
    for word in ("none", "Off", "false"):
        site.post(word.lower(), text, news_image=word, image=f"{CDN}/own")
    site.build(
        DEFAULT_METADATA={"news_image": f"{CDN}/site"},
        EXTRA_PATH_METADATA={"sport": {"cover": f"{CDN}/folder"}},
    )
    assert images(site, f"{CDN}/") == {
        "field": "own",
        "folder": "folder",
        **dict.fromkeys(("text", "text-in-folder", "theme-off"), f"{SITE}/images/a.png"),
        **dict.fromkeys(("default", "typed-alike"), "site"),
        **dict.fromkeys(("none", "off", "false")),
    }


def test_a_site_that_has_its_own_list_of_fields_keeps_it(site):
    site.post("a", "![x](/images/a.png)", cover="images/b.png")
    for fields, wanted in [(["image"], None), (["<IMG>", "cover"], "/images/a.png")]:
        site.build(image_fields=fields)
        assert images(site) == {"a": wanted}


def test_fields_are_read_as_people_write_them(site):
    for name in ("cover.jpg", "root.jpg", "posts/cover.jpg", "posts/near.jpg", "posts/x/up.jpg"):
        site.write(name, "jpg")
    cases = {
        "./cover.jpg": "posts/cover.jpg",
        "./root.jpg": "root.jpg",
        "../posts/x/up.jpg": "posts/x/up.jpg",
        "cover.jpg": "cover.jpg",
        "near.jpg": "posts/near.jpg",
        "x\\up.jpg": "posts/x/up.jpg",
        "/blog/images/a.png": "images/a.png",
        "blog/images/a.png": "images/a.png",
        "{path: images/a.png, alt: 'A, b'}": "images/a.png",
        '{"alt": "A", "URL": "images/b.png"}': "images/b.png",
        "\n    alt: A\n    src: ./near.jpg": "posts/near.jpg",
    }
    for number, link in enumerate(cases):
        site.post(f"posts/s{number:02}", news_image=link)
    site.build(SITEURL=f"{SITE}/blog", STATIC_PATHS=["."])
    assert list(images(site, f"{SITE}/blog/").values()) == list(cases.values())


def test_a_yaml_mapping_gives_its_path(site):
    site.write("a.md", "---\ntitle: A\nimage:\n  alt: 'a: b'\n  path: /images/a.png\n---\nText.")
    site.build(PLUGINS=["yaml_metadata", "news_sitemap"])
    assert images(site) == {"a": "/images/a.png"}


def test_a_file_beside_the_source_that_is_not_published_is_not_swapped_for_the_roots(site):
    site.write("cover.jpg", "jpg")
    site.write("posts/cover.jpg", "jpg")
    site.post("posts/a", news_image="./cover.jpg")
    assert site.build(STATIC_PATHS=["cover.jpg"], warns=True).warned("STATIC_PATHS")
    assert images(site) == {"a": None}
    (site.output / "a").mkdir()
    (site.output / "a/cover.jpg").write_text("As a plugin copies it.")
    site.build(ARTICLE_URL="{slug}/a.html", ARTICLE_SAVE_AS="{slug}/a.html")
    assert images(site) == {"a": "/a/cover.jpg"}


def test_a_format_that_google_does_not_take_gives_way_to_the_next_picture(site):
    site.write("images/scan.TIF", "tiff")
    site.post("own", "![x](/images/a.png)", news_image="images/scan.TIF")
    site.post("theme", cover=f"{CDN}/a.heic?w=1")
    result = site.build(warns=True)
    assert (len(result.warnings), result.warned("own.md", "TIF", "Give a picture in")) == (1, True)
    assert "1 remark" in result.summary
    assert images(site) == {"own": "/images/a.png", "theme": None}


@pytest.mark.parametrize(
    ("settings", "path"),
    [
        ({"EXTRA_PATH_METADATA": {"images/a.png": {"path": "lead.png"}}}, "lead.png"),
        (dict.fromkeys(("STATIC_URL", "STATIC_SAVE_AS"), "media/{path}"), "media/images/a.png"),
    ],
)
def test_a_static_file_that_is_renamed_is_found_under_its_new_name(site, settings, path):
    site.post("text", "![x]({static}/images/a.png)")
    site.post("field", image=path)
    site.post("old-name", "![x](/images/a.png)")
    site.configure(**settings)
    articles = site.explain("text", "field", "old-name")  # There is no output yet.
    urls = {name: each["entry"].get("image") for name, each in articles.items()}
    assert urls == {"text": f"{SITE}/{path}", "field": f"{SITE}/{path}", "old-name": None}


def test_a_subsite_uses_the_main_sites_pictures(site):
    site.post("a", "![x]({static}/images/a.png)", lang="de")
    site.post("b", image="images/b.png", lang="de")
    site.build(PLUGINS=["i18n_subsites", "news_sitemap"], I18N_SUBSITES={"de": {}})
    assert images(site) == {"a": "/de/images/a.png", "b": "/images/b.png"}
    assert (site.output / "de/images/a.png").is_file()  # Pelican copies what a text links.


def test_explain_shows_where_a_picture_came_from_and_its_size(site):
    site.write("images/wide.jpg", picture(1200, 30, "JPEG"))
    site.write("images/logo.svg", "<svg/>")
    site.post("text", "![x](/images/a.png)")
    site.post("wide", image="images/wide.jpg", date="2020-01-01")
    site.post("svg", image="images/logo.svg")
    site.post("tag", f"<img src={CDN}/a width=1199 height=600>")
    site.post("sport/folder")
    site.post("nothing")
    names = ("text", "wide", "svg", "tag", "folder", "nothing")
    found = site.explain(*names, EXTRA_PATH_METADATA={"sport": {"cover": f"{CDN}/b"}})
    small = "too small for a large preview, which is 1,200 wide"
    assert found["text"]["picture"] == {
        "url": f"{SITE}/images/a.png",
        "field": "<img>",
        "width": 400,
        "height": 300,
        "detail": f"from the story's text; 400x300 pixels, {small}",
    }
    assert [found[name]["picture"]["detail"] for name in names[1:-1]] == [
        "from image; 1200x30 pixels",
        "from image; its size is not known, as its file gives none",
        f"from the story's text; 1199x600 pixels by its tag, {small}",
        "from cover in EXTRA_PATH_METADATA; its size is not known, as a build fetches nothing",
    ]
    assert found["nothing"]["picture"] is None
    assert [each["problems"] for each in found.values()] == [[]] * len(names)
    assert "picture       none;" in site.command("explain", "nothing").out


def test_the_nearest_folders_default_and_another_plugins_attribute_count(site):
    site.post("sport/local/deep")
    site.post("sport/local/set")
    code = f"""
from pelican import signals
def add_cover(article):
    if getattr(article, "slug", "") == "set":
        article.cover = "{CDN}/set"
signals.content_object_init.connect(add_cover)
"""
    folders = {"sport": {"cover": f"{CDN}/far"}, "sport/local": {"cover": f"{CDN}/near"}}
    site.build(code=code, EXTRA_PATH_METADATA=folders)
    assert images(site, f"{CDN}/") == {"deep": "near", "set": "set"}


def test_a_name_that_the_theme_looks_up_itself_gets_no_remark(site):
    site.post("a", cover="rss.png")
    site.post("b", cover="{static}gone.png")
    (site.root / "theme/static/icons").mkdir(parents=True)
    assert "2 remarks" in site.build(THEME="theme").summary
    (site.root / "theme/static/icons/rss.png").touch()
    assert "1 remark" in site.build().summary


def test_pelicans_own_kind_of_link_starts_from_path_or_the_source(site):
    site.write("posts/images/b.png", "png")
    site.post("posts/root", news_image="{static}/images/b.png")
    site.post("posts/near", news_image="{static}images/b.png")
    site.post("posts/gone", news_image="images/gone.png")
    site.post("posts/scan", news_image="images/gone.tiff")
    result = site.build(STATIC_PATHS=["images", "posts/images"], warns=True)
    assert [images(site)[name] for name in ("root", "near")] == [
        "/images/b.png",
        "/posts/images/b.png",
    ]
    assert result.warned("gone.md", "not a file that the build wrote")
    assert result.warned("scan.md", "TIFF")


def test_explain_knows_where_an_attached_picture_will_be(site):
    site.write("posts/p.png", "png")
    site.post(
        "posts/a", "![x]({attach}p.png)", image="{attach}p.png", url="a/", save_as="a/index.html"
    )
    assert site.explain("a")["a"]["entry"]["image"] == f"{SITE}/a/p.png"


def test_a_field_is_decoded_once_and_takes_no_video_or_document(site):
    site.post("escaped", image=f"{CDN}/a?w=1&amp;amp;s=2&amp;copy=3&reg=4")
    site.post("two", image=f"{CDN}/a; {CDN}/b")
    site.post("paper", news_image=f"{CDN}/minutes.PDF?v=1")
    site.post("film", cover=f"{CDN}/clip.mp4")
    result = site.build(warns=True)
    assert (result.warned("paper.md", "format PDF"), "1 remark" in result.summary) == (True, True)
    assert images(site, f"{CDN}/") == {
        "escaped": "a?w=1&amp;s=2&copy=3&reg=4",
        "two": "a",
        **dict.fromkeys(("paper", "film")),
    }


def test_the_json_of_a_folder_has_each_storys_entry(site):
    site.post("town/a", "![x](/images/a.png)")
    [story] = site.explain("content/town").values()
    assert story["entry"]["image"] == story["picture"]["url"] == f"{SITE}/images/a.png"
