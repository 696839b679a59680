"""Running again, by any route, does not turn a FAIL into a PASS."""

import asyncio

import pytest

import consensus
from tests.support.project import DEFECT, FIXED, RUNBOOK, seat
from tests.support.replies import check, finding, review, revision, ruling, triage
from tests.support.script import Answer, failure, in_turn


@pytest.fixture
def failed(project, script):
    """A run has left one blocker, and no review will raise it again."""
    script.defect("plan", DEFECT, FIXED)
    assert project.review(revise=False).exit_code == 1
    script.on("review", review(), model="plan").calls.clear()
    return project


def history(result):
    return [(o.previously, o.status) for o in result.objections]


def test_on_the_same_bytes_a_blocker_holds_without_a_check_even_when_asked_afresh(failed, script):
    script.on("check", check(holds=False))
    result = failed.review(revise=False, fresh=True)
    assert (result.exit_code, history(result)) == (1, [("accepted", "accepted")])
    assert [call.step for call in script.calls] == ["review"] * 3


def test_a_copy_elsewhere_fails_too_whatever_its_line_ends(failed):
    copy = failed.write("copy.md", RUNBOOK.replace("\n", "\r\n"))
    assert consensus.review(copy, revise=False, fresh=True).exit_code == 1
    assert consensus.review(text=RUNBOOK, revise=False, fresh=True).exit_code == 1


def test_after_an_edit_by_hand_a_check_decides(failed, script):
    failed.write("runbook.md", RUNBOOK + "Unrelated.\n")
    assert failed.review(revise=False).exit_code == 1
    failed.write("runbook.md", RUNBOOK.replace(DEFECT, FIXED))
    script.on("review", review(finding("Start the order workers.", severity="critical")), model="security")
    assert set(history(failed.review(revise=False))) == {("accepted", "fixed"), (None, "accepted")}


def test_a_failed_check_keeps_the_blocker_for_the_run_after(failed, script):
    failed.write("runbook.md", RUNBOOK + "Unrelated.\n")
    script.on("check", failure(500))
    assert failed.review(revise=False).exit_code == 1
    failed.write("runbook.md", RUNBOOK + "Unrelated again.\n")
    assert failed.review(revise=False).exit_code == 1


def test_a_fix_that_is_undone_later_is_reopened(failed):
    failed.write("runbook.md", RUNBOOK.replace(DEFECT, FIXED))
    assert failed.review().exit_code == 0
    failed.write("runbook.md", RUNBOOK + "Reverted.\n")
    assert history(failed.review(revise=False)) == [("fixed", "accepted")]


@pytest.mark.parametrize("others", [[], [seat("plan", gate="advisory")], [seat("plan", gate="off")]])
def test_another_seat_answers_for_one_that_is_no_longer_required(failed, script, others):
    failed.configure(reviewers=[seat("security"), *others])
    assert failed.review(revise=False).exit_code == 1
    failed.write("runbook.md", RUNBOOK.replace(DEFECT, FIXED))
    assert failed.review().exit_code == 0
    assert [call.model for call in script.asked("check")] == ["security"]


def test_a_failed_revision_fails_wherever_it_is_copied(project, script):
    script.on("review", review(finding(DEFECT)), model="plan")
    script.on("revise", revision(("Stop the order workers.", "Stop the workers.")))
    final = project.review(max_rounds=2).final_text
    assert final != RUNBOOK
    script.on("review", review(), model="plan")
    assert consensus.review(project.write("other.md", final), revise=False, fresh=True).exit_code == 1


def test_a_passed_revision_does_not_clear_the_text_that_is_still_in_the_file(project, script):
    script.defect("plan", DEFECT, FIXED)
    assert project.review().exit_code == 4
    script.on("review", review(), model="plan")
    assert project.review(revise=False, fresh=True).exit_code == 1


def test_a_run_with_fixes_is_repeated_and_then_written_for_nothing(project, script):
    script.defect("plan", DEFECT, FIXED)
    project.configure(artifact_isolation={"include_round_metadata": True})
    first = project.review()
    script.calls.clear()
    again = project.review(write=True)
    assert (again.exit_code, again.final_sha256, again.usage.cost_usd) == (0, first.final_sha256, 0)
    assert project.review().exit_code == 0
    assert not script.calls


