"""One measurement, printed as JSON: `build CONTENT FRESH`, `markup CONTENT` or another below."""

import gc
import json
import os
import subprocess
import sys
import tracemalloc
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter, process_time

import jinja2
import pelican
from blinker import Signal
from pelican.contents import Article
from pelican.generators import ArticlesGenerator
from pelican.settings import read_settings

NOW = datetime(2026, 7, 10, 12, tzinfo=UTC)
PLUGINS = {"plugin": "pelican_news_sitemap", "pelican-sitemap": "pelican.plugins.sitemap"}
SITE = {"SITENAME": "Gazette", "SITEURL": "https://example.com", "TIMEZONE": "UTC"}
SITE |= {"THEME": "simple", "DEFAULT_PAGINATION": 100, "FEED_MAX_ITEMS": 20}
TEMPLATE = """<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"
xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
{% for a in articles if a.date >= oldest %}<url><loc>{{ SITEURL }}/{{ a.url }}</loc><news:news>
<news:publication><news:name>{{ SITENAME }}</news:name><news:language>{{ a.lang }}</news:language>
</news:publication><news:publication_date>{{ a.date.isoformat() }}</news:publication_date>
<news:title>{{ a.title }}</news:title></news:news></url>{% endfor %}</urlset>"""

RSS_UNIT = 1 if sys.platform == "darwin" else 1024

seconds = Counter()


@contextmanager
def charged_to(name):
    start = process_time()
    yield
    seconds[name] += process_time() - start


def timed(name, function, clock=process_time):
    """Charge a function's calls. The collector's passes belong to the whole build, so they wait."""

    def wrapper(*args, **kwargs):
        gc.disable()
        start = clock()
        try:
            return function(*args, **kwargs)
        finally:
            elapsed = clock() - start
            seconds[name] += elapsed
            gc.enable()

    return wrapper


def load(module):
    import_module(module).register()


def story(number):
    return {
        "title": f"Harbour wall to be repaired, part {number}",
        "slug": f"harbour-wall-{number}",
        "news_keywords": f"harbour, council, ward {number}",
    }


def settings_for(content, output):
    own = {"PATH": content, "OUTPUT_PATH": output, "PLUGINS": list(PLUGINS.values())}
    return read_settings(override=own | SITE | {"NEWS_SITEMAP_NOW": NOW})


def time_handlers():
    """Put a stopwatch around every handler that either plugin has connected."""
    for signal in (each for each in vars(pelican.signals).values() if isinstance(each, Signal)):
        # To read the processor's clock takes longer than either plugin spends on one page.
        clock = perf_counter if signal is pelican.signals.content_written else process_time
        for handler in list(signal.receivers_for(None)):
            for name, module in PLUGINS.items():
                if handler.__module__.startswith(module):
                    signal.disconnect(handler)
                    signal.connect(timed(name, handler, clock), weak=False)


def expect(tag, output, count):
    written = sum(path.read_bytes().count(tag) for path in Path(output).glob("news-*"))
    if written != count:
        sys.exit(f"The plugin wrote {tag.decode()} {written} times, not {count}.")


def build(output, content, fresh):
    generators = []
    pelican.signals.all_generators_finalized.connect(
        lambda each: generators.extend(each), weak=False
    )
    with charged_to("build"):
        for name, module in PLUGINS.items():
            timed(name, load)(module)
        instance = pelican.Pelican(settings_for(content, output))
        time_handlers()
        instance.run()
    with charged_to("template"):
        template = jinja2.Environment(autoescape=True).from_string(TEMPLATE)
        text = template.render(generators[0].context, oldest=NOW - timedelta(hours=48))
        Path(output, "template.xml").write_text(text, encoding="utf-8")
    expect(b"<news:news>", output, int(fresh))
    expect(b"<image:loc>", output, int(fresh) if any(Path(content).glob("images/*")) else 0)
    return seconds


