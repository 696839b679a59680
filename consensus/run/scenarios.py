"""The cheapest and the dearest course of a run, as counts of calls. A dry run prices them."""

from typing import NamedTuple

from consensus.core.job import Job
from consensus.core.objection import Mode
from consensus.core.panel import Chain
from consensus.core.result import Step
from consensus.edits.plan import size_limit

BLOCKERS_A_SEAT = 3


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
    """What revisions have added to the document by then."""


def fewest_calls(job: Job) -> list[CallCounts]:
    return [CallCounts("review", seat.name, seat.models, 1) for seat in job.panel.called]


def most_calls(job: Job, mode: Mode) -> list[CallCounts]:
    calls, panel = fewest_calls(job), job.panel
    if mode == "audit":
        return calls
    calls.append(CallCounts("triage", "triage", panel.triage, 1))
    calls += [CallCounts("check", seat.name, seat.models, 1) for seat in panel.required_models]
    if later := _rounds(job) - 1:
        added = size_limit(job.text, panel.max_growth) - len(job.text.encode())
        # A later round checks twice: the fixes, then the dismissals.
        calls += [c._replace(times=later * (2 if c.step == "check" else 1), added_bytes=added) for c in calls]
        calls.append(CallCounts("revise", "reviser", panel.reviser, later, added))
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
        "Not counted: retries, repairs, longer reasoning, a fallback taking over after a failure, blockers "
        "of earlier runs, and answers that the journal gives for free. Only --budget is a limit.",
    ]


def _rounds(job: Job) -> int:
    return job.panel.max_rounds if job.revise else 1


def _rates(scenario: Scenario) -> str:
    return f"{scenario.bytes_a_token} bytes a token, replies of {scenario.reply_tokens:,} tokens"
