"""SARIF, JUnit and GitHub's annotations."""

import json
import re
from xml.etree import ElementTree

import pytest

from consensus.core.result import Refusal
from consensus.reports import github, junit, sarif
from tests.reports.samples import RAISED, REVISED, change, everywhere, minor, objection, result, seat
from tests.support.project import DEFECT, FIXED

FIXED_LATER = [RAISED, change("check", "fixed", "Gone.", round=2)]
WAIVED = objection(2, status="waived", history=[RAISED, change("the owner", "waived", "It is a copy.")])
INCOMPLETE = result(
    verdict="FAIL", exit_code=3, stop_reason="incomplete", seats=[seat(vote="NO_RESULT", error="Timed out.")]
)
REFUSAL = Refusal(path="a.md", error="It is empty.")


def run_of(outcome):
    (run,) = json.loads(sarif.render(outcome))["runs"]
    return run


def places(run):
    found = [(r["level"], r["locations"][0]["physicalLocation"]) for r in run["results"]]
    return [(level, p["artifactLocation"]["uri"], p["region"]["startLine"]) for level, p in found]


def totals(outcome):
    suite = ElementTree.fromstring(junit.render(outcome)).find("testsuite")
    return tuple(int(suite.get(name)) for name in ("tests", "failures", "errors", "skipped"))


def annotations(outcome):
    return [line for line in github.render(outcome).splitlines() if line.startswith("::")]


def test_levels_and_a_waived_defect_has_no_result():
    found = [minor(4, claim="A typo."), objection(3, required=False, status="deferred"), WAIVED, objection()]
    run = run_of(result(*found, project_path="ops/a b#é.md"))
    uri = "ops/a%20b%23%C3%A9.md"
    assert places(run) == [(level, uri, 3) for level in ("error", "warning", "note")]
    assert [closed["waiver"] for closed in run["properties"]["documents"][0]["closed"]] == [
        "Waived by the owner: It is a copy."
    ]
    assert len({r["partialFingerprints"]["primaryLocationLineHash"] for r in run["results"]}) == 3
    assert totals(result(*found)) == (3, 2, 0, 1)


@pytest.mark.parametrize(
    ("fields", "written", "expected"),
    [
        ({"final_line": 9}, False, [("error", "a.md", 3)]),
        ({"line_in_revision": True}, False, [("error", "a.md", 1)]),
        ({"file": "src/b.py", "file_line": 40}, False, [("error", "src/b.py", 40)]),
        ({"required": False, "final_line": 9}, True, [("warning", "a.md", 9)]),
        ({"status": "fixed", "history": FIXED_LATER}, True, []),
        ({"status": "fixed", "history": [RAISED, change("check", "fixed", "The author did.")]}, False, []),
    ],
)
def test_lines_are_those_of_the_file(fields, written, expected):
    outcome = result(objection(**fields), project_path="a.md", written=written, **REVISED)
    assert places(run_of(outcome)) == expected


def test_a_converted_document_has_no_lines():
    outcome = result(objection(), project_path="a.docx", converted=True)
    assert places(run_of(outcome)) == [("error", "a.docx", 1)]
    assert annotations(outcome)[1].startswith("::error file=a.docx,title=")


def test_a_blocker_that_only_the_revision_fixes_is_shown_from_any_folder(project, script, monkeypatch):
    script.defect("plan", DEFECT, FIXED)
    monkeypatch.chdir(project.write("sub/x", "x").parent)
    reports = {
        name: project.run("review", "../runbook.md", "--format", name)
        for name in ("sarif", "junit", "github")
    }
    assert {run.exit_code for run in reports.values()} == {4}
    assert places(json.loads(reports["sarif"].stdout)["runs"][0]) == [("error", "runbook.md", 7)]
    assert ElementTree.fromstring(reports["junit"].stdout).find("testsuite").get("failures") == "2"
    assert "\n::error file=runbook.md,line=7," in reports["github"].stdout


