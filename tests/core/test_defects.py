import pytest

from consensus.core.defects import defects_of, group_keys
from tests.reports.samples import RAISED, change, minor, objection

FIXED_IN_ROUND_2 = {"status": "fixed", "history": [RAISED, change("check", "fixed", "Gone.", round=2)]}


def named(number):
    return f"OBJ-{number:08x}"


def groups(*objections):
    return [[int(id[4:], 16) for id in defect.objection_ids] for defect in defects_of(objections)]


def test_chains_cycles_and_a_missing_original_are_grouped_and_none_is_lost():
    marks = {1: 2, 2: 3, 3: 1, 4: 99, 5: None, 6: 99, 7: 2}
    found = [objection(n, duplicate_of=other and named(other)) for n, other in marks.items()]
    assert groups(*found) == [[1, 2, 3, 7], [4, 6], [5]]


def test_a_long_chain_is_one_group():
    assert len(set(group_keys((str(n), str(n + 1)) for n in range(5000)).values())) == 1


@pytest.mark.parametrize("closed", ["fixed", "withdrawn", "waived"])
def test_a_defect_stands_while_one_of_its_blockers_does(closed):
    first = objection(1, status=closed, severity="critical")
    (defect,) = defects_of([first, objection(2, seats=["code"], duplicate_of=first.id)])
    assert (defect.stands, defect.id, defect.severity) == (True, named(2), "high")
    assert defect.seats == ["code", "plan"]


def test_an_advisory_blocker_or_a_minor_point_does_not_keep_a_defect_standing():
    advisory = objection(2, required=False, status="deferred", severity="critical", duplicate_of=named(1))
    (defect,) = defects_of([advisory, minor(3, duplicate_of=named(1)), objection(1, **FIXED_IN_ROUND_2)])
    assert (defect.id, defect.status, defect.severity, defect.stands) == (named(1), "fixed", "high", False)


def test_the_question_of_any_objection_is_the_defects():
    (defect,) = defects_of([objection(1), objection(2, duplicate_of=named(1), question="Who?")])
    assert (defect.id, defect.question) == (named(1), "Who?")


def test_an_objection_with_a_line_speaks_for_its_equals():
    assert groups(objection(1, line=None), objection(2, duplicate_of=named(1))) == [[2, 1]]


def test_those_that_stand_come_first_then_the_gravest():
    found = minor(1, line=9), objection(2, severity="critical", status="withdrawn"), objection(3)
    assert groups(*found, objection(4, severity="critical")) == [[4], [3], [2], [1]]


def test_a_point_that_triage_never_saw_joins_one_like_it_on_its_line():
    reworded = minor(2, claim="No backup is taken first, at all.")
    assert groups(reworded, objection(1)) == [[1, 2]]
    assert groups(reworded, minor(3)) == [[2, 3]]


@pytest.mark.parametrize(
    "fields", [{"line": 4}, {"line": None}, {"line_in_revision": True}, {"claim": "The table is misnamed."}]
)
def test_a_point_about_something_else_stays_apart(fields):
    assert groups(objection(1), minor(2, **fields)) == [[1], [2]]


def test_likeness_never_joins_required_blockers():
    assert groups(objection(1, history=[RAISED]), objection(2, history=[RAISED]), minor(3)) == [[1, 3], [2]]
    assert groups(objection(1), objection(2), minor(3, duplicate_of=named(2))) == [[1], [2, 3]]


def test_a_point_raised_on_the_mended_text_is_not_fixed_with_its_lookalike():
    late = objection(2, required=False, status="deferred", history=[change("review", "open", "Raised.", 2)])
    assert groups(objection(1, **FIXED_IN_ROUND_2), late, minor(3)) == [[1, 3], [2]]
