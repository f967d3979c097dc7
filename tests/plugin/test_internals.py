"""When Pelican changes something that internals.py relies on, the test of its name fails."""

import ast
import copy
import functools
import inspect
import os
from types import SimpleNamespace

import pelican
import pytest
from jinja2 import Template
from newsroom import ROOT
from packaging.version import Version
from pelican.contents import Article, Content
from pelican.generators import ArticlesGenerator
from pelican.settings import read_settings
from pelican.urlwrappers import Tag
from pelican.writers import Writer

from pelican_news_sitemap.plugin.reading import internals

INTERNALS = "pelican_news_sitemap/plugin/reading/internals.py"
DOCUMENTED_MODULES = {"", ".contents", ".generators", ".urlwrappers", ".writers"}
DOCUMENTED_ATTRIBUTES = {
    "pelican": {"signals"},
    "generator": {"settings", "context", "path", "generate_output"},
}


def nodes_outside(kind):
    for path in set(ROOT.glob("pelican_news_sitemap/plugin/**/*.py")) - {ROOT / INTERNALS}:
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        yield from (each for each in nodes if isinstance(each, kind))


def article(**metadata):
    return Article("", {"title": "A", **metadata}, read_settings())


def run(site, on_generators):
    """Run Pelican in this process, without the plugin."""
    site.configure(PLUGINS=[], STATIC_PATHS=["a.txt"], OUTPUT_PATH=str(site.output))
    with pelican.signals.all_generators_finalized.connected_to(on_generators):
        pelican.Pelican(read_settings(site.root / "pelicanconf.py")).run()


def articles_generator(site):
    generators = []
    run(site, lambda found: generators.extend(found))
    return next(each for each in generators if isinstance(each, ArticlesGenerator))


def test_is_autoreloading(monkeypatch):
    def get_instance(args):
        raise SystemExit(internals.is_autoreloading())

    monkeypatch.setattr(pelican, "get_instance", get_instance)
    with pytest.raises(SystemExit, match="True"):
        pelican.autoreload(SimpleNamespace())
    assert not internals.is_autoreloading()


def test_has_own_paths():
    articles = [article(), article(url="a/"), article(save_as="")]
    assert list(map(internals.has_own_paths, articles)) == [False, True, True]


@pytest.mark.parametrize("name", internals._PATH_MAKERS)
def test_has_pelicans_paths(monkeypatch, name):
    assert internals.has_pelicans_paths(Article)
    assert not internals.has_pelicans_paths(type("Story", (Article,), {}))
    real = getattr(Content, name)
    monkeypatch.setattr(Content, name, functools.wraps(real)(lambda self: ""))
    assert not internals.has_pelicans_paths(Article)


def test_is_patched():
    story = article()
    assert not internals.is_patched(story)
    story.get_url_setting = lambda key: "elsewhere"
    assert (story.url, internals.is_patched(story)) == ("elsewhere", True)


def test_own_save_as():
    assert list(map(internals.own_save_as, [article(), article(save_as="b")])) == ["", "b"]


def test_is_passed_over(site):
    settings = read_settings()
    writer = Writer(str(site.output), settings)
    page = ("a.html", Template(""), {"localsiteurl": ""})
    writer.write_file(*page)
    with pytest.raises(RuntimeError) as clash:
        writer.write_file(*page)
    is_caught = "except FileOverwriteFailedError" in inspect.getsource(ArticlesGenerator)
    assert internals.is_passed_over(Tag("?", settings), clash.value) == is_caught
    assert not internals.is_passed_over(Tag("a", settings), clash.value)
    assert not internals.is_passed_over(Tag("?", settings), OSError())


def test_html_as_read():
    link = '<a href="{filename}a.md">'
    assert internals.html_as_read(Article(link, {"title": "A"}, read_settings())) == link


def test_what_was_read(site):
    site.post("news/a")
    site.post("b", date="soon")
    outcomes = internals.what_was_read(articles_generator(site))
    assert (outcomes["news/a.md"].title, outcomes["b.md"]) == ("news/a", None)


def test_static_files(site):
    site.write("a.txt", "Text.")
    [static] = internals.static_files(articles_generator(site))
    assert static.save_as == "a.txt"


def test_linked_files(site):
    site.post("news/a", "[b]({static}b.pdf)")
    assert internals.linked_files(articles_generator(site)) == {"news/b.pdf"}


def test_files_in(site):
    for name in ("news/a.txt", "news/old/b.txt", "c.txt"):
        site.write(name, "Text.")
    found = internals.files_in(articles_generator(site), ["news"], ["news/old"])
    assert found == {os.path.join("news", "a.txt")}


