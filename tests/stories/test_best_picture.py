"""The best of a text's pictures, several in a field, and why the others are not taken."""

import json

import pytest
from newsroom import SITE, posix_only
from pictures import CDN, picture
from PIL import Image

PHOTO = '<img src="/images/photo.png">'
SIZES = {
    "photo": (1200, 675),
    "huge": (2400, 1350),
    "floor": (400, 300),
    "below": (399, 500),
    "panorama": (1500, 500),
    "banner": (1501, 500),
    "tower": (500, 1501),
    "thumb": (200, 150),
}


@pytest.fixture
def site(site):
    site.configure(STATIC_PATHS=["images"])
    for name, size in SIZES.items():
        site.write(f"images/{name}.png", picture(*size))
    return site


def img(name, more=""):
    return f'<img src="/images/{name}.png" {more}>'


def remote(more=""):
    return f'<img src="{CDN}/a" {more}>'


def chosen(site, texts):
    """Build a story from each text, and return the last name in its picture's address."""
    for number, text in enumerate(texts):
        site.post(f"s{number:03}", text)
    site.build()
    urls = [url and url.rpartition("/")[2] for url in site.values("image").values()]
    return dict(zip(texts, [url and url.removesuffix(".png") for url in urls], strict=True))


def test_each_picture_is_good_a_second_choice_or_passed_over(site):
    turned = Image.Exif()
    turned[0x0112] = 6
    site.write("images/turned.png", picture(1200, 675, "AVIF", exif=turned.tobytes()))
    jpeg = picture(1200, 675, "JPEG")
    notes = b"\xff\xe1\xff\xffhttp://ns.adobe.com/xmp/extension/\0".ljust(0x10001)
    site.write("images/noted.png", jpeg[:2] + notes * 17 + jpeg[2:])
    good = [
        *map(img, ("floor", "panorama")),
        img("floor", "width=20 height=20"),
        remote(),
        remote("width=400"),
        remote('width=600 height=500 style="width: 100%; height: auto"'),
        f'<a href="https://example.org/File:a.JPG?x">{remote()}</a>',
        f'<a href="https://example.org/pay">{remote()}</a>',
        remote(f'width=200 height=150 srcset="{CDN}/a 2x"'),
        remote(f'width=200 srcset="{CDN}/a 2x"'),
        remote(f'width=200 height=150 srcset="{CDN}/a 800w"'),
    ]
    second = [
        *map(img, ("below", "banner", "tower")),
        remote("width=399 height=500"),
        remote("width=100"),
        remote(f'srcset="{CDN}/a 399w"'),
    ]
    passed = [
        *(
            img("huge", hiding)
            for hiding in ("hidden", "width=0", 'style="DISPLAY : none!important"')
        ),
        remote('style="color: red; visibility: hidden"'),
        *(f'<img src="{CDN}/a.{ending}">' for ending in ("MP4?x=1", "mp3", "pdf")),
        *(img("huge", f'class="x {name}"') for name in ("emojione", "WP-Smiley", "avatar-96")),
        remote("width=99"),
        remote('height=48 style="height:auto"'),
        remote('width=48 style="width:100%"'),
        remote('width=900 style="width: 48px !important"'),
    ]
    sound = [img("turned"), img("noted")]  # Good, or with a size that cannot be read.
    alone = [*good, *second, *passed, *sound]
    found = chosen(site, [*alone, *(tag + PHOTO for tag in alone), img("below") + img("banner")])
    assert [tag for tag in alone if not found[tag]] == passed
    assert [tag for tag in good + second + passed if found[tag + PHOTO] != "photo"] == good
    assert found[img("below") + img("banner")] == "below"


