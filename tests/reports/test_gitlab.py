import json

from consensus.core.objection import STANDING
from consensus.reports.formats import render
from tests.reports.samples import objection, result
from tests.support import replies
from tests.support.project import DEFECT, RUNBOOK
from tests.support.repository import commit_all
from tests.support.script import failure


def report(project, *arguments):
    return json.loads(project.run("review", *arguments, "--no-revise", "--format", "gitlab").stdout)


def test_batch_is_one_array_with_a_fingerprint_for_each_defect(project):
    claims = ("It cannot be undone.", "Reports still read this table.")
    project.script.on("review", replies.review(*(replies.finding(DEFECT, c) for c in claims)), model="plan")
    project.write("docs/other.md", RUNBOOK + "\nMore.\n")
    issues = report(project, ".")
    assert len({issue["fingerprint"] for issue in issues}) == 4
    assert {(i["location"]["path"], i["location"]["lines"]["begin"], i["severity"]) for i in issues} == {
        ("runbook.md", 7, "critical"),
        ("docs/other.md", 7, "critical"),
    }


def test_fingerprint_outlasts_a_moved_line_and_a_reworded_claim(project, monkeypatch, tmp_path):
    project.script.on("review", replies.review(replies.finding(DEFECT)), model="plan")
    (first,) = report(project, "runbook.md")
    monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "another runner"))
    project.write("runbook.md", "Read first.\n\n" + RUNBOOK)
    project.script.on("review", replies.review(replies.finding(DEFECT, "Rows go for good.")), model="plan")
    (second,) = report(project, "runbook.md")
    assert (second["fingerprint"], second["location"]["lines"]["begin"]) == (first["fingerprint"], 9)


def test_only_a_whole_review_or_no_change_gives_an_empty_array(project):
    commit_all(project.root)
    assert report(project, "runbook.md") == report(project, ".", "--changed", "HEAD") == []
    project.script.on("review", failure(400))
    for arguments in (["runbook.md", "--fresh"], ["missing.md"]):
        assert [issue["check_name"] for issue in report(project, *arguments)] == ["consensus/no-verdict"]


def test_every_open_defect_is_listed_and_no_closed_one():
    statuses = (*STANDING, "inherited", "waived", "withdrawn", "fixed", "dismissed")
    found = [objection(n, status=status, claim=f"{status} claim.") for n, status in enumerate(statuses)]
    listed = {issue["description"].split()[0] for issue in json.loads(render(result(*found), "gitlab"))}
    assert listed & set(statuses) == {*STANDING, "inherited"}
