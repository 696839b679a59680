"""A blocker that can be read in an unusable reply stands. Nothing else in that reply counts."""

import json

import pytest

from tests.loop.helpers import BLOCKER, votes
from tests.support.project import DEFECT, FIXED, seat
from tests.support.replies import review
from tests.support.script import Answer, failure, in_turn

WHOLE = json.dumps(review(BLOCKER))
UNUSABLE = {
    "prose around it": f"My findings [1] follow.\n```json\n{WHOLE}\n```",
    "cut off": Answer(WHOLE[:-3], finish_reason="length"),
    "odd stop": Answer(WHOLE, finish_reason="error"),
    "trailing comma": WHOLE.replace("}]", ",}]"),
    "own words": review(BLOCKER | {"severity": "Blocker", "category": "oops", "at": {"line": 3}}),
    "bad escape": WHOLE.replace('"consequence": "', '"consequence": "C:\\data '),
    "after a broken one": review({"claim": "Unrated."}, {"severity": "high"}, BLOCKER),
}


@pytest.mark.parametrize("answer", UNUSABLE.values(), ids=UNUSABLE)
@pytest.mark.parametrize("restated", [review(), failure(400)], ids=["dropped", "failed"])
def test_a_readable_blocker_fails_the_document(project, script, answer, restated):
    project.configure(reviewers=[seat("plan", fallbacks=["openai/spare"])])
    script.on("review", in_turn(answer, restated), model="plan")
    result = project.review()
    assert (result.exit_code, votes(result)) == (1, {"plan": "FAIL"})
    assert [objection.claim for objection in result.objections] == [BLOCKER["claim"]]
    assert result.seats[0].error
    assert not script.asked("revise")


def test_a_lesser_point_is_not_salvaged(project, script):
    script.on("review", f"Look: {json.dumps(review(BLOCKER | {'severity': 'low'}))}", model="plan")
    result = project.review()
    assert (result.exit_code, result.objections) == (3, [])


def test_salvage_closes_no_earlier_blocker(project, script):
    script.defect("plan", DEFECT, FIXED)
    other = json.dumps(review(BLOCKER | {"quote": "", "claim": "Nobody is on call."}))
    script.on(
        "review", lambda call: f"Look: {other}" if FIXED in call.text else review(BLOCKER), model="plan"
    )
    result = project.review()
    assert FIXED in result.final_text
    assert [objection.status for objection in result.objections] == ["accepted", "accepted"]
