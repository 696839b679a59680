"""The whole loop. Every path ends in `gate`."""

from functools import cache
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langsmith import tracing_context

from consensus.core.inheritance import awaiting_base_check
from consensus.core.job import Outcome
from consensus.core.ledger import updated
from consensus.core.memory import resume_blockers
from consensus.core.objection import digest
from consensus.core.triage import awaiting_confirmation, needs_triage
from consensus.core.waivers import apply_waivers
from consensus.loop.check import check_dismissals, check_fixes
from consensus.loop.decide import decide, pending_questions
from consensus.loop.gate import gate
from consensus.loop.inherit import check_base
from consensus.loop.review import review
from consensus.loop.revise import revise
from consensus.loop.run import Run
from consensus.loop.settle import settle
from consensus.loop.state import State
from consensus.loop.triage import triage

_ROUND_START = ["review", "check_fixes"]
_AFTER_RULINGS = ["decide", "revise", "gate"]
_AFTER_CHECKS = ["check_base", *_AFTER_RULINGS]
_STEPS_PER_ROUND = 6
_STEPS_WITH_A_PERSON = 10_000


@cache
def graph() -> Any:
    builder = StateGraph(State, context_schema=Run)
    for node in (review, check_fixes, settle, triage, check_dismissals, check_base, decide, revise, gate):
        builder.add_node(node)
    for first in _ROUND_START:
        builder.add_edge(START, first)
    builder.add_edge(_ROUND_START, "settle")
    builder.add_conditional_edges("settle", _after_settle, ["triage", "check_dismissals", *_AFTER_CHECKS])
    builder.add_conditional_edges("triage", _after_triage, ["check_dismissals", *_AFTER_CHECKS])
    builder.add_conditional_edges("check_dismissals", _after_checks, _AFTER_CHECKS)
    builder.add_conditional_edges("check_base", _after_rulings, _AFTER_RULINGS)
    builder.add_conditional_edges("decide", _after_rulings, _AFTER_RULINGS)
    builder.add_conditional_edges("revise", _after_revise, [*_ROUND_START, "decide", "gate"])
    builder.add_edge("gate", END)
    return builder.compile()


async def _after_settle(state: State, runtime: Runtime[Run]) -> str:
    panel = runtime.context.job.panel
    if panel.findings_are_final:
        return "gate"
    if not runtime.context.job.checklist and needs_triage(
        state.ledger, panel.policy, state.waived_ids, state.round
    ):
        return "triage"
    return await _after_triage(state, runtime)


async def _after_triage(state: State, runtime: Runtime[Run]) -> str:
    return "check_dismissals" if awaiting_confirmation(state.ledger) else await _after_checks(state, runtime)


async def _after_checks(state: State, runtime: Runtime[Run]) -> str:
    if runtime.context.job.base and awaiting_base_check(state.ledger, state.digest):
        return "check_base"
    return await _after_rulings(state, runtime)


async def _after_rulings(state: State, runtime: Runtime[Run]) -> str:
    if pending_questions(state, runtime.context):
        return "decide"
    return "gate" if state.stop_reason(runtime.context.job) else "revise"


async def _after_revise(state: State, runtime: Runtime[Run]) -> list[str]:
    return [await _after_rulings(state, runtime)] if state.stuck else _ROUND_START


async def run_loop(run: Run) -> Outcome:
    limit = _STEPS_PER_ROUND * run.job.panel.max_rounds + 2 + (_STEPS_WITH_A_PERSON if run.person else 0)
    job = run.job
    earlier = resume_blockers({}, job.earlier, digest(job.text), job.panel, 1)
    earlier = updated(earlier, job.comparison.entries if job.comparison else ())
    ledger = apply_waivers(earlier, job.waivers, job.text, 1)
    start = {"texts": [job.text], "ledger": ledger, "waivers": list(job.waivers)}
    # An inherited LANGSMITH_TRACING would send the document to a third party.
    with tracing_context(enabled=False):
        final = await graph().ainvoke(start, {"recursion_limit": limit}, context=run)
    outcome: Outcome = final["outcome"]
    return outcome
