"""Values and lengths of time, as a message shows them."""

import pytest

from pelican_news_sitemap.values.problems import printable, quoted
from pelican_news_sitemap.values.window import span


def test_a_value_is_quoted_only_if_it_is_text_and_is_cut_past_200_characters():
    assert [quoted(5), quoted("5")] == ["5", '"5"']
    assert [quoted("x" * 200), quoted("x" * 201)] == [f'"{"x" * 200}"', f'"{"x" * 200}..."']


def test_only_control_characters_are_spelled_out():
    assert printable("é\n") == "é\\n"


@pytest.mark.parametrize(
    ("seconds", "words"), [(1, "1 min"), (600, "10 min"), (3600, "1 h"), (3 * 86400, "3 days")]
)
def test_a_length_of_time_has_the_unit_that_reads_best(seconds, words):
    assert span(seconds) == words
