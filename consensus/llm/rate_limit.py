"""When the next request may go to a provider: within its limits for a minute, and gently after a 429.

Not a token bucket, which lets up to twice its rate through in one minute.
"""

import asyncio
import math
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from consensus.core.panel import RateLimit
from consensus.llm.backend import CallError, Request

WINDOW_SECONDS = 61
"""A second over, because requests take unequal times to arrive."""
_BYTES_A_TOKEN = 4
_PROMPT_MARGIN = 1.5
_REPLY_TOKENS = 2_000
_MAX_GAP_SECONDS = 5.0
_GAP_AFTER_AN_ANSWER = 0.9


@dataclass(eq=False)
class Slot:
    tokens: int
    pauses_before: int
    expires: float = math.inf
    """It does not age until it is sent: a budget or an import can still hold it up."""


class RateLimiter:
    def __init__(self, limit: RateLimit) -> None:
        self._max_requests = limit.requests_per_minute or math.inf
        self._max_tokens = limit.tokens_per_minute or math.inf
        self._unsent: set[Slot] = set()
        self._sent: deque[Slot] = deque()
        self._tokens = 0
        self._queue = asyncio.Lock()  # First come, first served, so a large prompt is not starved.
        self._changed = asyncio.Event()
        self._paused_until = self._last_slot = -math.inf
        self._pauses = 0
        self._gap = 0.0
        self.refusals = 0
        """Pauses since the last answer."""

    @asynccontextmanager
    async def reserve(self, request: Request) -> AsyncIterator[Slot]:
        """A slot that ends without `mark_sent` is given back."""
        tokens = self._estimate(request)
        if self._queue.locked() or self._delay(tokens) > 0:
            request.notify(f"Waiting for the rate limit of {request.model.provider}")
        async with self._queue:
            while (delay := self._delay(tokens)) > 0:
                self._changed.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(delay, WINDOW_SECONDS)):
                        await self._changed.wait()
            slot = Slot(tokens, self._pauses)
            self._unsent.add(slot)
            self._tokens += tokens
            self._last_slot = _now()
        try:
            yield slot
        finally:
            if slot in self._unsent:
                self._unsent.remove(slot)
                self._tokens -= slot.tokens
                self._changed.set()

    def mark_sent(self, slot: Slot) -> None:
        if slot in self._unsent:
            self._unsent.remove(slot)
            slot.expires = _now() + WINDOW_SECONDS
            self._sent.append(slot)
            self._changed.set()

    def mark_answered(self, slot: Slot, tokens: int) -> None:
        """`tokens` is the provider's own count, or 0 if it gave none."""
        if tokens and slot.expires > _now():
            self._tokens += tokens - slot.tokens
            slot.tokens = tokens
        if slot.pauses_before == self._pauses:
            self.refusals = 0
            self._gap *= _GAP_AFTER_AN_ANSWER
        self._changed.set()

    def pause(self, slot: Slot, seconds: float) -> None:
        """Afterwards requests go one by one, at a gap that narrows with each answer."""
        self._paused_until = max(self._paused_until, _now() + seconds)
        # Those that were in flight together are refused together, and that is one event.
        if slot.pauses_before == self._pauses:
            self._pauses += 1
            self.refusals += 1
            self._gap = min(max(self._gap * 2, seconds / 10), seconds, _MAX_GAP_SECONDS)

    def _delay(self, tokens: int) -> float:
        """How long until it is worth looking again."""
        now = _now()
        while self._sent and self._sent[0].expires <= now:
            self._tokens -= self._sent.popleft().tokens
        requests = len(self._sent) + len(self._unsent)
        if requests >= self._max_requests or self._tokens + tokens > self._max_tokens:
            return self._sent[0].expires - now if self._sent else math.inf
        return max(self._paused_until, self._last_slot + self._gap) - now

    def _estimate(self, request: Request) -> int:
        model = request.model
        prompt = sum(len(message["content"].encode()) for message in request.messages) // _BYTES_A_TOKEN
        if prompt > self._max_tokens:
            raise CallError(
                f"The prompt is too long for your rate limit on {model.id}: about {prompt:,} tokens. "
                f"Split the document, or raise limits.{model.provider}.tokens_per_minute."
            )
        # One that may just fit takes a whole minute for itself.
        return int(min(prompt * _PROMPT_MARGIN + (model.max_tokens or _REPLY_TOKENS), self._max_tokens))


def _now() -> float:
    return asyncio.get_running_loop().time()
