import pytest

from consensus.core.result import Spend
from consensus.reports import wording
from consensus.reports.outline import sections
from tests.reports.samples import RAISED, REVISED, change, minor, objection, result, seat

ABSENT = {"seats": [seat("security"), seat(vote="NO_RESULT", error="Timed out.")], "verdict": "FAIL"}


@pytest.mark.parametrize(
    ("run", "verdict", "advice"),
    [
        (result(), "PASS", "Nothing to fix"),
        (result(minor(1)), "PASS", "points that remain"),
        (result(disagreement_flag=True), "PASS", "advisory seat objects"),
        (result(written=True, **REVISED), "PASS (revised)", "now in your file"),
        (result(exit_code=4, **REVISED), "PASS (revision only)", "consensus apply"),
        (result(exit_code=4), "PASS (earlier text only)", "changed during the run"),
        (result(exit_code=3, stop_reason="incomplete", **ABSENT), "FAIL (incomplete)", "not complete"),
        (result(exit_code=3, stop_reason="budget", **ABSENT), "FAIL (incomplete)", "budget"),
        (result(objection(), stop_reason="budget"), "FAIL", "budget ran out. Fix"),
        (result(objection(), stop_reason="incomplete"), "FAIL", "defect and the cause"),
        (result(objection(question="Who?"), stop_reason="needs_human"), "FAIL", "answers"),
        (result(objection(status="disputed"), stop_reason="needs_human"), "FAIL", "left this to you"),
        (result(objection(), stop_reason="round_cap"), "FAIL", "--max-rounds"),
        (result(objection(), stop_reason="stalled", **REVISED), "FAIL", "revision did not pass"),
        (result(objection()), "FAIL", "--no-revise"),
    ],
)
def test_each_ending_has_its_own_verdict_and_advice(run, verdict, advice):
    assert wording.headline(run).verdict == verdict
    assert advice in wording.next_step(run).advice


def test_no_flag_is_advised_where_it_cannot_be_used():
    assert "--" not in wording.next_step(result(objection(), mode="audit")).advice
    assert "--" not in wording.next_step(result(path="<stdin>", exit_code=4, **REVISED)).advice


def test_next_step_names_absent_seats_questions_and_the_revision():
    step = wording.next_step(result(objection(question="Who?"), **ABSENT, **REVISED))
    assert step.details == [
        "No result from plan: Timed out.",
        "OBJ-00000001 asks: Who?",
        "To answer or decide as it runs: review the file with `--interactive`",
        "To overrule a defect on the record: `consensus waive OBJ-00000001 --reason TEXT`",
    ]
    assert step.revision == REVISED["final_path"]
    assert wording.next_step(result(written=True, **REVISED)).revision is None


@pytest.mark.parametrize(
    ("cost", "shown"),
    [(None, "unknown"), (0, "$0.00"), (1e-6, "under $0.0001"), (0.002, "$0.0020"), (2, "$2.00")],
)
def test_only_a_free_run_costs_nothing(cost, shown):
    assert wording.cost_line(Spend(calls=1, cost_usd=cost)).endswith(f"cost {shown}")


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({}, "line 3"),
        ({"final_line": 4}, "line 3 (4 in the revision)"),
        ({"final_line": None}, "line 3 (changed in the revision)"),
        ({"line_in_revision": True}, "line 3 of the revision"),
        ({"line_in_revision": True, "final_line": None}, "line 3 of an earlier revision"),
        ({"line": None}, "quote not found"),
        ({"line": None, "status": "fixed"}, "in an earlier version"),
        ({"line": None, "quote_repeated": True}, "quote on several lines"),
        ({"line": None, "quote": ""}, "no quote"),
    ],
)
def test_a_line_says_which_text_it_counts_in(fields, shown):
    assert wording.place(objection(**fields), revised=True) == shown


@pytest.mark.parametrize(
    ("served", "shown"), [("openai/plan", None), ("plan", None), (None, None), ("lan", "lan")]
)
def test_served_model_is_shown_when_it_differs(served, shown):
    assert wording.substitute_model(seat(served_model=served)) == shown


def test_a_shared_ruling_is_said_once_but_each_check_and_a_reopening_are_kept():
    history = [
        RAISED,
        change("review", "open", "Raised as high.", seat="code"),
        *(change("triage", "accepted", "Real.", seat=name) for name in ("plan", "code")),
        *(change("check", "fixed", "Gone.", 2, name) for name in ("plan", "code")),
        change("review", "open", "Raised again.", 3),
    ]
    (item,) = sections(result(objection(seats=["plan", "code"], history=history)), verbose=True)["History"]
    assert [line.label for line in item.lines] == [
        "OBJ-00000001 (high, accepted; plan, code)",
        "Round 1, triage (accepted)",
        "Round 2, check by plan (fixed)",
        "Round 2, check by code (fixed)",
        "Round 3, review by plan",
    ]


def test_a_stalled_run_says_how_to_ask_again():
    assert "--fresh asks again" in wording.next_step(result(objection(), stop_reason="stalled")).advice


def test_each_blocker_is_placed_against_the_last_run():
    found = [
        objection(1, previously="accepted", status="fixed"),
        objection(2, previously="open", status="withdrawn"),
        objection(3, previously="disputed"),
        objection(4, previously="fixed"),
        objection(5),
        objection(6, previously="fixed", status="fixed"),
        minor(7),
    ]
    items = sections(result(*found))["Since the last run"]
    assert {item.name: item.facts for item in items} == {
        "Fixed:": "1 (OBJ-00000001)",
        "Withdrawn or waived:": "1 (OBJ-00000002)",
        "Still standing:": "1 (OBJ-00000003)",
        "Standing again:": "1 (OBJ-00000004)",
        "New:": "1 (OBJ-00000005)",
        "Closed earlier:": "1",
    }
