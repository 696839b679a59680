"""A committed FAIL, as other machines, worktrees and folders meet it."""

import json
import shutil
from pathlib import Path

import pytest

import consensus
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK
from tests.support.repository import Repository

HERE = Path(__file__).parent
CLAIM = replies.finding()["claim"]
BLOCKER = replies.id_of(replies.finding(DEFECT))


@pytest.fixture
def pulled(gate):
    gate.passes()
    gate.fails()
    gate.another_machine()


@pytest.mark.parametrize(
    ("text", "checked"),
    [(RUNBOOK, False), (RUNBOOK.replace("\n", "\r\n"), False), (RUNBOOK + "\n", True)],
    ids=["same", "crlf", "blank line"],
)
def test_luck_or_a_trivial_edit_does_not_pass(pulled, gate, project, script, text, checked):
    project.write("runbook.md", text)
    assert gate.lucky(revise=False).unresolved == [BLOCKER]
    assert any(CLAIM in call.text for call in script.asked("check")) == checked
    assert gate.why() is not None


def test_a_fix_passes_and_undoing_it_does_not(pulled, gate, project, script):
    script.on("check", lambda call: replies.check(holds=FIXED not in call.text))
    project.write("runbook.md", RUNBOOK.replace(DEFECT, FIXED))
    assert [objection.status for objection in gate.passes().objections] == ["fixed"]
    assert gate.why() is None
    gate.another_machine()
    project.write("runbook.md", RUNBOOK + "\n")
    assert gate.lucky(revise=False).unresolved == [BLOCKER]


def test_a_revision_that_reaches_the_revoked_text_does_not_pass(pulled, gate, project, script):
    draft = "Drop every table."
    project.write("runbook.md", RUNBOOK.replace(DEFECT, draft))
    script.defect("plan", draft, DEFECT)
    script.on("check", replies.check(holds=False))
    result = project.review(record=True, max_rounds=2)
    assert (result.final_text, result.unresolved) == (RUNBOOK, [BLOCKER])


def test_it_is_read_and_waived_with_no_run_and_returns_when_the_waiver_ends(pulled, gate, project):
    assert CLAIM in project.run("verify", "runbook.md").stdout
    assert project.run("waive", BLOCKER, "--reason", "A copy.", "--by", "Test").exit_code == 0
    gate.passes()
    gate.another_machine()
    assert gate.why() is None
    (project.root / ".consensus/waivers.yaml").unlink()
    project.write("runbook.md", RUNBOOK + "\n")
    assert gate.lucky(revise=False).unresolved == [BLOCKER]


def test_when_its_waiver_ends_no_check_calls_the_same_text_fixed(pulled, gate, project, script):
    project.run("waive", BLOCKER, "--reason", "A copy.", "--by", "Test")
    gate.passes()
    gate.another_machine()
    (project.root / ".consensus/waivers.yaml").unlink()
    script.on("check", replies.check(holds=False))
    assert gate.lucky(revise=False).unresolved == [BLOCKER]


@pytest.fixture
def withdrawn_elsewhere(gate, project, script):
    gate.passes()
    script.on("triage", replies.triage("dismiss"))
    script.on("check", "No ruling.")
    gate.fails()
    script.on("check", replies.check(holds=False))
    assert [objection.status for objection in gate.passes().objections] == ["withdrawn"]
    script.on("triage", replies.triage("accept"))
    gate.another_machine()


@pytest.mark.parametrize("outage", [False, True])
@pytest.mark.parametrize(
    ("text", "status"),
    [(RUNBOOK, "withdrawn"), (RUNBOOK.replace(DEFECT, FIXED), "fixed")],
    ids=["same", "edited"],
)
def test_a_withdrawn_blocker_is_called_fixed_only_after_an_edit(
    withdrawn_elsewhere, gate, project, script, text, status, outage
):
    project.write("runbook.md", text)
    if outage:
        script.on("check", "No ruling.")
        assert not gate.lucky(revise=False).passed
        script.on("check", replies.check(holds=False))
    assert [objection.status for objection in gate.passes().objections] == [status]


def test_a_withdrawn_blocker_stands_if_the_check_here_upholds_it(withdrawn_elsewhere, gate, script):
    script.on("check", replies.check(holds=True))
    assert gate.lucky(revise=False).unresolved == [BLOCKER]


def test_a_blocker_that_new_context_mended_is_not_called_withdrawn(pulled, gate, project, script):
    context = [project.write("backup.md", "The table is copied every night.\n")]
    script.on("check", replies.check(holds=False))
    for _ in range(2):
        assert [objection.status for objection in gate.passes(context=context).objections] == ["fixed"]
        gate.another_machine()


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        (None, "- Tables may be dropped.\n", "fixed"),
        ("- Keep every table.\n", "- Tables may be dropped.\n", "fixed"),
        ("- Name an owner.\n", "- Name an owner.\n", "withdrawn"),
    ],
    ids=["added", "changed", "same"],
)
def test_house_rules_are_evidence_in_a_clone_too(gate, project, script, before, after, status):
    if before:
        project.configure(rules=project.write("rules.md", before).name)
    gate.passes()
    script.on("triage", replies.triage("dismiss" if status == "withdrawn" else "accept"))
    script.on("check", "No ruling.")
    gate.fails()
    project.configure(rules=project.write("rules.md", after).name)
    script.on("check", replies.check(holds=False))
    for _ in range(2):
        gate.another_machine()
        assert [objection.status for objection in gate.passes().objections] == [status]
    script.on("triage", replies.triage("accept"))
    script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
    assert project.review(fresh=True, revise=False).passed == (status == "withdrawn")


