"""The reviser fixes the accepted blockers with small edits, and gets one more try if any is refused."""

from collections.abc import Sequence
from typing import Any

from langgraph.runtime import Runtime

from consensus.core.artifact import apply_splices
from consensus.core.checklist import item_behind
from consensus.core.inheritance import without_inheritance
from consensus.core.job import Job
from consensus.core.ledger import Ledger, LedgerEntry, distinct, standing, updated
from consensus.core.memory import resume_blockers
from consensus.core.objection import digest
from consensus.core.replies import Edit, RevisionReply
from consensus.core.revisions import AppliedEdit, combine_edits
from consensus.core.waivers import apply_waivers
from consensus.edits.errors import excerpt
from consensus.edits.losses import ObjectionText
from consensus.edits.plan import Plan, RefusedEdit, plan_edits
from consensus.llm.ask import Answer
from consensus.loop.run import Run
from consensus.loop.state import State, Update
from consensus.loop.stopping import fixable, with_duplicates
from consensus.prompts.messages import claim, messages
from consensus.reviewers.progress import counted

_RETRY = "None of those edits was applied, because {error}. Send the whole corrected reply."
_REASONS_SHOWN = 5


async def revise(state: State, runtime: Runtime[Run]) -> Update:
    run = runtime.context
    asked = distinct(fixable(state.ledger, state.questions))
    # A small model edits only what the author has told it how to mend.
    items = ((e.id, item_behind(e.claim, run.job.checklist)) for e in asked if not e.answer)
    set_questions = {id: item.question for id, item in items if item}
    asked = [entry for entry in asked if entry.id not in set_questions]
    ids = [entry.id for entry in asked]
    prompt = messages("revise", run.job, state.text, objections=[_objection(e, run.job, ids) for e in asked])
    answers: list[Answer[RevisionReply]] = []
    questions: dict[str, str] = {}
    plan, warnings = Plan([], []), []
    good: list[Edit] = []
    for _ in range(2 if asked else 0):
        answer = await run.ask(
            RevisionReply,
            "reviser",
            run.job.panel.reviser,
            prompt,
            round=state.round,
            ids=ids,
            text=state.text,
            describe=_describe,
        )
        answers.append(answer)
        if (reply := answer.reply) is None:
            warnings.append(f"The reviser failed. {answer.error}")
            break
        questions = {q.id: q.question for q in reply.needs_author if q.id in ids and q.question.strip()}
        edits = [
            edit.model_copy(update={"objection_ids": [id for id in edit.objection_ids if id in ids]})
            for edit in reply.edits
        ]
        plan = _plan(run, state, edits)
        # The first try's good edits stand for the objections that the second does not answer.
        answered = {*questions, *(id for edit in plan.edits for id in edit.objection_ids)}
        carried = [edit for edit in good if answered.isdisjoint(edit.objection_ids)]
        good = _not_refused(edits, plan)
        if carried and not (both := _plan(run, state, [*good, *carried])).refused:
            plan = Plan(both.edits, plan.refused)
        if not plan.refused:
            break
        shown = {"role": "assistant", "content": reply.model_dump_json()}
        prompt = (
            *prompt,
            *answer.follow_ups,
            shown,
            {"role": "user", "content": _RETRY.format(error=_reasons(plan.refused))},
        )
    questions |= set_questions
    change = _state_after_edits(state, plan.edits)
    change["warnings"] = [*warnings, *_refusal_warnings(plan), *change.get("warnings", ())]
    ledger = _ledger_with_questions(state, questions)
    for text in change.get("texts", ()):
        ledger = resume_blockers(
            without_inheritance(ledger),
            run.recall(digest(text)),
            digest(text),
            run.job.panel,
            state.round + 1,
        )
        ledger = apply_waivers(ledger, state.waivers, text, state.round + 1)
    waiting = with_duplicates({**state.questions, **questions}, ledger)
    return {**change, "answers": answers, "ledger": ledger, "questions": waiting}


def _not_refused(edits: Sequence[Edit], plan: Plan) -> list[Edit]:
    refused = {(edit.find, edit.replace) for edit, _ in plan.refused}
    return [edit for edit in edits if (edit.find, edit.replace) not in refused]


def _plan(run: Run, state: State, edits: Sequence[Edit]) -> Plan:
    job = run.job
    asked = {entry.id for entry in fixable(state.ledger, state.questions)}
    accepted = (e for e in state.ledger.values() if e.id in asked or e.id in state.fixes)
    return plan_edits(
        state.text,
        edits,
        submitted=job.text,
        earlier=state.edits,
        complaints=[ObjectionText(entry.quote, entry.claim) for entry in accepted],
        max_growth=job.panel.max_growth,
        encoding=job.encoding,
        name=job.name,
    )


def _reasons(refused: Sequence[RefusedEdit]) -> str:
    """Together, since there is one retry."""
    return ". ".join(list(dict.fromkeys(reason.rstrip(".") for _, reason in refused))[:_REASONS_SHOWN])


def _refusal_warnings(plan: Plan) -> list[str]:
    if plan.refused and not plan.edits:
        return [f"The reviser's edits were refused: {_reasons(plan.refused)}."]
    return [
        f"The reviser's edit of {excerpt(edit.find)} was refused and left out: {reason.rstrip('.')}."
        for edit, reason in plan.refused
    ]


def _state_after_edits(state: State, edits: Sequence[AppliedEdit]) -> Update:
    splices = [edit.splice for edit in edits]
    if not splices:
        return {"stuck": True}
    text = apply_splices(state.text, splices)
    if text in state.texts:
        return {
            "stuck": True,
            "warnings": ["The reviser's edits led back to a version that was already reviewed."],
        }
    fixed = {id for edit in edits for id in edit.objection_ids}
    return {
        "texts": [text],
        "revisions": [splices],
        "edits": combine_edits(state.edits, state.text, edits),
        "earlier_ledgers": [state.ledger],
        "fixes": {**state.fixes, **{id: state.fixes.get(id, 0) + 1 for id in fixed}},
    }


def _ledger_with_questions(state: State, questions: dict[str, str]) -> Ledger:
    return updated(
        state.ledger,
        (
            entry.moved(entry.status, round=state.round, by="reviser", reason=f"Asks: {questions[entry.id]}")
            for entry in standing(state.ledger)
            if entry.id in questions
        ),
    )


def _objection(entry: LedgerEntry, job: Job, ids: Sequence[str]) -> dict[str, Any]:
    more = {
        "duplicate_of": entry.duplicate_of if entry.duplicate_of in ids else None,
        "author_says": entry.answer,
    }
    return claim(entry, job) | {key: value for key, value in more.items() if value}


def _describe(reply: RevisionReply) -> str:
    questions = {asked.question for asked in reply.needs_author}
    return f"{counted(len(reply.edits), 'edit')}, {counted(len(questions), 'question')}"
