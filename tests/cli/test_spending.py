"""The budget and the journal, and what the reports say of them."""

import pytest

import consensus
from tests.cli.test_dry_run import priced  # noqa: F401
from tests.reports import samples
from tests.support.project import DEFECT, FIXED, RUNBOOK, seat
from tests.support.script import failure


@pytest.mark.parametrize("typed", ["0.50", "$0.50", ".5", " 0.5 usd"])
def test_an_amount_as_people_type_it(project, monkeypatch, typed):
    given = {}
    monkeypatch.setattr(consensus, "review", lambda *_, **options: given.update(options) or samples.result())
    project.run("review", "runbook.md", "--budget", typed)
    assert given["budget"] == 0.5


@pytest.mark.parametrize("typed", ["", "cheap", "-1", "nan", "inf", "0,50", "1,000", "€1", "bash.50"])
def test_nonsense_is_no_budget(project, typed):
    run = project.run("review", "runbook.md", f"--budget={typed}")
    assert (run.exit_code, project.script.calls) == (2, []) and "not an amount in USD" in run.stderr


@pytest.mark.usefixtures("priced")
def test_a_budget_of_nothing_sends_nothing(project):
    run = project.run("review", "runbook.md", "--budget", "0")
    assert (run.exit_code, project.script.calls) == (3, []) and "Raise --budget and run" in run.stdout


def test_each_step_shows_its_calls_and_journal_hits(project):
    def plan_row(*args):
        report = project.run("review", "runbook.md", "--verbose", *args).stdout
        return next(row for row in map(str.split, report.splitlines()) if row[:2] == ["plan", "review"])

    assert plan_row()[2:4] == ["1", "0"]
    assert plan_row()[2:] == ["0", "1", "0", "0", "$0.00"]
    fresh = plan_row("--fresh")
    assert (fresh[2:4], fresh[5:]) == (["1", "0"], ["20", "unknown"])
    markdown = project.run("review", "runbook.md", "--format", "markdown", "--verbose").stdout
    assert r"| `plan` | `openai/plan` | review | 0 | 1 | 0 | 0 | \$0.00 |" in markdown


def test_a_fallback_is_named_while_it_runs_and_in_the_costs(project):
    project.configure(reviewers=[seat("plan", fallbacks=["openai/spare"])])
    project.script.on("review", failure(503))
    run = project.run("review", "runbook.md")
    note, failed = run.stderr.splitlines()
    assert "openai/spare after" in note and "Taking over from openai/plan" in note
    assert (
        "openai/spare failed" in failed and "plan (openai/spare)" in project.run("runs", "last", "-v").stdout
    )


def test_the_report_tells_what_became_of_an_earlier_blocker(project):
    def report(*args):
        return project.run("review", "runbook.md", *args).stdout

    project.script.defect("plan", DEFECT, FIXED)
    assert "Since the last run" not in report("--no-revise")
    assert "Still standing: 1" in report("--no-revise")
    project.write("runbook.md", RUNBOOK.replace(DEFECT, FIXED))
    assert "Fixed: 1" in report("--no-revise")


def test_a_fix_in_the_revision_is_not_called_the_authors(project):
    project.script.defect("plan", DEFECT, FIXED)
    project.review(revise=False)
    assert "Fixed by this run's revision: 1" in project.run("review", "runbook.md").stdout