def markup(output, content):
    """Markup is a generator, not a handler. Memory is what it holds at the last page."""
    settings = settings_for(content, output)
    settings |= {"PLUGINS": [PLUGINS["plugin"]], "NEWS_SITEMAP_MARKUP": True}
    with charged_to("build"):
        timed("plugin", load)(PLUGINS["plugin"])
        generator = timed("plugin", import_module)(
            f"{PLUGINS['plugin']}.plugin.markup.markup_generator"
        ).MarkupGenerator
        complete = generator.generate_output
        generator.generate_output = timed("plugin", complete)
        instance = pelican.Pelican(settings)
        time_handlers()
        instance.run()
    times = dict(seconds)
    pages = [path.read_bytes().count(b"NewsArticle") for path in Path(output).glob("harbour*")]
    if pages != [1] * len(list(Path(content).glob("*.md"))):
        sys.exit("Not every story got its markup once.")

    module = import_module(f"{PLUGINS['plugin']}.plugin.markup.markup_files")
    complete_page = module.complete

    def look_at_the_last(page, additions):
        if additions.website:  # The home page.
            # pathlib interns names, and Python now and then makes its table of those anew.
            not_pathlib = tracemalloc.Filter(False, "*pathlib*")
            traces = tracemalloc.take_snapshot().filter_traces([not_pathlib]).traces
            times["bytes"] = sum(trace.size for trace in traces)
            tracemalloc.stop()
        return complete_page(page, additions)

    def traced(*args):
        tracemalloc.start()
        complete(*args)

    module.complete = look_at_the_last
    generator.generate_output = traced
    instance.run()
    return times


def gallery(output, pictures):
    """One text of so many local pictures. All but the last are too small, so all are measured."""
    from PIL import Image

    content = Path(output, "content")
    (content / "images").mkdir(parents=True)
    for n in range(int(pictures)):
        size = (1200, 675) if n == int(pictures) - 1 else (9, 9)
        Image.new("L", size).save(content / f"images/{n}.png")
    # Pelican's own search for an empty alt is slow on one long line.
    tag = '<a href="/{0}"><img src="/images/{0}.png"></a>\n'
    tags = "".join(map(tag.format, range(int(pictures))))
    head = f'<head><title>A</title><meta name="date" content="{NOW}"></head>'
    (content / "a.html").write_text(f"<html>{head}<body>{tags}</body></html>")

    settings = settings_for(str(content), f"{output}/site") | {"PLUGINS": [PLUGINS["plugin"]]}
    instance = pelican.Pelican(settings)
    with pelican.signals.finalized.muted():
        instance.run()
    timed("seconds", pelican.signals.finalized.send)(instance)
    expect(b"<image:loc>", f"{output}/site", 1)
    with pelican.signals.finalized.muted():
        instance.run()
    tracemalloc.start()
    pelican.signals.finalized.send(instance)
    return {**seconds, "bytes": tracemalloc.get_traced_memory()[1]}


def hostile(output, repeats):
    """Text that opens much and closes nothing, as a title, as a list and as a page."""
    from pelican_news_sitemap.markup.scan import scan
    from pelican_news_sitemap.values import html_text, text

    for piece in ("x<!-- ", "'tis, ", '<a b"="', "<script>", "<meta a='", "[", "&#1"):
        value = piece * int(repeats)
        timed("seconds", html_text.plain_text)(value)
        timed("seconds", text.items)(value)
        timed("seconds", scan)(value.encode())
    return seconds


def field_list(output, fields):
    """One reST text of so many fields. One would change its language, and gets a remark."""
    content = Path(output, "content")
    content.mkdir()
    lines = "".join(f":place {n}: Quay\n" for n in range(int(fields))) + ":lang: fr\n"
    (content / "a.rst").write_text(f"A\n=\n\n:date: {NOW}\n\nText.\n\n{lines}")
    settings = settings_for(str(content), f"{output}/site") | {"PLUGINS": [PLUGINS["plugin"]]}
    instance = pelican.Pelican(settings)
    time_handlers()
    instance.run()
    expect(b"<news:news>", f"{output}/site", 1)
    return {"seconds": seconds["plugin"]}


def check(output, stories):
    """`check --pages` on a folder of so many stories, in parts of 1,000."""
    import resource

    from pelican_news_sitemap.cli import main
    from pelican_news_sitemap.sitemap.entry import NewsEntry
    from pelican_news_sitemap.sitemap.folder import write_sitemap
    from pelican_news_sitemap.sitemap.layout import Layout
    from pelican_news_sitemap.values.window import exact_time

    entries = []
    for n in range(int(stories)):
        Path(output, f"{n}.html").write_text(f"<link rel=canonical href={n}.html><p>Text.")
        entries.append(NewsEntry(f"https://example.com/{n}.html", exact_time(NOW), "G", "en", "T"))
    write_sitemap(entries, Layout(Path(output, "news.xml"), "https://example.com/"), 0)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if timed("seconds", main)(["check", "--pages", "--strict", "--now", str(NOW), output]):
        sys.exit("The folder did not pass.")
    added = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return {**seconds, "bytes": added * RSS_UNIT}


