from itertools import permutations

import pytest

from consensus.core.gate import vote
from consensus.core.triage import (
    agenda,
    apply_policy,
    awaiting_confirmation,
    awaiting_triage,
    confirm_dismissals,
    needs_triage,
)
from tests.core import builders as make
from tests.core.builders import (
    ADVISER,
    AUDITOR,
    ID,
    PLAN,
    SECURITY,
    decided,
    decision,
    finding,
    only,
    raised,
    rulings,
    settled,
    triaged,
)

OTHER = make.id_of("Other.")
BOTH = raised(finding(), finding(claim="Other."))
POLICY = make.panel().policy
NO_RAISING = {"raise_severity": False}


def ruled(*findings, by=PLAN, **policy):
    return apply_policy(raised(*findings, by=by), make.panel(**policy), 1)


def links(ledger):
    return {entry.id: entry.duplicate_of for entry in ledger.values()}


@pytest.mark.parametrize(
    ("seat", "severity", "category", "policy", "status"),
    [
        (PLAN, "critical", "code", {}, "accepted"),
        (PLAN, "critical", "plan", {"auto_accept_severity": "none"}, "open"),
        (PLAN, "high", "plan", {"auto_accept_severity": "high"}, "accepted"),
        (PLAN, "high", "code", {"defer_threshold": "critical"}, "open"),
        (PLAN, "high", "plan", NO_RAISING, "open"),
        (PLAN, "medium", "plan", {"auto_accept_severity": "low"}, "open"),
        (PLAN, "medium", "code", {}, "open"),
        (PLAN, "medium", "plan", {"defer_threshold": "high"}, "dismissed"),
        (PLAN, "medium", "plan", NO_RAISING, "deferred"),
        (PLAN, "medium", "code", NO_RAISING, "dismissed"),
        (PLAN, "medium", "code", {**NO_RAISING, "auto_dismiss_role_mismatch": False}, "deferred"),
        (AUDITOR, "medium", "code", NO_RAISING, "deferred"),
        (PLAN, "low", "plan", {}, "dismissed"),
        (PLAN, "low", "plan", {"defer_threshold": "low"}, "open"),
        (ADVISER, "critical", "code", {}, "deferred"),
        (ADVISER, "medium", "plan", {}, "deferred"),
    ],
)
def test_policy(seat, severity, category, policy, status):
    ledger = ruled(finding(severity, category=category), by=seat, **policy)
    assert only(ledger).status == status
    assert bool(awaiting_triage(ledger)) == (status == "open")


@pytest.mark.parametrize(
    ("said", "action", "rated", "status", "severity", "stands"),
    [
        ("critical", "dismiss", "low", "accepted", "critical", True),
        ("critical", "defer", "high", "accepted", "critical", True),
        ("high", "accept", "high", "accepted", "high", True),
        ("high", "accept", "critical", "accepted", "critical", True),
        ("high", "defer", "high", "deferred", "high", True),
        ("high", "dismiss", "low", "open", "high", True),
        ("high", "dismiss", "critical", "open", "high", True),
        ("high", "accept", "medium", "open", "high", True),
        ("high", "defer", "low", "open", "high", True),
        ("medium", "accept", "high", "accepted", "high", True),
        ("medium", "defer", "critical", "deferred", "critical", True),
        ("medium", "dismiss", "low", "dismissed", "medium", False),
        ("medium", "dismiss", "high", "dismissed", "medium", False),
        ("medium", "accept", "medium", "deferred", "medium", False),
        ("medium", "defer", "low", "deferred", "medium", False),
    ],
)
def test_what_the_seat_said_and_what_triage_says(said, action, rated, status, severity, stands):
    ledger = decided(raised(finding(said)), decision(action, severity=rated))
    assert (only(ledger).status, only(ledger).severity, only(ledger).stands) == (status, severity, stands)
    assert bool(awaiting_confirmation(ledger)) == (status == "open")
    assert not awaiting_triage(ledger)
    assert vote(PLAN, ledger, "v1", has_result=True) == ("FAIL" if stands else "PASS")


def test_a_blocker_keeps_the_graver_rating():
    ledger = decided(raised(finding("critical")), decision("accept"), auto_accept_severity="none")
    assert (only(ledger).status, only(ledger).severity) == ("accepted", "critical")


@pytest.mark.parametrize(
    ("seat", "rated", "policy", "status"),
    [
        (PLAN, "medium", {}, "dismissed"),
        (PLAN, "medium", {"auto_dismiss_role_mismatch": False}, "deferred"),
        (AUDITOR, "medium", {}, "deferred"),
        (PLAN, "high", {}, "accepted"),
    ],
)
def test_only_a_minor_point_is_dismissed_for_lying_outside_the_role(seat, rated, policy, status):
    ledger = raised(finding("medium", category="code"), by=seat)
    assert only(decided(ledger, decision("accept", severity=rated), **policy)).status == status


def test_a_raised_point_keeps_the_seats_rating_in_its_history():
    history = only(decided(raised(finding("medium")), decision("accept"))).history
    assert [change.reason for change in history] == [
        "Raised as medium.",
        "Raised from medium to high. Weighed.",
    ]


@pytest.mark.parametrize(("severity", "voted"), [("high", "FAIL"), ("medium", "NO_RESULT")])
def test_a_point_that_triage_skips_allows_no_pass(severity, voted):
    ledger = decided(raised(finding(severity)))
    assert [vote(seat, ledger, "v1", has_result=True) for seat in (PLAN, SECURITY)] == [voted, "PASS"]