def test_a_withdrawn_blocker_stays_withdrawn_on_the_same_bytes(project, script):
    script.on("review", review(finding()), model="plan").on("triage", triage("dismiss"))
    script.on("check", check(holds=False))
    assert project.review().exit_code == 0
    script.on("check", check(holds=True))
    assert history(project.review(fresh=True)) == [("withdrawn", "withdrawn")]


def test_a_reply_that_skips_a_claim_is_asked_for_again(project, script):
    script.on("review", review(finding()), model="plan").on("triage", {"decisions": []})
    assert project.review(revise=False).objections[0].status == "open"
    script.on("triage", triage("defer")).calls.clear()
    assert project.review(revise=False).objections[0].status == "deferred"
    assert [call.step for call in script.calls] == ["triage"]


async def test_a_blocker_that_an_overlapping_run_stores_is_counted(project, script):
    script.on("review", in_turn(Answer(review(), delay=0.5), review(finding())), model="plan")
    slow = asyncio.create_task(consensus.areview(project.runbook, revise=False))
    while not script.asked("review", "plan"):
        await asyncio.sleep(0.001)
    assert (await consensus.areview(project.runbook, revise=False)).exit_code == 1
    assert (await slow).exit_code == 1


async def test_a_run_that_only_carries_a_blocker_does_not_reopen_what_another_withdrew(project, script):
    script.on("review", review(finding()), model="plan").on("triage", {"decisions": []})
    assert (await consensus.areview(project.runbook, revise=False)).exit_code == 1
    script.on("triage", in_turn(Answer({"decisions": []}, delay=0.5), triage("dismiss"))).calls.clear()
    script.on("check", check(holds=False))
    slow = asyncio.create_task(consensus.areview(project.runbook, revise=False))
    while not script.asked("triage"):
        await asyncio.sleep(0.001)
    assert (await consensus.areview(project.runbook, revise=False)).passed
    await slow
    assert history(await consensus.areview(project.runbook, revise=False)) == [("withdrawn", "withdrawn")]


async def test_a_run_that_starts_again_after_an_overlap_keeps_its_minor_points(project, script):
    minor = finding(claim="The title is vague.", severity="low")
    script.on("review", in_turn(Answer(review(minor), delay=0.5), review(finding()), review()), model="plan")
    slow = asyncio.create_task(consensus.areview(project.runbook, revise=False, fresh=True))
    while not script.asked("review", "plan"):
        await asyncio.sleep(0.001)
    await consensus.areview(project.runbook, revise=False)
    assert [objection.claim for objection in (await slow).objections] == [finding()["claim"], minor["claim"]]


def test_an_old_check_of_another_seats_claim_does_not_close_an_audits_blocker(project, script):
    project.configure(reviewers=[seat("plan")], audit={"reviewers": [seat("auditor")]})
    script.defect("plan", DEFECT, FIXED)
    fixed = project.review().final_text
    script.on("review", review(finding(DEFECT)), model="auditor").on("check", check(holds=True))
    assert consensus.audit(project.runbook).exit_code == 1
    project.write("runbook.md", fixed)
    assert project.review(revise=False).exit_code == 1


@pytest.mark.parametrize("text", [RUNBOOK, RUNBOOK + "\n"])
def test_replies_from_before_an_audit_do_not_erase_its_fail(project, script, text):
    project.configure(audit={"reviewers": [seat("auditor")]})
    assert project.review().exit_code == 0
    script.on("review", review(finding()), model="auditor")
    assert consensus.audit(project.runbook).exit_code == 1
    project.write("runbook.md", text)
    assert project.review(revise=False).exit_code == 1