class SiteAndIndexNow(SimpleHTTPRequestHandler):
    def do_POST(self):
        self.server.told += len(
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))["urlList"]
        )
        self.send_response(200)
        self.end_headers()

    def log_message(self, *args):
        pass


def record(output, stories, run):
    """The whole process of `notify`: with no record yet, or `again` with nothing new."""
    from pelican_news_sitemap.sitemap.entry import NewsEntry
    from pelican_news_sitemap.sitemap.folder import write_sitemap
    from pelican_news_sitemap.sitemap.layout import Layout
    from pelican_news_sitemap.values.window import exact_time

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SiteAndIndexNow, directory=output))
    server.told = 0
    Thread(target=server.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{server.server_port}/"
    entries = [
        NewsEntry(f"{site}{story(n)['slug']}.html", exact_time(NOW), "G", "en", story(n)["title"])
        for n in range(int(stories))
    ]
    write_sitemap(entries, Layout(Path(output, "news.xml"), site), 0)
    Path(output, "01234567.txt").write_text("01234567")

    os.environ.update(NEWS_SITEMAP_INDEXNOW_URL=site, no_proxy="127.0.0.1")
    command = [sys.executable, "-m", PLUGINS["plugin"], "notify", "--now", str(NOW), "--indexnow"]
    for _ in range(2 if run == "again" else 1):
        process = subprocess.Popen([*command, "--record", f"{output}/record.json", output])
        _, status, usage = os.wait4(process.pid, 0)
    if status or server.told != len(entries):
        sys.exit("Not every story was told once.")
    return {"seconds": usage.ru_utime + usage.ru_stime, "bytes": usage.ru_maxrss * RSS_UNIT}


def explain(output, content):
    """Whole processes, in turns: a build, and `explain` in each of its forms."""
    settings = {"PATH": content, "OUTPUT_PATH": f"{output}/site", "PLUGINS": [PLUGINS["plugin"]]}
    settings |= SITE | {"NEWS_SITEMAP_NOW": str(NOW), "WITH_FUTURE_DATES": False}
    text = "".join(f"{name} = {value!r}\n" for name, value in settings.items())
    Path(output, "pelicanconf.py").write_text(text, encoding="utf-8")

    def cost(*arguments):
        command = [sys.executable, "-m", *arguments]
        process = subprocess.Popen(command, cwd=output, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{arguments} failed.")
        return usage.ru_utime + usage.ru_stime

    plain = (PLUGINS["plugin"], "explain")
    seconds["build"] = cost("pelican")
    seconds["explain"] = cost(*plain)
    seconds["--check"] = cost(*plain, "--check")
    seconds["--check --record"] = cost(*plain, "--check", "--record", "told.json")
    waiting = Path(content, "waiting.md")
    waiting.write_text("Title: Later\nDate: 2999-01-01\n\nText.")
    seconds["--check, a story waiting"] = cost(*plain, "--check")
    waiting.unlink()
    return seconds


def alone(output, entries):
    """Pelican's own work grows faster than the site, so these articles are made in memory."""
    import resource

    settings = settings_for(output, output) | {"PLUGINS": [PLUGINS["plugin"]]}
    instance = pelican.Pelican(settings)
    context = {"generated_content": {}, "staticfiles": []}
    generator = ArticlesGenerator(context, settings, output, settings["THEME"], output)
    for n in range(int(entries)):
        metadata = story(n) | {"date": NOW - timedelta(seconds=n)}
        generator.articles.append(Article("", metadata, settings, f"{output}/{n}.md"))

    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    timed("seconds", pelican.signals.all_generators_finalized.send)([generator])
    timed("seconds", pelican.signals.finalized.send)(instance)
    added = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    expect(b"<news:news>", output, int(entries))
    return {**seconds, "bytes": added * RSS_UNIT}


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        functions = (build, markup, gallery, hostile, field_list, check, record, explain, alone)
        measurements = {each.__name__: each for each in functions}
        print(json.dumps(measurements[sys.argv[1]](scratch, *sys.argv[2:])))
