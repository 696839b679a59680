"""Enters a round's reviews and checks in the ledger, and applies the triage policy."""

from collections.abc import Sequence

from langgraph.runtime import Runtime

from consensus.core.job import Job
from consensus.core.ledger import Ledger
from consensus.core.panel import Seat
from consensus.core.replies import ObjectionReply
from consensus.core.settle import Rulings, settle_round
from consensus.core.triage import apply_policy
from consensus.core.waivers import apply_waivers
from consensus.loop.check import rulings
from consensus.loop.run import Run
from consensus.loop.state import State, Update


async def settle(state: State, runtime: Runtime[Run]) -> Update:
    run, panel = runtime.context, runtime.context.job.panel
    seats = {seat.name: seat for seat in panel.seats}
    reviews = [(seats[name], a.reply.objections) for name, a in state.reviews.items() if a.reply]
    salvaged = [(seats[name], answer.salvaged) for name, answer in state.reviews.items()]
    ledger = ledger_with_reviews(state, run.job, reviews, rulings(state.checks), salvaged)
    # Saved before the policy accepts any, so that a run which resumes from here still has triage group them.
    run.save(state, ledger)
    return {"ledger": apply_policy(ledger, panel, state.round)}


def ledger_with_reviews(
    state: State,
    job: Job,
    reviews: Sequence[tuple[Seat, Sequence[ObjectionReply]]],
    ruled: Rulings,
    salvaged: Sequence[tuple[Seat, Sequence[ObjectionReply]]] = (),
) -> Ledger:
    ledger = settle_round(
        state.ledger,
        reviews,
        ruled,
        policy=job.panel.policy,
        text_digest=state.digest,
        round=state.round,
        evidence=job.evidence,
        salvaged=salvaged,
    )
    return apply_waivers(ledger, state.waivers, state.text, state.round)
