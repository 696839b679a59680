"""Three seats state one defect over two rounds, and every output has it once."""

import json
from xml.etree import ElementTree

import pytest

from consensus.core.result import Texts
from consensus.core.revisions import AppliedEdit
from consensus.integrations.hooks.findings import verdict_of
from consensus.integrations.mcp.reply import reply
from consensus.reports import batch, wording
from consensus.reports.formats import render
from consensus.reports.tagged_copy import tagged_copy
from tests.reports.samples import AFTER, BEFORE, RAISED, REVISED, change, minor, objection, result
from tests.support.project import DEFECT, FIXED

FIRST, QUESTION = "OBJ-00000001", "Where is the backup kept?"
GONE = {"status": "fixed", "history": [RAISED, change("check", "fixed", "Gone.", round=2)]}
EDIT = AppliedEdit(objection_ids=["OBJ-00000009"], start=0, end=0, replacement="x")
RAISING = [RAISED, change("triage", "accepted", "Raised from medium: it cannot be undone.")]


def restated(**fields):
    return [
        objection(
            n,
            seats=[seat],
            claim=f"No backup, says {seat} in round {round}.",
            duplicate_of=None if n == 1 else FIRST,
            **{"history": [change("review", "open", "Raised as high.", round, seat)]} | fields,
        )
        for n, (round, seat) in enumerate(
            ((r, s) for r in (1, 2) for s in ("architect", "security", "plan")), 1
        )
    ]


FAILED = result(
    *restated(question=QUESTION),
    minor(7, claim="No backup, in passing.", duplicate_of=FIRST),
    objection(9, claim="The restore is untested.", line=4, final_line=5, **GONE),
    stop_reason="needs_human",
    project_path="runbook.md",
    disagreement_flag=True,
    edits=[EDIT],
    texts=Texts(submitted=BEFORE, final=AFTER),
    **REVISED,
)


def flat(run, **options):
    return " ".join(render(run, "text", **options).split())


@pytest.mark.parametrize(
    "show",
    [
        lambda run: render(run, "text"),
        lambda run: render(run, "markdown"),
        lambda run: reply(run, with_revision=False).content[0].text,
        batch.entry,
    ],
)
def test_the_defect_and_its_question_are_said_once(show):
    report = show(FAILED)
    assert (report.count("No backup"), report.count(QUESTION)) == (1, 1)
    assert "1 unresolved defect," in report and "disagree" not in report


def test_a_hook_and_the_annotated_copy_name_its_seats_once():
    for text in (verdict_of(FAILED).text, tagged_copy(FAILED)):
        assert text.count("No backup") == 1 and "high, architect, security, plan" in text


def test_ci_gets_one_finding_for_each_defect_in_the_file():
    found = json.loads(render(FAILED, "sarif"))["runs"][0]["results"]
    assert [len(entry["properties"]["objectionIds"]) for entry in found] == [7, 1]
    cases = ElementTree.fromstring(render(FAILED, "junit")).iter("testcase")
    assert [case.get("name") for case in cases] == ["verdict", FIRST, "OBJ-00000009"]
    assert render(FAILED, "github").count("::error file=") == 2


def test_a_written_fix_takes_its_minor_restatements_with_it():
    run = result(*restated(**GONE), minor(7, duplicate_of=FIRST), written=True, **REVISED)
    assert json.loads(render(run, "sarif"))["runs"][0]["results"] == []
    assert flat(run).count("No backup") == 1 and "Fixed OBJ-00000001 high; line 3;" in flat(run)


def test_a_point_about_the_mended_text_is_not_hidden_by_the_fix():
    late = minor(2, claim="The backup is not verified.", duplicate_of=FIRST)
    late = late.model_copy(update={"history": [change("review", "open", "Raised as medium.", 2)]})
    run = result(objection(**GONE), late, written=True, **REVISED)
    assert "Still noted by plan: The backup is not verified." in flat(run)
    assert [entry["level"] for entry in json.loads(render(run, "sarif"))["runs"][0]["results"]] == ["note"]


def test_a_defect_restated_on_a_revision_keeps_its_line_in_the_file():
    later = objection(2, duplicate_of=FIRST, line=9, line_in_revision=True)
    run = result(objection(**GONE), later, project_path="a.md", **REVISED)
    assert "::error file=a.md,line=3,title=OBJ-00000002" in render(run, "github")


@pytest.mark.parametrize(
    ("fields", "note"),
    [
        ({"history": RAISING}, "Triage: Raised from medium: it cannot be undone."),
        ({"status": "deferred"}, "Triage deferred it: The step cannot be undone."),
        (
            {
                "status": "disputed",
                "history": [change("triage", "open", "A"), change("check", "disputed", "B")],
            },
            "Triage disputes it: A The seat's check: B",
        ),
    ],
)
def test_triage_is_quoted_only_where_it_decided(fields, note):
    assert note in flat(result(objection(**fields)))
    assert "Triage" not in flat(result(objection()))


def test_a_command_is_not_broken_across_lines():
    assert f"`consensus waive {FIRST} --reason TEXT`" in render(FAILED, "text")


def test_only_a_dispute_is_called_one():
    assert wording.headline(result(objection(status="disputed"))).summary.startswith(
        "1 unresolved defect (1 disputed)"
    )
    assert "advisory seat disagrees" in wording.headline(result(disagreement_flag=True)).summary


def test_a_failed_run_offers_only_what_would_help():
    def offered(run):
        details = " ".join(wording.next_step(run).details)
        return ["--partial" in details, "--interactive" in details]

    assert offered(FAILED) == [True, True]
    assert offered(FAILED.model_copy(update={"edits": []})) == [False, True]
    unchecked = EDIT.model_copy(update={"objection_ids": ["OBJ-00000009", FIRST]})
    assert offered(FAILED.model_copy(update={"edits": [unchecked]})) == [False, True]
    assert offered(FAILED.model_copy(update={"path": "-"})) == [True, False]
    assert offered(result(objection())) == [False, False]
    assert "--" not in reply(FAILED, with_revision=False).content[0].text


@pytest.mark.parametrize("format", ["text", "markdown", "github"])
def test_verbose_adds_the_history_to_a_review_and_a_past_run(project, script, format):
    script.defect("plan", DEFECT, FIXED)
    for command in (["review", "runbook.md"], ["runs", "last"]):
        assert "History" not in project.run(*command, "--format", format).stdout
        assert "Round 2, check (fixed)" in project.run(*command, "--format", format, "--verbose").stdout


def test_verbose_adds_the_cost_table_to_an_audit(project):
    assert "Tokens in" not in project.run("audit", "runbook.md").stdout
    assert "Tokens in" in project.run("audit", "runbook.md", "-v").stdout


def test_the_list_of_runs_counts_standing_defects(project, script):
    script.defect("plan", DEFECT, FIXED)
    project.run("review", "runbook.md", "--no-revise")
    assert json.loads(project.run("runs", "--format", "json").stdout)["standing_defects"] == 1
