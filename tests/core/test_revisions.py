from hypothesis import given
from hypothesis import strategies as st

from consensus.core.artifact import apply_splices
from consensus.core.revisions import AppliedEdit, combine_edits


def edit(id, start, end, replacement):
    return AppliedEdit(objection_ids=[id], start=start, end=end, replacement=replacement)


def test_a_later_edit_is_placed_in_the_submitted_text():
    first = [edit("a", 0, 3, "eleven")]
    assert combine_edits(first, "eleven two three", [edit("b", 11, 16, "3")]) == [
        *first,
        edit("b", 8, 13, "3"),
    ]


def test_an_edit_of_an_edit_is_one_edit_for_both_objections():
    (both,) = combine_edits([edit("a", 4, 7, "twelve")], "one twelve", [edit("b", 7, 10, "nty")])
    assert (both.objection_ids, both.splice) == (["a", "b"], (4, 7, "twenty"))


@given(st.text("abc", max_size=20), st.data())
def test_the_combined_edits_make_the_final_text(submitted, data):
    text, edits = submitted, []
    for round in range(3):
        cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=6)))
        spans = dict.fromkeys(zip(cuts[::2], cuts[1::2], strict=False))
        later = [edit(str(round), *span, data.draw(st.text("xyz", max_size=4))) for span in spans]
        edits, text = combine_edits(edits, text, later), apply_splices(text, [each.splice for each in later])
        assert apply_splices(submitted, [each.splice for each in edits]) == text
