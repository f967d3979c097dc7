"""Front matter as it was typed. Pelican's own readers say what is a field."""

import pytest
from pelican.plugins.yaml_metadata.yaml_metadata import YAMLMetadataReader
from pelican.readers import HTMLReader, MarkdownReader, RstReader
from pelican.settings import read_settings
from pictures import CDN

from pelican_news_sitemap.stories.sources import typed_fields

META = '<meta name="Image" content="own">'
SOURCES = [  # The reader, the source, and the line of its field Image.
    (MarkdownReader, "Title: A\n   IMAGE: own\n\nImage: credit", 2),
    (MarkdownReader, "\ufeffTitle: A\r\nImage:\r\n    own\r\n", 2),
    (MarkdownReader, "---\nTitle: A\n    Image: more\nImage: own\n---\nText", 4),
    (MarkdownReader, "Title: A\n\nImage: credit", None),
    (MarkdownReader, "Title: A\n    \nImage: credit", None),
    (MarkdownReader, "Title: A\nSome text.\nImage: credit", None),
    (MarkdownReader, "\nImage: credit", None),
    (MarkdownReader, "---\nTitle: A\n\nSome text.\n\nImage: credit\n\n---\n", None),
    (YAMLMetadataReader, "\n---\n# Note\ntags:\n- a\n\n'image': own\n...\nImage: credit", 7),
    (YAMLMetadataReader, "---\n  title: A\n  image: own\n---\n", 3),
    (YAMLMetadataReader, "---\nseo:\n  image: inner\n---\nImage: credit", None),
    (RstReader, ".. A note\n   more\n\n==\nAb\n==\n\n:slug: a\n  b\n\n:Image: own\n", 11),
    (RstReader, "A b\n###\n\nC d\n---\n:image: own", 6),
    (RstReader, "A\n=\n\n:slug: a\n\nText.\n\n:image: credit\n", None),
    (RstReader, "A\n=\n\n.. note:: Text.\n\n:image: credit\n", None),
    (HTMLReader, f"<html><head>\n<!-- {META} -->\n{META}</head><body>{META}</body>", 3),
    (HTMLReader, f"<html><head></head><body>{META}</body>", None),
]


@pytest.mark.parametrize(("reader", "text", "line"), SOURCES, ids=range(len(SOURCES)))
def test_only_front_matter_is_front_matter(tmp_path, reader, text, line):
    path = tmp_path / f"a.{reader.file_extensions[0]}"
    path.write_bytes(text.encode())
    _, metadata = reader(read_settings()).read(str(path))
    assert ("image" in metadata) == bool(line)
    found = [(each.value, each.line) for each in typed_fields(str(path), "image")]
    assert found == ([("own", line)] if line else [])


def test_another_plugins_format_has_a_header_up_to_a_blank_line(tmp_path):
    (path := tmp_path / "a.adoc").write_text("= A\n:date: today\n\n:image: credit\n")
    assert [len(list(typed_fields(str(path), name))) for name in ("date", "image")] == [1, 0]


def test_a_line_of_the_text_does_not_make_a_default_the_storys_own(site):
    site.post("a", f"![x]({CDN}/a)\n\nImage: Coast Wire\n\nDescription: tall, with a red coat")
    site.build(markup=True, DEFAULT_METADATA={"image": f"{CDN}/logo", "description": "The site's"})
    assert site.values("image") == {"a": f"{CDN}/a"}
    assert '"description":' not in (site.output / "a.html").read_text()
