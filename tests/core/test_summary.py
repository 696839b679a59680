from itertools import pairwise

import pytest

from consensus.core.artifact import Splice
from consensus.core.quotes import QuoteTracker
from consensus.core.result import SeatResult, StepSpend
from consensus.core.summary import diversity_warnings, objections, residual_risk, unresolved, usage
from consensus.core.triage import apply_policy
from tests.core import builders as make
from tests.core.builders import ADVISER, ID, PLAN, QUOTE, SECURITY, finding, raised, rulings, settled


def shown(ledger, texts=(QUOTE,), questions=None):
    return objections(
        ledger, QuoteTracker(texts, [[Splice(0, len(a), b)] for a, b in pairwise(texts)]), questions or {}
    )


def seat_result(served="gpt-5", gate="required", vote="PASS", error=None):
    return SeatResult(
        name="seat", role="plan", model="m", served_model=served, gate=gate, vote=vote, error=error
    )


def test_an_id_is_unresolved_while_any_seat_holds_it():
    ledger = settled({}, [(PLAN, [finding("critical")]), (SECURITY, [finding()])])
    found = shown(settled(ledger, [(PLAN, []), (SECURITY, [])], rulings(False), round=2))
    assert [(o.seats, o.status, o.severity) for o in found] == [(["plan", "security"], "open", "critical")]
    assert [(c.seat, c.status) for c in found[0].history] == [
        ("plan", "open"),
        ("security", "open"),
        ("plan", "fixed"),
    ]
    assert (unresolved(found), residual_risk(found, [])) == ([ID], [])


def test_an_advisory_seat_neither_hides_nor_makes_a_required_blocker():
    for severity, expected in (("high", [ID]), ("medium", [])):
        ledger = settled({}, [(ADVISER, [finding("critical")]), (PLAN, [finding(severity)])])
        assert unresolved(shown(apply_policy(ledger, make.panel(), 1))) == expected


def test_the_gravest_comes_first():
    found = shown(raised(finding("low", "A."), finding("high", "B."), finding("high", "C.")))
    assert [objection.claim for objection in found] == ["B.", "C.", "A."]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([f"\n{QUOTE}"], (2, False, 2)),
        ([QUOTE, f"\n\n{QUOTE}"], (1, False, 3)),
        ([QUOTE, "gone"], (1, False, None)),
        (["not yet", f"\n{QUOTE}"], (2, True, 2)),
        (["not yet", f"\n{QUOTE}", "gone"], (2, True, None)),
        (["never"], (None, False, None)),
    ],
)
def test_lines(texts, expected):
    (found,) = shown(raised(), texts)
    assert (found.line, found.line_in_revision, found.final_line) == expected
    assert unresolved([found]) == [ID]


def test_a_question_is_shown_while_its_blocker_stands():
    ledgers = raised(), make.fixed()
    assert [shown(ledger, questions={ID: "Who?"})[0].question for ledger in ledgers] == ["Who?", None]


@pytest.mark.parametrize(
    ("seat", "severity", "status", "kinds"),
    [
        (PLAN, "medium", "deferred", ["deferred"]),
        (PLAN, "medium", "open", ["deferred"]),
        (PLAN, "low", "dismissed", []),
        (PLAN, "high", "deferred", []),
        (PLAN, "high", "fixed", []),
        (PLAN, "high", "withdrawn", ["withdrawn"]),
        (PLAN, "high", "waived", ["waived"]),
        (ADVISER, "high", "deferred", ["advisory"]),
        (ADVISER, "high", "open", ["advisory"]),
    ],
)
def test_residual_risk(seat, severity, status, kinds):
    found = shown(make.with_status(raised(finding(severity), by=seat), status))
    assert [risk.kind for risk in residual_risk(found, [])] == kinds


def test_an_absent_advisory_seat_is_a_risk():
    seats = [seat_result(None, gate, "NO_RESULT", "timed out") for gate in ("advisory", "required")]
    assert [(r.kind, r.text) for r in residual_risk([], seats)] == [("absent_seat", "No result: timed out")]


@pytest.mark.parametrize(
    ("served", "warned"),
    [
        (["openai/gpt-5", "openrouter/openai/o3"], True),
        (["gpt-5", "claude-opus"], False),
        (["gpt-5", None], False),
    ],
)
def test_one_family_among_the_required_seats_is_a_warning(served, warned):
    seats = [*map(seat_result, served), seat_result("glm-5", "advisory")]
    assert bool(diversity_warnings(seats)) == warned


def test_usage_adds_up_and_an_unknown_cost_is_not_zero():
    known = StepSpend(step="review", seat="plan", model="m", calls=1, input_tokens=5, cost_usd=0.1)
    spent = usage([known] * 3 + [StepSpend(step="check", seat="plan", model="m", calls=1, cost_usd=None)])
    assert (spent.calls, spent.input_tokens, spent.cost_usd) == (4, 15, None)
    assert [(s.step, s.calls, s.cost_usd) for s in spent.steps] == [("review", 3, 0.3), ("check", 1, None)]
