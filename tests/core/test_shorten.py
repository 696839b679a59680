import pytest

from consensus.core.shorten import shortened


@pytest.mark.parametrize(
    ("text", "limit", "expected"),
    [
        ("Drop the table", 14, "Drop the table"),
        ("Drop the table", 13, "Drop the…"),
        ("Drop the table", 9, "Drop the…"),
        ("Drop the table", 8, "Drop…"),
        ("First, everything", 12, "First…"),
        ("备份" * 10, 5, "备份备份…"),
        ("See " + "x" * 99, 60, "See " + "x" * 55 + "…"),
    ],
)
def test_text_ends_on_a_whole_word_within_the_limit(text, limit, expected):
    assert shortened(text, limit) == expected
