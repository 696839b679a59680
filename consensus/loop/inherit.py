"""Asks each seat which of its standing blockers the document already had at the base."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from langgraph.runtime import Runtime

from consensus.core.inheritance import awaiting_base_check, inherit
from consensus.core.ledger import LedgerEntry, distinct
from consensus.core.panel import Seat
from consensus.core.replies import CheckReply
from consensus.llm.ask import Answer
from consensus.loop.run import Run
from consensus.loop.state import State, Update
from consensus.prompts.messages import base_check


async def check_base(state: State, runtime: Runtime[Run]) -> Update:
    run = runtime.context
    entries = [e for e in awaiting_base_check(state.ledger, state.digest) if not e.citations]
    held = ((s, [entry for entry in entries if entry.holder == s.name]) for s in run.job.panel.required)
    asked = {seat.name: _ask(run, state, seat, claims) for seat, claims in held if claims}
    checks = dict(zip(asked, await asyncio.gather(*asked.values()), strict=True))
    # Where a check rules twice on one id, the ruling that blames the change wins.
    rulings = {
        (ruling.id, seat): ruling
        for seat, answer in checks.items()
        if answer.reply
        for ruling in sorted(answer.reply.rulings, key=lambda ruling: not ruling.holds)
    }
    return {
        "ledger": inherit(state.ledger, entries, rulings, state.round),
        "answers": list(checks.values()),
        "warnings": [
            f"The check of {seat}'s blockers against the base failed, so they stand. {answer.error}"
            for seat, answer in checks.items()
            if answer.error
        ],
    }


async def _ask(run: Run, state: State, seat: Seat, held: Sequence[LedgerEntry]) -> Answer[CheckReply]:
    # A reviewer that is not a model cannot weigh a change, so a model answers for it.
    models = seat.models or run.job.panel.required_models[0].models
    claims = distinct(held)
    return await replace(run, job=run.job.at_base, repository=None).ask(
        CheckReply,
        seat.name,
        models,
        base_check(run.job, state.text, claims),
        round=state.round,
        ids=[entry.id for entry in claims],
        may_close=held,
        describe=lambda reply: f"{sum(r.holds for r in reply.rulings)} of {len(claims)} inherited",
    )
