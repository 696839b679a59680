"""Counts the votes, and gathers what the run has to report."""

from itertools import pairwise

from langgraph.runtime import Runtime

from consensus.core import summary
from consensus.core.defects import by_defect, defect_keys
from consensus.core.diff import unified_diff
from consensus.core.gate import judge, vote
from consensus.core.job import Job, Outcome
from consensus.core.ledger import Ledger, distinct, standing
from consensus.core.memory import blockers_by_text
from consensus.core.panel import OWN_REVIEWER, Seat, disclosure
from consensus.core.quotes import QuoteTracker
from consensus.core.result import Round, SeatResult
from consensus.core.waivers import expiry_warnings, extension_disclosures, waivers_used
from consensus.loop.run import Run
from consensus.loop.state import State, Update

_BY_CHECKLIST = "[CHECKLIST: a few fixed questions, not a full reading]"


async def gate(state: State, runtime: Runtime[Run]) -> Update:
    job = runtime.context.job
    panel = job.panel
    seats = [_seat_result(seat, state, job) for seat in panel.seats]
    stands = standing(state.ledger)
    diffs = ["", *(unified_diff(before, after, job.name) for before, after in pairwise(state.texts))]
    ledgers = [*state.earlier_ledgers, state.ledger]
    substitutions = (pair for answer in state.answers for pair in answer.substitutions)
    unasked = [seat.name for seat in seats if job.checklist and _was_not_asked(seat)]
    disclosures = [
        *panel.disclosures,
        *([_BY_CHECKLIST] if job.checklist else []),
        *([f"[NOT ASKED: {', '.join(unasked)}; no sentence called for a question]"] if unasked else []),
        *(disclosure(panel.disclosure_format, *pair) for pair in substitutions),
        *(note for answer in state.answers for note in answer.notes),
        *extension_disclosures(state.ledger, state.waivers, state.text),
    ]
    warnings = [*state.warnings, *expiry_warnings(state.ledger, job.expired_waivers, state.text)]
    # A linter on the panel does not make up for the blind spots that the models share.
    # Nor does the consistency seat, which is on another seat's model.
    counted = seats[:-1] if job.comparison else seats
    one_family = summary.diversity_warnings(
        seat for seat in counted if seat.model != OWN_REVIEWER and seat.name not in unasked
    )
    outcome = Outcome(
        judgement=judge(
            [(s.gate, s.vote) for s in seats], disputed=any(e.status == "disputed" for e in stands)
        ),
        stop_reason=state.stop_reason(job) or "stalled",
        revisions=state.revisions,
        edits=tuple(state.edits),
        rounds=[_round(n, *pair) for n, pair in enumerate(zip(ledgers, diffs, strict=True), 1)],
        seats=seats,
        objections=summary.objections(
            state.ledger, QuoteTracker(state.texts, state.revisions), state.questions
        ),
        disclosures=list(dict.fromkeys(disclosures)),
        warnings=list(dict.fromkeys([*panel.warnings, *one_family, *warnings])),
        usage=summary.usage([spend for answer in state.answers for spend in answer.spends]),
        waivers=waivers_used(state.ledger, state.waivers, state.text),
        ledger=() if job.siblings is None else tuple(state.ledger.values()),
        blockers=blockers_by_text(state.texts, ledgers),
    )
    return {"outcome": outcome}


def _was_not_asked(seat: SeatResult) -> bool:
    """Code can rule out all of a checklist's questions, and then no model reads for the seat."""
    return seat.model.startswith("local/") and seat.vote == "PASS" and seat.served_model is None


def _round(number: int, ledger: Ledger, diff: str) -> Round:
    stands, keys = distinct(standing(ledger)), defect_keys(ledger.values())
    return Round(
        number=number, standing=len(stands), standing_defects=len(by_defect(stands, keys)), diff=diff
    )


def _seat_result(seat: Seat, state: State, job: Job) -> SeatResult:
    answer = state.reviews.get(seat.name)
    error = state.error_of(seat, job) if answer else None
    return SeatResult(
        name=seat.name,
        role=seat.role.name,
        model=seat.held_by,
        served_model=answer.served_model if answer else None,
        gate=seat.gate,
        vote=vote(seat, state.ledger, state.digest, has_result=answer is not None and error is None),
        error=error,
    )
