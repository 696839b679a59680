"""Every seat reads the text cold, all at once."""

import asyncio

from langgraph.runtime import Runtime

from consensus.core.events import Event
from consensus.core.panel import Seat
from consensus.core.replies import ReviewReply
from consensus.core.result import StepSpend
from consensus.llm.ask import Answer
from consensus.loop.run import Run
from consensus.loop.settle import ledger_with_reviews
from consensus.loop.state import State, Update
from consensus.reviewers.progress import describe_review


async def review(state: State, runtime: Runtime[Run]) -> Update:
    run = runtime.context
    seats = run.job.panel.active
    answers = await _reviews(run, seats, state)
    reviews = {seat.name: answer for seat, answer in zip(seats, answers, strict=True)}
    return {"reviews": reviews, "answers": answers}


async def _reviews(run: Run, seats: list[Seat], state: State) -> list[Answer[ReviewReply]]:
    """Waits for the required seats, and then gives the advisory ones a grace period."""
    tasks = [(seat, asyncio.create_task(_review(run, seat, state))) for seat in seats]
    # Local models take turns, so a grace would be spent in the queue.
    awaited = [task for seat, task in tasks if seat.required or seat.held_by.startswith("local/")]
    try:
        await asyncio.gather(*(awaited or (task for _, task in tasks)))
        if slow := [task for _, task in tasks if not task.done()]:
            await asyncio.wait(slow, timeout=run.job.panel.advisory_grace_seconds)
    finally:
        if unfinished := [task for _, task in tasks if task.cancel()]:
            await asyncio.wait(unfinished)
    return [_too_slow(run, seat, state.round) if task.cancelled() else task.result() for seat, task in tasks]


def _too_slow(run: Run, seat: Seat, round: int) -> Answer[ReviewReply]:
    model = seat.held_by
    error = (
        f"{model} had not answered {run.job.panel.advisory_grace_seconds:g} s after the required seats. "
        "Raise advisory_grace_seconds to wait longer."
    )
    if run.listener:
        run.listener(Event(run.job.name, round, "review", seat.name, model, "failed", error))
    spend = StepSpend(step="review", seat=seat.name, model=model, calls=1)
    return Answer(error=error, spends=[spend] if seat.models else [])


async def _review(run: Run, seat: Seat, state: State) -> Answer[ReviewReply]:
    pending = run.reviewer(seat, state).review(run.draft(state))
    answer = await run.with_progress("review", seat, state.round, pending, describe_review)
    if answer.reply.objections if answer.reply else answer.salvaged:
        # Stored now, since the other seats may take minutes, and the run may be killed meanwhile.
        run.save(state, ledger_with_reviews(state, run.job, {seat.name: answer}, {}))
    return answer
