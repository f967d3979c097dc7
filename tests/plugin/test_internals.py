"""When Pelican changes something that internals.py relies on, the test of its name fails."""

import ast
import functools
import inspect
from types import SimpleNamespace

import pelican
import pytest
from jinja2 import Template
from newsroom import ROOT
from pelican.contents import Article, Content
from pelican.generators import ArticlesGenerator
from pelican.settings import read_settings
from pelican.urlwrappers import Tag
from pelican.writers import Writer

from pelican_news_sitemap.plugin.reading import internals

INTERNALS = "pelican_news_sitemap/plugin/reading/internals.py"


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
    names = [name for name, _ in inspect.getmembers(internals, inspect.isfunction)]
    assert {f"test_{name}" for name in names if name[0] != "_"} <= globals().keys()


def test_no_other_module_uses_a_private_name():
    def is_foreign(node):
        is_own = ast.unparse(node.value) == "self" or node.attr.endswith("__")
        return node.attr[0] == "_" and not is_own and node.attr not in ("_replace", "_asdict")

    for path in set(ROOT.glob("pelican_news_sitemap/plugin/**/*.py")) - {ROOT / INTERNALS}:
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        assert [n.attr for n in nodes if isinstance(n, ast.Attribute) and is_foreign(n)] == [], path
