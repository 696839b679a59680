"""Runs an audit's loop once for each part of a large change."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

from consensus.core import summary
from consensus.core.defects import SHOWN_FIRST, defects_of
from consensus.core.gate import judge
from consensus.core.job import Job, Outcome
from consensus.core.ledger import LedgerEntry
from consensus.core.memory import Blockers, Keep, Recall
from consensus.core.objection import Vote, digest, rank
from consensus.core.panel import CallSettings
from consensus.core.result import Objection, Round, SeatResult, StopReason
from consensus.run.memory import Loop

PART_BYTES = 300 * 1024
"""About 100,000 tokens of code, which leaves room for a reply in a window of 128,000."""

_LOCAL_BYTES_A_TOKEN = 2
_FILE = re.compile(r"^(?=diff --git )", re.MULTILINE)
_WORST_VOTE: tuple[Vote, ...] = ("FAIL", "NO_RESULT", "PASS", "OFF")
_WORST_STOP: tuple[StopReason, ...] = ("budget", "incomplete", "review_only")
_T = TypeVar("_T")


def parts_of(job: Job, calls: CallSettings) -> list[Job]:
    """The job itself, unless it audits a large diff. No file is cut."""
    room = _part_size(job, calls)
    if len(job.text.encode()) <= room or not job.audits_diff:
        return [job]
    preamble, *files = _FILE.split(job.text)
    groups, used = [[preamble, *files[:1]]], len("".join([preamble, *files[:1]]).encode())
    for file in files[1:]:
        size = len(file.encode())
        if used + size > room:
            groups.append([])
            used = 0
        groups[-1].append(file)
        used += size
    return [job.model_copy(update={"text": "".join(group)}) for group in groups]


def _part_size(job: Job, calls: CallSettings) -> int:
    local = any(model.provider == "local" for seat in job.panel.called for model in seat.models[:1])
    room = min(PART_BYTES, calls.local_context_tokens * _LOCAL_BYTES_A_TOKEN) if local else PART_BYTES
    return max(room - sum(len(source.text.encode()) for source in job.context), room // 4)


def parts_disclosure(count: int) -> str:
    return f"[PARTS: audited in {count} parts by file; each must pass, and no model read them together]"


def joined(parts: Sequence[Job], outcomes: Sequence[Outcome]) -> Outcome:
    """Each seat gets its worst vote, and every objection is kept."""
    seats = [_worst(each) for each in zip(*(outcome.seats for outcome in outcomes), strict=True)]
    starts = accumulate((part.text.count("\n") for part in parts), initial=0)
    by_id: dict[str, list[Objection]] = {}
    for outcome, start in zip(outcomes, starts, strict=False):
        for objection in outcome.objections:
            line = objection.line and objection.line + start
            moved = objection.model_copy(update={"line": line, "final_line": line})
            by_id.setdefault(objection.id, []).append(moved)
    objections = sorted(map(_most_severe, by_id.values()), key=lambda objection: rank(objection.severity))
    standing = len(summary.unresolved(objections))
    defects = sum(defect.stands for defect in defects_of(objections))
    stops = [outcome.stop_reason for outcome in outcomes]
    entries = (entry for outcome in outcomes for each in outcome.blockers.values() for entry in each)
    return Outcome(
        judgement=judge([(seat.gate, seat.vote) for seat in seats]),
        stop_reason=next((stop for stop in _WORST_STOP if stop in stops), stops[0]),
        revisions=[],
        rounds=[Round(number=1, standing=standing, standing_defects=defects, diff="")],
        seats=seats,
        objections=objections,
        disclosures=[*_unique(outcome.disclosures for outcome in outcomes), parts_disclosure(len(parts))],
        warnings=_unique(outcome.warnings for outcome in outcomes),
        usage=summary.usage([step for outcome in outcomes for step in outcome.usage.steps]),
        waivers=_unique(outcome.waivers for outcome in outcomes),
        blockers={digest("".join(part.text for part in parts)): standing_once(entries)},
    )


def standing_once(entries: Iterable[LedgerEntry]) -> list[LedgerEntry]:
    return list({entry.key: entry for entry in entries if entry.stands}.values())


def incomplete(outcome: Outcome, reason: str) -> Outcome:
    """For a change of which some part reached no model: objections stand, and no seat passes."""
    absent = {"vote": "NO_RESULT", "error": reason}
    seats = [s.model_copy(update=absent) if s.vote == "PASS" and s.served_model else s for s in outcome.seats]
    judgement = judge([(seat.gate, seat.vote) for seat in seats])
    stop = "incomplete" if outcome.judgement.verdict == "PASS" else outcome.stop_reason
    return outcome.model_copy(update={"seats": seats, "judgement": judgement, "stop_reason": stop})


def _worst(seats: Sequence[SeatResult]) -> SeatResult:
    errors = (f"Part {n} of {len(seats)}: {seat.error}" for n, seat in enumerate(seats, 1) if seat.error)
    worst = min(seats, key=lambda seat: _WORST_VOTE.index(seat.vote))
    return worst.model_copy(update={"error": next(errors, None)})


def _most_severe(same: Sequence[Objection]) -> Objection:
    lead = min(
        same,
        key=lambda o: (
            not summary.unresolved([o]),
            not o.blocker,
            SHOWN_FIRST.index(o.status),
            rank(o.severity),
        ),
    )
    return lead.model_copy(update={"seats": _unique(objection.seats for objection in same)})


def _unique(lists: Iterable[Iterable[_T]]) -> list[_T]:
    return list(dict.fromkeys(item for each in lists for item in each))


_CONCURRENT_PARTS = 4


def in_parts(loop: Loop, calls: CallSettings, gap: str | None) -> Loop:
    """With a `gap`, which says what reaches no model, the outcome is no pass."""

    async def run(job: Job, recall: Recall, keep: Keep) -> Outcome:
        parts = parts_of(job, calls)
        outcome = await (each(job, parts, recall, keep) if len(parts) > 1 else loop(job, recall, keep))
        return incomplete(outcome, gap) if gap else outcome

    async def each(job: Job, parts: list[Job], recall: Recall, keep: Keep) -> Outcome:
        turn, whole = asyncio.Semaphore(_CONCURRENT_PARTS), digest(job.text)
        found: list[LedgerEntry] = []

        def keep_for_whole(blockers: Blockers) -> None:
            found.extend(entry for entries in blockers.values() for entry in entries)
            keep({whole: standing_once(found)})

        async def one(part: Job) -> Outcome:
            async with turn:
                return await loop(part, recall, keep_for_whole)

        return joined(parts, await asyncio.gather(*map(one, parts)))

    return run
