"""The scores, as pure functions of the runs and of what each blocker was found to state."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from consensus.core.panel import Panel, Seat
from consensus.evaluation.corpus import Case
from consensus.evaluation.matcher import Matcher
from consensus.evaluation.result import (
    Arm,
    Blocker,
    CaseResult,
    Cost,
    DefectResult,
    DocumentRun,
    Rate,
    Revisions,
)

_Z = 1.959964


def rate(trials: Iterable[bool | None]) -> Rate:
    """A trial of None was not measured."""
    outcomes = list(trials)
    count, apart = outcomes.count(True), outcomes.count(None)
    total = len(outcomes) - apart
    value, interval = (count / total, _wilson(count, total)) if total else (None, None)
    return Rate(count=count, total=total, apart=apart, value=value, interval=interval)


def with_excluded(share: Rate, more: int) -> Rate:
    return share.model_copy(update={"apart": share.apart + more})


def _wilson(count: int, total: int) -> tuple[float, float]:
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return round(max(0.0, centre - reach), 4), round(min(1.0, centre + reach), 4)


def total_cost(costs: Iterable[Cost]) -> Cost:
    parts = list(costs)
    tokens = [part.tokens for part in parts if part.tokens is not None]
    usd = [part.usd for part in parts if part.usd is not None]
    return Cost(
        answers=sum(part.answers for part in parts),
        tokens=sum(tokens) if len(tokens) == len(parts) else None,
        usd=round(sum(usd), 8) if len(usd) == len(parts) else None,
    )


class Grades(NamedTuple):
    """What the matcher or the judge made of a flawed document's run. A missing defect was not decided."""

    stated_by: Mapping[str, Collection[tuple[str, str]]]
    """For each defect, the blockers that state it, by id and seat."""
    repaired: Mapping[str, bool]


def repaired(stating: Sequence[Blocker], run: DocumentRun, *, edited: bool) -> bool:
    """The panel's own check is not enough, and neither is an edit. Duplicates must be fixed too."""
    ids = {blocker.id for blocker in stating if blocker.required}
    same = {id for defect in run.defects if ids & set(defect.objection_ids) for id in defect.objection_ids}
    statuses = {blocker.status for blocker in run.blockers if blocker.required and blocker.id in same}
    return edited and statuses - {"withdrawn"} == {"fixed"}


def case_result(case: Case, flawed: DocumentRun, clean: DocumentRun | None, grades: Grades) -> CaseResult:
    blockers = [
        b.model_copy(update={"defects": [d for d, by in grades.stated_by.items() if (b.id, b.seat) in by]})
        for b in flawed.blockers
    ]
    matcher = Matcher(case.flawed.text, case.defects)
    unmatched = {b.id: matcher.quoted(b) for b in blockers if b.required and b.round == 1 and not b.defects}
    results = []
    for defect in case.defects:
        stating = [blocker for blocker in blockers if defect.id in blocker.defects]
        first = [blocker for blocker in stating if blocker.round == 1]
        kept = any(blocker.required and blocker.status != "withdrawn" for blocker in stating)
        decided = defect.id in grades.stated_by
        results.append(
            DefectResult(
                id=defect.id,
                difficulty=defect.difficulty,
                found=any(blocker.required for blocker in first) if decided else None,
                objections=list(dict.fromkeys(blocker.id for blocker in first)),
                seats=list(dict.fromkeys(blocker.seat for blocker in first if not blocker.raised)),
                unmatched_at_place=[id for id, quoted in unmatched.items() if defect in quoted],
                found_by_loop=kept if decided else None,
                repaired=grades.repaired.get(defect.id),
            )
        )
    flawed = flawed.model_copy(update={"blockers": blockers})
    labelled = {blocker.id for blocker in blockers if blocker.defects}
    blocked = {b.id for b in blockers if b.required and b.round == 1 and b.status != "withdrawn"}
    others = sum(
        labelled.isdisjoint(d.objection_ids) and not blocked.isdisjoint(d.objection_ids)
        for d in flawed.defects
    )
    return CaseResult(name=case.name, defects=results, other_defects=others, flawed=flawed, clean=clean)


