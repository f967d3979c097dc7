"""Articles that a plugin adds, with no source file."""

import json

from newsroom import SITE
from pictures import picture

WIRE = """
from pelican.contents import Article
from pelican.urlwrappers import Category
def add(generator):
    own = generator.settings
    for slug, more in ("wire", {"news_genres": "Blogg"}), ("flash", {"image": "{static}p.png"}):
        fields = {"title": f"A {slug} story", "slug": slug, "category": Category("Wire", own)}
        fields |= {"date": datetime.datetime(2026, 7, 10, 10), **more}
        generator.articles.append(Article("<p>Text.</p>", fields, own, context=generator.context))
pelican.signals.article_generator_pretaxonomy.connect(add)
"""


def test_it_is_an_article_like_any_other_and_is_named_by_its_title(site):
    site.write("README.md", "Notes.")
    site.write("p.png", picture())
    result = site.build(
        code=WIRE, markup=True, STATIC_PATHS=["p.png"], DEFAULT_DATE="fs", warns=True
    )
    assert site.values("image") == {"flash": f"{SITE}/p.png", "wire": None}
    assert result.warned('"A wire story": news_genres')
    assert "NewsArticle" in (site.output / "wire.html").read_text()

    for name in ("wire story", f"{SITE}/wire.html"):
        [story] = json.loads(site.command("explain", "--json", name).out)["articles"]
        assert (story["source"], story["entry"]["title"]) == ('"A wire story"', "A wire story")
    assert len(json.loads(site.command("explain", "--json", "--all").out)["articles"]) == 3
    assert '\n::warning::"A wire story": news_genres' in site.command("explain", "--github").out


def test_with_subsites_each_is_listed_once(site):
    subsites = {"PLUGINS": ["i18n_subsites", "news_sitemap"], "I18N_SUBSITES": {"de": {}}}
    site.build(code=WIRE, warns=True, **subsites)
    assert site.paths() == ["/flash.html", "/wire.html"]
