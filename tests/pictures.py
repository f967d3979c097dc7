"""Pictures' files, made by Pillow."""

import io
from functools import cache

from PIL import Image

CDN = "https://cdn.example.org"


@cache
def picture(width=400, height=300, kind="PNG", **options):
    file = io.BytesIO()
    Image.new("L", (width, height)).save(file, kind, **options)
    return file.getvalue()
