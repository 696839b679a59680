"""The triage model examines the required seats' points, rates them, and marks duplicates."""

from langgraph.runtime import Runtime

from consensus.core.defects import defect_keys
from consensus.core.evidence import with_lookups
from consensus.core.objection import objection_id
from consensus.core.replies import TriageReply
from consensus.core.triage import agenda, apply_decisions, awaiting_triage
from consensus.core.waivers import apply_waivers
from consensus.loop.run import Run
from consensus.loop.state import State, Update
from consensus.loop.stopping import with_duplicates
from consensus.prompts.messages import claim, messages
from consensus.reviewers.progress import counted


async def triage(state: State, runtime: Runtime[Run]) -> Update:
    run, panel = runtime.context, runtime.context.job.panel
    asked, ruled = agenda(state.ledger, _first_raised(state), panel.policy, state.round)
    listed = {entry.id for entry in (*asked, *ruled)}
    earlier = [
        *((e.id, e.quote, e.claim, "minor" if e.status == "deferred" and not e.blocker else e.status)
          for e in ruled),
        *((w.id, w.quote, w.claim, "waived") for w in state.waivers if listed.isdisjoint(w.ids)),
    ]  # fmt: skip
    prompt = messages(
        "triage",
        run.job,
        state.text,
        on_conflicts=any(entry.is_conflict and not entry.lacks_siblings for entry in asked),
        objections=[claim(entry, run.job) for entry in asked],
        earlier=[dict(zip(("id", "quote", "claim", "status"), each, strict=True)) for each in earlier],
    )
    answer = await run.ask(
        TriageReply,
        "triage",
        panel.triage,
        prompt,
        round=state.round,
        ids=[entry.id for entry in asked],
        text=state.text,
        may_close=awaiting_triage(state.ledger),
        describe=_describe,
    )
    if answer.reply is None:
        warning = f"Triage failed, so blockers stand and other points are unexamined. {answer.error}"
        return {"answers": [answer], "warnings": [warning]}
    ledger = apply_decisions(state.ledger, answer.reply.decisions, panel, state.round, state.waived_ids)
    if run.job.repository:
        ledger = with_lookups(state.ledger, ledger, [(None, answer.consulted)], state.digest)
    ledger = apply_waivers(ledger, state.waivers, state.text, state.round)
    run.save(state, ledger)
    return {"answers": [answer], "ledger": ledger, "questions": with_duplicates(state.questions, ledger)}


def _first_raised(state: State) -> set[str]:
    """The ids in this round's reviews that no earlier round of the run had."""
    reviews = (answer.reply for answer in state.reviews.values() if answer.reply)
    raised = {objection_id(found.quote, found.claim) for review in reviews for found in review.objections}
    return raised - {id for ledger in state.earlier_ledgers for id, _ in ledger}


def _describe(reply: TriageReply) -> str:
    keys = defect_keys(reply.decisions)
    defects = {keys[decision.id] for decision in reply.decisions if decision.action != "dismiss"}
    return f"{counted(len(defects), 'defect')} in {counted(len(reply.decisions), 'objection')}"
