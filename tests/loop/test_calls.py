"""What a run costs, and what each request may hold."""

import asyncio

import pytest

from tests.loop.helpers import BLOCKER, OTHER, ending, steps
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK, SEATS, seat
from tests.support.replies import finding, id_of, review


def answer_in_waves(backend, *sizes):
    """Holds each call until its whole wave has arrived, so calls that are made in turn never finish."""
    waves = [[] for _ in sizes]
    barriers = [asyncio.Barrier(size) for size in sizes]
    places = iter([number for number, size in enumerate(sizes) for _ in range(size)])
    complete = backend.complete

    async def held(request):
        number = next(places)
        waves[number].append(request.step)
        await asyncio.wait_for(barriers[number].wait(), 20)
        return await complete(request)

    backend.complete = held
    return waves


def test_a_sound_document_costs_three_calls_side_by_side(project):
    waves = answer_in_waves(project.backend, 3)
    result = project.review()
    assert ending(result) == ("PASS", "converged", 0)
    assert waves == [["review"] * 3]
    assert (result.rounds, result.usage.calls, result.revised) == (1, 3, False)


@pytest.mark.parametrize("objectors", [1, 2, 3])
def test_one_round_of_fixes_costs_eight_calls_and_the_checks_and_is_four_deep(project, script, objectors):
    for name in SEATS[:objectors]:
        script.defect(name, DEFECT, FIXED)
    waves = answer_in_waves(project.backend, 3, 1, 1, 3 + objectors)
    result = project.review()
    assert ending(result) == ("PASS", "converged", 4)
    assert waves[:3] == [["review"] * 3, ["triage"], ["revise"]]
    assert sorted(waves[3]) == ["check"] * objectors + ["review"] * 3
    assert result.usage.calls == len(script.calls) == 8 + objectors
    assert {call.model for call in script.asked("check")} == set(SEATS[:objectors])


def test_a_lone_critical_blocker_skips_the_triage_call(project, script):
    script.defect("plan", DEFECT, FIXED, severity="critical")
    assert project.review().passed
    assert not script.asked("triage")


def test_auto_accept_none_sends_a_critical_blocker_to_triage(project, script):
    project.configure(triage={"auto_accept_severity": "none"})
    found = script.defect("plan", DEFECT, FIXED, severity="critical")
    project.review()
    assert [call.ids for call in script.asked("triage")] == [[id_of(found)]]


def test_low_points_cause_no_further_call(project, script):
    script.on("review", review(finding(DEFECT, "Terse.", "low")))
    assert project.review().passed
    assert steps(script) == ["review"] * 3


def test_a_sound_document_with_medium_points_costs_four_calls(project, script):
    medium, low = finding(DEFECT, "Vague.", "medium"), finding(DEFECT, "Terse.", "low")
    outside = finding(DEFECT, "No audit log.", "medium", "security")
    script.on("review", review(medium, low, outside), model="plan")
    script.on("triage", replies.triage(severity="medium"))
    result = project.review()
    assert ending(result) == ("PASS", "converged", 0)
    assert steps(script) == ["review"] * 3 + ["triage"]
    assert set(script.calls[-1].ids) == {id_of(medium), id_of(outside)}
    assert {o.claim: o.status for o in result.objections} == {
        "Vague.": "deferred",
        "Terse.": "dismissed",
        "No audit log.": "dismissed",
    }
    assert [risk.id for risk in result.residual_risk] == [id_of(medium)]


def test_a_seat_that_is_off_is_never_called(project, script):
    project.configure(reviewers=[seat("plan"), seat("scope", gate="off")])
    result = project.review()
    assert [call.model for call in script.calls] == ["plan"]
    assert [seat.vote for seat in result.seats] == ["PASS", "OFF"]


