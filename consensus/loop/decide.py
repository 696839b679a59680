"""Asks the user about each defect that no model can settle."""

from langgraph.runtime import Runtime

from consensus.core import summary
from consensus.core.defects import defect_keys
from consensus.core.ledger import distinct, standing
from consensus.core.person import Acceptance, AskedKey, Dilemma, accepted, undecided
from consensus.core.quotes import QuoteTracker
from consensus.core.waivers import Waiver, apply_waivers
from consensus.loop.run import Run
from consensus.loop.state import State, Update


async def decide(state: State, runtime: Runtime[Run]) -> Update:
    """One defect a turn, since a waiver of a passage can settle others."""
    run = runtime.context
    assert run.person
    key = pending_questions(state, run)[0]
    id = key[0]
    objections = summary.objections(state.ledger, QuoteTracker(state.texts, state.revisions), state.questions)
    objection = next(o for o in objections if o.id == id)
    keys = defect_keys(state.ledger.values())
    also = tuple(e.id for e in distinct(standing(state.ledger)) if keys[e.id] == keys[id] and e.id != id)
    others = tuple(o for o in objections if keys[o.id] == keys[id] and o.id != id)
    halted = state.stop_reason(run.job) in ("incomplete", "budget", "review_only")
    may_revise = not halted and state.round < run.job.panel.max_rounds
    decision = await run.person(Dilemma(objection, may_revise, state.text, state.round > 1, also, others))
    change: Update = {"asked": [key]}
    if isinstance(decision, Waiver):
        waivers = [*state.waivers, decision]
        change |= {
            "waivers": waivers,
            "ledger": apply_waivers(state.ledger, waivers, state.text, state.round),
        }
    elif isinstance(decision, Acceptance):
        answered = {id, *also}
        change |= {
            # If triage sets it aside again after a fix is undone, the person is asked again.
            "asked": [key] if id in state.questions else [],
            "fixes": {other: count for other, count in state.fixes.items() if other not in answered},
            "ledger": accepted(state.ledger, answered, decision, state.round),
            "questions": {other: text for other, text in state.questions.items() if other not in answered},
            "stuck": False,
        }
    return change


def pending_questions(state: State, run: Run) -> list[AskedKey]:
    return undecided(state.ledger, state.questions, state.asked) if run.person else []