def test_a_blocker_raised_under_a_waiver_is_not_fixed_on_that_text(gate, project, script):
    gate.fails()
    project.run("waive", BLOCKER, "--reason", "A copy.", "--by", "Test")
    project.write("runbook.md", RUNBOOK + "\nMore.\n")
    assert project.review(record=True).passed
    (project.root / ".consensus/waivers.yaml").unlink()
    script.on("check", replies.check(holds=False))
    assert gate.lucky(revise=False).unresolved == [BLOCKER]
    gate.another_machine()
    assert gate.lucky(revise=False).unresolved == [BLOCKER]


def test_a_waiver_does_not_erase_the_blocker_of_a_text_that_a_revision_reaches(gate, project, script):
    draft, other = RUNBOOK.replace("Start the", "Kill the"), "Kill the order workers."
    project.write("runbook.md", draft)
    gate.fails()
    project.write("runbook.md", RUNBOOK)
    gate.fails()
    project.run("waive", BLOCKER, "--reason", "A copy.", "--by", "Test")
    project.write("runbook.md", draft)
    script.on("review", replies.review(), model="plan")
    script.defect("security", other, "Start the order workers.")
    result = project.review(fresh=True, write=True)
    assert (result.exit_code, result.final_text) == (0, RUNBOOK)
    (project.root / ".consensus/waivers.yaml").unlink()
    script.on("check", replies.check(holds=False))
    assert gate.lucky(revise=False).unresolved == [BLOCKER]


def test_another_document_does_not_inherit_it(pulled, project, script):
    script.on("review", replies.review(), model="plan")
    assert consensus.review(project.write("other.md", RUNBOOK + "\nOther.\n")).passed


def test_it_follows_a_document_that_was_renamed_and_edited(pulled, project, script):
    (project.root / "runbook.md").unlink()
    script.on("review", replies.review(), model="plan")
    assert consensus.review(project.write("moved.md", RUNBOOK + "\n"), revise=False).unresolved == [BLOCKER]
    assert consensus.review(project.write("other.md", "# Unrelated\n\nNothing alike.\n")).passed


def test_no_secret_is_committed(gate, project, script):
    secret = "Zq8vT2mXw41kPd"
    project.write("runbook.md", f"{RUNBOOK}\n    export PGPASSWORD={secret}\n")
    gate.passes()
    script.on("review", replies.review(replies.finding(DEFECT, f"It needs {secret}.")), model="plan")
    assert not project.review(fresh=True, revise=False).passed
    (revocation,) = gate.files("fail-*").values()
    assert b"It needs" in revocation and secret.encode() not in revocation


def test_a_damaged_revocation_stops_the_review_of_an_edit(pulled, gate, project):
    (revocation,) = gate.files("fail-*")
    revocation.write_text(revocation.read_text().replace("high", "low"))
    project.write("runbook.md", RUNBOOK + "\n")
    run = project.run("review", "runbook.md")
    assert run.exit_code == 2 and "altered" in run.stderr


def test_a_fail_from_outside_the_project_revokes(gate, project, script, monkeypatch, tmp_path):
    gate.passes()
    script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        assert not project.review(config=project.config, fresh=True, revise=False).passed
    gate.another_machine()
    assert gate.why() == "revoked"


def test_a_worktree_remembers_a_blocker_that_was_never_committed(gate, project, monkeypatch, tmp_path):
    repository = Repository(project.root)
    repository.commit()
    gate.fails()
    repository.git("worktree", "add", "-q", str(tmp_path / "tree"))
    monkeypatch.chdir(tmp_path / "tree")
    project.runbook = Path("runbook.md")
    project.runbook.write_text(RUNBOOK + "\n")
    assert gate.lucky(revise=False).unresolved == [BLOCKER]


def test_format_1_holds_against_its_bytes_and_can_be_waived(gate, project):
    shutil.copytree(HERE / "format1", project.root / ".consensus/receipts")
    for file in gate.files():
        if json.loads(file.read_bytes())["after"]:
            file.unlink()
    assert BLOCKER in gate.lucky().warnings[-1]
    assert gate.why() == "revoked"
    assert project.run("waive", BLOCKER, "--reason", "A copy.", "--by", "Test").exit_code == 0
    gate.passes()
    assert gate.why() is None


def test_format_2_is_inherited(gate, project):
    """The sample holds a pass and its revocation. Never change it."""
    shutil.copytree(HERE / "format2", project.root / ".consensus/receipts")
    project.write("runbook.md", RUNBOOK + "\n")
    assert gate.lucky(revise=False).unresolved == [BLOCKER]


def test_a_blank_line_does_not_give_triage_a_second_chance(pulled, gate, project, script):
    before = len(script.asked("triage"))
    project.write("runbook.md", RUNBOOK + "\n")
    assert [objection.status for objection in gate.lucky(revise=False).objections] == ["accepted"]
    assert len(script.asked("triage")) == before


def test_a_blocker_found_with_context_needs_that_context_in_a_clone(gate, project, script):
    context = [project.write("export.sql", "SELECT * FROM orders;\n")]
    gate.passes()
    script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
    assert not project.review(fresh=True, revise=False, context=context).passed
    gate.another_machine()
    script.on("check", replies.check(holds=False))
    project.write("runbook.md", RUNBOOK + "\n")
    assert not gate.lucky(revise=False).passed
    project.write("runbook.md", RUNBOOK.replace(DEFECT, FIXED))
    gate.passes(context=context)
