"""Runs an audit's loop once for each part of a large change."""

import asyncio

from consensus.core.job import Job, Outcome
from consensus.core.ledger import LedgerEntry
from consensus.core.memory import Blockers, Keep, Recall
from consensus.core.objection import digest
from consensus.core.panel import CallSettings
from consensus.core.parts import incomplete, joined, parts_of, standing_once
from consensus.run.memory import Loop

_AT_ONCE = 4


def in_parts(loop: Loop, calls: CallSettings, gap: str | None) -> Loop:
    """With a `gap`, which says what reaches no model, the outcome is no pass."""

    async def run(job: Job, recall: Recall, keep: Keep) -> Outcome:
        parts = parts_of(job, calls)
        outcome = await (each(job, parts, recall, keep) if len(parts) > 1 else loop(job, recall, keep))
        return incomplete(outcome, gap) if gap else outcome

    async def each(job: Job, parts: list[Job], recall: Recall, keep: Keep) -> Outcome:
        turn, whole = asyncio.Semaphore(_AT_ONCE), digest(job.text)
        found: list[LedgerEntry] = []

        def keep_for_whole(blockers: Blockers) -> None:
            found.extend(entry for entries in blockers.values() for entry in entries)
            keep({whole: standing_once(found)})

        async def one(part: Job) -> Outcome:
            async with turn:
                return await loop(part, recall, keep_for_whole)

        return joined(parts, await asyncio.gather(*map(one, parts)))

    return run
