"""`verify`, `waive` and `apply`."""

from datetime import date

import pytest

import consensus
from tests.support.project import DEFECT, FIXED, RUNBOOK, seat


def test_a_revision_verifies_once_it_is_applied(project, script):
    script.defect("plan", DEFECT, FIXED)
    result = project.review(record=True)
    assert not consensus.verify(project.runbook)[0].verified
    applied = consensus.apply(result.run_id)
    assert (applied.path, applied.written, applied.passed, applied.edit_count) == (
        "runbook.md",
        True,
        True,
        1,
    )
    assert project.runbook.read_text() == RUNBOOK.replace(DEFECT, FIXED)
    assert [(each.path, each.verified) for each in consensus.verify(["runbook.md"])] == [("runbook.md", True)]
    assert not consensus.apply("last", project.runbook, only=result.defects[0].id).written


def test_apply_takes_a_result_if_its_run_was_recorded(project, script):
    script.defect("plan", DEFECT, FIXED)
    with pytest.raises(consensus.InputError, match="not one of this project's runs"):
        consensus.apply(project.review())
    assert project.runbook.read_text() == RUNBOOK
    assert consensus.apply(project.review(record=True)).written
    assert project.runbook.read_text() == RUNBOOK.replace(DEFECT, FIXED)


def test_apply_leaves_a_changed_file_alone(project, script):
    script.defect("plan", DEFECT, FIXED)
    project.review(out="record")
    project.runbook.write_text("# Mine\n")
    with pytest.raises(consensus.InputError, match="not as run"):
        consensus.apply(project.root / "record")
    assert project.runbook.read_text() == "# Mine\n"


def test_verify_holds_a_pass_to_the_given_terms(project):
    project.review(record=True)
    other = consensus.Config.from_mapping({"consensus_engine": {"reviewers": [seat("scope")]}})
    assert consensus.verify("runbook.md")[0].verified
    assert not consensus.verify("runbook.md", config=other)[0].verified
    assert not consensus.verify("runbook.md", require_approval=True)[0].verified


def test_nothing_to_verify_is_never_a_pass(project):
    assert consensus.verify("absent.md")[0].code == "unreadable"
    with pytest.raises(consensus.InputError):
        consensus.verify([])


def test_a_waiver_counts_from_the_next_run_and_holds_no_secret(project, script):
    script.defect("plan", DEFECT, FIXED)
    (blocker,) = project.review(revise=False).unresolved
    config = consensus.Config.from_mapping({"consensus_engine": {"masking": {"secrets": ["bluebird-77"]}}})
    waiver = consensus.waive(
        blocker,
        "A copy is in bluebird-77",
        until=date(2999, 1, 31),
        path=project.runbook,
        by="Me",
        config=config,
    )
    assert (waiver.until, waiver.by, waiver.reason) == ("2999-01-31", "Me", "A copy is in [withheld]")
    result = project.review(revise=False)
    assert result.passed and list(result.waivers) == [waiver]


def test_the_command_masks_a_reason_by_the_rules_of_its_config(project, script):
    script.defect("plan", DEFECT, FIXED)
    (blocker,) = project.review(revise=False).unresolved
    project.write("other.yaml", "consensus_engine: {masking: {secrets: [bluebird-77]}}")
    waive = ("waive", blocker, "--reason", "A copy is in bluebird-77", "--config")
    assert project.run(*waive, "absent.yaml").exit_code == 2
    assert project.run(*waive, "other.yaml").exit_code == 0
    assert "A copy is in [withheld]" in project.run("waive", "--list").stdout


def test_an_unknown_id_cannot_be_waived(project):
    with pytest.raises(consensus.InputError, match="No run"):
        consensus.waive("OBJ-00000000", "A reason")


@pytest.mark.parametrize(("id", "reason"), [(object(), "A copy."), ("OBJ-00000000", None)])
def test_waive_takes_only_strings(project, id, reason):
    with pytest.raises(TypeError, match="an id and a reason as strings"):
        consensus.waive(id, reason)