def test_a_blocker_that_is_raised_again_is_not_withdrawn_by_the_replies_of_the_first_time(project, script):
    script.on("review", review(finding()), model="plan").on("triage", triage("dismiss"))
    script.on("check", check(holds=False))
    assert project.review().exit_code == 0
    assert consensus.audit(project.runbook, fresh=True).exit_code == 1
    script.on("check", check(holds=True)).calls.clear()
    assert history(project.review()) == [("open", "disputed")]
    assert [call.step for call in script.calls] == ["triage", "check"]


def test_a_review_from_before_the_blocker_does_not_count_as_silence(project, script):
    assert project.review().exit_code == 0
    project.write("runbook.md", RUNBOOK + "Unrelated.\n")
    script.on("review", review(finding()), model="plan").on("check", check(holds=False))
    assert project.review(revise=False).exit_code == 1
    project.write("runbook.md", RUNBOOK)
    script.calls.clear()
    assert project.review(revise=False).exit_code == 1
    assert [call.model for call in script.asked("review")] == ["plan"]


@pytest.mark.parametrize("text", [RUNBOOK, RUNBOOK + "\n"])
@pytest.mark.parametrize(("step", "model"), [("review", "security"), ("triage", None), ("revise", None)])
async def test_a_killed_run_keeps_its_blockers_from_a_fresh_one(project, script, step, model, text):
    script.on("review", review(finding()), model="plan").on(step, Answer({}, delay=60), model=model)
    answered = asyncio.Event()

    def listen(event):
        if ((event.seat, event.state) == ("plan", "done") and model) or event.step == step != "review":
            answered.set()

    killed = asyncio.create_task(consensus.areview(project.runbook, on_event=listen))
    await answered.wait()
    killed.cancel()
    await asyncio.wait([killed])
    script.on("review", review(), model="plan").on("review", review(), model="security")
    script.on("triage", triage("accept"))
    project.write("runbook.md", text)
    assert (await consensus.areview(project.runbook, revise=False, fresh=True)).exit_code == 1


async def test_a_pass_answers_for_what_an_overlapping_run_found_in_another_version(project, script):
    script.on("review", in_turn(Answer(review(), delay=0.5), review(finding()), review()), model="plan")
    slow = asyncio.create_task(consensus.areview(project.runbook, revise=False))
    while not script.asked("review", "plan"):
        await asyncio.sleep(0.001)
    project.write("runbook.md", RUNBOOK + "\n")
    assert (await consensus.areview(project.runbook, revise=False)).exit_code == 1
    assert (await slow).exit_code == 1


def test_a_text_that_fails_cannot_pass_without_the_blockers_of_its_relatives(project, script):
    first = finding(claim="Nothing is backed up.")
    script.on("review", review(first), model="plan")
    (blocker,) = project.review(revise=False).unresolved
    project.write("runbook.md", RUNBOOK + "\n")
    script.on("review", review(finding()), model="plan")
    (audited,) = consensus.audit(project.runbook).unresolved
    script.on("triage", triage("dismiss"))
    script.on("check", lambda call: check(holds=audited not in call.ids))
    assert project.review(revise=False).unresolved == [blocker]


def test_a_failing_text_passes_only_once_the_closed_blockers_of_other_versions_are_checked(project, script):
    project.configure(audit={"reviewers": [seat("plan")]})
    script.on("review", review(finding("Start the order workers.")), model="plan")
    script.on("triage", triage("dismiss"))
    script.on("check", failure(500))
    (doubtful,) = project.review(revise=False).unresolved

    # An audit carries nothing on, so the first text stays among the path's versions.
    project.write("runbook.md", RUNBOOK + "More.\n")
    script.on("review", review(finding(DEFECT)), model="plan")
    (waived,) = consensus.audit(project.runbook).unresolved
    project.run("waive", waived, "--reason", "For now.", "--by", "Test")
    script.on("check", check(holds=False))
    assert project.review().exit_code == 0
    (project.root / ".consensus/waivers.yaml").unlink()

    project.write("runbook.md", RUNBOOK)
    script.on("review", review(), model="plan")
    script.on("check", lambda call: {"rulings": [ruling(id, id != doubtful) for id in call.ids]})
    assert project.review(revise=False, fresh=True).unresolved == [waived]