def test_on_subsite(site):
    site.post("a")
    site.post("fr/b")
    generator = articles_generator(site)
    internals.watch_reading(generator, print)
    subsite = internals.on_subsite(generator, {"PATH": str(site.root / "content/fr")})
    assert set(map(os.path.normpath, internals.files_in(subsite, [""], []))) == {"b.md"}
    assert len(internals.files_in(generator, [""], [])) == 2


def test_readable_endings(site):
    endings = internals.readable_endings(articles_generator(site))
    assert ("md" in endings, "rst" in endings, "txt" in endings) == (True, True, False)


def test_markdown_endings():
    assert {"md", "markdown"} <= internals.markdown_endings()


def test_fields_in_path(site):
    site.post("town/2026-07-09-a")
    [story] = articles_generator(site).articles
    assert internals.fields_in_path(story, story.settings) == {
        "date": "2026-07-09",
        "category": "town",
    }


def test_has_yaml_reader(site):
    site.post("a")
    code = """
from pelican_news_sitemap.plugin.reading.internals import has_yaml_reader
def show(generator):
    print("Has it:", has_yaml_reader(generator.articles[0].metadata))
pelican.signals.article_generator_finalized.connect(show, weak=False)
"""
    assert "Has it: False" in site.build(code=code).out
    assert "Has it: True" in site.build(code=code, PLUGINS=["yaml_metadata"]).out


def test_read_fields(site):
    typed = {"tags": ["a, b", "c"], "status": [""], "date": ["10 July 2026"], "desk": ["a", "b"]}
    site.write("a.md", "Title: A\n" + "".join(f"{k}: {v}\n" for k in typed for v in typed[k]))
    [story] = articles_generator(site).articles
    fields = internals.read_fields(typed | {"content": ["a"], "settings": ["a"]}, story.settings)
    assert fields == {name: story.metadata[name] for name in ("tags", "date", "desk")}


def test_made_anew():
    story = article(lang="en")
    story.settings["DATE_FORMATS"] = {"fr": ("no such locale", "%d")}
    other = internals.made_anew(story, {"lang": "fr"}, story.settings)
    assert (other.url, story.url) == ("a-fr.html", "a.html")


def test_settings_from(site):
    site.configure(SITENAME="A", AUTHOR="B")
    settings = internals.settings_from(str(site.root / "pelicanconf.py"), ['SITENAME="C"'])
    assert (settings["SITENAME"], settings["AUTHOR"]) == ("C", "B")


def test_with_settings(site):
    site.post("a")
    site.configure(PLUGINS=[], OUTPUT_PATH=str(site.output))
    instance = pelican.Pelican(read_settings(site.root / "pelicanconf.py"))
    changed = {"OUTPUT_PATH": str(site.root / "other"), "ARTICLE_SAVE_AS": "b.html"}
    internals.with_settings(instance, instance.settings | changed).run()
    assert ((site.root / "other/b.html").exists(), site.output.exists()) == (True, False)


def test_console(site, capsys):
    with internals.console().capture():
        articles_generator(site)
    assert "Done" not in capsys.readouterr().out
    articles_generator(site)
    assert "Done" in capsys.readouterr().out


def test_knows_skip():
    assert internals.knows_skip() == (Version(pelican.__version__) >= Version("4.10"))


def test_read_date(site):
    site.post("a", date="10_July_2026 14:00+02:00")
    [story] = articles_generator(site).articles
    assert internals.read_date("10_July_2026 14:00+02:00") == story.date
    with pytest.raises(ValueError, match="soon"):
        internals.read_date("soon")


def test_read_alone(site):
    def listen(content):
        heard.append(content)

    site.post("a", "*Text*", desk="Town")
    generator, heard = articles_generator(site), []
    with pelican.signals.content_object_init.connected_to(listen):
        html, fields = internals.read_alone(generator, str(site.root / "content/a.md"))
    assert (html, fields["desk"], heard) == ("<p><em>Text</em></p>", "Town", [])


def test_watch_reading(site):
    def begin(generator):
        internals.watch_reading(generator, lambda content: seen.append(content.slug))

    for name in "dbaec":
        site.post(name)
    site.post("faulty", date="soon")
    cache = dict.fromkeys(("CACHE_CONTENT", "LOAD_CONTENT_CACHE"), True)
    site.configure(**cache, CONTENT_CACHING_LAYER="generator", CACHE_PATH=str(site.root / "cache"))
    seen = []
    with pelican.signals.article_generator_init.connected_to(begin):
        read, cached = articles_generator(site), articles_generator(site)
    assert (seen, len(read.articles), len(cached.articles)) == (list("abcde") * 2, 5, 5)


