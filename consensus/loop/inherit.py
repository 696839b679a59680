"""Asks each seat which of its standing blockers the document already had at the base."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from langgraph.runtime import Runtime

from consensus.core.evidence import missing_evidence
from consensus.core.inheritance import awaiting_base_check, inherit
from consensus.core.job import Job
from consensus.core.ledger import LedgerEntry, distinct
from consensus.core.lookups import Citation, Query, QueryResult, Repository
from consensus.core.panel import Seat
from consensus.core.replies import CheckReply
from consensus.llm.ask import Answer
from consensus.loop.run import Run
from consensus.loop.state import State, Update
from consensus.prompts.messages import base_check


async def check_base(state: State, runtime: Runtime[Run]) -> Update:
    run = runtime.context
    entries = [e for e in awaiting_base_check(state.ledger, state.digest) if _is_checkable(e, run.job)]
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


def _is_checkable(entry: LedgerEntry, job: Job) -> bool:
    """Without what a claim rests on, nobody can tell whether the change is to blame."""
    rests_on = {cited for cited in entry.citations if cited.line and not cited.house_rule}
    if not job.at_base.repository and rests_on - _known_at_base(job).keys():
        return False
    return not missing_evidence(entry, job.evidence)


def _known_at_base(job: Job) -> dict[Citation, Citation]:
    return dict(job.base.cited) if job.base else {}


@dataclass(frozen=True)
class _AtBase:
    repository: Repository

    def answer(self, queries: Sequence[Query]) -> list[QueryResult]:
        return self.repository.answer([query.model_copy(update={"at_base": True}) for query in queries])


async def _ask(run: Run, state: State, seat: Seat, held: Sequence[LedgerEntry]) -> Answer[CheckReply]:
    # A reviewer that is not a model cannot weigh a change, so a model answers for it.
    models = seat.models or run.job.panel.required_models[0].models
    claims, job = distinct(held), run.job.at_base
    repository = _AtBase(run.repository) if run.repository and job.repository else None
    earlier = _known_at_base(run.job)
    if repository and (cited := [c for entry in claims for c in entry.citations if not c.house_rule]):
        found = await asyncio.to_thread(repository.answer, [each.query for each in cited])
        earlier |= {now: then.citation for now, then in zip(cited, found, strict=True) if then.citation}
    return await replace(run, job=job, repository=repository).ask(
        CheckReply,
        seat.name,
        models,
        base_check(run.job, state.text, claims, earlier),
        round=state.round,
        ids=[entry.id for entry in claims],
        may_close=held,
        describe=lambda reply: f"{sum(r.holds for r in reply.rulings)} of {len(claims)} inherited",
    )
