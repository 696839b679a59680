"""The second look at medium and graver claims, through whole runs."""

import json

import pytest

import consensus
from tests.loop.helpers import BLOCKER, OTHER, ending, only, steps, votes
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK, SEATS
from tests.support.replies import finding, id_of, review
from tests.support.script import failure

MEDIUM = finding(DEFECT, "The drop comes early.", "medium")
WORDINGS = [finding(DEFECT, f"As {name} sees it, the drop comes early.") for name in SEATS]


def test_an_underrated_defect_is_raised_and_fixed(project, script):
    script.defect("plan", DEFECT, FIXED, severity="medium")
    result = project.review()
    assert ending(result) == ("PASS", "converged", 4)
    assert (only(result).status, only(result).severity, only(result).blocker) == ("fixed", "high", True)


def test_a_raised_blocker_outlives_the_run(project, script):
    script.on("review", review(MEDIUM), model="plan")
    assert votes(project.review(revise=False)) == {"architect": "PASS", "security": "PASS", "plan": "FAIL"}
    script.on("triage", replies.triage("dismiss"))
    assert project.review(revise=False, fresh=True).unresolved == [id_of(MEDIUM)]


def test_the_check_of_a_fix_does_not_ask_how_grave_a_raised_blocker_is(project, script):
    script.defect("plan", DEFECT, FIXED, severity="medium")
    project.review()
    script.on("review", review(OTHER), model="security").on("triage", replies.triage("dismiss"))
    consensus.review(text="Stop the order workers.\n")
    weighed = "high severity or worse:"
    assert [weighed in call.text for call in script.asked("check")] == [False, True]


def test_triage_is_not_told_the_rating(project, script, monkeypatch, tmp_path):
    for severity in ("medium", "high"):
        monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / severity))
        script.on("review", review(MEDIUM | {"severity": severity}), model="plan")
        project.review(revise=False)
    first, second = script.asked("triage")
    assert first.text == second.text


@pytest.mark.parametrize("answer", [failure(500), {"decisions": []}])
def test_an_unexamined_point_allows_no_pass_until_triage_answers(project, script, answer):
    script.on("review", review(MEDIUM), model="plan").on("triage", answer)
    result = project.review()
    assert (result.stop_reason, result.exit_code) == ("incomplete", 3)
    assert votes(result) == {"architect": "PASS", "security": "PASS", "plan": "NO_RESULT"}
    assert "Triage did not examine" in result.seats[-1].error
    script.calls.clear()
    script.on("triage", replies.triage(severity="medium"))
    assert project.review().passed and steps(script) == ["triage"]


def test_without_raising_triage_sees_blockers_only(project, script):
    project.configure(triage={"raise_severity": False})
    script.on("review", review(MEDIUM), model="plan")
    result = project.review()
    assert (result.passed, only(result).status, steps(script)) == (True, "deferred", ["review"] * 3)
    script.on("review", review(OTHER), model="security")
    assert project.review(revise=False, fresh=True).unresolved == [id_of(OTHER)]
    assert [call.ids for call in script.asked("triage")] == [[id_of(OTHER)]]


def test_an_audit_has_no_triage(project, script):
    script.on("review", review(MEDIUM), model="plan")
    assert consensus.audit(project.runbook).passed and steps(script) == ["review"] * 3


@pytest.mark.parametrize(
    ("later", "extra"), [([], []), ([finding("Stop the order workers.", "Vague.", "medium")], ["triage"])]
)
def test_a_later_round_costs_one_more_call_only_for_a_new_medium_point(project, script, later, extra):
    script.defect("plan", DEFECT, FIXED)
    always = finding("Start the order workers.", "Terse.", "medium")
    script.on("review", lambda call: review(always, *later * (FIXED in call.text)), model="architect")
    script.on("triage", replies.grouping(minor=[always, *later]))
    assert project.review().exit_code == 4
    assert steps(script)[:5] == ["review"] * 3 + ["triage", "revise"]
    assert sorted(steps(script)[5:]) == ["check"] + ["review"] * 3 + extra


@pytest.mark.parametrize("revise", [True, False])
@pytest.mark.parametrize("severity", ["medium", "high", "critical"])
def test_running_again_costs_nothing(project, script, severity, revise):
    script.defect("plan", DEFECT, FIXED, severity=severity)
    minor = finding("Start the order workers.", "Terse.", "medium")
    script.on("review", review(minor), model="architect").on("triage", replies.grouping(minor=[minor]))
    first = project.review(revise=revise)
    script.calls.clear()
    second = project.review(revise=revise)
    assert (ending(second), second.defects, steps(script)) == (ending(first), first.defects, [])


@pytest.mark.parametrize("severity", ["medium", "high", "critical"])
def test_one_defect_in_three_wordings_is_one_entry_with_one_question(project, script, severity):
    for name, found in zip(SEATS, WORDINGS, strict=True):
        script.on("review", review(found | {"severity": severity}), model=name)
    script.on("triage", replies.grouping(*WORDINGS))
    asks = [{"id": id_of(found), "question": f"When, {n}?"} for n, found in enumerate(WORDINGS[1:])]
    script.on("revise", {"edits": [], "needs_author": asks})
    run = project.run("review", "runbook.md", "--format", "json", "--verbose")
    result = json.loads(run.stdout)
    (defect,) = result["defects"]
    assert (result["stop_reason"], sorted(defect["seats"])) == ("needs_human", sorted(SEATS))
    assert {objection["question"] for objection in result["objections"]} == {"When, 0?"}
    assert "1 defect in 3 objections" in run.stderr


@pytest.mark.parametrize("severity", ["medium", "low"])
def test_a_minor_point_goes_with_its_defect_but_a_later_one_outlives_it(project, script, severity):
    step = "3. Drop the old table"
    before, after = (finding(step, f"The drop is hasty, {when}.", severity) for when in ("before", "after"))
    blocker = BLOCKER | {"quote": step}
    script.on("review", lambda call: review(*[blocker] * (DEFECT in call.text)), model="plan")
    script.on("review", lambda call: review(before if DEFECT in call.text else after), model="architect")
    script.on("triage", replies.grouping(blocker, before, after, minor=[before, after]))
    script.on("revise", replies.revision((DEFECT, "Drop the old table next week.")))
    script.on("check", replies.check(holds=False))
    project.configure(triage={"defer_threshold": severity, "auto_dismiss_role_mismatch": False})
    result = project.review()
    assert result.passed and result.final_text != RUNBOOK
    assert [risk.id for risk in result.residual_risk] == [id_of(after)]
