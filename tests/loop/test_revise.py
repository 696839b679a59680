"""What becomes of a revision's good edits when others are refused."""

import pytest

from tests.loop.helpers import BLOCKER
from tests.support.project import DEFECT, FIXED
from tests.support.replies import id_of

GOOD = {"objection_ids": [id_of(BLOCKER)], "find": DEFECT, "replace": FIXED}
BAD = {**GOOD, "find": "Not in the text."}


def revised(project, script, *replies):
    script.defect("plan", DEFECT, FIXED, claim=BLOCKER["claim"])
    waiting = [{"edits": [], "needs_author": [], **reply} for reply in replies]
    script.on("revise", lambda _: waiting.pop(0))
    return project.review()


@pytest.mark.parametrize("second", [[GOOD, BAD], [BAD], []], ids=["the same", "only the bad", "nothing"])
def test_a_good_edit_is_made_whatever_the_second_try_brings(project, script, second):
    result = revised(project, script, {"edits": [GOOD, BAD]}, {"edits": second})
    assert result.passed and FIXED in result.final_text
    assert any("'Not in the text.' was refused" in warning for warning in result.warnings) == bool(second)


def test_a_question_in_the_second_try_withdraws_the_edit(project, script):
    question = {"id": id_of(BLOCKER), "question": "Is there a backup?"}
    result = revised(project, script, {"edits": [GOOD, BAD]}, {"needs_author": [question]})
    assert (result.revised, result.stop_reason) == (False, "needs_human")