def test_a_pictures_address_is_the_largest_usable_one(site):
    wanted = {
        img("huge", "data-src=/images/floor.png"): "floor",
        img("huge", "data-lazy-src=/images/gone.png srcset=/images/huge.png"): None,
        img("huge", "data-src=/images/huge.png"): "huge",
        img("floor", 'srcset="/images/huge.png 1w,/images/photo.png 9w,gone.png 9x"'): "huge",
        img("floor", "srcset=/images/huge.png data-srcset=/images/photo.png"): "photo",
        f"<picture><source srcset=/images/huge.png>{img('thumb')}</picture>": "huge",
        f"<picture><source srcset=/images/huge.png></picture>{img('floor')}": "floor",
        f"<video><source srcset=/images/huge.png>{img('floor')}</video>": "floor",
        img("floor", "srcset=/images/banner.png"): "floor",
        remote(f'width=1200 srcset="{CDN}/b 600w"'): "a",
        remote(f'srcset="{CDN}/b 300w"'): "a",
        remote(f"data-srcset={CDN}/b"): "b",
        remote(f"data-original={CDN}/b"): "b",
        remote(f'srcset="{CDN}/b 900w, {CDN}/w_1,h_2 1000w 9h,{CDN}/c 99w"'): "w_1,h_2",
        remote(f'srcset=" ,{CDN}/b 1.5x (a, b), {CDN}/c 1.25x"'): "c",
        f'<img srcset="{CDN}/b,, {CDN}/c 1x">': "b",
        img("photo", f'srcset="{CDN}/b 1199w"'): "photo",
        img("photo", f'srcset="{CDN}/b 1201w"'): "b",
        f"<a href=/images/photo.png><b>{img('thumb')}</b></a>": "photo",
        f"<a href=/images/photo.png>{img('huge')}</a>": "huge",
        f"<a href=/images/photo.png>{remote('width=80')}</a>": "photo",
        f"<a href=/images/photo.png>{img('thumb', 'class=avatar')}</a>": None,
        f"<a href=/images/photo.png></a>{img('thumb')}": None,
        f"<a href={CDN}/b.jpg>{img('thumb')}</a>": None,
    }
    assert chosen(site, list(wanted)) == wanted


def test_explain_says_why_each_other_picture_is_not_the_storys(site):
    site.post("a", img("phot") + img("thumb") + img("banner") + PHOTO + remote())
    site.post("field", PHOTO, cover="images/huge.png")
    site.post("off", PHOTO, news_image="none")
    site.post("many", img("below") + "".join(img(f"gone{n}") for n in range(13)))
    found = site.explain("a", "field", "off", "many")
    assert [tuple(each.values())[1:] for each in found["a"]["other_pictures"]] == [
        (None, None, "passed over", "the site has no such file"),
        (200, 150, "passed over", "it is under 50,000 pixels"),
        (1501, 500, "second choice", "one side is over three times the other"),
        (None, None, "lost", "an earlier one is good"),
    ]
    assert "cover comes first" in found["field"]["other_pictures"][0]["reason"]
    assert "news_image turns" in found["off"]["other_pictures"][0]["reason"]
    assert (len(found["many"]["other_pictures"]), found["many"]["other_pictures_total"]) == (10, 13)
    shown = site.command("explain", "a", "many").out
    for words in (
        f'passed over   "{SITE}/images/thumb.png" (200x150 pixels): it is under 50,000',
        "a second choice, as it is under 400 pixels wide",
        "gone9.png",
        "and 3 more pictures",
    ):
        assert words in shown
    assert "gone10" not in shown
    [other] = site.explain("field", image_fields=["image"])["field"]["other_pictures"]
    assert "IMAGE_FIELDS" in other["reason"]


A, B = "images/photo.png", "images/huge.png"
LISTS = [
    f"{A}, {B}",
    f"{A}; {B}",
    *(f"{A}{separator}{SITE}/{B}" for separator in (",", ";", " ", " | ")),
    f"{A},\n    {{static}}/{B},",
    f"\n    - {A}\n    - '{B}'",
    f"{A}\nNews_image: {B}, {A}",
    f'[{A}, "{B}"]',
    f"[{{path: {A}, alt: A}}, {{src: {B}}}]",
    f"\n    - path: {A}\n      alt: A, b\n    - url: {B}",
]


def test_news_image_takes_a_list_however_it_is_typed(site):
    for number, typed in enumerate(LISTS):
        site.post(f"s{number}", news_image=typed)
    site.write("rest.rst", f"A\n=\n\n:news_image: - {A}\n             - {B}\n\nText.")
    site.write("yaml.md", f"---\ntitle: A\nnews_image:\n- alt: A\n  path: {A}\n- {B}\n---\nText.")
    site.build(PLUGINS=["yaml_metadata", "news_sitemap"], markup=True)
    wanted = [f"{SITE}/{A}", f"{SITE}/{B}"]
    assert list(site.values("images").values()) == [wanted] * (len(LISTS) + 2)
    assert f'"image": {json.dumps(wanted)}' in (site.output / "s0.html").read_text()
    story = site.explain("s0")["s0"]
    assert (story["entry"]["images"], story["entry"]["image"]) == (wanted, wanted[0])
    assert story["picture"]["url"] == wanted[0]


