"""A blocker that was raised with other files is only checked with those files."""

import pytest

from tests.loop.helpers import only
from tests.support.project import DEFECT, RUNBOOK
from tests.support.replies import check, finding, review, triage

READS = "SELECT full_name FROM users;\n"
MENDED = "SELECT name FROM users;\n"
EDITED = RUNBOOK + "Owner: the storage team.\n"


@pytest.fixture
def export(project, script):
    """The file on which a blocker has been raised. Models see the defect only while they see the query."""
    script.on("review", lambda call: review(*[finding(DEFECT)] * (READS in call.text)), model="plan")
    script.on("check", lambda call: check(holds=READS in call.text))
    path = project.write("export.sql", READS)
    assert project.review(revise=False, context=[path]).exit_code == 1
    script.calls.clear()
    return path


@pytest.mark.parametrize("text", [RUNBOOK, EDITED])
@pytest.mark.parametrize("others", [[], ["notes.md"], ["elsewhere/export.sql"]])
def test_without_the_file_the_claim_stands_unasked(project, script, export, text, others):
    project.write("runbook.md", text)
    (export.parent / "elsewhere").mkdir()
    result = project.review(revise=False, context=[project.write(name, MENDED) for name in others])
    assert (result.exit_code, only(result).status, script.asked("check")) == (1, "accepted", [])


def test_the_report_names_the_file_and_a_run_with_it_can_close_the_claim(project, export):
    project.write("runbook.md", EDITED)
    (error,) = [seat.error for seat in project.review().seats if seat.error]
    assert "export.sql" in error and "--context" in error
    export.write_text(MENDED)
    assert only(project.review(context=[export])).status == "fixed"


def test_the_same_evidence_costs_nothing_and_needs_no_check_under_another_name(project, script, export):
    assert project.review(revise=False, context=[export]).exit_code == 1
    assert not script.calls
    assert project.review(revise=False, context=[project.write("moved.sql", READS)]).exit_code == 1
    assert not script.asked("check")


def test_changed_evidence_puts_the_same_text_to_a_check_either_way(project, script, export):
    export.write_text(MENDED)
    assert only(project.review(context=[export])).status == "fixed"
    export.write_text(READS + "-- Restored.\n")
    script.on("review", review(), model="plan")
    assert project.review(revise=False, context=[export]).exit_code == 1
    assert len(script.asked("check")) == 2


def test_a_fix_is_not_taken_on_trust_after_an_edit_without_the_file(project, export):
    export.write_text(MENDED)
    assert project.review(context=[export]).exit_code == 0
    project.write("runbook.md", EDITED)
    assert project.review(revise=False).exit_code == 1
    assert project.review(revise=False, context=[export]).exit_code == 0


def test_a_dismissal_is_not_confirmed_without_the_file(project, script):
    script.on("review", review(finding()), model="plan").on("triage", {"decisions": []})
    project.review(revise=False, context=[project.write("export.sql", READS)])
    script.on("review", review(), model="plan").on("triage", triage("dismiss")).on(
        "check", check(holds=False)
    )
    assert project.review(revise=False).exit_code == 1


def test_a_clone_knows_which_files_a_committed_blocker_needs(project, script, monkeypatch, tmp_path):
    assert project.review(record=True).exit_code == 0
    script.on("review", review(finding()), model="plan")
    assert project.review(revise=False, context=[project.write("export.sql", READS)]).exit_code == 1
    monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "teammate"))
    script.on("review", review(), model="plan").on("check", check(holds=False))
    project.write("runbook.md", EDITED)
    assert project.review(revise=False).exit_code == 1


def test_a_fix_lapses_when_its_file_changes_even_if_another_file_is_left_out(project, script):
    export, notes = project.write("export.sql", READS), project.write("notes.md", "Notes.\n")
    script.on("review", review(finding(DEFECT)), model="plan")
    assert project.review(revise=False, context=[export, notes]).exit_code == 1
    script.on("review", review(), model="plan").on("check", check(holds=False))
    export.write_text(MENDED)
    assert project.review(context=[export, notes]).passed
    export.write_text(READS)
    assert project.review(revise=False, context=[export]).exit_code == 1