@pytest.mark.parametrize(("again", "examined"), [("medium", False), ("high", True)])
def test_a_repeat_keeps_its_ruling_unless_the_seat_now_calls_it_a_blocker(again, examined):
    ledger = decided(raised(finding("medium")), decision("dismiss"))
    ledger = decided(settled(ledger, [(PLAN, [finding(again)])], round=2), decision("accept"), round=2)
    assert only(ledger).status == ("accepted" if examined else "dismissed")


@pytest.mark.parametrize(("again", "stands"), [("medium", False), ("high", True)])
def test_so_does_a_rewording(again, stands):
    ledger = decided(raised(finding("medium")), decision("accept", severity="medium"))
    ledger = settled(ledger, [(PLAN, [finding(again, "Other.")])], round=2)
    assert decided(ledger, decision("accept", OTHER, ID), round=2)[OTHER, "plan"].stands == stands


def test_a_waiver_of_its_original_keeps_no_point_from_being_raised():
    entry = only(decided(raised(finding("medium")), decision("accept", ID, OTHER), waived=[OTHER]))
    assert (entry.stands, entry.duplicate_of) == (True, OTHER)


@pytest.mark.parametrize(("holds", "status"), [(False, "withdrawn"), (True, "disputed"), (None, "open")])
def test_a_dismissal_needs_the_check(holds, status):
    assert only(confirm_dismissals(triaged("dismiss"), rulings(holds), "v1", 1)).status == status


def test_a_check_withdraws_only_its_own_seats_dismissed_blockers():
    assert only(confirm_dismissals(triaged("accept"), rulings(False), "v1", 1)).stands
    assert only(confirm_dismissals(triaged("dismiss"), rulings(False, seat="security"), "v1", 1)).stands


def test_ids_that_were_not_asked_about_are_ignored():
    ledger = ruled(finding("low"), finding(claim="Other."))
    assert decided(ledger, decision("accept"), decision("dismiss", "OBJ-00000000")) == ledger


def test_an_advisory_point_is_never_raised():
    assert not only(decided(raised(finding("medium"), by=ADVISER), decision("accept"))).blocker


@pytest.mark.parametrize(
    ("severities", "waived", "needed"),
    [
        (["low", "low"], [], False),
        (["medium"], [], True),
        (["critical"], [], False),
        (["critical", "low"], [], False),
        (["critical", "critical"], [], True),
        (["critical"], [OTHER], True),
    ],
)
def test_triage_is_called_only_to_rule_or_to_group(severities, waived, needed):
    ledger = ruled(*(finding(severity, f"Claim {n}.") for n, severity in enumerate(severities)))
    assert needs_triage(ledger, POLICY, waived, 1) == needed


def test_the_agenda_is_in_the_order_of_the_ids_and_shows_earlier_rulings_apart():
    claims = ["A.", "B.", "C."]
    findings = [*map(finding, ("critical", "high", "medium"), claims), finding("low", "D.")]
    earlier = decided(raised(finding("medium")), decision("dismiss"))
    for order in permutations(findings):
        ledger = settled(earlier, [(PLAN, order), (ADVISER, [finding(claim="E.")])], round=2)
        asked, shown = agenda(apply_policy(ledger, make.panel(), 2), (), POLICY, 2)
        assert [entry.id for entry in asked] == sorted(map(make.id_of, claims))
        assert [entry.id for entry in shown] == [ID]


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_of_several_decisions_on_one_id_acceptance_as_a_blocker_wins(order):
    made = [decision("accept"), decision("accept", severity="low"), decision("defer"), decision("dismiss")]
    assert only(decided(raised(), *(made[n] for n in order))).status == "accepted"


def test_a_duplicate_of_an_accepted_blocker_is_accepted_even_if_dismissed():
    ledger = decided(BOTH, decision("dismiss", OTHER, ID), decision("accept"))
    assert [(e.status, e.duplicate_of) for e in ledger.values()] == [("accepted", None), ("accepted", ID)]


def test_a_duplicate_closes_on_its_own():
    ledger = decided(BOTH, decision("dismiss"), decision("dismiss", OTHER, ID))
    ledger = confirm_dismissals(ledger, rulings(False), "v1", 1)
    assert [entry.stands for entry in ledger.values()] == [False, True]


def test_blockers_that_the_policy_accepted_are_grouped():
    ledger = raised(finding("critical"), finding("critical", "Other."))
    assert links(decided(ledger, decision("accept"), decision("dismiss", OTHER, ID))) == {ID: None, OTHER: ID}


def test_duplicates_form_no_ring():
    ledger = decided(BOTH, decision("accept", ID, OTHER), decision("accept", OTHER, ID))
    assert links(ledger) == {ID: None, OTHER: ID}


def test_the_original_of_a_group_is_a_blocker():
    ledger = raised(finding("medium"), finding(claim="Other."))
    ledger = decided(ledger, decision("accept", severity="medium"), decision("accept", OTHER, ID))
    assert links(ledger) == {ID: OTHER, OTHER: None}


@pytest.mark.parametrize("original", [ID, OTHER, "nonsense"])
def test_an_original_must_be_another_point_that_triage_sees(original):
    ledger = raised(finding(), finding("low", "Other."))
    assert links(decided(ledger, decision("accept", ID, original)))[ID] is None


@pytest.mark.parametrize(("severity", "original"), [("medium", None), ("high", ID)])
def test_a_minor_point_does_not_join_a_fixed_defect(severity, original):
    ledger = settled(make.fixed(), [(SECURITY, [finding(severity, "Other.")])], round=2)
    ledger = decided(ledger, decision("accept", OTHER, ID, severity), round=2)
    assert links(ledger)[OTHER] == original
