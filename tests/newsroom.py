"""A tiny real Pelican site, built in a process of its own and read back without lxml."""

import atexit
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pytest
import warm
from jinja2 import FileSystemBytecodeCache
from pelican.contents import Article
from pelican.settings import DEFAULT_CONFIG

ROOT = Path(__file__).parent.parent
SITE = "https://example.com"
NOW = "2026-07-10T12:00:00+00:00"  # A Friday.
FUTURE = "2999-01-01 10:00"
EMBARGO = {"WITH_FUTURE_DATES": False, "DRAFT_SAVE_AS": "", "DRAFT_LANG_SAVE_AS": ""}
HAS_SKIP = "skip" in Article.allowed_statuses  # Pelican 4.9 has none.
INDEX = "news-sitemap-index.xml"
NS = {
    "": "http://www.sitemaps.org/schemas/sitemap/0.9",
    "news": "http://www.google.com/schemas/sitemap-news/0.9",
    "image": "http://www.google.com/schemas/sitemap-image/1.1",
    "xhtml": "http://www.w3.org/1999/xhtml",
}
DEFAULTS = {
    "SITENAME": "The Example Times",
    "SITEURL": SITE,
    "TIMEZONE": "UTC",
    "PATH": "content",
    "PLUGINS": ["news_sitemap"],
    "THEME": "simple",
    "SLUGIFY_SOURCE": "basename",
    "DEFAULT_DATE": (2026, 7, 10, 9, 0, 0),
    "NEWS_SITEMAP_NOW": NOW,
    "DIRECT_TEMPLATES": [],
    "STATIC_PATHS": [],
    "FEED_ALL_ATOM": None,
    "CATEGORY_FEED_ATOM": None,
    "TRANSLATION_FEED_ATOM": None,
    "AUTHOR_FEED_ATOM": None,
    "AUTHOR_FEED_RSS": None,
    "LOG_FILTER": [(30, "Docutils has no localization for '%s'. Using 'en' instead.")],
}
# Compiling the theme would be two thirds of a build. Jinja's own cache goes by a template's text.
_COMPILED = TemporaryDirectory()
atexit.register(_COMPILED.cleanup)
JINJA = DEFAULT_CONFIG["JINJA_ENVIRONMENT"] | {
    "bytecode_cache": FileSystemBytecodeCache(_COMPILED.name)
}
PREAMBLE = f"""import datetime, jinja2, pelican
JINJA_ENVIRONMENT = pelican.settings.DEFAULT_CONFIG["JINJA_ENVIRONMENT"] | dict(
    bytecode_cache=jinja2.FileSystemBytecodeCache({_COMPILED.name!r})
)
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def log(self):
        return self.out + self.err

    @property
    def warnings(self):
        """Every logged warning and error."""
        return re.findall(r"\b(?:WARNING|ERROR|CRITICAL) +(.*)", self.log)

    @property
    def summary(self):
        [line] = [line for line in self.log.splitlines() if line.startswith("News sitemap:")]
        return line

    def warned(self, *words):
        return any(all(word in line for word in words) for line in self.warnings)


def python(*args, cwd, env=None):
    """Start a new Python."""
    done = subprocess.run(
        [sys.executable, "-B", *map(str, args)],
        cwd=cwd,
        env=os.environ | warm.TERMINAL | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=warm.LONGEST_RUN,
    )
    return Result(done.returncode, done.stdout, done.stderr)


def quick_python(*args, cwd, env=None):
    """The same in a fork that has Pelican imported. Most variables need a new Python."""
    env = env or {}
    if env.keys() - {"TZ"} or not warm.IS_POSSIBLE:
        return python(*args, cwd=cwd, env=env)
    return Result(*warm.run(list(map(str, args)), cwd, env))


def read_url(url):
    entry = {"loc": url.findtext("loc", namespaces=NS)}
    tags = url.findall("news:news//*", NS)
    entry |= {tag.tag.partition("}")[2]: tag.text for tag in tags if not len(tag)}
    if images := [loc.text for loc in url.findall("image:image/image:loc", NS)]:
        entry["image"] = images[0]
    if len(images) > 1:
        entry["images"] = images
    if lastmod := url.findtext("lastmod", namespaces=NS):
        entry["lastmod"] = lastmod
    if links := url.findall("xhtml:link", NS):
        entry["hreflang"] = {link.get("hreflang"): link.get("href") for link in links}
    return entry


def read_parts(index):
    """Return the entries of each file that an index names."""
    locs = [loc.text for loc in ElementTree.parse(index).findall("sitemap/loc", NS)]
    paths = [index.with_name(unquote(loc.rpartition("/")[2])) for loc in locs]
    return [[read_url(url) for url in ElementTree.parse(p).findall("url", NS)] for p in paths]


def snapshot(folder, pattern="*"):
    """What would show if a file were touched."""
    files = (path for path in folder.rglob(pattern) if path.is_file())
    return {p: (p.read_bytes(), p.stat().st_mtime_ns, p.stat().st_ino) for p in files}


def strip_comments(folder):
    """Do to the sitemap's files what a minifier does."""
    for path in folder.rglob("*.xml"):
        path.write_bytes(re.sub(rb"<!--.*?-->|(?<=>)\s+", b"", path.read_bytes()))


class Newsroom:
    def __init__(self, root):
        self.root, self.output = root, root / "output"
        self.settings = dict(DEFAULTS)
        self.always = ""  # Code that every later pelicanconf.py has.
        (root / "content").mkdir(parents=True)

    def write(self, name, text):
        path = self.root / "content" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())

    def post(self, name, body="Text.", **fields):
        head = "".join(f"{key}: {value}\n" for key, value in ({"title": name} | fields).items())
        self.write(f"{name}.md", f"{head}\n{body}\n")

    def configure(self, code="", **settings):
        """Settings last. A name in lower case is one of the plugin's."""
        for name, value in settings.items():
            self.settings[name if name.isupper() else f"NEWS_SITEMAP_{name.upper()}"] = value
        lines = "".join(f"{name} = {value!r}\n" for name, value in self.settings.items())
        text = PREAMBLE + lines + self.always + code
        (self.root / "pelicanconf.py").write_text(text, encoding="utf-8")

    def run(self, *args, env=None, **settings):
        self.configure(**settings)
        return quick_python("-m", "pelican", *args, cwd=self.root, env=env)

    def build(self, *args, warns=False, **settings):
        result = self.run(*args, **settings)
        assert result.status == 0, result.log
        assert bool(result.warnings) == warns, result.log
        return result

    def fail(self, *args, **settings):
        result = self.run(*args, **settings)
        assert result.status == 1, result.log
        return result

    def command(self, *args, env=None):
        return quick_python("-m", "pelican_news_sitemap", *args, cwd=self.root, env=env)

    def explain(self, *args, **settings):
        """Return the JSON of each article, by the stem of its source."""
        self.configure(**settings)
        result = self.command("explain", "--json", *args)
        assert result.status == 0, result.log
        return {Path(each["source"]).stem: each for each in json.loads(result.out)["articles"]}

    def entries(self, index=INDEX):
        return [entry for part in read_parts(self.output / index) for entry in part]

    def paths(self, index=INDEX):
        return [entry["loc"].removeprefix(SITE) for entry in self.entries(index)]

    def values(self, tag, index=INDEX):
        """Return one tag of each entry, by the stem of its page."""
        return {Path(urlsplit(e["loc"]).path).stem: e.get(tag) for e in self.entries(index)}