def test_replace_reading(site):
    def begin(generator):
        internals.replace_reading(generator, earlier, {"a.md": story})

    site.post("a", "[A]({filename}a.md)")
    earlier = articles_generator(site)
    story = copy.copy(earlier.articles[0])
    story.slug = "changed"
    site.post("b")
    with pelican.signals.article_generator_init.connected_to(begin):
        generator = articles_generator(site)
    assert (generator.articles, story.settings is generator.settings) == ([story], True)
    assert "/changed.html" in story.content
    assert internals.read_alone(generator, str(site.root / "content/b.md"))[1]["title"] == "b"
    assert len(internals.files_in(generator, [""], [])) == 2


def test_period_of_list(site, monkeypatch):
    def write_file(self, name, template, context, *args, **more):
        periods[str(name)] = internals.period_of_list(context)

    periods = {}
    monkeypatch.setattr(Writer, "write_file", write_file)
    site.post("a")
    site.configure(MONTH_ARCHIVE_SAVE_AS="month.html")
    articles_generator(site)
    assert (periods["month.html"], periods["a.html"]) == ((2026, 7), ())


def test_load_own_template(site):
    generator = articles_generator(site)
    sound, faulty = article(template="page"), article(template="gone")
    internals.load_own_template(generator, sound)
    with pytest.raises(Exception, match="gone"):
        internals.load_own_template(generator, faulty)
    assert (sound.template, faulty.template) == ("page", "article")


def test_load_no_templates(site):
    generator = articles_generator(site)
    internals.load_no_templates(generator)
    assert generator.get_template("gone").name == "gone.html"


def test_title_of_feed(site, monkeypatch):
    def write_feed(self, *args, **more):
        titles.append(internals.title_of_feed(more))

    titles = []
    monkeypatch.setattr(Writer, "write_feed", write_feed)
    site.post("a", category="Town")
    site.configure(FEED_ALL_ATOM="all.xml", CATEGORY_FEED_ATOM="{slug}.xml")
    articles_generator(site)
    assert titles == [None, "Town"]


def test_with_static_files_of(site):
    site.write("a.txt", "Text.")
    one, other = articles_generator(site), articles_generator(site)
    both = internals.with_static_files_of(one, other)
    assert [len(internals.static_files(each)) for each in (one, other, both)] == [1, 1, 2]


def test_copy_alone(site):
    def copy_one(generators):
        [static] = internals.static_files(generators[-1])
        for generator in generators:
            internals.replace_writing(generator, lambda: None)
        internals.copy_alone(generators[-1], static)

    site.write("a.txt", "Text.")
    site.configure(THEME="notmyidea")
    run(site, copy_one)
    assert [path.name for path in site.output.iterdir()] == ["a.txt"]


def test_replace_writing(site):
    def replace_all(generators):
        for generator in generators:
            internals.replace_writing(generator, lambda: calls.append(1))

    calls = []
    site.post("a")
    run(site, replace_all)
    assert (bool(calls), site.output.exists()) == (True, False)


def test_each_function_has_its_test():
    functions = inspect.getmembers(internals, inspect.isfunction)
    names = [name for name, each in functions if each.__module__ == internals.__name__]
    assert {f"test_{name}" for name in names if name[0] != "_"} <= globals().keys()


def test_no_other_module_uses_a_private_name():
    def is_foreign(node):
        is_own = ast.unparse(node.value) == "self" or node.attr.endswith("__")
        return node.attr[0] == "_" and not is_own and node.attr not in ("_replace", "_asdict")

    assert [each.attr for each in nodes_outside(ast.Attribute) if is_foreign(each)] == []


def test_no_other_module_takes_more_of_pelican_than_its_signals_and_classes():
    imports = (each for each in nodes_outside(ast.ImportFrom) if each.module and not each.level)
    modules = {each.module for each in imports if each.module.split(".")[0] == "pelican"}
    assert {each.removeprefix("pelican") for each in modules} <= DOCUMENTED_MODULES
    for owner, documented in DOCUMENTED_ATTRIBUTES.items():
        attributes = nodes_outside(ast.Attribute)
        used = {each.attr for each in attributes if ast.unparse(each.value).split(".")[-1] == owner}
        assert used <= documented, owner
