from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from consensus.core.gate import Judgement, exit_code, judge, vote, worst_exit_code
from tests.core.builders import ADVISER, PLAN, SECURITY, finding, raised, seat, seeded, with_status

BALLOTS = [*product(["required", "advisory"], ["PASS", "FAIL", "NO_RESULT"]), ("off", "OFF")]


def table(votes):
    """The documented table, row by row."""
    required = [vote for gate, vote in votes if gate == "required"]
    advisory = [vote for gate, vote in votes if gate == "advisory"]
    if required.count("PASS") == len(required):
        return "PASS", False, "FAIL" in advisory
    if "FAIL" in required and "PASS" in required:
        return "FAIL", False, True
    if "FAIL" in required:
        return "FAIL", False, "PASS" in advisory
    return "FAIL", True, "FAIL" in advisory and "PASS" in required + advisory


@pytest.mark.parametrize("size", range(1, 6))
def test_every_panel_follows_the_table(size):
    for votes in product(BALLOTS, repeat=size):
        if any(gate == "required" for gate, _ in votes):
            verdict, incomplete, flag = table(votes)
            assert judge(votes) == (verdict, incomplete, flag), votes
            assert judge(votes, disputed=True) == (verdict, incomplete, True), votes


@seeded
@given(st.lists(st.sampled_from(BALLOTS[:3]), min_size=1), st.lists(st.sampled_from(BALLOTS[3:])))
def test_only_required_seats_decide(required, others):
    assert judge(others + required)[:2] == judge(required)[:2] == table(required)[:2]


@pytest.mark.parametrize("votes", [[], [("advisory", "PASS")], [("off", "OFF")]])
def test_a_panel_without_a_required_seat_has_no_verdict(votes):
    with pytest.raises(ValueError, match="required"):
        judge(votes)


@pytest.mark.parametrize("has_result", [True, False])
@pytest.mark.parametrize("status", ["open", "accepted", "deferred", "disputed"])
def test_a_standing_blocker_fails_its_own_seat_on_any_text(status, has_result):
    ledger = with_status(raised(), status)
    assert vote(PLAN, ledger, "v2", has_result=has_result) == "FAIL"
    assert vote(SECURITY, ledger, "v2", has_result=has_result) == ("PASS" if has_result else "NO_RESULT")


@pytest.mark.parametrize(
    ("status", "on_another_text"), [("fixed", "NO_RESULT"), ("withdrawn", "NO_RESULT"), ("waived", "PASS")]
)
def test_a_closed_blocker_passes_on_the_text_that_was_checked(status, on_another_text):
    ledger = with_status(raised(), status)
    assert vote(PLAN, ledger, "v1", has_result=True) == "PASS"
    assert vote(PLAN, ledger, "v2", has_result=True) == on_another_text


def test_an_advisory_blocker_counts_for_the_text_it_was_raised_on():
    ledger = raised(by=ADVISER)
    assert [vote(ADVISER, ledger, text, has_result=True) for text in ("v1", "v2")] == ["FAIL", "PASS"]


def test_minor_points_and_seats_that_are_off():
    minor = with_status(raised(finding("medium")), "deferred")
    assert vote(PLAN, minor, "v1", has_result=True) == "PASS"
    assert vote(seat(gate="off"), {}, "v1", has_result=False) == "OFF"


@pytest.mark.parametrize(
    ("verdict", "incomplete", "codes"),
    [("PASS", False, [0, 4]), ("FAIL", False, [1, 1]), ("FAIL", True, [3, 3])],
)
def test_exit_codes(verdict, incomplete, codes):
    judgement = Judgement(verdict, incomplete, disagreement=True)
    assert [exit_code(judgement, in_file=in_file) for in_file in (True, False)] == codes


def test_the_worst_exit_code_of_several():
    order = [2, 1, 3, 4, 0]
    for start, worst in enumerate(order):
        assert {worst_exit_code(codes) for codes in permutations(order[start:])} == {worst}
