import getpass
import json

import pytest

from consensus.signoff.waiver_store import load_waivers, save_waiver
from tests.signoff.waivers.conftest import FILE, FOUND, ID
from tests.support import replies
from tests.support.project import DEFECT, RUNBOOK
from tests.support.repository import Repository

REASON = "The table is a copy."
TOKEN = "ghp_" + "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF1hJ3"


def waive(project, *args, id=ID):
    return project.run("waive", id, "--reason", REASON, *args)


def test_a_waiver_passes_the_gate_and_every_report_says_so(failed, script):
    assert f"consensus waive {ID} --reason" in " ".join(
        failed.run("review", "runbook.md", "--no-revise").stdout.split()
    )
    calls = len(script.calls)
    assert waive(failed, "--until", "2999-01-31", "--by", "the owner", id=ID[4:].upper()).exit_code == 0
    for format in ("text", "markdown"):
        run = failed.run("review", "runbook.md", "--format", format)
        assert run.exit_code == 0 and "relies on 1 waiver" in run.stdout.splitlines()[0]
        assert all(part in run.stdout for part in ("by the owner", REASON, "until 2999-01-31"))
    assert [waiver["id"] for waiver in failed.json()["waivers"]] == [ID] and len(script.calls) == calls


def test_waiving_again_replaces_and_removing_reopens(failed):
    waive(failed)
    assert failed.review().passed
    assert "in place of" in failed.run("waive", ID, "--reason", "Second thoughts.").stdout
    assert failed.review().objections[0].history[-1].reason == "Second thoughts."
    assert failed.run("waive", "--list").stdout.count(ID) == 1
    assert failed.run("waive", ID.lower(), "--remove").exit_code == 0
    assert failed.review(revise=False).unresolved == [ID]
    assert failed.run("waive", ID, "--remove").exit_code == 2


def test_an_expired_waiver_counts_for_nothing(failed):
    waive(failed)
    assert failed.review().passed
    save_waiver(load_waivers()[0].model_copy(update={"until": "2020-01-01"}))
    result = failed.review(revise=False)
    assert result.unresolved == [ID] and not result.waivers
    assert any("ended on 2020-01-01" in warning for warning in result.warnings)
    assert "EXPIRED" in failed.run("waive", "--list").stdout


def test_a_copy_elsewhere_is_not_waived(failed):
    waive(failed)
    assert failed.review().passed
    failed.write("copy.md", RUNBOOK)
    assert failed.run("review", "copy.md", "--no-revise").exit_code == 1
    assert "copy.md, runbook.md" in waive(failed).stderr
    assert waive(failed, "--path", "copy.md").exit_code == 0
    assert failed.run("review", "copy.md").exit_code == 0


@pytest.mark.parametrize(
    ("options", "text", "passes"),
    [
        ([], RUNBOOK + "More.\n", False),
        (["--passage"], RUNBOOK + "More.\n", True),
        (["--passage"], RUNBOOK + DEFECT, False),
        (["--passage"], RUNBOOK.replace("old table.", "old tables."), False),
    ],
)
def test_a_passage_covers_rewordings_while_it_is_unchanged(failed, script, options, text, passes):
    assert waive(failed, *options).exit_code == 0
    failed.write("runbook.md", text)
    script.on("review", replies.review(replies.finding("Drop the old", "No way back.")), model="plan")
    assert failed.review(revise=False).passed is passes


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([ID], "Give an id and a reason"),
        ([ID, "--reason", " "], "needs a reason"),
        ([ID, "--reason", "r", "--until", "2020-01-01"], "in the past"),
        ([ID, "--reason", "r", "--until", "2999-02-30"], "not a real date"),
        ([ID, "--reason", "r", "--until", ""], "not a real date"),
        ([ID, "--reason", "r", "--path", "other.md"], "but in runbook.md"),
        (["OBJ-00000000", "--reason", "r"], "No run of this project"),
        (["all", "--reason", "r"], "not an objection's id"),
        ([ID, "--remove", "--reason", "r"], "--remove takes"),
    ],
)
def test_refusals(failed, args, said):
    run = failed.run("waive", *args)
    assert run.exit_code == 2 and said in run.stderr and not (failed.root / FILE).exists()


@pytest.mark.parametrize(
    ("found", "said"),
    [
        (replies.finding(DEFECT, severity="low"), "needs no waiver"),
        (replies.finding("Not in the text."), "exactly once"),
        (replies.finding(""), "exactly once"),
    ],
)
def test_what_cannot_be_waived(project, script, found, said):
    script.on("review", replies.review(found), model="plan")
    project.json("--no-revise")
    assert said in waive(project, "--passage", id=replies.id_of(found)).stderr and not load_waivers()


@pytest.mark.parametrize("out", [[], ["--out", "kept"]])
def test_the_document_is_found_from_any_folder(project, script, monkeypatch, out):
    script.on("review", replies.review(FOUND), model="plan")
    for name in ("a/plan.md", "b/plan.md"):
        project.write(name, RUNBOOK)
    monkeypatch.chdir(project.root / "a")
    project.run("review", "plan.md", "--no-revise", *out)
    monkeypatch.chdir(project.root / "b")
    assert waive(project, "--passage").exit_code == 0 and load_waivers()[0].path == "a/plan.md"
    assert project.run("review", "../a/plan.md").exit_code == 0


@pytest.mark.parametrize(("subject", "path"), [(["runbook.md"], "runbook.md"), (["--diff", "HEAD"], None)])
def test_an_audit_is_waived_too(project, script, subject, path):
    Repository(project.root).commit()
    project.write("runbook.md", RUNBOOK.replace(DEFECT, f"{DEFECT} Now."))
    script.on("review", replies.review(FOUND), model="plan")
    assert project.run("audit", *subject).exit_code == 1
    assert waive(project).exit_code == 0
    result = json.loads(project.run("audit", *subject, "--format", "json").stdout)
    assert (result["exit_code"], result["waivers"][0]["path"]) == (0, path)


def test_who_is_gits_user_or_else_the_login(failed):
    waive(failed)
    assert load_waivers()[0].by == getpass.getuser()
    repository = Repository(failed.root)
    repository.git("config", "user.name", "Test")
    repository.git("config", "user.email", "test@example.com")
    waive(failed)
    assert load_waivers()[0].by == "Test <test@example.com>"


def test_a_secret_in_the_reason_is_not_saved(failed):
    run = failed.run("waive", ID, "--reason", f"We rotated token={TOKEN} today.")
    assert TOKEN not in run.stdout + (failed.root / FILE).read_text()
    assert load_waivers()[0].reason.startswith("We rotated")
