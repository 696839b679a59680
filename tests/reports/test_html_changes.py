from hypothesis import given, settings
from hypothesis import strategies as st

from consensus.core.artifact import apply_splices
from consensus.core.diff import unified_diff
from consensus.core.result import Texts
from consensus.core.revisions import AppliedEdit
from consensus.reports.html.changes import changes, marked_diff
from tests.reports.samples import result


def revised(text, *splices):
    edits = [
        AppliedEdit(objection_ids=[str(number)], start=start, end=end, replacement=new)
        for number, (start, end, new) in enumerate(splices)
    ]
    final = apply_splices(text, [edit.splice for edit in edits])
    return result(edits=edits, texts=Texts(submitted=text, final=final))


def marks(before, after):
    lines = marked_diff(unified_diff(before, after, "x"))
    return [(line.kind, words.text) for line in lines for words in line.words if words.changed]


def test_only_the_changed_words_are_marked():
    assert marks("Wait 5 minutes.\n", "Wait 50 minutes.\n") == [("removed", "5"), ("added", "50")]
    assert marks("先删除旧表\n", "先备份旧表\n") == [("removed", "删除"), ("added", "备份")]


def test_wrapping_anew_marks_nothing():
    assert marks("Stop the\nservice first.\n", "Stop the service\nfirst.\n") == []


def test_a_new_phrase_is_marked_whole():
    assert marks("Now drop it all.\n", "Now keep every row.\n")[1:] == [("added", "keep every row")]


def test_edits_on_one_line_are_one_change_and_those_on_the_next_another():
    found = changes(revised("a b\nc\nd\n", (0, 1, "x\ny"), (2, 3, "z"), (4, 5, "w")))
    assert [change.objection_ids for change in found] == [{"0", "1"}, {"2"}]
    assert [(line.kind, line.number, line.text) for line in found[1].lines] == [
        ("removed", 2, "c"),
        ("added", 3, "w"),
        ("kept", 4, "d"),
    ]


def test_neighbours_with_one_reason_are_one_change():
    run = revised("a\nb\n", (0, 1, "x"), (2, 3, "y"))
    edits = [edit.model_copy(update={"objection_ids": ["0"]}) for edit in run.edits]
    (change,) = changes(run.model_copy(update={"edits": edits}))
    assert [line.text for line in change.lines] == ["a", "x", "", "b", "y"]


def test_diff_lines_that_look_like_headers_are_kept():
    lines = marked_diff(unified_diff("a\n-- b\nc\n", "a\n++ b\n@@ -1 +1\nc\n", "x"))
    assert [(line.kind, line.number, line.text) for line in lines] == [
        ("kept", 1, "a"),
        ("removed", 2, "-- b"),
        ("added", 2, "++ b"),
        ("added", 3, "@@ -1 +1"),
        ("kept", 4, "c"),
    ]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("ab \n", min_size=1, max_size=30), st.data())
def test_the_numbered_lines_turn_the_submitted_text_into_the_final_one(text, data):
    cuts = sorted(data.draw(st.sets(st.integers(0, len(text)), min_size=2, max_size=6)))
    spans = zip(cuts[::2], cuts[1::2], strict=False)
    run = revised(text, *((*span, data.draw(st.text("ac \n", max_size=6))) for span in spans))
    old, new = (dict(enumerate(each.splitlines(), 1)) for each in (text, run.texts.final))
    for line in (line for change in changes(run) for line in change.lines):
        if line.kind == "kept":
            assert new[line.number] == line.text
        elif line.number:
            assert (old if line.kind == "removed" else new).pop(line.number) == line.text
    assert list(old.values()) == list(new.values())
