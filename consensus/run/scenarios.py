"""The cheapest and the dearest course of a run, as counts of calls. A dry run prices them."""

from typing import NamedTuple

from consensus.core.job import Job
from consensus.core.objection import Mode
from consensus.core.panel import Chain
from consensus.core.result import Step
from consensus.edits.plan import size_limit
from consensus.evidence.shown import ANSWER_BYTES

BLOCKERS_A_SEAT = 3
_LOOKUP_BYTES = ANSWER_BYTES + 300
"""A full answer, with its request and its fence."""
_ABOUT_THE_CHECKLIST = "The figures are for the full prompts. The checklist makes more calls, but short ones."
_ABOUT_THE_BASE = "With --since, the high end has one more check for each required seat and round."


class Scenario(NamedTuple):
    bytes_a_token: int
    reply_tokens: int


LOW = Scenario(bytes_a_token=4, reply_tokens=200)
HIGH = Scenario(bytes_a_token=3, reply_tokens=4000)


class CallCounts(NamedTuple):
    step: Step
    seat: str
    models: Chain
    times: int
    added_bytes: int = 0
    """What revisions and look-ups have added to the prompt by then."""
    at_base: bool = False


def fewest_calls(job: Job) -> list[CallCounts]:
    return [CallCounts("review", seat.name, seat.models, 1) for seat in job.panel.called]


def most_calls(job: Job, mode: Mode) -> list[CallCounts]:
    """With an open repository, each question is asked again after every batch of look-ups."""
    batches, size = (job.repository.batches, job.repository.batch_size) if job.repository else (0, 0)
    return [
        calls._replace(added_bytes=calls.added_bytes + answered * size * _LOOKUP_BYTES)
        for calls in _most_questions(job, mode)
        for answered in range(batches + 1)
    ]


def _most_questions(job: Job, mode: Mode) -> list[CallCounts]:
    calls, panel = fewest_calls(job), job.panel
    if mode == "audit":
        return calls
    calls.append(CallCounts("triage", "triage", panel.triage, 1))
    calls += [CallCounts("check", seat.name, seat.models, 1) for seat in panel.required_models]
    added = 0
    if later := _rounds(job) - 1:
        added = size_limit(job.text, panel.max_growth) - len(job.text.encode())
        # A later round checks twice: the fixes, then the dismissals.
        calls += [c._replace(times=later * (2 if c.step == "check" else 1), added_bytes=added) for c in calls]
        calls.append(CallCounts("revise", "reviser", panel.reviser, later, added))
    if job.base:
        calls += [
            CallCounts(
                "check", seat.name, seat.models or panel.required_models[0].models, later + 1, added, True
            )
            for seat in panel.required
        ]
    return calls


def assumptions(jobs: list[Job], mode: Mode) -> list[str]:
    rounds = max(map(_rounds, jobs), default=1)
    blockers = f"{BLOCKERS_A_SEAT} blockers from each required seat"
    if mode == "audit":
        most = "one round"
    elif rounds == 1:
        most = f"one round with {blockers}, triage and checks"
    else:
        most = f"{rounds} rounds, each with {blockers}, triage and checks, and revisions at the growth limit"
    raising = any(job.panel.policy.raise_severity for job in jobs)
    examined = " and no point for triage, which would add one call" if raising else ""
    return [
        f"Low: a sound document, one round{examined}; {_rates(LOW)}.",
        f"High: {most}; {_rates(HIGH)}.",
        *_about_lookups(jobs),
        *([_ABOUT_THE_BASE] if any(job.base for job in jobs) else []),
        *([_ABOUT_THE_CHECKLIST] if any(job.checklist for job in jobs) else []),
        "Not counted: retries, repairs, longer reasoning, a fallback taking over after a failure, blockers "
        "of earlier runs, and answers that the journal gives for free. Only --budget is a limit.",
    ]


def _about_lookups(jobs: list[Job]) -> list[str]:
    limits = [(job.repository.batches, job.repository.batch_size) for job in jobs if job.repository]
    if not limits:
        return []
    batches, size = max(limits)
    return [
        f"Look-ups: none at the low end. At the high end every step makes {batches} x {size}, each answered "
        f"with {ANSWER_BYTES:,} bytes, and no provider's cache lowers the price."
    ]


def _rounds(job: Job) -> int:
    return job.panel.max_rounds if job.revise else 1


def _rates(scenario: Scenario) -> str:
    return f"{scenario.bytes_a_token} bytes a token, replies of {scenario.reply_tokens:,} tokens"
