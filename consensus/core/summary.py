"""The ledger and the calls of a run, as a reader wants them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from consensus.core.defects import SHOWN_FIRST, defects_of, raised_after_fix
from consensus.core.ledger import Ledger, LedgerEntry, by_id
from consensus.core.objection import STANDING, rank
from consensus.core.panel import family
from consensus.core.quotes import QuoteTracker
from consensus.core.result import Objection, Risk, SeatResult, Spend, StepSpend, Usage

_WHICH = "Which document is right? Correct the other, and review their folder with --together."
_FROM_ALL_SEATS = {"history", "severity", "previously", "evidence"}


def objections(ledger: Ledger, quotes: QuoteTracker, questions: Mapping[str, str]) -> list[Objection]:
    """One for each id, gravest first. `quotes` has the versions that were reviewed."""
    merged = [_objection(entries, quotes, questions) for entries in by_id(ledger.values()).values()]
    return sorted(merged, key=lambda objection: rank(objection.severity))


def _objection(entries: list[LedgerEntry], quotes: QuoteTracker, questions: Mapping[str, str]) -> Objection:
    deciding = [e for e in entries if e.binding] or [e for e in entries if e.blocker] or entries
    lead = min(deciding, key=lambda entry: (SHOWN_FIRST.index(entry.status), rank(entry.severity)))
    # One that an earlier run raised has round 0, and is looked for in the submitted text.
    read = max(min((c.round for c in lead.history if c.by == "review"), default=0) - 1, 0)
    lines = quotes.lines(lead.quote, read)
    line = lines[0] or next(filter(None, reversed(lines)), None)
    held = [index.holds(lead.quote) for index in quotes.indexes]
    before = [entry.previously for entry in entries if entry.previously]
    return Objection(
        **lead.model_dump(include=set(Objection.model_fields) - _FROM_ALL_SEATS),
        evidence=list(dict.fromkeys(cited for entry in (lead, *entries) for cited in entry.citations)),
        severity=min((entry.severity for entry in deciding), key=rank),
        seats=[entry.seat for entry in entries],
        line=line,
        line_in_revision=line != lines[0] or (any(held) and not held[0]),
        final_line=lines[-1],
        quote_repeated=line is None and any(held),
        previously=min(before, key=SHOWN_FIRST.index, default=None),
        question=(_WHICH if lead.is_conflict else questions.get(lead.id)) if lead.stands else None,
        history=sorted((change for entry in entries for change in entry.history), key=lambda c: c.round),
    )


def unresolved(found: Iterable[Objection]) -> list[str]:
    return [o.id for o in found if o.required and o.blocker and o.status in STANDING]


def residual_risk(found: Sequence[Objection], seats: Iterable[SeatResult]) -> list[Risk]:
    """Of the final text: a point goes with the defect that was fixed, or with the words that it quoted."""
    by_id = {objection.id: objection for objection in found}
    fixed = {
        id
        for defect in defects_of(found)
        if defect.status == "fixed"
        for id in defect.objection_ids
        if by_id[id].blocker or not raised_after_fix(by_id[id], by_id[defect.id])
    }
    risks = []
    for objection in found:
        edited_away = objection.line is not None and objection.final_line is None
        if objection.status != "waived" and (objection.id in fixed or edited_away):
            continue
        kind: Any = objection.status
        if objection.status in STANDING and not unresolved([objection]):
            kind = "deferred" if objection.required else "advisory"
        elif objection.status not in ("withdrawn", "waived"):
            continue
        risks.append(Risk(kind=kind, id=objection.id, seats=objection.seats, text=objection.claim))
    absent = [seat for seat in seats if seat.gate == "advisory" and seat.vote == "NO_RESULT"]
    return risks + [
        Risk(kind="absent_seat", id=None, seats=[seat.name], text=f"No result: {seat.error}")
        for seat in absent
    ]


def diversity_warnings(seats: Iterable[SeatResult]) -> list[str]:
    served = [seat.served_model for seat in seats if seat.gate == "required"]
    families = {family(model) for model in served if model}
    if len(families) != 1 or not all(served):
        return []
    only = families.pop()
    return [f"Every required seat was served by one model family ({only}), so they share blind spots."]


def usage(calls: Sequence[StepSpend]) -> Usage:
    groups: dict[tuple[Any, str, str], list[StepSpend]] = {}
    for call in calls:
        groups.setdefault((call.step, call.seat, call.model), []).append(call)
    steps = [
        StepSpend(step=step, seat=seat, model=model, **total(group).model_dump())
        for (step, seat, model), group in groups.items()
    ]
    return Usage(steps=steps, **total(calls).model_dump())


def total(spends: Sequence[Spend]) -> Spend:
    costs = [spend.cost_usd for spend in spends if spend.cost_usd is not None]
    return Spend(
        calls=sum(spend.calls for spend in spends),
        cached_calls=sum(spend.cached_calls for spend in spends),
        input_tokens=sum(spend.input_tokens for spend in spends),
        output_tokens=sum(spend.output_tokens for spend in spends),
        cost_usd=round(sum(costs), 8) if len(costs) == len(spends) else None,
        cache_read_tokens=sum(spend.cache_read_tokens for spend in spends),
        cache_write_tokens=sum(spend.cache_write_tokens for spend in spends),
        cache_saving_usd=round(sum(spend.cache_saving_usd for spend in spends), 8),
    )
