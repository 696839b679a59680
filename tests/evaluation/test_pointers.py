import json
import shutil

import pytest

from consensus.evaluation import fetch
from tests.evaluation.cases import BESIDE, DROP, KEEP, ON_DROP, objects
from tests.evaluation.pointers import FLAWED, PROBLEM, committed, run, scores
from tests.evaluation.test_scoring import arms, counts
from tests.support import replies


@pytest.fixture
def pointer(origin, script):
    """To a commit that is no longer the tip."""
    script.on("review", objects(ON_DROP), model="plan")
    flawed = committed(origin)
    committed(origin, FLAWED.replace(DROP, KEEP))
    return flawed


@pytest.mark.parametrize("filters", ["true", "false"])
def test_the_document_of_that_commit_is_scored(project, script, origin, pointer, filters):
    origin.git("config", "uploadpack.allowFilter", filters)
    report = scores(project, [pointer], "--no-revise")
    assert (report["exit_code"], report["recall"], report["false_pass_rate"]) == (0, 1, 0)
    assert (report["false_fail_rate"], report["cases"][0]["clean"]) == (None, None)
    assert not any(label in call.text for call in script.calls for label in ("early-drop", PROBLEM))


def test_the_cache_outlives_the_repository(project, origin, pointer):
    assert "Fetching" in run(project, [pointer], "--dry-run").stderr
    shutil.move(origin.root, origin.root.with_name("gone"))
    assert scores(project, [pointer], "--no-revise")["recall"] == 1


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"repo": "acme/gone"}, "does not appear to be a git repository"),
        ({"commit": "1" * 40}, "not our ref"),
        ({"path": "docs/gone.md"}, "docs/gone.md"),
        ({"path": "docs"}, "Git says"),
        ({"lines": [6, 60]}, "beyond its 7 lines"),
        ({"bytes": 5}, "the pointer says 5"),
    ],
)
def test_a_case_that_cannot_be_had_is_named_and_counted_apart(project, origin, pointer, change, reason):
    lost = committed(origin, FLAWED.replace("orders", "parcels")) | {"id": "lost"} | change
    report = scores(project, [lost, pointer], "--no-revise")
    assert (report["exit_code"], report["not_fetched"]) == (3, ["lost"])
    assert (counts(report["recall_counts"]), counts(report["false_pass_counts"])) == ((1, 1, 1), (0, 1, 1))
    (line,) = report["no_result"]
    assert line.startswith("lost was not fetched.") and reason in line


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_every_report_has_the_credit_and_the_missing_case(project, pointer, format):
    lost = pointer | {"id": "lost", "path": "gone.md"}
    for cases in ([pointer, lost], [lost]):
        done = run(project, cases, "--no-revise", "--format", format)
        assert done.exit_code == 3
        assert "lost was not fetched" in done.stdout and "contributors" in done.stdout


def test_a_dry_run_says_what_it_leaves_out(project, script, pointer):
    lost = pointer | {"id": "lost", "path": "gone.md"}
    some, none = run(project, [pointer, lost], "--dry-run"), run(project, [lost], "--dry-run")
    assert (some.exit_code, none.exit_code, script.calls) == (3, 2, [])
    assert "lost was not fetched" in some.stdout and "lost was not fetched" in none.stderr


def test_git_has_a_deadline(project, pointer, monkeypatch):
    monkeypatch.setattr(fetch, "DEADLINE_SECONDS", 0)
    assert "did not finish" in scores(project, [pointer])["no_result"][0]


@pytest.mark.parametrize(("lines", "repaired"), [([6, 6], True), ([3, 3], False)])
def test_a_repair_is_an_edit_at_the_lines(project, script, origin, lines, repaired):
    saved = "\ufeff" + FLAWED.replace("\n\n", "\n\f\n").replace("\n", "\r\n")
    pointer = committed(origin, saved) | {"lines": lines}
    script.on("review", objects(ON_DROP), model="plan").on("revise", replies.revision((DROP, KEEP)))
    script.on("check", replies.check(holds=False))
    (defect,) = scores(project, [pointer])["cases"][0]["defects"]
    assert (defect["found"], defect["repaired"]) == (True, repaired)


def test_a_defect_that_several_seats_state_counts_once(project, script, pointer):
    again = replies.finding(BESIDE["quote"], "Customers get no notice.")
    script.on("review", objects(BESIDE), model="security").on("review", objects(again), model="architect")
    twin = {replies.id_of(again): replies.id_of(BESIDE)}
    script.on(
        "triage", lambda c: {"decisions": [replies.decision(i, duplicate_of=twin.get(i)) for i in c.ids]}
    )
    (case,) = scores(project, [pointer], "--no-revise")["cases"]
    assert (len(case["flawed"]["blockers"]), len(case["flawed"]["defects"]), case["other_defects"]) == (
        3,
        2,
        1,
    )


@pytest.mark.parametrize(("rating", "recall"), [("high", 1), ("medium", 0)])
def test_a_raised_point_counts_for_the_loop_and_not_for_its_seat(project, script, pointer, rating, recall):
    script.on("review", objects(ON_DROP | {"severity": "medium"}), model="plan")
    script.on("triage", replies.triage(severity=rating)).on("revise", replies.revision((DROP, KEEP)))
    script.on("check", replies.check(holds=False))
    report = scores(project, [pointer])
    assert (report["recall"], report["revision"]["repaired"]["count"]) == (recall, recall)
    assert [blocker["raised"] for blocker in report["cases"][0]["flawed"]["blockers"]] == [True] * recall
    found = {name: (arm["recall"]["count"], arm["false_pass"]["count"]) for name, arm in arms(report).items()}
    assert (found["plan"], found["Whole loop"]) == ((0, 1), (recall, 1 - recall))


def test_a_miss_names_the_blocker_at_its_place(project, script, pointer):
    vague = replies.finding(DROP, "Nothing can be got back afterwards.")
    script.on("review", objects(vague), model="plan")
    said = " ".join(run(project, [pointer], "--no-revise").stdout.split())
    assert "recall 0%" in said and f"quoted by {replies.id_of(vague)}" in said


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"repo": "runbooks"}, "OWNER/NAME"),
        ({"repo": "https://me:word@example.com/runbooks"}, "no login"),
        ({"commit": "main"}, "40 hex digits"),
        ({"path": "../move.md"}, "repository's root"),
        ({"lines": [6, 5]}, "first line and then the last"),
        ({"id": "Early-Drop"}, "used 2 times"),
        ({"line": 6}, "line"),
    ],
)
def test_a_malformed_pointer_stops_the_command_before_git_runs(project, pointer, change, complaint):
    done = run(project, [pointer, pointer | {"id": "other"} | change])
    assert done.exit_code == 2
    assert complaint in " ".join(done.stderr.split()) and "Fetching" not in done.stderr


def test_the_labels_cannot_be_context(project, pointer):
    assert "show the panel the answers" in run(project, [pointer], "--context", "real.yaml").stderr


@pytest.mark.parametrize("name", ["defects", "errata"])
def test_the_shipped_sets_are_known_by_name(project, origin, name):
    report = json.loads(project.run("eval", name, "--format", "json").stdout)
    assert (report["exit_code"], len(report["not_fetched"]), report["recall"]) == (3, 12, None)
    assert "model-labelled" in report["credit"]


def test_only_the_chosen_case_is_fetched(project, pointer):
    lost = pointer | {"id": "lost", "repo": "acme/gone"}
    assert scores(project, [pointer, lost], "--case", "early-drop", "--no-revise")["exit_code"] == 0
