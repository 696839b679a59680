"""Questions that are asked again while the first is still on its way get its answer."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace
from typing import Any

from consensus.core.result import StepSpend
from consensus.llm.ask import Answer, Ask
from consensus.llm.parsing import R


class InFlight:
    def __init__(self) -> None:
        self._pending: dict[Hashable, asyncio.Future[Answer[Any] | None]] = {}

    async def share(self, ask: Ask[R], call: Callable[[], Awaitable[Answer[R]]]) -> Answer[R]:
        key = _identity(ask)
        while key in self._pending:
            # None if the first was cancelled. Shielded, so that cancelling this one spares the others.
            if shared := await asyncio.shield(self._pending[key]):
                return _as_cached(shared)
        pending = self._pending[key] = asyncio.get_running_loop().create_future()
        answer = None
        try:
            answer = await call()
            return answer
        finally:
            del self._pending[key]
            pending.set_result(answer)


def _identity(ask: Ask[Any]) -> tuple[object, ...]:
    """The seat is in it, as two seats alike are two opinions, and so are the blockers that it may close."""
    messages = tuple((message["role"], message["content"]) for message in ask.messages)
    conditions = (ask.after, ask.choices, ask.masked, ask.round_note, ask.required, ask.blocking_severity)
    return ask.step, ask.seat, repr(ask.models), ask.reply, messages, conditions


def _as_cached(answer: Answer[R]) -> Answer[R]:
    last = answer.spends[-1:] if answer.reply is not None else []
    own = [spend for spend in answer.spends if last and spend.model == last[0].model]
    return replace(
        answer,
        substitutions=list(answer.substitutions),
        notes=list(answer.notes),
        spends=[StepSpend(step=s.step, seat=s.seat, model=s.model, cached_calls=1) for s in last],
        saved_tokens=(sum(s.input_tokens for s in own), sum(s.output_tokens for s in own)),
    )
