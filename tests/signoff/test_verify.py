import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import consensus
from consensus.config import seating
from consensus.core.waivers import Waiver
from consensus.files.convert import MAX_FILE_BYTES
from consensus.signoff.waiver_store import save_waiver, update_waivers
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK, SEATS, seat
from tests.support.repository import Repository
from tests.support.script import failure


def waiver(id, **fields):
    made = {
        "quote": DEFECT,
        "claim": "Lost.",
        "reason": "A copy.",
        "by": "Test",
        "at": "2020-01-01T00:00:00+00:00",
    }
    return Waiver(id=id, path="runbook.md", **made, **fields)


def test_only_the_passed_bytes_verify(gate, project, monkeypatch):
    assert project.review().passed
    assert gate.why() == "no_receipt"
    gate.passes()
    gate.another_machine()
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.chdir(project.write("sub/other.md", "Other").parent)
    assert gate.why(file="../runbook.md") is None
    assert project.run("verify", "../runbook.md", "other.md").exit_code == 1
    assert gate.why(file="missing.md") == "unreadable"
    assert project.run("verify").exit_code == 2
    project.write("runbook.md", RUNBOOK.replace("\n", "\r\n"))
    assert gate.why(file="../runbook.md") == "line_ends"


def test_a_fail_is_shown_in_a_checkout_with_other_line_ends(gate, project):
    gate.passes()
    gate.fails()
    gate.another_machine()
    project.write("runbook.md", RUNBOOK.replace("\n", "\r\n"))
    assert gate.why() == "revoked"
    assert DEFECT in project.run("verify", "runbook.md").stdout


def test_reruns_leave_the_tree_clean_and_git_takes_only_receipts(gate, project):
    repository = Repository(project.root)
    gate.passes()
    repository.commit()
    (tracked,) = repository.git("ls-files", ".consensus").split()
    assert tracked.startswith(".consensus/receipts/")
    gate.passes()
    assert not repository.git("status", "--porcelain")
    gate.fails()
    repository.commit()
    gate.fails()
    assert not repository.git("status", "--porcelain")


def test_a_passed_revision_verifies_and_revokes_the_submitted_bytes(gate, project, script):
    gate.passes()
    script.defect("plan", DEFECT, FIXED)
    result = project.review(record=True, fresh=True)
    gate.another_machine()
    assert (result.exit_code, gate.why()) == (4, "revoked")
    shutil.copy(result.final_path, project.runbook)
    assert gate.why() is None


def test_a_failed_revision_at_another_path_revokes(gate, project, script):
    gate.passes()
    script.on("review", replies.review(replies.finding("Stop the order workers.")), model="plan")
    script.on("revise", replies.revision(("Drop it.", DEFECT)))
    draft = project.write("draft.md", RUNBOOK.replace(DEFECT, "Drop it.").replace("\n", "\r\n"))
    assert consensus.review(draft, fresh=True, max_rounds=2).rounds == 2
    gate.another_machine()
    assert gate.why() == "revoked"


def test_an_outage_revokes_nothing_even_with_an_edit_that_failed(gate, project, script):
    gate.passes()
    project.write("runbook.md", RUNBOOK + "More.\n")
    gate.fails()
    project.write("runbook.md", RUNBOOK)
    for step, model in (("review", "plan"), ("check", None)):
        script.on(step, failure(503), model=model)
    assert not project.review(record=True, fresh=True).passed
    assert gate.why() is None


def test_this_machine_remembers_a_deleted_revocation(gate):
    gate.passes()
    gate.fails()
    (revocation,) = gate.files("fail-*")
    revocation.unlink()
    assert gate.why() == "failed_here"


def test_an_audit_can_revoke_but_not_pass(gate, project, script):
    assert consensus.audit(project.runbook, record=True).passed
    assert gate.why() == "no_receipt"
    gate.passes()
    script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
    assert not consensus.audit(project.runbook, fresh=True).passed
    assert gate.why() == "revoked"
    (blocker,) = gate.lucky().unresolved
    save_waiver(waiver(blocker))
    gate.passes()
    assert gate.why() is None


def test_a_pass_lasts_as_long_as_its_waiver(gate, project):
    blocker = gate.fails()
    save_waiver(waiver(blocker))
    gate.passes()
    assert "A copy." in project.run("verify", "runbook.md").stdout
    assert gate.why(file=project.write("copy.md", RUNBOOK)) == "waiver_removed"
    save_waiver(waiver(blocker, until="2020-01-02"))
    assert gate.why() == "waiver_expired"
    update_waivers({waiver(blocker).key: None}, project.root)
    assert gate.why() == "waiver_removed"
    assert project.run("verify", "runbook.md").stdout.endswith("Fix the document, and review it again.\n")
    project.write(".consensus/waivers.yaml", "{")
    assert project.run("verify", "runbook.md").exit_code == 2


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"timeout_seconds": 5, "max_rounds": 9, "reviser": {"model": "openai/other"}}, None),
        ({"reviewers": [*map(seat, reversed(SEATS)), seat("scope", gate="advisory")]}, None),
        ({"blocking_severity": "medium"}, "other_panel"),
        ({"triage": {"model": "openai/other"}}, "other_panel"),
        ({"reviewers": [*map(seat, SEATS), seat("scope")]}, "other_panel"),
        ({"reviewers": [seat(name, fallbacks=["openai/other"]) for name in SEATS]}, "other_panel"),
    ],
)
def test_only_settings_that_bear_on_a_verdict_count(gate, project, settings, code):
    gate.passes()
    project.configure(**settings)
    assert gate.why() == code


