"""The reviser mends the accepted blockers with small edits, and gets one more try if they are refused."""

from collections.abc import Sequence
from typing import Any

from langgraph.runtime import Runtime

from consensus.core.artifact import spliced
from consensus.core.edits import EditError, plan_edits
from consensus.core.ledger import Entry, Ledger, distinct, standing, updated
from consensus.core.memory import resumed
from consensus.core.objection import digest
from consensus.core.replies import Revision
from consensus.core.revisions import combined
from consensus.core.stopping import fixable, with_duplicates
from consensus.core.waivers import under_waivers
from consensus.llm.ask import Answer
from consensus.loop.messages import claim, messages
from consensus.loop.run import Run, counted
from consensus.loop.state import State, Update

_AGAIN = "None of those edits was applied, because {error}. Send the whole corrected reply."


async def revise(state: State, runtime: Runtime[Run]) -> Update:
    run = runtime.context
    asked = distinct(fixable(state.ledger, state.questions))
    ids = [entry.id for entry in asked]
    prompt = messages("revise", run.job, state.text, objections=[_objection(e, ids) for e in asked])
    answers: list[Answer[Revision]] = []
    questions: dict[str, str] = {}
    change: Update = {}
    for _ in range(2):
        answer = await run.ask(
            Revision,
            "reviser",
            run.job.panel.reviser,
            prompt,
            round=state.round,
            ids=ids,
            text=state.text,
            describe=_tally,
        )
        answers.append(answer)
        if (reply := answer.reply) is None:
            change = _stuck(f"The reviser failed. {answer.error}")
            break
        questions = {q.id: q.question for q in reply.needs_author if q.id in ids and q.question.strip()}
        try:
            change = _applied(run, state, reply, ids)
            break
        except EditError as error:
            change = _stuck(f"The reviser's edits were refused: {error}.")
            shown = {"role": "assistant", "content": reply.model_dump_json()}
            prompt = (*prompt, shown, {"role": "user", "content": _AGAIN.format(error=error)})
    ledger = _noted(state, questions)
    for text in change.get("texts", ()):
        ledger = resumed(ledger, run.recall(digest(text)), digest(text), run.job.panel, state.round + 1)
        ledger = under_waivers(ledger, state.waivers, text, state.round + 1)
    waiting = with_duplicates({**state.questions, **questions}, ledger)
    return {**change, "answers": answers, "ledger": ledger, "questions": waiting}


def _applied(run: Run, state: State, reply: Revision, ids: Sequence[str]) -> Update:
    if any(set(edit.objection_ids).isdisjoint(ids) for edit in reply.edits):
        raise EditError("an edit names no accepted objection in `objection_ids`")
    job = run.job
    edits = plan_edits(
        state.text,
        [
            edit.model_copy(update={"objection_ids": [id for id in edit.objection_ids if id in ids]})
            for edit in reply.edits
        ],
        submitted=job.text,
        max_growth=job.panel.max_growth,
        encoding=job.encoding,
        name=job.name,
    )
    splices = [edit.splice for edit in edits]
    if not splices:
        return {"stuck": True}
    text = spliced(state.text, splices)
    if text in state.texts:
        return _stuck("The reviser's edits led back to a version that was already reviewed.")
    mended = {id for edit in edits for id in edit.objection_ids}
    return {
        "texts": [text],
        "revisions": [splices],
        "edits": combined(state.edits, state.text, edits),
        "earlier_ledgers": [state.ledger],
        "fixes": {**state.fixes, **{id: state.fixes.get(id, 0) + 1 for id in mended}},
    }


def _stuck(warning: str) -> Update:
    return {"stuck": True, "warnings": [warning]}


def _noted(state: State, questions: dict[str, str]) -> Ledger:
    return updated(
        state.ledger,
        (
            entry.moved(entry.status, round=state.round, by="reviser", reason=f"Asks: {questions[entry.id]}")
            for entry in standing(state.ledger)
            if entry.id in questions
        ),
    )


def _objection(entry: Entry, ids: Sequence[str]) -> dict[str, Any]:
    more = {
        "duplicate_of": entry.duplicate_of if entry.duplicate_of in ids else None,
        "author_says": entry.answer,
    }
    return claim(entry) | {key: value for key, value in more.items() if value}


def _tally(reply: Revision) -> str:
    questions = {asked.question for asked in reply.needs_author}
    return f"{counted(len(reply.edits), 'edit')}, {counted(len(questions), 'question')}"