def test_a_later_review_is_the_request_that_a_new_run_would_make(project, script):
    project.configure(artifact_isolation={"include_round_metadata": False})
    script.defect("plan", DEFECT, FIXED)
    project.review()
    second_round = {call.model: call.messages for call in script.asked("review")[3:]}
    script.calls.clear()
    project.write("runbook.md", RUNBOOK.replace(DEFECT, FIXED))
    # Another temperature keeps any stored reply from answering in the model's place.
    project.configure(
        artifact_isolation={"include_round_metadata": False},
        reviewers=[seat(name, temperature=0.5) for name in SEATS],
    )
    project.review()
    assert {call.model: call.messages for call in script.asked("review")} == second_round


def test_no_review_holds_an_objection_or_a_ruling(project, script):
    script.defect("plan", DEFECT, FIXED, claim="CANARY claim", consequence="CANARY consequence")
    script.on("triage", replies.triage(rationale="CANARY rationale"))
    assert project.review().rounds == 2
    for call in script.asked("review"):
        assert "CANARY" not in call.text
        assert not call.ids
        assert not call.is_repair


def test_a_check_holds_the_seats_own_claims_and_no_triage_reasoning(project, script):
    script.on("review", review(BLOCKER), model="plan")
    script.on("review", review(OTHER), model="security")
    script.on("triage", replies.triage("dismiss", rationale="CANARY rationale"))
    project.review()
    (call,) = script.asked("check", "plan")
    assert call.ids == [id_of(BLOCKER)]
    assert BLOCKER["claim"] in call.text
    assert RUNBOOK.strip() in call.text
    assert "CANARY" not in call.text


def test_one_check_covers_all_of_a_seats_claims(project, script):
    script.on("review", review(BLOCKER, OTHER), model="plan")
    script.on("triage", replies.triage("dismiss"))
    project.review()
    assert [set(call.ids) for call in script.asked("check")] == [{id_of(BLOCKER), id_of(OTHER)}]


def test_advisory_objections_reach_no_other_prompt(project, script):
    project.configure(reviewers=[seat("plan"), seat("security", gate="advisory")])
    script.defect("plan", DEFECT, FIXED)
    script.on("review", review(finding(claim="CANARY advice", severity="critical")), model="security")
    result = project.review()
    assert (result.verdict, result.disagreement_flag) == ("PASS", True)
    assert [(risk.kind, risk.text) for risk in result.residual_risk] == [("advisory", "CANARY advice")]
    assert not [call for call in script.calls if "CANARY" in call.text]


def test_the_seats_share_a_prefix_that_takes_in_the_artifact(project, script):
    project.review()
    prefixes = {call.text[: call.text.index(RUNBOOK.strip())] for call in script.calls}
    assert len(prefixes) == 1
    assert len({call.text for call in script.calls}) == 3


def test_the_round_counter_is_shown_only_when_configured(project, script):
    prompts = []
    for shown in (False, True):
        project.configure(artifact_isolation={"include_round_metadata": shown})
        project.review(fresh=True)
        prompts.append(script.asked("review", "plan")[-1].text.lower())
    assert prompts[1].count("round") > prompts[0].count("round")


def test_context_reaches_every_step_and_is_never_edited(project, script):
    schema = project.write("schema.sql", "CREATE TABLE orders (canary_column int);\n")
    script.defect("plan", DEFECT, FIXED)
    assert project.review(context=[schema], write=True).written
    assert {call.step for call in script.calls if "canary_column" not in call.text} == set()
    assert schema.read_text() == "CREATE TABLE orders (canary_column int);\n"


def test_focus_reaches_reviewers_when_framing_is_allowed(project, script):
    project.configure(artifact_isolation={"strip_user_framing": False})
    project.review(focus="CANARY focus")
    assert ["CANARY focus" in call.text for call in script.asked("review")] == [True] * 3


def test_focus_is_withheld_from_reviewers_and_the_user_is_told(project, script):
    project.configure(artifact_isolation={"strip_user_framing": True})
    result = project.review(focus="CANARY focus")
    assert not [call for call in script.asked("review") if "CANARY" in call.text]
    assert "strip_user_framing" in " ".join(result.warnings)
