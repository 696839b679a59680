import pytest
from hypothesis import given
from hypothesis import strategies as st

from consensus.integrations.github.fixes import suggestion_for

TEXTS = st.lists(st.sampled_from(["a\n", "b\n", "\n", "```\n"]), min_size=1, max_size=6).map("".join)


@given(TEXTS, TEXTS, st.sampled_from(["\n", "\r\n"]))
def test_committing_a_suggestion_gives_the_revised_bytes(before, after, ending):
    saved = before.replace("\n", ending)
    (first, last), text = suggestion_for(before, after, saved.encode())
    lines = saved.splitlines(keepends=True)
    assert 1 <= first <= last <= len(lines)
    assert "".join([*lines[: first - 1], text, *lines[last:]]) == after.replace("\n", ending)


@pytest.mark.parametrize(
    ("before", "after", "data"),
    [
        ("a\n", "b\n", "\ufeffa\n"),
        ("a\nb\n", "a\nc\n", "a\rb\r"),
        ("a [[SECRET-1: password]]\n", "b\n", "a swordfish\n"),
        ("a\n", "a [[SECRET-1: password]]\n", "a\n"),
        ("a\n", "a\n  /approve\n", "a\n"),
        ("a\n", "a\u202eb\n", "a\n"),
    ],
    ids=["byte order mark", "lone CR", "secret", "placeholder", "slash command", "invisible"],
)
def test_unsafe_suggestion_is_not_made(before, after, data):
    assert suggestion_for(before, after, data.encode()) is None
