"""Gets one completion from one model: waits its turn, retries what is transient, and adapts."""

import random
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_attempt

from consensus.core.panel import CallSettings, Model, RateLimit
from consensus.llm.ask import Answer, Ask
from consensus.llm.backend import Backend, CallError, Completion, Message, Request
from consensus.llm.budget import Budget, OverBudget, spend_of
from consensus.llm.parsing import R
from consensus.llm.rate_limit import RateLimiter, Slot
from consensus.llm.salvage import loses_blocker
from consensus.llm.schema import schema_of
from consensus.log import logger

MAX_WAIT_SECONDS = 120

_Call = Callable[[Request], Awaitable[Completion]]

_ADAPTATIONS = {
    "json_schema": "the JSON schema mode, so the schema went in the prompt",
    "json_object": "the JSON mode, so it was left out",
    "max_tokens": "max_tokens, so the limit was sent as max_completion_tokens",
    "cache marks": "cache marks, so they were left out",
}


class Sender:
    def __init__(self, backend: Backend, settings: CallSettings, budget: Budget | None = None) -> None:
        self._backend = backend
        self._budget = budget
        self._settings = settings
        self._rejected: dict[Model, frozenset[str]] = {}
        self._needs_stream: set[Model] = set()
        self._limiters: dict[str, RateLimiter] = {}
        self.fatal_errors: dict[Model, str] = {}
        """The message of each model's fatal error."""

    def request(self, ask: Ask[R], model: Model, messages: tuple[Message, ...]) -> Request:
        timeout = self._settings.timeout_for(model)
        schema = schema_of(ask.reply)
        return Request(
            model,
            ask.step,
            messages,
            schema,
            timeout,
            ask.notify,
            ids=ask.ids,
            text=ask.text,
            choices=ask.choices,
            continued=ask.continued,
        )

    async def send(self, request: Request, ask: Ask[Any], answer: Answer[Any]) -> Completion:
        def may_retry(error: BaseException) -> bool:
            """Not once a blocker was begun: the next reply's silence would clear it."""
            said = error.partial_reply if isinstance(error, CallError) else ""
            return _worth_retrying(error) and not loses_blocker(said, None, ask.blocking_severity)

        retrying = AsyncRetrying(
            stop=stop_after_attempt(self._settings.max_attempts),
            retry=retry_if_exception(may_retry),
            wait=self._retry_delay,
            before_sleep=lambda state: ask.notify(f"Trying again in {state.upcoming_sleep:.0f} s"),
            reraise=True,
        )
        return await retrying(self._send_adapting, request, ask, answer)

    def _retry_delay(self, state: RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        delay = self._backoff(state.attempt_number - 1)
        asked = error.retry_after if isinstance(error, CallError) else None
        return max(delay, asked or 0) + random.uniform(0, delay / 2)

    def _backoff(self, earlier_waits: int) -> float:
        growth: int = 2 ** min(earlier_waits, 20) if self._settings.backoff == "exponential" else 1
        return min(self._settings.base_delay_ms / 1000 * growth, MAX_WAIT_SECONDS)

    async def _send_adapting(self, request: Request, ask: Ask[Any], answer: Answer[Any]) -> Completion:
        """Ends, because each turn leaves out one more of a few features."""
        model = request.model
        while True:
            without = self._rejected.get(model, frozenset())
            wanted = model in self._needs_stream if model.stream is None else model.stream
            stream = wanted and "stream" not in without
            try:
                completion = await self._send_within_rate_limit(
                    replace(request, without=without, stream=stream), ask, answer
                )
            except CallError as error:
                if error.cut:
                    self._needs_stream.add(model)
                if error.rejected <= without:
                    raise
                self._rejected[model] = self._rejected.get(model, without) | error.rejected
            else:
                told = (_ADAPTATIONS.get(name, f"{name}, so it was left out") for name in sorted(without))
                answer.notes += [f"[ADAPTED: {model.id} rejects {what}]" for what in told]
                if stream and not model.stream:
                    answer.notes.append(
                        f"[ADAPTED: a call to {model.id} was cut, so its replies were streamed]"
                    )
                answer.notes += completion.notes
                return completion

    async def _send_within_rate_limit(
        self, request: Request, ask: Ask[Any], answer: Answer[Any]
    ) -> Completion:
        """The wait comes first, so that it uses up no deadline and sets no money aside."""
        model = request.model
        self._raise_earlier_fatal_error(model)
        limiter = self._limiter(model.provider)
        async with limiter.reserve(request) as slot:

            async def once(limited: Request) -> Completion:
                self._raise_earlier_fatal_error(model)
                try:
                    return await self._send_once(limited, limiter, slot, ask, answer)
                except CallError as error:
                    if error.fatal:
                        self.fatal_errors.setdefault(model, str(error))
                    raise

            return await self._send_within_budget(once, request, ask, answer)

    def _raise_earlier_fatal_error(self, model: Model) -> None:
        if model in self.fatal_errors:
            raise CallError(self.fatal_errors[model], fatal=True)

    def _limiter(self, provider: str) -> RateLimiter:
        if provider not in self._limiters:
            self._limiters[provider] = RateLimiter(self._settings.limits.get(provider, RateLimit()))
        return self._limiters[provider]

    async def _send_within_budget(
        self, once: _Call, request: Request, ask: Ask[Any], answer: Answer[Any]
    ) -> Completion:
        if self._budget is None:
            return await once(request)
        async with self._budget.allow(request, required=ask.required) as allowance:
            if allowance.cost and {"max_tokens", "max_completion_tokens"} <= request.without:
                allowance.cost = 0
                raise OverBudget(f"{request.model.id} takes no limit on its reply. Run without --budget.")
            try:
                completion = await once(allowance.request)
            except CallError as error:
                allowance.cost *= error.maybe_billed
                raise
            if (cost := answer.spends[-1].cost_usd) is not None:
                allowance.cost = cost
        limit = allowance.request.model.max_tokens
        if completion.finish_reason == "length" and limit != request.model.max_tokens:
            raise OverBudget(
                f"{request.model.id} was cut off at the {limit} tokens that --budget allowed it. "
                "Raise --budget, or set max_tokens.",
                partial_reply=completion.text or "",
            )
        return completion

    async def _send_once(
        self, request: Request, limiter: RateLimiter, slot: Slot, ask: Ask[Any], answer: Answer[Any]
    ) -> Completion:
        log = logger().bind(step=ask.step, seat=ask.seat, model=request.model.id)
        try:
            completion = await self._backend.complete(
                replace(request, on_send=partial(limiter.mark_sent, slot))
            )
        except CallError as error:
            log.warning("call failed", error=str(error), transient=error.transient)
            if error.sent:
                answer.spends.append(spend_of(ask, request.model, None))
            if error.rate_limited and _worth_retrying(error):
                backoff = self._backoff(min(limiter.refusals, self._settings.max_attempts - 1))
                limiter.pause(slot, max(backoff, error.retry_after or 0))
            raise
        finally:
            limiter.mark_sent(slot)
        limiter.mark_answered(
            slot, completion.input_tokens and completion.input_tokens + completion.output_tokens
        )
        log.info(
            "call answered", input_tokens=completion.input_tokens, output_tokens=completion.output_tokens
        )
        answer.spends.append(spend_of(ask, request.model, completion))
        return completion


def _worth_retrying(error: BaseException) -> bool:
    return isinstance(error, CallError) and error.transient and (error.retry_after or 0) <= MAX_WAIT_SECONDS
