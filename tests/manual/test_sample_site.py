import shutil

import pytest
from newsroom import INDEX, ROOT, python
from usp.fetch_parse import SitemapFetcher


@pytest.fixture
def sample(tmp_path):
    ignore = shutil.ignore_patterns("output")
    return shutil.copytree(ROOT / "sample_site", tmp_path / "sample", ignore=ignore)


def test_an_independent_client_reads_the_served_sample_site(sample, serve, cli):
    server = serve(sample / "output")
    args = ("--fatal", "warnings", "-e", f'SITEURL="{server.url}"')
    assert python("-m", "pelican", *args, cwd=sample).status == 0

    index = f"{server.url}/news/{INDEX}"
    tree = SitemapFetcher(index, recursion_level=0).sitemap()
    pages = {page.url.removeprefix(f"{server.url}/"): page for page in tree.all_pages()}
    assert {path: page.news_story.title for path, page in pages.items()} == {
        "news/night-ferry.html": "Night ferry returns after two years",
        "news/fr/night-ferry.html": "Le ferry de nuit reprend après deux ans",
        "news/shipyard-merger.html": "Shipyard & ropeworks agree to merge",
        "news/quay-parking.html": "The quay is no place to park",
    }
    assert all((sample / "output" / path).is_file() for path in pages)
    merger, ferry = pages["news/shipyard-merger.html"].news_story, pages["news/night-ferry.html"]
    assert (merger.access, merger.keywords) == ("Subscription", ["business", "merger"])
    assert merger.stock_tickers == ["LON:YARD", "LON:ROPE"]
    assert [image.loc for image in ferry.images] == [f"{server.url}/images/ferry.svg"]
    assert [code for code, _ in ferry.alternates] == ["en", "fr"]
    assert f"Sitemap: {index}" in (sample / "output/robots.txt").read_text()
    assert cli("check", "--strict", "--pages", index).status == 0
    assert cli("check", "--strict", "--pages", sample / "output").status == 0