def comparison(cases: Sequence[CaseResult], panel: Panel, not_fetched: int) -> list[Arm]:
    """The whole loop is last. A case that was not fetched is one flawed document with one defect."""
    arms = [_alone(cases, seat) for seat in panel.called]
    arms.append(_first_round(cases, panel.required, name="Required seats together", kind="together"))
    if len(panel.called) > len(panel.required):
        arms.append(_first_round(cases, panel.called, name="With advisory seats", kind="with_advisory"))
    return [
        arm.model_copy(
            update={
                "recall": with_excluded(arm.recall, not_fetched),
                "false_pass": with_excluded(arm.false_pass, not_fetched),
            }
        )
        for arm in (*arms, _loop(cases))
    ]


def revisions(cases: Sequence[CaseResult], not_fetched: int) -> Revisions:
    runs = _complete(cases)
    return Revisions(
        repaired=with_excluded(
            rate(defect.repaired for case in cases for defect in case.defects), not_fetched
        ),
        passed_unrepaired=with_excluded(rate(map(_passed_unrepaired, cases)), not_fetched),
        lines_changed=sum(run.lines_changed for run in runs),
        lines_changed_elsewhere=sum(run.lines_changed_elsewhere for run in runs),
        clean_revised=rate(None if run.no_result else run.rounds > 1 for run in _clean(cases)),
        mean_rounds=fmean(run.rounds for run in runs) if runs else None,
    )


def _passed_unrepaired(case: CaseResult) -> bool | None:
    repairs = [defect.repaired for defect in case.defects]
    if None in repairs:
        return None
    return case.flawed.verdict == "PASS" and case.flawed.rounds > 1 and not all(repairs)


def _alone(cases: Sequence[CaseResult], seat: Seat) -> Arm:
    only = [f"{c.name}/{d.id}" for c in cases for d in c.defects if d.seats == [seat.name]]
    model = seat.models[0].id
    return _first_round(
        cases, [seat], name=seat.name, kind="seat", gate=seat.gate, model=model, only_found=only
    )


def _first_round(cases: Sequence[CaseResult], seats: Sequence[Seat], **fields: Any) -> Arm:
    """As if the first reviews of these seats went straight to the gate."""
    names = [seat.name for seat in seats]

    def measured(run: DocumentRun) -> bool:
        return not run.no_result and all(run.first_reviews[name].answered for name in names)

    def blocks(run: DocumentRun) -> bool:
        return any(b.round == 1 and b.seat in names and not b.raised for b in run.blockers)

    runs = list(filter(measured, _complete(cases)))
    return Arm(
        recall=rate(
            any(name in defect.seats for name in names)
            if measured(case.flawed) and defect.found is not None
            else None
            for case in cases
            for defect in case.defects
        ),
        false_pass=rate(not blocks(case.flawed) if measured(case.flawed) else None for case in cases),
        false_fail=rate(blocks(run) if measured(run) else None for run in _clean(cases)),
        documents=len(runs),
        cost=total_cost(run.first_reviews[name].cost for run in runs for name in names),
        **fields,
    )


def _loop(cases: Sequence[CaseResult]) -> Arm:
    runs = _complete(cases)
    return Arm(
        name="Whole loop",
        kind="loop",
        recall=rate(defect.found_by_loop for case in cases for defect in case.defects),
        false_pass=rate(case.flawed.passed_as_submitted for case in cases),
        false_fail=rate(None if run.no_result else not run.passed_as_submitted for run in _clean(cases)),
        documents=len(runs),
        cost=total_cost(run.cost for run in runs),
    )


def _complete(cases: Sequence[CaseResult]) -> list[DocumentRun]:
    return [run for case in cases for run in case.runs.values() if not run.no_result]


def _clean(cases: Sequence[CaseResult]) -> list[DocumentRun]:
    return [case.clean for case in cases if case.clean]
