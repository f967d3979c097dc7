"""Sizes from the headers of files that Pillow made."""

import io
import random

import pytest
from PIL import Image

from pelican_news_sitemap.stories.pictures.size import measure

KINDS = {
    "png": ("PNG", {}),
    "gif": ("GIF", {}),
    "bmp": ("BMP", {}),
    "avif": ("AVIF", {}),
    "jpeg": ("JPEG", {}),
    "progressive": ("JPEG", {"progressive": True}),
    "long notes": ("JPEG", {"icc_profile": b"x" * 600_000}),
    "webp": ("WEBP", {}),
    "lossless": ("WEBP", {"lossless": True}),
    "extended": ("WEBP", {"icc_profile": b"x"}),
}


def picture(name):
    kind, options = KINDS[name]
    file = io.BytesIO()
    Image.new("RGB", (321, 123)).save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("name", KINDS)
def test_each_format_that_google_takes_gives_its_size(tmp_path, name):
    (path := tmp_path / "picture").write_bytes(picture(name))
    assert measure(path) == ((321, 123), "")


@pytest.mark.parametrize("name", KINDS)
def test_a_damaged_file_gives_a_size_or_none(tmp_path, name):
    dice = random.Random(name)
    whole = picture(name)[:1000]
    sizes = set()
    for _ in range(200):
        data = bytearray(whole[: dice.randrange(1, len(whole) + 1)])
        data[dice.randrange(min(len(data), 60))] = dice.choice([0, 1, 255])
        (path := tmp_path / "picture").write_bytes(data)
        sizes.add(measure(path).size)
    assert None in sizes
    assert all(min(size) > 0 for size in sizes - {None})


def test_no_more_is_read_than_a_header_can_need(tmp_path):
    whole = picture("jpeg")
    for padding, size in {2**19: (321, 123), 2**21: None}.items():
        (path := tmp_path / "picture").write_bytes(whole[:2] + b"\xff" * padding + whole[2:])
        assert measure(path) == (size, "")
    assert "cannot be read" in measure(tmp_path).fault
