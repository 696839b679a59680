"""A limit on spending. Each call sets aside the most that it can cost before it is sent."""

import asyncio
import math
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any

from consensus.core.panel import Model
from consensus.core.result import StepSpend
from consensus.errors import ConfigError
from consensus.llm import prices
from consensus.llm.ask import Ask
from consensus.llm.backend import CallError, Completion, Request

REPLY_TOKENS = 16_000
"""Sent as the limit where none is configured: a reply without a limit has no worst case."""
FEWEST_REPLY_TOKENS = 2_000
_BYTES_A_TOKEN = 2  # Prose has about four.
_SCHEMA_TOKENS = 500


class OverBudget(CallError):
    """No fallback follows: a panel is not weakened to save money."""


@dataclass
class Allowance:
    request: Request
    cost: float
    """The worst case, until the caller knows better."""


class Budget:
    def __init__(self, limit: float, models: Iterable[Model]) -> None:
        if not math.isfinite(limit) or limit < 0:
            raise ConfigError(f"--budget must be an amount in USD, such as 0.50, not {limit}.")
        if unpriced := sorted({model.id for model in models if prices.price(model) is None}):
            raise ConfigError(
                f"--budget cannot be kept, because no price is known for {', '.join(unpriced)}. "
                "Set input_cost_per_token and output_cost_per_token beside the model."
            )
        self._limit = limit
        self._spent = 0.0
        self._reserved: list[float] = []
        self._required_waiting = 0
        self._changed = asyncio.Event()

    @asynccontextmanager
    async def allow(self, request: Request, *, required: bool) -> AsyncIterator[Allowance]:
        size = sum(len(message["content"].encode()) for message in request.messages)
        most = math.ceil(size / _BYTES_A_TOKEN) + _SCHEMA_TOKENS
        price = prices.price(request.model, most)
        if price is None or not any(price):
            yield Allowance(request, 0)
            return
        prompt = most * price.input * max(1, prices.cache_shares(request.model, most).write)
        allowance = await self._wait_for_room(request, prompt, price, required)
        worst = allowance.cost
        self._reserved.append(worst)
        try:
            yield allowance
        finally:
            self._reserved.remove(worst)
            self._spent += allowance.cost
            self._wake()

    async def _wait_for_room(
        self, request: Request, prompt: float, price: prices.Price, required: bool
    ) -> Allowance:
        model = request.model
        tokens = model.max_tokens or min(REPLY_TOKENS, prices.max_output_tokens(model) or REPLY_TOKENS)
        self._required_waiting += required
        try:
            # Calls in flight usually cost less than they set aside, so what does not fit now may fit soon.
            while (self._required_waiting and not required) or (
                self._reserved and prompt + tokens * price.output > self._left
            ):
                await self._changed.wait()
        finally:
            self._required_waiting -= required
            if required and not self._required_waiting:
                self._wake()
        least = min(tokens, FEWEST_REPLY_TOKENS)
        if (needed := prompt + least * price.output) > self._left:
            raise OverBudget(
                f"The budget of ${self._limit:g} has ${max(self._left, 0):.4f} left, and a call to "
                f"{model.id} could cost ${needed:.4f}. Raise --budget: answered calls are not paid for again."
            )
        if price.output:
            tokens = min(tokens, int((self._left - prompt) / price.output))
        limited = replace(request, model=model.model_copy(update={"max_tokens": tokens}))
        return Allowance(limited, prompt + tokens * price.output)

    @property
    def _left(self) -> float:
        return self._limit - self._spent - sum(self._reserved)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def spend_of(ask: Ask[Any], model: Model, completion: Completion | None) -> StepSpend:
    """`completion` is None for a call that failed."""
    used = completion or Completion(None)
    # A server's counts may not add up, and must not make a call cost less than nothing.
    read = max(0, min(used.cache_read_tokens, used.input_tokens))
    written = max(0, min(used.cache_write_tokens, used.input_tokens - read))
    price = prices.price(model, used.input_tokens)
    cost, saving = None, 0.0
    if price is not None and not (completion and not used.input_tokens and any(price)):
        share = prices.cache_shares(model, used.input_tokens)
        saving = (read * (1 - share.read) + written * (1 - share.write)) * price.input
        cost = used.input_tokens * price.input + used.output_tokens * price.output - saving
    return StepSpend(
        step=ask.step,
        seat=ask.seat,
        model=model.id,
        calls=1,
        input_tokens=used.input_tokens,
        output_tokens=used.output_tokens,
        cache_read_tokens=read,
        cache_write_tokens=written,
        cost_usd=cost,
        cache_saving_usd=saving,
    )
