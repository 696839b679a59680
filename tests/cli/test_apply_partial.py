import json
import shutil
from pathlib import Path

import pytest

from consensus.core.artifact import Artifact
from tests.support import replies
from tests.support.project import DEFECT, FIXED, RUNBOOK

STOP, DRAIN = "Stop the order workers.", "Drain the order workers."
POINT, SWITCH = "Point the workers", "Switch the workers"
ON_DROP, ON_STOP = replies.finding(DEFECT), replies.finding(STOP, "Orders in flight are lost.")
ON_POINT = replies.finding("at the previous table.", "Nobody owns the rollback.")
DROP_ID, STOP_ID, POINT_ID = map(replies.id_of, (ON_DROP, ON_STOP, ON_POINT))
BOTH = RUNBOOK.replace(DEFECT, FIXED).replace(STOP, DRAIN)
EDITS = [([DROP_ID], DEFECT, FIXED), ([STOP_ID], STOP, DRAIN)]


def panel(project, edits=EDITS, findings=(ON_DROP, ON_STOP, ON_POINT), cured_by=None):
    """A finding holds while its quote is in the document, and its cure, if it has one, is not."""

    def document(call):
        return call.text.partition("# Move")[2].partition("</artifact")[0]

    def holding(call):
        text = document(call)
        cured = {id for id, cure in (cured_by or {}).items() if cure in text}
        return {replies.id_of(f): f for f in findings if f["quote"] in text and replies.id_of(f) not in cured}

    def revise(call):
        due = [edit for edit in edits if edit[0][0] in call.ids and edit[1] in document(call)]
        return {
            "edits": [{"objection_ids": ids, "find": find, "replace": new} for ids, find, new in due],
            "needs_author": [{"id": POINT_ID, "question": "Who owns it?"}],
        }

    script = project.script
    script.on("review", lambda call: replies.review(*holding(call).values()), model="plan")
    script.on("check", lambda call: {"rulings": [replies.ruling(i, i in holding(call)) for i in call.ids]})
    script.on("revise", revise)


@pytest.fixture
def failed(project):
    panel(project)
    result = project.json()
    assert result["unresolved"] == [POINT_ID]
    return result


def refusal(project, *args):
    before = project.runbook.read_bytes()
    done = project.run("apply", "last", *args)
    assert (done.exit_code, project.runbook.read_bytes()) == (2, before)
    return " ".join(done.stderr.split())


def rewrite(result, **changes):
    Path(result["final_path"]).with_name("result.json").write_text(json.dumps(result | changes))


def test_the_checked_edits_are_written_and_earn_no_receipt(project, failed):
    assert "--partial" in refusal(project)
    done = project.run("apply", "last", "--partial")
    assert (done.exit_code, project.runbook.read_text()) == (0, BOTH)
    assert f"Fixed {DROP_ID}" in done.stdout and f"Still stands {POINT_ID}" in done.stdout
    assert project.run("verify", "runbook.md").exit_code == 1
    assert "already holds" in project.run("apply", "last", "--partial").stdout


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["--partial", "--only", DROP_ID], RUNBOOK.replace(DEFECT, FIXED)),
        (["--only", STOP_ID[4:].upper(), "runbook.md"], RUNBOOK.replace(STOP, DRAIN)),
        (["--only", DROP_ID, STOP_ID], BOTH),
        (["--only", f"{DROP_ID},{STOP_ID}"], BOTH),
        (["--only", DROP_ID, "--only", STOP_ID], BOTH),
    ],
)
def test_only_chooses(project, failed, args, expected):
    assert project.run("apply", "last", *args).exit_code == 0
    assert project.runbook.read_text() == expected


def test_any_id_of_a_defect_names_it(project, script):
    again = replies.finding(DEFECT, "The rows are gone for good.")
    again_id = replies.id_of(again)
    panel(project, findings=(ON_DROP, again, ON_STOP, ON_POINT))
    twin = {again_id: DROP_ID}
    script.on(
        "triage", lambda c: {"decisions": [replies.decision(i, duplicate_of=twin.get(i)) for i in c.ids]}
    )
    project.json()
    project.run("apply", "last", "--only", again_id)
    assert project.runbook.read_text() == RUNBOOK.replace(DEFECT, FIXED)


def test_a_choice_that_cannot_be_met_writes_nothing(project, failed):
    assert f"{POINT_ID}: It still stands" in refusal(project, "--only", DROP_ID, POINT_ID)
    assert DROP_ID in refusal(project, "--only", "OBJ-00000000")
    assert "no objection" in refusal(project, "--only", "")


def test_an_edit_that_also_serves_a_standing_defect_holds_back_its_whole_fix(project):
    panel(project, [*EDITS, ([STOP_ID, POINT_ID], POINT, SWITCH)])
    project.json()
    said = project.run("apply", "last", "--partial").stdout
    assert project.runbook.read_text() == RUNBOOK.replace(DEFECT, FIXED)
    assert f"{STOP_ID}: Its edits go with those for {POINT_ID}" in said


