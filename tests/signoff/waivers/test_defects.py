"""A waiver is of a defect: all its claims, and a later one that is grouped with it on the same passage."""

import pytest

from consensus.signoff.waiver_store import load_waivers
from tests.signoff.waivers.conftest import FOUND, ID
from tests.signoff.waivers.test_interactive import MENU
from tests.signoff.waivers.test_interactive import review as interactive
from tests.signoff.waivers.test_waive import waive
from tests.support import replies
from tests.support.project import DEFECT, RUNBOOK, SEATS
from tests.support.replies import finding, id_of, review

GROUP = [FOUND, finding("Copy the rows", "Nothing checks the copy.", "medium"), finding("", "No backup.")]
IDS = sorted(map(id_of, GROUP))


@pytest.fixture
def grouped(project, script):
    for name, found in zip(SEATS, GROUP, strict=True):
        script.on("review", review(found), model=name)
    script.on("triage", replies.grouping(*GROUP))
    return project


@pytest.mark.parametrize("id", IDS)
def test_any_id_waives_the_whole_defect_and_any_removes_it(grouped, script, id):
    assert sorted(grouped.json("--no-revise")["unresolved"]) == IDS
    assert waive(grouped, id=id).exit_code == 0
    (waiver,) = load_waivers()
    assert (waiver.id, sorted(waiver.ids)) == (id, IDS)
    script.calls.clear()
    result = grouped.json()
    assert (result["exit_code"], len(result["waivers"]), script.calls) == (0, 1, [])
    assert grouped.run("verify", "runbook.md").exit_code == 0
    assert grouped.run("waive", waiver.also[0], "--remove").exit_code == 0
    assert grouped.run("verify", "runbook.md").exit_code == 1
    assert sorted(grouped.json("--no-revise")["unresolved"]) == IDS


def test_waiving_by_another_of_its_ids_replaces_the_waiver(grouped):
    grouped.json("--no-revise")
    waive(grouped, id=IDS[0])
    assert "in place of" in waive(grouped, id=IDS[1]).stdout
    assert [(waiver.id, sorted(waiver.ids)) for waiver in load_waivers()] == [(IDS[1], IDS)]


def test_another_defect_is_not_waived(grouped, script):
    script.on("triage", replies.grouping(*GROUP[:2]))
    grouped.json("--no-revise")
    waive(grouped)
    assert grouped.json("--no-revise")["unresolved"] == [id_of(GROUP[2])]


def test_the_waiver_holds_on_another_machine(grouped, monkeypatch, tmp_path):
    grouped.json("--no-revise")
    waive(grouped)
    monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "another"))
    result = grouped.json()
    assert (result["exit_code"], [defect["status"] for defect in result["defects"]]) == (0, ["waived"])


def test_a_person_is_asked_once_for_a_defect(grouped, script):
    script.on("revise", replies.revision(question="For how long?"))
    result, shown = interactive(grouped, "w\nIt is a copy.\n")
    assert (result["exit_code"], shown.count(MENU)) == (0, 1)
    assert [sorted(waiver.ids) for waiver in load_waivers()] == [IDS]


@pytest.mark.parametrize("elsewhere", [False, True], ids=["same machine", "another machine"])
@pytest.mark.parametrize("severity", ["medium", "high", "critical"])
@pytest.mark.parametrize(
    ("quote", "same_defect", "covered"),
    [
        (DEFECT, True, True),
        ("Drop the old", True, True),
        (DEFECT, False, False),
        ("Stop the order workers.", True, False),
        ("table", True, False),
        ("", True, False),
    ],
)
def test_a_later_claim_is_covered_only_if_grouped_and_on_the_same_passage(
    failed, script, monkeypatch, tmp_path, elsewhere, severity, quote, same_defect, covered
):
    waive(failed)
    if elsewhere:
        monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "another"))
    failed.write("runbook.md", RUNBOOK + "More.\n")
    later = finding(quote, "No way back.", severity)
    script.on("review", review(later), model="plan")
    script.on("triage", replies.grouping(*[FOUND, later] * same_defect))
    for _ in range(2):
        result = failed.json("--no-revise")
        assert result["unresolved"] == ([] if covered else [id_of(later)])
        assert any(f"{ID} covers {id_of(later)}" in line for line in result["disclosures"]) == covered
    assert (failed.run("verify", "runbook.md").exit_code == 0) == covered
