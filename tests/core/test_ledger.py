import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from consensus.core.gate import vote
from consensus.core.ledger import by_id, distinct, standing, updated
from consensus.core.objection import SEVERITIES, objection_id
from consensus.core.settle import awaiting_check
from consensus.core.triage import confirm_dismissals
from tests.core import builders as make
from tests.core.builders import ADVISER, ID, PLAN, SECURITY, finding, only, raised, seeded


def test_an_id_ignores_case_and_spacing_and_nothing_else():
    assert objection_id(" drop  THE\ntable.", "there is no backup.") == ID
    assert objection_id("a b", "c") != objection_id("a", "b c")
    assert objection_id("a", "b") == "OBJ-7e18f737"


def test_a_move_adds_to_the_history_and_leaves_the_old_ledger_alone():
    ledger = raised()
    moved = updated(ledger, [only(ledger).moved("accepted", round=2, by="triage", reason="Real.")])
    assert [(c.round, c.status, c.by) for c in only(moved).history] == [
        (1, "open", "review"),
        (2, "accepted", "triage"),
    ]
    assert only(ledger).status == "open"


def test_only_required_blockers_stand_and_a_prompt_lists_an_id_once():
    reviews = [
        (PLAN, [finding(), finding("medium", "Minor.")]),
        (SECURITY, [finding()]),
        (ADVISER, [finding()]),
    ]
    ledger = make.settled({}, reviews)
    assert [entry.key for entry in standing(ledger)] == [(ID, "plan"), (ID, "security")]
    assert [entry.id for entry in distinct(standing(ledger))] == [ID]
    assert len(by_id(ledger.values())[ID]) == 3


def test_an_entry_survives_json():
    entry = only(make.fixed())
    assert type(entry).model_validate_json(entry.model_dump_json()) == entry


CLAIMS = ["One.", "Two."]
SEATS = [PLAN, SECURITY, ADVISER]
ids = st.sampled_from([make.id_of(claim) for claim in CLAIMS])
findings = st.lists(st.builds(finding, st.sampled_from(SEVERITIES), st.sampled_from(CLAIMS)), max_size=2)
answers = st.lists(st.sampled_from([False, True, None]), min_size=4, max_size=4)
actions = st.sampled_from(["dismiss", "accept", "defer"])
decisions = st.builds(make.decision, actions, ids, st.none() | ids, st.sampled_from(SEVERITIES))
rounds = st.tuples(st.tuples(*[findings | st.none()] * 3), answers, st.lists(decisions, max_size=3), answers)


def checks_of(answers):
    asked = [(make.id_of(claim), seat) for claim in CLAIMS for seat in ("plan", "security")]
    found = (make.rulings(holds, *key) for key, holds in zip(asked, answers, strict=True))
    return {key: ruling for rulings in found for key, ruling in rulings.items()}


SILENCE, NO, FAILED = ([], [], []), [False] * 4, [None] * 4
FIXED = [(([finding(claim="One.")], [], []), FAILED, [], FAILED), (SILENCE, NO, [], FAILED)]


@seeded
@example([*FIXED, (SILENCE, FAILED, [], FAILED)])
@example([*FIXED, ((None, [], []), [True] * 4, [], FAILED)])
@given(st.lists(rounds, min_size=1, max_size=4))
def test_no_run_loses_an_objection_or_passes_without_a_check(run):
    ledger, blockers = {}, set()
    for number, (replies, fix_answers, decided, dismissal_answers) in enumerate(run, 1):
        text, before = f"v{number}", ledger
        reviews = [(seat, found) for seat, found in zip(SEATS, replies, strict=True) if found is not None]
        fixes, dismissals = checks_of(fix_answers), checks_of(dismissal_answers)
        ledger = make.decided(make.settled(ledger, reviews, fixes, round=number), *decided, round=number)
        ledger = confirm_dismissals(ledger, dismissals, text, number)

        said = [((make.id_of(f.claim), seat.name), f) for seat, found in reviews for f in found]
        assert set(ledger) == set(before) | {key for key, _ in said}
        assert all(ledger[key].history[: len(old.history)] == old.history for key, old in before.items())
        assert all(entry.history[-1].status == entry.status for entry in ledger.values())
        assert not [key for key, _ in said if ledger[key].status == "fixed"]
        blockers |= {key for key, f in said if f.severity in ("critical", "high")}
        blockers |= {key for key, entry in ledger.items() if entry.blocker}
        for seat in (PLAN, SECURITY):
            if vote(seat, ledger, text, has_result=True) == "PASS":
                for key in (key for key in blockers if key[1] == seat.name):
                    assert any(key in checks and not checks[key].holds for checks in (fixes, dismissals))


@pytest.mark.parametrize(
    ("status", "asked"), [("accepted", True), ("fixed", True), ("withdrawn", True), ("waived", False)]
)
def test_a_changed_text_sends_every_unwaived_blocker_to_a_check(status, asked):
    ledger = make.with_status(raised(), status)
    assert bool(awaiting_check(ledger, "v2")) == asked
    assert not awaiting_check(ledger, "v1")
