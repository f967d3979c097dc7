"""No server may send an older copy in place of one of our files."""

import gzip

from newsroom import INDEX, snapshot
from sitemaps import url, urlset

ENDINGS = (".gz", ".br", ".zst")


def is_current(path):
    return gzip.decompress(path.with_name(f"{path.name}.gz").read_bytes()) == path.read_bytes()


def copies(site):
    return sorted(path.name for path in site.output.iterdir() if path.suffix in ENDINGS)


def test_the_real_pelican_precompress_is_left_no_stale_copy(site):
    for name in "abc":
        site.post(name)
    site.build(PLUGINS=["precompress", "news_sitemap"], max_urls=1, robots_txt=True)
    assert (site.output / "news-sitemap-3.xml.gz").exists()
    site.post("a", title="Corrected")
    site.post("c", status="hidden")
    site.build()
    assert all(is_current(site.output / name) for name in ("news-sitemap.xml", INDEX))
    assert list(site.output.glob("news-sitemap-3*")) == []


def test_a_gz_is_rewritten_and_the_others_go_if_their_file_changes(site, cli):
    site.post("a", date="2026-07-10 10:00")
    site.post("b", date="2026-07-09 10:00")
    site.build(max_urls=1)
    assert copies(site) == []
    for name in ("news-sitemap.xml", "news-sitemap-2.xml", INDEX):
        for ending in ENDINGS:
            (site.output / f"{name}{ending}").write_bytes(b"Old.")
    assert cli("expire", "--now", "2026-07-12 00:00", site.output).status == 0
    unchanged = [f"news-sitemap.xml{ending}" for ending in sorted(ENDINGS)]
    assert copies(site) == [f"{INDEX}.gz", *unchanged]
    assert all(is_current(site.output / name) for name in ("news-sitemap.xml", INDEX))
    before = snapshot(site.output)
    cli("expire", "--now", "2026-07-12 00:00", site.output)
    assert snapshot(site.output) == before


def test_robots_txt_with_its_new_line_has_no_stale_copy(site):
    site.output.mkdir()
    for ending in ENDINGS:
        (site.output / f"robots.txt{ending}").write_bytes(b"Old.")
    site.build(robots_txt=True)
    assert (copies(site), is_current(site.output / "robots.txt")) == (["robots.txt.gz"], True)


def test_a_copy_that_the_site_makes_is_not_ours(site, cli):
    own = {"news-sitemap.xml.gz": gzip.compress(urlset(url()).encode()), f"{INDEX}.br": b"Mine."}
    for name, data in own.items():
        site.write(name, data)
    site.post("a")
    site.build(STATIC_PATHS=list(own))
    assert {name: (site.output / name).read_bytes() for name in own} == own
    assert cli("expire", "--now", "2026-08-01", site.output).status == 0
    assert (site.output / "news-sitemap.xml.gz").read_bytes() == own["news-sitemap.xml.gz"]
