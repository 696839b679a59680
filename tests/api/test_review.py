"""The library, as a caller uses it."""

import asyncio
import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

import consensus
from tests.support.project import DEFECT, FIXED, RUNBOOK, SEATS
from tests.support.replies import check, review
from tests.support.script import Answer

REVISED = RUNBOOK.replace(DEFECT, FIXED)


def sha256(content):
    return hashlib.sha256(content).hexdigest()


@pytest.mark.parametrize("as_given", [str, Path])
def test_a_path_is_reviewed(project, as_given):
    result = consensus.review(as_given("runbook.md"))
    assert isinstance(result, consensus.Result)
    assert (result.path, result.passed) == ("runbook.md", True)
    assert result.submitted_sha256 == result.final_sha256 == sha256(RUNBOOK.encode())
    assert project.backend.closed == 1


def test_text_is_reviewed_and_its_revision_returned(project, script):
    script.defect("plan", DEFECT, FIXED)
    result = consensus.review(text=RUNBOOK, name="draft.md")
    assert (result.path, result.verdict, result.final_text) == ("draft.md", "PASS", REVISED)
    assert f"+3. {FIXED}" in result.diff
    assert not (project.root / "draft.md").exists()


async def test_the_sync_form_works_inside_a_running_event_loop(project):
    assert project.review().passed


def test_a_misspelt_option_is_refused(project):
    with pytest.raises(TypeError, match="max_round"):
        project.review(max_round=1)


async def test_reviews_can_run_side_by_side(project, script):
    script.defect("plan", DEFECT, FIXED)
    flawed, sound = await asyncio.gather(
        consensus.areview(text=RUNBOOK, name="flawed.md", revise=False),
        consensus.areview(text=REVISED, name="sound.md"),
    )
    assert (flawed.verdict, sound.verdict, sound.objections) == ("FAIL", "PASS", [])
    assert flawed.run_id != sound.run_id


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"path": "runbook.md", "text": RUNBOOK},
        {"path": "absent.md"},
        {"text": " \n"},
        {"text": RUNBOOK, "write": True},
        {"path": "runbook.md", "max_rounds": 0},
        {"path": "runbook.md", "context": ["absent.sql"]},
        {"path": "runbook.md", "config": "absent.yaml"},
        {"path": "runbook.md", "out": "runbook.md"},
    ],
    ids=lambda arguments: "-".join(arguments) or "nothing",
)
def test_bad_arguments_are_refused_before_any_call(project, script, arguments):
    with pytest.raises(consensus.ConsensusError):
        consensus.review(**arguments)
    assert not script.calls


def test_a_named_configuration_wins_over_the_projects(project, script):
    named = project.write("one.yaml", "consensus_engine: {reviewers: [{role: code, model: openai/solo}]}")
    project.review(config=named)
    assert [call.model for call in script.calls] == ["solo"]


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_write_changes_only_the_edited_bytes(project, script, encoding, line_end):
    before, after = (text.replace("\n", line_end).encode(encoding) for text in (RUNBOOK, REVISED))
    project.write("runbook.md", before)
    script.defect("plan", DEFECT, FIXED)
    result = project.review(write=True)
    assert (result.exit_code, result.written, project.runbook.read_bytes()) == (0, True, after)
    assert (result.submitted_sha256, result.final_sha256) == (sha256(before), sha256(after))


def test_a_failing_revision_is_not_written(project, script):
    script.defect("plan", DEFECT, FIXED)
    script.on("check", check(holds=True))
    result = project.review(write=True, max_rounds=2)
    assert (result.exit_code, result.revised, result.written) == (1, True, False)
    assert project.runbook.read_text() == RUNBOOK


@pytest.mark.parametrize("flawed", [True, False])
def test_a_file_that_changes_meanwhile_is_kept_and_does_not_pass(project, script, flawed):
    def edited_by_the_author(call):
        project.write("runbook.md", "# Newer\n")
        return review()

    if flawed:
        script.defect("plan", DEFECT, FIXED)
    script.on("review", edited_by_the_author, model="security")
    result = project.review(write=True)
    assert (result.exit_code, result.written, project.runbook.read_text()) == (4, False, "# Newer\n")


def test_the_run_is_recorded(project, script):
    script.defect("plan", DEFECT, FIXED)
    result = project.review(record=True)
    stored = json.loads((project.root / ".consensus/runs" / result.run_id / "result.json").read_text())
    assert stored == result.model_dump(mode="json")
    assert Path(result.final_path).read_text() == REVISED


def test_out_moves_the_record(project):
    project.review(out="elsewhere")
    assert len(list((project.root / "elsewhere").rglob("result.json"))) == 1
    assert not (project.root / ".consensus/runs").exists()


def test_nothing_is_left_in_the_project_by_default(project):
    project.review()
    assert {path.name for path in project.root.iterdir()} == {"runbook.md", "consensus.yaml"}


def test_progress_goes_to_the_listener_and_nothing_is_printed(project, script, capfd):
    script.on("review", Answer("refused", status=401), model="plan")
    events = []
    project.review(on_event=events.append)
    states = {name: [e.state for e in events if e.seat == name and e.state != "note"] for name in SEATS}
    assert states == {
        "architect": ["started", "done"],
        "security": ["started", "done"],
        "plan": ["started", "failed"],
    }
    assert capfd.readouterr().out == ""


async def test_a_cancelled_review_closes_the_backend_and_keeps_the_file(project, script):
    reached = asyncio.Event()
    script.defect("plan", DEFECT, FIXED)
    script.on("check", lambda call: reached.set() or Answer(check(holds=False), delay=60))
    task = asyncio.create_task(consensus.areview(project.runbook, write=True))
    await asyncio.wait_for(reached.wait(), 30)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert (project.backend.closed, project.runbook.read_text()) == (1, RUNBOOK)


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, consensus; print(*{'litellm', 'langgraph'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
