"""Where an edit lands, and that nothing else moves."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from consensus.core.artifact import Artifact, apply_splices
from consensus.edits.errors import EditError
from tests.core.builders import planned, revised, seeded

SECRET = "[[SECRET-1: token]]"
gaps = st.sampled_from([" ", "  ", "\t", "\u00a0", "\n", "\r\n", "\r", " \n", "\r\n\r\n", "\n    "])


@seeded
@given(st.lists(st.tuples(gaps, st.booleans(), st.none() | st.text("xé ", max_size=4)), max_size=12))
def test_bytes_outside_the_edits_never_change(parts):
    saved, expected, pairs = "top " * 20, "top " * 20, []
    for number, (gap, secret, change) in enumerate(parts):
        word = f"<{number}>"
        saved += gap + word + SECRET * secret
        expected += gap + (word if change is None else change + ".") + "p\r\nw" * secret
        pairs += [] if change is None else [(word, change + ".")]
    assert revised(saved, *reversed(pairs), masked={SECRET: "p\r\nw"}) == expected


@seeded
@given(st.lists(st.tuples(gaps, gaps), min_size=2, max_size=8), st.data())
def test_a_find_with_the_wrong_whitespace_is_refused_or_its_replacement_written_as_sent(spacing, data):
    saved = "".join(f"<{number}>{real}" for number, (real, _) in enumerate(spacing))
    find = "".join(f"<{number}>{sent}" for number, (_, sent) in enumerate(spacing))
    word = f"<{data.draw(st.integers(0, len(spacing) - 1))}>"
    replacement = find.replace(word, "new").rstrip()
    text = Artifact.of(f"top {saved.rstrip()} end").text
    plan = planned(text, (find.rstrip(), replacement))
    if plan.refused:
        assert "other line breaks or indentation" in plan.refused[0].reason
    else:
        assert apply_splices(text, [plan.edits[0].splice]) == Artifact.of(f"top {replacement} end").text


@seeded
@given(st.text("ab \r\n", max_size=20), st.text("ab \n", max_size=5), st.text("ab \n", max_size=5))
def test_any_edit_is_refused_or_stays_between_its_neighbours(middle, find, replacement):
    try:
        result = revised(f"top\r\n.{middle}.\rend\n", (find, replacement))
    except EditError:
        return
    assert result.startswith("top\r\n.") and result.endswith(".\rend\n")
    squeezed = ["".join(text.split()) for text in (middle, find, replacement, Artifact.of(result).text)]
    before, old, new, after = squeezed
    places = [at for at in range(len(before) + 1) if before.startswith(old, at)]
    options = [before[:at] + new + before[at + len(old) :] for at in places]
    assert after[4:-4] in ([before] if find == replacement else options)


@pytest.mark.parametrize(
    ("saved", "find", "replacement", "expected"),
    [
        pytest.param("a\r\nb\r\nc", "a\r\nb", "a\r\nx\r\nb", "a\r\nx\r\nb\r\nc", id="crlf-in-the-edit"),
        pytest.param("a\nb\nc\n", "b\n", "", "a\nc\n", id="line-removed"),
        pytest.param("a\nb  c\nd\n", "b c\n", "", "a\nd\n", id="line-removed-loosely"),
        pytest.param("a\nb", "b\n", "b\nc\n", "a\nb\nc", id="no-final-line-break"),
        pytest.param("x:\n\tb: 1\n", "    b: 1", "    b: 2", "x:\n\tb: 2\n", id="tab-sent-as-spaces"),
        pytest.param("- a b\n  c d\n", "b c d", "b c e", "- a b c e\n", id="prose-rewrapped"),
        pytest.param("Go on. Wait.\nStop.\n", "Wait.\n", "", "Go on. Stop.\n", id="sentence-removed"),
        pytest.param("wait 300 s or 30 s", "30", "60", "wait 300 s or 60 s", id="only-whole-match-counts"),
        pytest.param("先删除数据库再备份", "删除", "停止", "先停止数据库再备份", id="script-without-spaces"),
        pytest.param("a  b\na b\n", "a b", "c", "a  b\nc\n", id="exact-beats-loose"),
        pytest.param("rm (a.*)  $1", "(a.*) $1", r"\1 \g<0>", r"rm \1 \g<0>", id="no-pattern-syntax"),
    ],
)
def test_what_models_send(saved, find, replacement, expected):
    assert revised(saved, (find, replacement)) == expected


@pytest.mark.parametrize(
    ("text", "find"),
    [
        ("timeout to 300 s", "timeout to 30"),
        ("timeout\nto 300 s", "timeout to 30"),
        ("wait 0.5 s", "5 s"),
        ("send 1,000 rows", "send 1"),
        ("version 1.2.3", "version 1.2"),
        ("ssh db-old", "ssh db"),
        ("drop users_old", "drop users"),
        ("it is unsafe", "safe"),
        ("это небезопасно", "безопасно"),
        ("等待300秒", "等待30"),
    ],
)
def test_no_match_inside_a_word_or_number(text, find):
    with pytest.raises(EditError, match="inside a word or number"):
        revised(text, (find, "x"))


@pytest.mark.parametrize(
    ("name", "text", "find", "replacement"),
    [
        ("a.md", "```sh\nssh db \\\n  rm -r /srv\n```\n", "ssh db \\ rm -r /srv", "# ssh db \\ rm -r /srv"),
        ("a.rst", "Run::\n\n  # stop\n  halt now\n", "# stop halt now", "# stop halt soon"),
        ("a.adoc", "----\n# stop\nhalt now\n----\n", "# stop halt now", "# stop halt soon"),
        ("a.md", "1. a\n2. b\n3. c\n", "1. a 2. b 3. c", "1. x 2. b 3. y"),
        ("a.yaml", "x:\n  a: 1\n  b: 2\n", "a: 1\nb: 2", "a: 3\nb: 2"),
        ("-", "x:\n  a: 1\n  b: 2\n", "a: 1\nb: 2", "a: 3\nb: 2"),
        ("a.md", "a\nb\nc\n", "b\n", "x"),
        ("a.md", "a\nb\nc\n", "\nb", "x"),
        ("a.sh", "stop # at once\nstart\n", "at once\n", ""),
        ("a.md", "- one\n- two\n- three\n", "\n- two\n", ""),
    ],
)
def test_lines_are_not_joined_or_reindented_by_a_slip(name, text, find, replacement):
    with pytest.raises(EditError, match="line break"):
        revised(text, (find, replacement), name=name)


def test_an_edit_sent_for_two_objections_is_made_once():
    assert revised("a b c", ("a b", "a x b"), ("a b", "a x b"), ("a  b", "a x b")) == "a x b c"


def test_an_edit_that_changes_nothing_spoils_nothing():
    assert revised("a b a", ("a", "a"), ("", ""), ("a b", "a b"), ("b", "x")) == "a x a"


def test_edits_are_found_in_the_text_before_any_of_them():
    assert revised("one two", ("one", "two"), ("two", "one")) == "two one"


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([("absent", "x")], "not in the document"),
        ([("onetwo", "x")], "not in the document"),
        ([("one", "x")], "more than once"),
        ([("one\ttwo", "x")], "more than once"),
        ([("aa", "x")], "inside a word"),
        ([(" \n", "x")], "empty `find`"),
        ([("two aaa", "x"), ("aaa one", "y")], "overlap"),
        ([("aaa", "x"), ("aaa", "y")], "overlap"),
        ([("absent", "x"), ("one", "y")], "not in the document.*more than once"),
    ],
)
def test_an_edit_without_one_place_of_its_own_is_refused(pairs, message):
    with pytest.raises(EditError, match=message):
        revised("one two aaa one\ntwo", *pairs)


def test_large_repetitive_text():
    """Each of these takes minutes with a backtracking search."""
    saved = "~" * 200_000 + "`\n" + "a " * 200_000 + "b"
    result = revised(saved, ("a  " * 20_000 + "b", "a " * 20_000 + "c"))
    assert (len(result), result[-4:]) == (len(saved), " a c")
