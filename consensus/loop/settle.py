"""Enters a round's reviews and checks in the ledger, and applies the triage policy."""

from collections.abc import Mapping

from langgraph.runtime import Runtime

from consensus.core.comparison import with_versions
from consensus.core.evidence import with_lookups
from consensus.core.job import Job
from consensus.core.ledger import Ledger
from consensus.core.replies import CheckReply, ReviewReply
from consensus.core.settle import settle_round
from consensus.core.triage import apply_policy
from consensus.core.waivers import apply_waivers
from consensus.llm.ask import Answer
from consensus.loop.check import rulings
from consensus.loop.run import Run
from consensus.loop.state import State, Update


async def settle(state: State, runtime: Runtime[Run]) -> Update:
    run = runtime.context
    ledger = ledger_with_reviews(state, run.job, state.reviews, state.checks)
    # Saved before the policy accepts any, so that a run which resumes from here still has triage group them.
    run.save(state, ledger)
    panel = run.job.panel
    if run.job.checklist:
        # Its second questions do triage's work, which a small model cannot.
        final = {"auto_accept_severity": "low", "raise_severity": False}
        panel = panel.model_copy(update={"policy": panel.policy.model_copy(update=final)})
    return {"ledger": apply_policy(ledger, panel, state.round)}


def ledger_with_reviews(
    state: State,
    job: Job,
    reviews: Mapping[str, Answer[ReviewReply]],
    checks: Mapping[str, Answer[CheckReply]],
) -> Ledger:
    seats = {seat.name: seat for seat in job.panel.seats}
    ledger = settle_round(
        state.ledger,
        [(seats[name], answer.reply.objections) for name, answer in reviews.items() if answer.reply],
        rulings(checks),
        policy=job.panel.policy,
        text_digest=state.digest,
        round=state.round,
        evidence=job.evidence,
        salvaged=[(seats[name], answer.salvaged) for name, answer in reviews.items()],
    )
    if job.comparison and job.comparison.beside and state.revisions:
        ledger = with_versions(ledger, job.comparison.beside, state.digest)
    if job.repository:
        made = [(name, answer.consulted) for name, answer in reviews.items()]
        made += [(name, answer.consulted) for name, answer in checks.items()]
        ledger = with_lookups(state.ledger, ledger, made, state.digest)
    return apply_waivers(ledger, state.waivers, state.text, state.round)
