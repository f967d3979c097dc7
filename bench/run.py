"""Time the plugin beside pelican-sitemap, a bare template and the whole build.

Each measurement runs in a new process (see measure.py). Exits 1 if a target is missed.
"""

import argparse
import compileall
import io
import json
import platform
import subprocess
import sys
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import NOW, story
from PIL import Image

BODY = "The council met on Tuesday and agreed to **repair** the harbour wall.\n\n" * 5


def write_site(folder, articles, fresh, has_pictures=False):
    (folder / "images").mkdir(parents=True)
    photo = io.BytesIO()
    Image.new("RGB", (1200, 675)).save(photo, "JPEG")
    for number in range(articles):
        # The archive begins right behind the window, where it is hardest to rule out.
        age = timedelta(seconds=number + 1, hours=0 if number < fresh else 48)
        metadata = story(number) | {"date": f"{NOW - age:%Y-%m-%d %H:%M:%S}", "category": "Town"}
        head = "".join(f"{key}: {value}\n" for key, value in metadata.items())
        body = BODY
        if has_pictures:
            (folder / f"images/{number}.jpg").write_bytes(photo.getvalue())
            body = f"![The wall]({{static}}/images/{number}.jpg)\n\n{BODY}"
        (folder / f"{number}.md").write_text(f"{head}\n{body}", encoding="utf-8")


def run_all(repeats, *arguments):
    command = [sys.executable, Path(__file__).with_name("measure.py"), *map(str, arguments)]
    return [json.loads(subprocess.check_output(command).splitlines()[-1]) for _ in range(repeats)]


def medians(runs):
    return {key: median(run[key] for run in runs) for key in runs[0]}


def measure(repeats, *arguments):
    return medians(run_all(repeats, *arguments))


def ratio(runs, part, whole):
    """Divide within each run, since the machine may be slower for the next."""
    return median(run[part] / run[whole] for run in runs)


def verdict(label, value, target):
    print(f"  {label}: {value:.3g} (target {target}: {'met' if value <= target else 'MISSED'})")
    return value <= target


def markup_verdicts(repeats, articles):
    results = []
    for count in (articles // 10, articles):
        with TemporaryDirectory() as scratch:
            write_site(Path(scratch, "content"), count, count // 100)
            results.append(run_all(repeats, "markup", Path(scratch, "content")))
    few, many = map(medians, results)
    print(f"Markup on {articles:,} articles: {many['plugin']:.2f} s of {many['build']:.1f} s")
    added = (many["bytes"] - few["bytes"]) / (articles - articles // 10) / 1000
    return [
        verdict("share of the build", ratio(results[-1], "plugin", "build"), 0.28),
        verdict("KB of added memory a page", added, 0.5),
    ]


def picture_verdicts(repeats, articles):
    print("A local picture in each article's text")
    seconds = []
    for count, fresh in ((articles, articles // 100), (articles // 10,) * 2, (articles,) * 2):
        with TemporaryDirectory() as scratch:
            write_site(Path(scratch, "content"), count, fresh, has_pictures=True)
            runs = run_all(repeats, "build", Path(scratch, "content"), fresh)
            share = ratio(runs, "plugin", "build")
            print(f"  {count:,} articles, {fresh:,} fresh: {share:.2%} of the build")
            seconds.append(medians(runs)["plugin"])
            if fresh < count:
                marked = run_all(repeats, "markup", Path(scratch, "content"))
    return [
        verdict("with markup, share of the build", ratio(marked, "plugin", "build"), 0.33),
        verdict("ratio of the times for ten times the fresh", seconds[2] / seconds[1], 25),
    ]


def explain_verdicts(repeats, articles):
    print(f"explain on {articles:,} articles, against a real build")
    with TemporaryDirectory() as scratch:
        write_site(Path(scratch, "content"), articles, articles // 100)
        runs = run_all(repeats, "explain", Path(scratch, "content"))
    targets = {
        "explain": 1.3,
        "--check": 1.3,
        "--check --record": 1.3,
        "--check, a story waiting": 2.5,
    }
    return [verdict(name, ratio(runs, name, "build"), target) for name, target in targets.items()]


def record_verdicts(repeats, stories):
    print(f"notify with a record of {stories:,} stories")
    met = []
    for run in ("first", "again"):
        result = measure(repeats, "record", stories, run)
        met.append(verdict(f"{run}: seconds", result["seconds"], 10))
        met.append(verdict(f"{run}: MB", result["bytes"] / 1e6, 200))
    return met


def growth_verdicts(repeats, size):
    print("Ten times the input")
    short, long = (measure(repeats, "hostile", n) for n in (size, size * 10))
    few, many = (measure(repeats, "check", n) for n in (size // 5, size * 2))
    added = (many["bytes"] - few["bytes"]) / (size * 2 - size // 5) / 1000
    small, large = (measure(repeats, "gallery", n) for n in (size // 20, size // 2))
    added_by_picture = (large["bytes"] - small["bytes"]) / (size // 2 - size // 20) / 1000
    brief, lengthy = (measure(repeats, "field_list", n) for n in (size // 20, size // 2))
    return [
        verdict("ratio of the times for reST fields", lengthy["seconds"] / brief["seconds"], 25),
        verdict("ratio of the times for pictures", large["seconds"] / small["seconds"], 25),
        verdict("KB of added memory a picture", added_by_picture, 2),
        verdict("ratio of the times for hostile text", long["seconds"] / short["seconds"], 25),
        verdict("ratio of the times for check --pages", many["seconds"] / few["seconds"], 25),
        verdict("KB of added memory a story for check --pages", added, 5),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=10_000)
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, medians")

    # pip compiles what it installs, but not a checkout.
    compileall.compile_dir(Path(find_spec("pelican_news_sitemap").origin).parent, quiet=1)

    met = []
    # With few fresh articles the plugin runs only for a moment, so that figure varies most.
    cases = ((args.articles // 100, 0.25, args.repeats * 2 + 1), (args.articles, 2.2, args.repeats))
    for fresh, target, repeats in cases:
        with TemporaryDirectory() as scratch:
            write_site(Path(scratch, "content"), args.articles, fresh)
            runs = run_all(repeats, "build", Path(scratch, "content"), fresh)
        print(f"{args.articles:,} articles, {fresh:,} fresh")
        for name, seconds in medians(runs).items():
            print(
                f"  {name}: {seconds * 1000:,.0f} ms, {ratio(runs, name, 'build'):.2%} of the build"
            )
        print(f"  plugin / template: {ratio(runs, 'plugin', 'template'):.2f}")
        against_other = ratio(runs, "plugin", "pelican-sitemap")
        met.append(verdict("plugin / pelican-sitemap", against_other, target))

    few = measure(args.repeats * 5, "alone", args.articles)  # Short runs vary more.
    many = measure(args.repeats, "alone", args.articles * 10)
    print(f"The plugin alone, {args.articles:,} and {args.articles * 10:,} fresh entries")
    print(f"  {few['seconds'] * 1000:,.0f} ms and {many['seconds'] * 1000:,.0f} ms")
    met.append(verdict("ratio of the times", many["seconds"] / few["seconds"], 25))
    added = (many["bytes"] - few["bytes"]) / (args.articles * 9) / 1000
    met.append(verdict("KB of added memory an entry", added, 2.5))
    met += markup_verdicts(args.repeats, args.articles * 3 // 10)
    met += picture_verdicts(args.repeats, args.articles * 3 // 10)
    met += explain_verdicts(args.repeats, args.articles // 5)
    met += record_verdicts(args.repeats, args.articles * 5)
    met += growth_verdicts(args.repeats, args.articles)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
