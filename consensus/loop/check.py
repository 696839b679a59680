"""Asks each seat whether its blockers still hold: after an edit, or after triage dismissed them."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial

from langgraph.runtime import Runtime

from consensus.core.evidence import missing_evidence, with_lookups
from consensus.core.ledger import LedgerEntry, distinct
from consensus.core.panel import Seat
from consensus.core.replies import CheckReply
from consensus.core.settle import Rulings, awaiting_check, rulings_of
from consensus.core.triage import awaiting_confirmation, confirm_dismissals
from consensus.llm.ask import Answer
from consensus.loop.run import Run
from consensus.loop.state import State, Update
from consensus.reviewers.progress import describe_check


async def check_fixes(state: State, runtime: Runtime[Run]) -> Update:
    checks = await _check(runtime.context, state, awaiting_check(state.ledger, state.digest))
    return {"checks": checks, "answers": list(checks.values())}


async def check_dismissals(state: State, runtime: Runtime[Run]) -> Update:
    run = runtime.context
    checks = await _check(run, state, awaiting_confirmation(state.ledger))
    ledger = confirm_dismissals(state.ledger, rulings(checks), state.digest, state.round)
    if run.job.repository:
        made = [(seat, answer.consulted) for seat, answer in checks.items()]
        ledger = with_lookups(state.ledger, ledger, made, state.digest)
    run.save(state, ledger)
    return {
        "ledger": ledger,
        "answers": list(checks.values()),
        "warnings": [
            f"The check of {seat}'s dismissed blockers failed, so they stand. {answer.error}"
            for seat, answer in checks.items()
            if answer.error
        ],
    }


def rulings(checks: Mapping[str, Answer[CheckReply]]) -> Rulings:
    replies = ((seat, answer.reply) for seat, answer in checks.items() if answer.reply)
    return {key: ruling for seat, reply in replies for key, ruling in rulings_of(seat, reply.rulings).items()}


async def _check(run: Run, state: State, entries: Sequence[LedgerEntry]) -> dict[str, Answer[CheckReply]]:
    # Without the files that a claim was raised on, a model could only say that it sees no defect.
    given = run.job.evidence
    checkable = [entry for entry in entries if not missing_evidence(entry, given)]
    held = ((s, [entry for entry in checkable if entry.holder == s.name]) for s in run.job.panel.required)
    asked = {seat.name: _ask(run, state, seat, claims) for seat, claims in held if claims}
    return dict(zip(asked, await asyncio.gather(*asked.values()), strict=True))


async def _ask(run: Run, state: State, seat: Seat, held: Sequence[LedgerEntry]) -> Answer[CheckReply]:
    pending = run.reviewer(seat, state).check(run.draft(state), held)
    describe = partial(describe_check, asked=len(distinct(held)))
    return await run.with_progress("check", seat, state.round, pending, describe)
