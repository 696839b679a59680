import pytest
from hypothesis import given
from hypothesis import strategies as st

from consensus.core.artifact import Splice, apply_splices
from consensus.core.quotes import QuoteIndex, QuoteTracker
from tests.core.builders import seeded

gaps = st.sampled_from([" ", "\n", "\n\n", "\t", "\u00a0", "\u2028", "\f", " " * 505, "\n" * 600])


@seeded
@given(st.lists(gaps, min_size=1, max_size=20), gaps, st.data())
def test_a_quote_gives_its_first_line_whatever_its_whitespace(spacing, quoted_gap, data):
    words = [f"<{number}>" for number in range(len(spacing))]
    text = "".join(gap + word for gap, word in zip(spacing, words, strict=True))
    first = data.draw(st.integers(0, len(words) - 1))
    quote = quoted_gap.join(["", *words[first : first + 3], ""])
    assert QuoteIndex(text).line_of(quote) == "".join(spacing[: first + 1]).count("\n") + 1


@seeded
@given(st.text("ab \n", max_size=12), st.text("ab \n", max_size=4))
def test_a_quote_is_found_only_if_its_characters_are_there(text, quote):
    wanted = quote.replace(" ", "").replace("\n", "")
    present = wanted != "" and wanted in text.replace(" ", "").replace("\n", "")
    assert QuoteIndex(text).holds(quote) == present


@pytest.mark.parametrize(
    ("quote", "line"), [("rm -r / tmp", 2), ("rm -r /tmp", 1), ("rm  -r", None), ("RM -R", None), ("", None)]
)
def test_the_exact_place_comes_first(quote, line):
    assert QuoteIndex("rm -r /tmp\nrm -r / tmp\n").line_of(quote) == line


@pytest.mark.parametrize(
    ("quote", "line"), [("Restart.", None), ("Re start.", None), ("Restart.\nWait.", 3), ("go", 5)]
)
def test_a_quote_that_several_lines_have_gets_none_of_them(quote, line):
    assert QuoteIndex("Restart.\nDrain.\nRestart.\nWait.\ngo, go\n").line_of(quote) == line


@pytest.mark.parametrize(
    ("text", "revisions", "read", "lines"),
    [
        pytest.param("a\nb\nX\n", [[(0, 1, "X\na")]], 0, [3, 4], id="an edit adds a copy"),
        pytest.param("a\nb\nX\n", [[(0, 1, "X")]], 1, [None, None], id="quoted once there were two"),
        pytest.param("X\nb\nX\n", [[(4, 5, "c")]], 0, [None, None], id="one of two is edited"),
        pytest.param("X\nb\nX\n", [[(0, 1, "a\na")]], 1, [3, 4], id="quoted once one was left"),
        pytest.param("X\nb\nc\n", [[(0, 1, "a"), (4, 5, "X")]], 0, [1, 3], id="moved"),
        pytest.param("a\nb\n", [[(2, 3, "X")]], 1, [None, 2], id="written by an edit"),
        pytest.param(
            "a\nb\nX\n",
            [[(0, 1, "X")], [(4, 5, "c")], [(2, 3, "d")]],
            0,
            [3, 3, None, None],
            id="only the other copy is left",
        ),
    ],
)
def test_the_line_follows_the_copy_that_was_quoted(text, revisions, read, lines):
    texts, revisions = [text], [[Splice(*edit) for edit in edits] for edits in revisions]
    for splices in revisions:
        texts.append(apply_splices(texts[-1], splices))
    assert QuoteTracker(texts, revisions).lines("X", read) == lines