@pytest.mark.parametrize("outcome", [INCOMPLETE, REFUSAL, result(exit_code=4)])
def test_no_verdict_never_looks_clean(outcome):
    run = run_of(outcome)
    assert [r["ruleId"] for r in run["results"]] == ["consensus/no-verdict"]
    assert run["invocations"][0]["executionSuccessful"] is False
    assert totals(outcome) == (1, 0, 1, 0)
    assert annotations(outcome)[0].startswith("::error ")


@pytest.mark.parametrize("outcome", [INCOMPLETE, Refusal(path="", error="No name."), result(objection())])
def test_each_result_has_the_place_that_github_requires(outcome):
    (place,) = (r["locations"][0]["physicalLocation"] for r in run_of(outcome)["results"])
    assert place["artifactLocation"]["uri"]
    assert place["region"].keys() == {"startLine", "startColumn", "endLine", "endColumn"}


def test_a_pass_is_clean():
    run = run_of(result())
    assert (run["results"], run["invocations"][0]["executionSuccessful"]) == ([], True)
    assert totals(result()) == (1, 0, 0, 0)
    assert [line.split()[0] for line in annotations(result())] == ["::notice"]


def test_many_documents_share_one_envelope():
    outcomes = [result(objection()), result(), REFUSAL]
    (run,) = json.loads("".join(sarif.envelope(map(sarif.fragment, outcomes))))["runs"]
    assert [document["exitCode"] for document in run["properties"]["documents"]] == [1, 0, 2]
    assert (len(run["results"]), run["invocations"][0]["executionSuccessful"]) == (2, False)
    assert len(ElementTree.fromstring("".join(junit.envelope(map(junit.fragment, outcomes))))) == 3


def test_a_sarif_message_has_no_placeholder_or_link():
    (entry,) = run_of(result(objection(claim=r"{0} [x](y) \[z](y)")))["results"]
    assert entry["message"]["text"].startswith(r"{{0}} \[x\](y) \\\[z\](y)")


def test_junit_holds_only_legal_xml_and_no_attachment():
    report = junit.render(everywhere("\x00\x1b\uffff]]><a> [[ATTACHMENT|.env]]"))
    assert ElementTree.fromstring(report).find(".//a") is None
    assert "[[ATTACHMENT" not in report


def test_annotations_escape_data_and_properties():
    line = annotations(result(objection(claim="100%0A"), project_path="a,b::c%\n.md"))[1]
    assert re.match(r"::error file=a%2Cb%3A%3Ac%25%0A\.md,line=3,title=[^:]+::100%250A%0AConsequence", line)


def test_the_job_summary_is_appended_within_the_limit(project, script, monkeypatch):
    script.defect("plan", DEFECT, FIXED)
    earlier = b"x" * (github.SUMMARY_BYTES - 400)
    summary = project.write("summary.md", earlier)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    assert project.run("review", "runbook.md", "--format", "github").exit_code == 4
    added = summary.read_bytes().removeprefix(earlier)
    assert len(added) <= 400 and added.startswith(b"\n### PASS (revision only)") and b"cut to fit" in added
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(project.root))
    run = project.run("review", "runbook.md", "--format", "github")
    assert run.exit_code == 4 and "job summary was not written" in run.stderr


@pytest.mark.parametrize("name", ["sarif", "junit", "github"])
def test_a_run_that_cannot_start_still_has_a_report(project, name):
    missing = project.run("review", "absent.md", "--format", name)
    dry = project.run("review", "runbook.md", "--dry-run", "--format", name)
    project.config.write_text("consensus_engine: {max_round: 1}")
    misspelt = project.run("review", "runbook.md", "--format", name)
    for run, cause in ((missing, "does not exist"), (dry, "--dry-run"), (misspelt, "max_round")):
        assert run.exit_code == 2 and cause in run.stdout