@pytest.mark.parametrize("weaker", [{"raise_severity": False}, {"defer_threshold": "high"}])
def test_a_pass_under_weaker_triage_does_not_do_for_the_default(gate, project, weaker):
    project.configure(triage=weaker)
    gate.passes()
    assert gate.why() is None
    project.configure()
    assert gate.why() == "other_panel"
    said = " ".join(project.run("verify", "runbook.md").stdout.split())
    assert f"{next(iter(weaker))} was" in said and "not [the default]" in said


def test_an_own_role_counts_by_its_text(gate, project):
    project.write("plan.md", "Be strict.\nVery.\n")
    project.configure(reviewers=[{"role": "plan.md", "model": "openai/plan"}])
    gate.passes()
    project.write("plan.md", "Be strict.\r\nVery.\r\n")
    assert gate.why() is None
    project.write("plan.md", "Be kind.\n")
    assert gate.why() == "other_panel"


def test_the_default_panel_outlives_keys_and_releases(gate, project, monkeypatch):
    project.config.unlink()
    gate.passes(profile="quick")
    assert (gate.why(), gate.why("--profile", "quick")) == ("other_panel", None)
    assert gate.passes().disclosures
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setitem(seating.DEFAULT_SEATS, "plan", "gemini/next")
    assert gate.why() is None


def test_a_local_pass_is_not_the_full_panel_and_names_no_folder(gate, project, monkeypatch):
    monkeypatch.setattr("consensus.llm.backends.local.catalog.require_extra", lambda: None)
    project.configure(local={"models": [str(project.write("tiny.gguf", "GGUF"))]})
    gate.passes(local=True)
    assert (gate.why(), gate.why("--local")) == ("other_panel", None)
    (content,) = gate.files().values()
    assert b"tiny.gguf" in content and str(project.root).encode() not in content


def test_an_endpoint_counts_but_is_not_named(gate, project):
    project.configure(reviewers=[seat("plan", api_base="http://127.0.0.1:1/private")])
    gate.passes(config=project.config)
    assert gate.why("--config", project.config) is None
    assert not any(b"private" in content for content in gate.files().values())
    project.configure(reviewers=[seat("plan")])
    assert gate.why() == "other_panel"


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"null", b"\xff", b'{"format": 2}', b'{"format": "1"}', None]
)
def test_a_damaged_receipt_passes_nothing(gate, content):
    gate.passes()
    ((file, whole),) = gate.files().items()
    file.write_text(json.dumps(json.loads(whole), indent=4), encoding="utf-8-sig", newline="\r\n")
    assert gate.why() is None
    file.write_bytes(whole.replace(b"runbook.md", b"other.md") if content is None else content)
    assert gate.why() == "damaged"


def test_nothing_is_written_through_a_link_out_of_the_project(gate, project, tmp_path):
    (tmp_path / "outside").mkdir()
    (project.root / ".consensus").mkdir()
    (project.root / ".consensus/receipts").symlink_to(tmp_path / "outside")
    assert "No receipt was written" in gate.passes().warnings[-1]
    gate.fails()
    assert "NOT REVOKED" in project.run("review", "runbook.md").stdout
    assert not list((tmp_path / "outside").iterdir())


def test_an_approval_needs_a_pass_and_ends_with_a_fail_or_an_edit(gate, project):
    Repository(project.root).git("config", "user.name", "Test")
    assert project.run("approve", "runbook.md").exit_code == 1
    assert not gate.files()
    gate.passes()
    assert gate.why("--require-approval") == "not_approved"
    assert "Approved by Test" in project.run("approve", "runbook.md").stdout
    assert gate.why("--require-approval") is None
    save_waiver(waiver(gate.fails()))
    gate.passes()
    assert gate.why("--require-approval") == "not_approved"
    assert project.run("approve", "runbook.md", "--by", " ").exit_code == 2
    assert project.run("approve", "runbook.md", "--by", "Other").exit_code == 0
    project.write("runbook.md", RUNBOOK + "More.\n")
    gate.passes()
    assert gate.why("--require-approval") == "not_approved"


def test_a_file_name_stays_text_in_an_annotation(project):
    (line,) = project.run("verify", "--format", "github", "a,b%\n::warning::c").stdout.splitlines()
    assert line.startswith("::error file=a%2Cb%25\ufffd%3A%3Awarning%3A%3Ac,title=")


def test_verify_imports_no_model_library(gate):
    gate.passes()
    command = [sys.executable, "-X", "importtime", "-m", "consensus", "verify", "runbook.md"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "consensus.signoff.verify" in imports
    assert "litellm" not in imports and "langgraph" not in imports


@pytest.mark.parametrize("triage", [{}, {"raise_severity": False}, {"defer_threshold": "high"}])
def test_format_1_still_verifies(gate, project, triage):
    """The sample holds a pass, its revocation, a pass under a waiver and an approval. Never change it."""
    project.configure(triage=triage)
    shutil.copytree(Path(__file__).parent / "format1", project.root / ".consensus/receipts")
    assert gate.why() == "waiver_removed"
    save_waiver(waiver(replies.id_of(replies.finding(DEFECT))))
    assert gate.why("--require-approval") is None


@pytest.mark.parametrize("command", ["verify", "approve"])
def test_a_huge_file_is_refused_unread(project, command):
    with project.runbook.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    run = project.run(command, "runbook.md", *(["--by", "Test"] if command == "approve" else []))
    assert run.exit_code == 1 and "too large" in run.output
