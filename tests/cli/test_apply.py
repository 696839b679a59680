import json
import re
from pathlib import Path

import pytest

from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK

REVISED = RUNBOOK.replace(DEFECT, FIXED)


@pytest.fixture
def passed(project, script):
    script.defect("plan", DEFECT, FIXED)
    return project.json()


def refused(project, run, cause):
    before = project.runbook.read_bytes()
    outcome = project.run("apply", run)
    return outcome.exit_code == 2 and cause in outcome.stderr and project.runbook.read_bytes() == before


@pytest.mark.parametrize("options", [[], ["--out", "kept"]])
def test_the_command_in_the_report_works(project, script, options):
    script.defect("plan", DEFECT, FIXED)
    command = re.search(r"`consensus (apply \S+)`", project.run("review", "runbook.md", *options).stdout)
    assert project.run(*command[1].split()).exit_code == 0
    assert project.runbook.read_text() == REVISED


def test_from_a_subfolder_and_again(project, passed, monkeypatch):
    monkeypatch.chdir(project.write("sub/x", "x").parent)
    assert "Wrote" in project.run("apply", "last").stdout
    again = project.run("apply", "last")
    assert (again.exit_code, project.runbook.read_text()) == (0, REVISED) and "already" in again.stdout


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-8-sig"])
def test_the_encoding_and_line_ends_are_kept(project, script, encoding):
    script.defect("plan", DEFECT, FIXED)
    before, after = (f"{text}Café\n".replace("\n", "\r\n").encode(encoding) for text in (RUNBOOK, REVISED))
    project.runbook.write_bytes(before)
    project.json("--encoding", encoding)
    project.run("apply", "last")
    assert project.runbook.read_bytes() == after


def test_not_a_run_that_failed(project, script):
    script.defect("plan", DEFECT, FIXED)
    assert refused(project, project.json("--no-revise")["run_id"], "did not pass")


def test_not_over_a_file_that_changed(project, passed):
    project.write("runbook.md", RUNBOOK + "More.\n")
    assert refused(project, "last", "is not as run")


def test_not_a_revision_that_was_edited(project, passed):
    Path(passed["final_path"]).write_text(REVISED + "Unreviewed.\n")
    assert refused(project, "last", "is not the text")


def test_not_a_revision_that_a_later_run_failed(project, script, passed):
    project.write("copy.md", REVISED)
    script.on("review", replies.review(replies.finding(FIXED, "A week is too short.")), model="security")
    assert project.run("review", "copy.md", "--fresh", "--no-revise").exit_code == 1
    assert refused(project, passed["run_id"], "no longer passes")


@pytest.mark.parametrize("name", ["../outside.md", ".git/description"])
def test_outside_the_documents_only_if_named(project, passed, name):
    target = project.write(name, RUNBOOK)
    Path(passed["final_path"]).with_name("result.json").write_text(
        json.dumps(passed | {"project_path": name})
    )
    assert refused(project, "last", "outside") and target.read_text() == RUNBOOK
    assert project.run("apply", "last", target).exit_code == 0
    assert target.read_text() == REVISED


def test_not_a_revision_that_a_later_audit_failed(project, script, passed):
    script.on("review", replies.review(replies.finding(FIXED)), model="plan")
    assert project.run("audit", passed["final_path"], "--fresh").exit_code == 1
    assert refused(project, passed["run_id"], "no longer passes")


def test_a_waiver_lifts_a_revocation_for_every_id_of_its_defect(
    project, script, passed, monkeypatch, tmp_path
):
    first, again = (replies.finding("Stop the order workers.", claim) for claim in ("Unsaid.", "No notice."))
    script.on("review", replies.review(first, again), model="security")
    twin = {replies.id_of(again): replies.id_of(first)}
    script.on(
        "triage", lambda c: {"decisions": [replies.decision(i, duplicate_of=twin.get(i)) for i in c.ids]}
    )
    project.write("runbook.md", RUNBOOK.replace(DEFECT, FIXED))
    assert len(project.json("--no-revise", "--fresh")["unresolved"]) == 2
    project.run("waive", replies.id_of(first), "--reason", "They know.")
    project.write("runbook.md", RUNBOOK)
    monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "elsewhere"))
    assert project.run("apply", passed["run_id"]).exit_code == 0


def test_not_on_another_machine_once_its_waiver_is_gone(project, script, monkeypatch, tmp_path):
    kept = replies.finding("Stop the order workers.", "Nobody is told.")
    script.on("review", replies.review(kept), model="security")
    (blocker,) = project.json("--no-revise")["unresolved"]
    project.run("waive", blocker, "--reason", "They know.")
    script.defect("plan", DEFECT, FIXED)
    result = project.json("--fresh")
    assert result["exit_code"] == 4
    monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "elsewhere"))
    (project.root / ".consensus/waivers.yaml").unlink()
    assert refused(project, result["run_id"], blocker)
