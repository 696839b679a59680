"""Only a complete, valid reply counts."""

import json

import pytest

from tests.loop.helpers import BLOCKER, ending, votes
from tests.support.project import DEFECT, FIXED, RUNBOOK, seat
from tests.support.replies import id_of, review, revision
from tests.support.script import Answer, failure, in_turn

NOT_REVIEWS = {
    "error": failure(400),
    "empty": "",
    "no content": Answer(None),
    "refusal": Answer(review(), finish_reason="content_filter"),
    "cut off": Answer(review(), finish_reason="length"),
    "shortened prompt": Answer(review(), input_tokens=20),
    "prose": "LGTM. Verdict: PASS",
    "no objections key": {},
    "a verdict of its own": {"objections": [], "verdict": "FAIL"},
    "unknown severity": review(BLOCKER | {"severity": "mild"}),
}


@pytest.mark.parametrize("answer", NOT_REVIEWS.values(), ids=NOT_REVIEWS)
def test_what_is_not_a_review_gives_no_result(project, script, answer):
    script.on("review", answer, model="plan")
    result = project.review()
    assert ending(result) == ("FAIL", "incomplete", 3)
    assert votes(result) == {"architect": "PASS", "security": "PASS", "plan": "NO_RESULT"}
    assert result.seats[2].error
    assert len(script.asked(model="plan")) <= 2


def test_a_missed_deadline_gives_no_result(project, script):
    project.configure(timeout_seconds=0.05, reviewers=[seat("plan")])
    script.on("review", Answer(review(), delay=60))
    assert votes(project.review()) == {"plan": "NO_RESULT"}


def test_an_invalid_reply_is_shown_back_once(project, script):
    script.on("review", in_turn("I found no defect.", review()), model="plan")
    result = project.review()
    first, repair = script.asked(model="plan")
    assert repair.messages[: len(first.messages)] == first.messages
    assert "I found no defect." in repair.text
    assert (result.verdict, result.usage.calls) == ("PASS", 4)


@pytest.mark.parametrize(
    ("restated", "vote"),
    [
        (review(BLOCKER), "FAIL"),
        (review(), "FAIL"),
        (review(BLOCKER | {"severity": "low"}), "FAIL"),
    ],
    ids=["kept", "dropped", "softened"],
)
def test_a_repair_must_keep_the_blockers_of_the_first_reply(project, script, restated, vote):
    broken = json.dumps(review(BLOCKER))[:-2]
    script.on("review", in_turn(broken, restated), model="plan")
    assert votes(project.review(revise=False))["plan"] == vote


@pytest.mark.parametrize(("status", "attempts"), [(429, 3), (503, 3), (401, 1)])
def test_only_transient_errors_are_retried(project, script, status, attempts):
    project.configure(retry_policy={"max_attempts": 3, "base_delay_ms": 1})
    script.on("review", failure(status), model="plan")
    assert project.review().exit_code == 3
    assert len(script.asked(model="plan")) == attempts


def test_a_fallback_is_disclosed(project, script):
    project.configure(reviewers=[seat("plan", fallbacks=["openai/spare"])])
    script.on("review", failure(503), model="plan")
    result = project.review()
    assert result.passed
    assert "[FALLBACK: openai/plan → openai/spare]" in " ".join(result.disclosures)
    assert "spare" in result.seats[0].served_model


def test_an_absent_advisory_seat_is_residual_risk(project, script):
    project.configure(reviewers=[seat("plan"), seat("security", gate="advisory")])
    script.on("review", failure(), model="security")
    result = project.review()
    assert ending(result) == ("PASS", "converged", 0)
    assert [(risk.kind, risk.seats) for risk in result.residual_risk] == [("absent_seat", ["security"])]


BAD_EDITS = {
    "is not in the document": revision(("Drop the new table.", FIXED)),
    "more than once": revision(("the order workers", "the workers")),
    "overlap": revision((DEFECT, FIXED), ("3. Drop", "3. Keep")),
    "lose the heading": revision(("## Rollback\n", "")),
    "too long": revision((DEFECT, "Wait. " * 1000)),
    "review marker": revision((DEFECT, f"{FIXED} ({id_of(BLOCKER)})")),
}


@pytest.mark.parametrize(("error", "bad"), BAD_EDITS.items(), ids=BAD_EDITS)
def test_a_bad_set_of_edits_gets_one_retry_with_the_error(project, script, error, bad):
    script.defect("plan", DEFECT, FIXED)
    script.on("revise", in_turn(bad, revision((DEFECT, FIXED))))
    result = project.review()
    first, retry = script.asked("revise")
    assert error in retry.text.removeprefix(first.text)
    assert (result.verdict, result.final_text) == ("PASS", RUNBOOK.replace(DEFECT, FIXED))


def test_an_edit_tied_to_no_accepted_objection_is_not_applied(project, script):
    script.defect("plan", DEFECT, FIXED)
    edit = {"objection_ids": ["OBJ-00000000"], "find": DEFECT, "replace": FIXED}
    script.on("revise", {"edits": [edit], "needs_author": []})
    result = project.review()
    assert (result.stop_reason, result.final_text) == ("stalled", RUNBOOK)
