import json
import sqlite3

import pytest

from consensus.evaluation.scoring import rate
from consensus.llm.journal import JournalEntry
from consensus.paths import data_home, shipped
from tests.evaluation.cases import CLOSED, DROP, KEEP, ON_DROP, ON_PORT, OPEN, STOP, known_panel, objects
from tests.support import replies
from tests.support.project import SEATS, seat
from tests.support.script import failure

PRICED = {"input_cost_per_token": 1e-6, "output_cost_per_token": 1e-5}


def counts(share):
    return share["count"], share["total"], share["apart"]


def arms(report):
    return {arm["name"]: arm for arm in report["comparison"]}


def test_a_panel_with_a_known_score_gets_exactly_that_score(evaluate, script):
    known_panel(script)
    report = evaluate("--no-revise")
    assert (report["recall"], report["false_pass_rate"], report["false_fail_rate"]) == (0.5, 0.5, 0.5)
    assert (report["format"], report["exit_code"], report["revision"]) == (1, 0, None)
    assert counts(report["recall_counts"]) == (2, 4, 0)
    assert {
        name: (
            arm["recall"]["count"],
            arm["false_pass"]["count"],
            arm["false_fail"]["count"],
            arm["only_found"],
        )
        for name, arm in arms(report).items()
    } == {
        "architect": (0, 2, 1, []),
        "security": (1, 1, 0, ["orders/open-port"]),
        "plan": (1, 1, 0, ["orders/early-drop"]),
        "Required seats together": (2, 1, 1, []),
        "Whole loop": (2, 1, 1, []),
    }
    matched = [defect["objections"] for defect in report["cases"][0]["defects"]]
    assert matched == [[replies.id_of(ON_DROP)], [replies.id_of(ON_PORT)]]


def test_a_known_score_on_the_shipped_corpus(project, script):
    """One seat gives the recorded review of three cases, and finds nothing in the other six."""
    known = sorted(shipped("corpus").glob("runbook-*"))

    def review(call):
        for case in known:
            if (case / "flawed.md").read_text("utf-8").strip() in call.text:
                recorded = json.loads((case / "flawed.review.json").read_bytes())["objections"]
                return replies.review(*({"category": "plan", **each} for each in recorded))
        return replies.review()

    script.on("review", review, model="plan")
    report = json.loads(project.run("eval", "--no-revise", "--format", "json").stdout)
    assert (report["recall"], report["false_pass_rate"], report["false_fail_rate"]) == (15 / 45, 6 / 9, 0)


@pytest.mark.parametrize(
    ("count", "total", "interval"), [(0, 10, (0, 0.2775)), (5, 10, (0.2366, 0.7634)), (9, 9, (0.7009, 1))]
)
def test_wilson_intervals(count, total, interval):
    assert rate([True] * count + [False] * (total - count) + [None]).interval == interval


def test_a_run_with_no_result_is_neither_a_pass_nor_a_miss(evaluate, script):
    known_panel(script)
    script.on(
        "review", lambda c: failure() if "Move parcels" in c.text else replies.review(), model="architect"
    )
    report = evaluate()
    assert (report["exit_code"], report["recall"], report["false_pass_rate"]) == (3, 1, 0)
    assert counts(report["recall_counts"]) == (2, 2, 2)
    assert counts(report["false_fail_counts"]) == (0, 1, 1)
    assert [line.partition(":")[0] for line in report["no_result"]] == ["parcels/flawed", "parcels/clean"]


def test_nothing_measured_is_null(project, evaluate, script):
    script.on("review", failure())
    report = evaluate()
    assert (report["recall"], report["false_pass_rate"], report["false_fail_rate"]) == (None, None, None)
    assert project.run("eval", "cases", "--format", "html").exit_code == 3


def test_an_advisory_seat_is_scored_apart_from_the_panel(project, evaluate, script):
    project.configure(
        reviewers=[seat("plan"), seat("security", gate="advisory"), seat("code", gate="advisory")]
    )
    known_panel(script)
    script.on("review", failure(), model="code")
    report = evaluate("--no-revise")
    assert (report["exit_code"], report["recall"]) == (0, 0.25)
    assert counts(arms(report)["security"]["recall"]) == (1, 4, 0)
    assert counts(arms(report)["code"]["recall"]) == (0, 0, 4)


def test_a_withdrawn_blocker_was_stated_but_stops_nothing(evaluate, script):
    known_panel(script)
    script.on("triage", replies.triage("dismiss")).on("check", replies.check(holds=False))
    report = evaluate()
    assert (report["recall"], report["false_pass_rate"], report["false_fail_rate"]) == (0.5, 1, 0)
    assert arms(report)["Whole loop"]["recall"]["count"] == 0