def test_a_bad_item_costs_that_item_and_a_comma_may_be_part_of_a_name(site):
    site.write("images/quay, north.png", picture())
    site.post("bad", news_image=f"{A}, gone.png, {B}")
    site.post("comma", news_image="images/quay, north.png")
    site.post("proxy", news_image=f"{CDN}/w_1,h_2;v?u=a,{CDN}/b {CDN}/a b")
    site.post("many", news_image=", ".join(f"{CDN}/{n}" for n in range(1002)))
    result = site.build(warns=True)
    assert len(result.warnings) == 2
    assert result.warned("bad.md", '"gone.png"')
    assert result.warned("many.md", f'{CDN}/1000"', "1,000")
    assert site.values("images") == {
        "bad": [f"{SITE}/{A}", f"{SITE}/{B}"],
        "comma": None,
        "proxy": [f"{CDN}/w_1,h_2;v?u=a,{CDN}/b", f"{CDN}/a%20b"],
        "many": [f"{CDN}/{n}" for n in range(1000)],
    }
    assert site.values("image")["comma"] == f"{SITE}/images/quay,%20north.png"


def test_expire_keeps_every_picture(site, cli):
    site.post("a", news_image=f"{A}, {B}")
    site.post("old", date="2026-07-08 13:00")
    site.build()
    assert cli("expire", "--now", "2026-07-10 15:00", site.output).status == 0
    assert site.values("images") == {"a": [f"{SITE}/{A}", f"{SITE}/{B}"]}


def test_a_fault_of_ours_costs_only_the_picture_and_is_called_ours(site):
    site.post("a", PHOTO)
    site.post("field", PHOTO, image=A)
    result = site.build(code="import imagesize; imagesize.get = None", markup=True, warns=True)
    assert result.warned("a.md", "TypeError in size.py", "fault of this plugin's")
    assert site.values("image") == {"a": None, "field": f"{SITE}/{A}"}
    assert "NewsArticle" in (site.output / "a.html").read_text()
    assert site.command("explain", "a", "field").status == 0


@posix_only
def test_a_dangling_link_is_no_picture(site):
    (site.root / "content/images/dead.png").symlink_to("nowhere.png")
    for number, link in enumerate(["images/dead.png", "{static}/images/dead.png"]):
        site.post(f"s{number}", news_image=link)
    result = site.run()
    assert site.values("image") == {"s0": None, "s1": None}
    assert all(result.warned(name, "not a file that the build wrote") for name in ("s0", "s1"))


PHOTOS = """
import pathlib, shutil
from pelican import signals
def publish(generators):
    folder = pathlib.Path(generators[0].output_path, "photos")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy("content/images/huge.png", folder / "quaya.png")
    for article in generators[0].articles:
        article.photo_image = ("quay.png", "photos/quaya.png", "photos/quayt.png")
signals.all_generators_finalized.connect(publish)
"""


def test_the_address_that_pelican_photos_gives_is_taken_by_a_build_and_by_explain(site):
    site.post("default")
    site.post("text", PHOTO)
    site.configure(PHOTOS, DEFAULT_METADATA={"image": "{photo}quay.png"})
    [story] = json.loads(site.command("explain", "--json", "default").out)["articles"]
    assert (story["picture"]["width"], story["problems"]) == (2400, [])
    assert "remark" not in site.build(code=PHOTOS).summary
    assert site.values("image") == {"default": f"{SITE}/photos/quaya.png", "text": f"{SITE}/{A}"}


def test_no_file_is_measured_twice(site):
    site.post("a", img("thumb") * 3 + PHOTO)
    site.post("b", PHOTO, lang="de")
    code = "import imagesize as i; i.get = lambda file, get=i.get: print('measured') or get(file)"
    plugins = ["i18n_subsites", "news_sitemap"]
    result = site.build(code=code, markup=True, PLUGINS=plugins, I18N_SUBSITES={"de": {}})
    assert result.out.count("measured") == 2


@pytest.mark.parametrize("folder", ["theme", "."])
def test_ours_is_added_beside_a_themes_article_that_has_a_stock_picture(site, folder):
    (site.root / "skin/static").mkdir(parents=True)
    (site.root / "skin/static/bg.jpg").touch()
    (site.root / "skin/templates").mkdir()
    (site.root / "skin/templates/article.html").write_text(
        '<html><script type="application/ld+json">'
        '{"@type": "Article", "headline": "A", "image": "{{ article.shown }}"}</script>'
    )
    stock = f"{folder}/bg.jpg".removeprefix("./")
    links = {"whole": f"{SITE}/blog/{stock}", "near": f"./{stock}", "bare": f"/{stock}"}
    site.write("theme/own.jpg", "The site's own, in a folder of that name.")
    site.configure(STATIC_PATHS=["images", "theme"])
    real = {"own": f"{SITE}/blog/{B}", "remote": f"{CDN}/{stock}", "inside": "theme/own.jpg"}
    for name, link in (links | real).items():
        site.post(name, image=A, shown=link)
    site.build(markup=True, THEME="skin", THEME_STATIC_DIR=folder, SITEURL=f"{SITE}/blog")
    with_ours = {p.stem for p in site.output.glob("*.html") if b"NewsArticle" in p.read_bytes()}
    assert with_ours == links.keys()