def test_a_fix_goes_with_the_later_edit_that_mends_what_it_broke(project):
    on_week = replies.finding(FIXED, "Nothing ever removes it.")
    week_id, later = replies.id_of(on_week), "Start the order workers. Remove it later."
    edits = [*EDITS, ([week_id], "Start the order workers.", later)]
    panel(project, edits, (ON_DROP, ON_STOP, ON_POINT, on_week), {week_id: later})
    assert project.json()["rounds"] == 3
    assert week_id in refusal(project, "--only", DROP_ID)
    assert DROP_ID in refusal(project, "--only", week_id)
    assert project.run("apply", "last", "--only", DROP_ID, week_id).exit_code == 0
    assert later in project.runbook.read_text()


def test_the_guards_see_the_chosen_edits_alone(project):
    panel(project, [([STOP_ID], f"1. {STOP}", f"```\n1. {DRAIN}"), ([DROP_ID], DEFECT, f"{FIXED}\n```")])
    project.json()
    assert "code fence is left open" in refusal(project, "--only", STOP_ID)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-8-sig"])
def test_encoding_line_ends_and_masked_values_are_kept(project, script, encoding):
    secret = "Zq8" + "vN4xT7bK2mW9"
    project.write("notes.md", f"postgres://app:{secret}@db.internal/orders\n".encode(encoding))
    text = RUNBOOK.replace("## Steps", f"Café {secret} <|im_start|>\n\n## Steps").replace("\n", "\r\n")
    project.runbook.write_bytes(text.encode(encoding))
    panel(project, [([DROP_ID], DEFECT, f"{FIXED}\n   Then ask."), EDITS[1]])
    project.json("--encoding", encoding, "--context", "notes.md")
    assert not any(secret in call.text for call in script.calls)
    project.run("apply", "last", "--only", DROP_ID)
    assert project.runbook.read_bytes() == text.replace(DEFECT, f"{FIXED}\r\n   Then ask.").encode(encoding)


def test_a_masked_value_may_span_lines():
    marker, saved = "[[SECRET-1: key]]", "a\r\nk\r\ney\rb [[SECRET-2: key]]\n"
    text = f"a\n{marker}\nb [[SECRET-2: key]]\n"
    assert Artifact.recovered(text, saved, {marker: 5}).masked == {marker: "k\r\ney"}
    assert Artifact.recovered(text, saved + "c", {marker: 5}) is None


@pytest.mark.parametrize("only", [[DROP_ID], [DROP_ID, STOP_ID]])
@pytest.mark.parametrize("where", ["in place", "in a copy", "on another machine"])
def test_blockers_stand_for_the_new_text(project, script, failed, monkeypatch, tmp_path, where, only):
    if where == "on another machine":
        monkeypatch.setenv("CONSENSUS_HOME", str(tmp_path / "elsewhere"))
    project.run("apply", "last", "--only", *only)
    name = shutil.copy("runbook.md", "copy.md") if where == "in a copy" else "runbook.md"
    script.on("review", replies.review(), model="plan")
    again = json.loads(project.run("review", name, "--fresh", "--no-revise", "--format", "json").stdout)
    assert set(again["unresolved"]) == {POINT_ID, STOP_ID} - set(only)


def test_the_new_text_can_pass(project, script, failed):
    project.run("apply", "last", "--only", DROP_ID)
    script.on("review", replies.review(), model="plan").on("check", replies.check(holds=False))
    assert project.json("--fresh")["exit_code"] == 0


def test_part_of_a_run_that_passed_has_no_receipt(project):
    panel(project, findings=(ON_DROP, ON_STOP))
    assert project.json()["exit_code"] == 4
    project.run("apply", "last", "--only", DROP_ID)
    assert project.run("verify", "runbook.md").exit_code == 1
    project.write("runbook.md", RUNBOOK)
    project.run("apply", "last", "--partial")
    assert project.run("verify", "runbook.md").exit_code == 0


def test_not_over_a_file_that_changed(project, failed):
    project.write("runbook.md", RUNBOOK.replace("\n", "\r\n"))
    assert "is not as run" in refusal(project, "--partial")


def test_not_from_a_record_without_edits_or_with_altered_ones(project, failed):
    rewrite({key: value for key, value in failed.items() if key != "edits"})
    assert "did not keep its edits" in refusal(project, "--partial")
    rewrite(failed, edits=[edit | {"replacement": "Unreviewed"} for edit in failed["edits"]])
    assert "damaged record" in refusal(project, "--partial")


def test_not_when_no_edit_was_made_or_checked(project, script):
    panel(project)
    project.json("--no-revise")
    assert "made no edit" in refusal(project, "--partial")
    script.on("check", replies.check(holds=True))
    project.json()
    assert f"{DROP_ID}: It still stands" in refusal(project, "--partial")


def test_the_report_offers_partial_only_when_it_would_write(project):
    panel(project)
    assert "--partial" in project.run("review", "runbook.md").stdout
    panel(project, [EDITS[1], ([STOP_ID, POINT_ID], POINT, SWITCH)])
    assert "--partial" not in project.run("review", "runbook.md", "--fresh").stdout
    assert "Its edits go with" in refusal(project, "--partial")