def test_a_repair_needs_an_edit_at_the_defect_as_well_as_the_panels_word(evaluate, script):
    known_panel(script)
    script.on("review", objects(ON_PORT, DROP), model="security").on("check", replies.check(holds=False))
    script.on("revise", replies.revision((DROP, KEEP), ("Start the workers.", "Start them.")))
    report = evaluate("--case", "Orders")
    (case,) = report["cases"]
    assert {blocker["status"] for blocker in case["flawed"]["blockers"]} == {"fixed"}
    assert [defect["repaired"] for defect in case["defects"]] == [True, False]
    assert (case["flawed"]["verdict"], report["false_pass_rate"]) == ("PASS", 0)
    revision = report["revision"]
    assert (revision["lines_changed"], revision["lines_changed_elsewhere"]) == (2, 1)
    assert (revision["mean_rounds"], revision["passed_unrepaired"]["count"]) == (1.5, 1)


def test_a_later_round_counts_only_for_the_loop(evaluate, script):
    script.on("review", objects(ON_DROP), model="plan")
    script.on("review", objects(ON_PORT, KEEP), model="security").on("check", replies.check(holds=False))
    script.on("revise", lambda call: replies.revision((DROP, KEEP) if DROP in call.text else (OPEN, CLOSED)))
    report = evaluate()
    assert (report["recall"], arms(report)["Whole loop"]["recall"]["value"]) == (0.5, 1)
    assert report["revision"]["repaired"]["value"] == 1


def test_a_clean_document_that_passes_only_after_an_edit_is_a_false_fail(evaluate, script):
    known_panel(script)
    script.on("check", replies.check(holds=False)).on("revise", replies.revision((STOP, "Announce it.")))
    report = evaluate("--case", "parcels")
    assert (report["cases"][0]["clean"]["verdict"], report["false_fail_rate"]) == ("PASS", 1)
    assert report["revision"]["lines_changed_elsewhere"] == 1


def test_a_journal_filled_by_review_answers_for_free_and_keeps_the_cost(project, evaluate, script):
    project.configure(reviewers=[seat(name, **PRICED) for name in SEATS], triage=PRICED, reviser=PRICED)
    known_panel(script)
    project.run("review", "cases", "--include", "*.md")
    script.calls.clear()
    resumed = evaluate()
    assert not script.calls
    assert (resumed["usage"]["calls"], resumed["usage"]["cost_usd"]) == (0, 0)
    assert arms(resumed)["plan"]["cost"] == {"answers": 4, "tokens": 4400, "usd": 0.008}
    fresh = evaluate("--fresh")
    assert resumed["cost"] == fresh["cost"]
    assert fresh["cost"]["usd"] == pytest.approx(fresh["usage"]["cost_usd"])
    assert resumed["comparison"] == fresh["comparison"]


def test_an_older_journal_entry_answers_at_an_unknown_cost(project, evaluate, script, monkeypatch):
    project.configure(reviewers=[seat("plan", **PRICED)])
    with monkeypatch.context() as older:
        older.setattr(
            JournalEntry, "model_dump_json", lambda self: json.dumps(self.model_dump(exclude={"tokens"}))
        )
        evaluate()
    report = evaluate()
    assert (report["usage"]["calls"], report["cost"]) == (0, {"answers": 4, "tokens": None, "usd": None})


def test_earlier_blockers_are_not_read_and_none_are_stored(project, evaluate, script):
    known_panel(script)
    evaluate()
    assert {path.stem for path in data_home().iterdir()} == {"journal"}
    assert not (project.root / ".consensus").exists()
    assert project.run("review", "cases/orders/flawed.md").exit_code == 1
    with sqlite3.connect(data_home() / "blockers.sqlite") as db:
        stored = list(db.iterdump())
        for name in SEATS:
            script.on("review", replies.review(), model=name)
        assert evaluate("--fresh")["false_pass_rate"] == 1
        assert list(db.iterdump()) == stored
    db.close()


def test_no_label_reaches_the_panel(project, evaluate, script):
    known_panel(script)
    evaluate()
    assert {call.step for call in script.calls} == {"review", "triage", "revise"}
    for word in ("flawed", "clean", "early-drop", "rollback is impossible", "truth.yaml"):
        assert not any(word in call.text for call in script.calls), word
    done = project.run("eval", "cases", "--context", "cases/orders/truth.yaml")
    assert done.exit_code == 2
    assert "part of a case" in done.stderr


def test_a_spent_budget_is_no_result(project, evaluate, script):
    project.configure(reviewers=[seat("plan", **PRICED)], triage=PRICED, reviser=PRICED)
    report = evaluate("--budget", "0")
    assert (report["exit_code"], len(report["no_result"]), script.calls) == (3, 4, [])
