"""Every seat reads the text cold, all at once."""

import asyncio

from langgraph.runtime import Runtime

from consensus.core.events import Event
from consensus.core.ledger import LedgerEntry
from consensus.core.panel import Seat
from consensus.core.replies import ReviewReply
from consensus.core.result import StepSpend
from consensus.core.settle import awaiting_check
from consensus.llm.ask import Answer
from consensus.loop.run import Run, counted
from consensus.loop.settle import settled
from consensus.loop.state import State, Update
from consensus.prompts.messages import messages
from consensus.reviewers.primary import PRIMARY


async def review(state: State, runtime: Runtime[Run]) -> Update:
    run = runtime.context
    seats = run.job.panel.called
    answers = await _reviews(run, seats, state)
    reviews = {seat.name: answer for seat, answer in zip(seats, answers, strict=True)}
    if run.job.primary is not None:
        reviews[PRIMARY.name] = Answer(ReviewReply(objections=list(run.job.primary)))
    return {"reviews": reviews, "answers": answers}


async def _reviews(run: Run, seats: list[Seat], state: State) -> list[Answer[ReviewReply]]:
    tasks = [(seat, asyncio.create_task(_review(run, seat, state))) for seat in seats]
    # Local models take turns, so a grace would be spent in the queue.
    awaited = [task for seat, task in tasks if seat.required or seat.models[0].provider == "local"]
    try:
        await asyncio.gather(*(awaited or (task for _, task in tasks)))
        if slow := [task for _, task in tasks if not task.done()]:
            await asyncio.wait(slow, timeout=run.job.panel.advisory_grace_seconds)
    finally:
        if unfinished := [task for _, task in tasks if task.cancel()]:
            await asyncio.wait(unfinished)
    return [_too_slow(run, seat, state.round) if task.cancelled() else task.result() for seat, task in tasks]


def _too_slow(run: Run, seat: Seat, round: int) -> Answer[ReviewReply]:
    model = seat.models[0].id
    error = (
        f"{model} had not answered {run.job.panel.advisory_grace_seconds:g} s after the required seats. "
        "Raise advisory_grace_seconds to wait longer."
    )
    if run.listener:
        run.listener(Event(run.job.name, round, "review", seat.name, model, "failed", error))
    return Answer(error=error, spends=[StepSpend(step="review", seat=seat.name, model=model, calls=1)])


async def _review(run: Run, seat: Seat, state: State) -> Answer[ReviewReply]:
    awaiting = [entry for entry in awaiting_check(state.ledger, state.digest) if entry.holder == seat.name]
    answer = await _cold_review(run, seat, state.text, state.round, awaiting)
    if found := answer.reply.objections if answer.reply else answer.salvaged:
        # The other seats may take minutes yet.
        run.save(state, settled(state, run.job, [(seat, found)], {}))
    return answer


async def _cold_review(
    run: Run, seat: Seat, text: str, round: int, awaiting: list[LedgerEntry]
) -> Answer[ReviewReply]:
    # It is given the text and not the state, so that nothing of an earlier round can reach the prompt.
    prompt = messages("review", run.job, text, role=seat.role.text, focus=run.job.focus)
    return await run.ask(
        ReviewReply,
        seat.name,
        seat.models,
        prompt,
        round=round,
        text=text,
        may_close=awaiting,
        describe=lambda r: counted(len(r.objections), "objection"),
    )
