import gzip

from pelican_news_sitemap.values.inflate import inflated


def test_chunks_that_each_hold_several_pieces_lose_nothing():
    text = b"A story. " * 1_000_000
    data = gzip.compress(text)
    half = len(data) // 2
    assert b"".join(inflated([data[:half], data[half:]])) == text
    assert list(inflated([])) == []
