"""Gets calls that start alike to share the provider's prompt cache.

Writing to a cache can cost more than plain input, so a prefix is marked only when a reader is in sight: a
call that starts at the same moment, or a follow-up that the asker expects.
"""

import asyncio
import json
import re
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from consensus.llm import cache_marks, prices
from consensus.llm.backend import CallError, Completion, Place, Request

_KEPT_SECONDS = 300
"""The shortest life that a provider gives an entry."""
_BYTES_A_TOKEN = 4
_REFUSED = re.compile(r"cache_control|prompt_cache|cachePoint|prompt caching", re.IGNORECASE)

_Send = Callable[[Request], Awaitable[Completion]]


class _Prefix(NamedTuple):
    end: Place
    key: int
    """A collision would only misplace a mark."""
    size: int


@dataclass
class _Group:
    """Calls about one document. The first writes the cache, and the others wait to read it."""

    followers: int = 0
    released: asyncio.Event = field(default_factory=asyncio.Event)
    failed: bool = False


class PromptCache:
    def __init__(self, send: _Send, head_start: float) -> None:
        self._send = send
        self._head_start = head_start
        self._groups: dict[int, _Group] = {}
        self._written: OrderedDict[int, float] = OrderedDict()
        """When each marked prefix was last sent, in the order of the answers."""

    async def complete(self, request: Request) -> Completion:
        least = prices.least_cached_tokens(request.model)
        if least is None or cache_marks.FEATURE in request.without:
            return await self._send(request)
        prefixes = _prefixes(request)
        cuts = cache_marks.cuts(request.messages)
        opening = [prefix for prefix in prefixes if prefix.end in cuts]
        worthwhile = opening and opening[-1].size >= least * _BYTES_A_TOKEN
        if not (self._head_start and worthwhile) or self._is_written(opening[-1]):
            return await self._send_marked(request, prefixes, [])
        key = opening[-1].key
        while group := self._groups.get(key):
            group.followers += 1
            await group.released.wait()
            if not group.failed:
                return await self._send_marked(request, prefixes, opening)
        return await self._send_first(request, prefixes, opening)

    async def _send_first(
        self, request: Request, prefixes: list[_Prefix], opening: list[_Prefix]
    ) -> Completion:
        group = self._groups[opening[-1].key] = _Group()
        loop = asyncio.get_running_loop()

        def release(failed: bool = False) -> None:
            if not group.released.is_set():
                group.failed = failed
                del self._groups[opening[-1].key]
                group.released.set()

        def on_send() -> None:
            request.on_send()
            # An entry can be read once the reply has begun, which is long before it ends.
            loop.call_later(self._head_start, release)

        try:
            await asyncio.sleep(0)  # Calls that were started together now join.
            if not group.followers:
                release()
                return await self._send_marked(request, prefixes, [])
            completion = await self._send_marked(replace(request, on_send=on_send), prefixes, opening)
            release()
            return completion
        finally:
            release(failed=True)

    async def _send_marked(
        self, request: Request, prefixes: list[_Prefix], shared: list[_Prefix]
    ) -> Completion:
        # Providers take four marks: two in the opening, one to read and one to write.
        marked = [*shared, *[prefix for prefix in prefixes if self._is_written(prefix)][-1:]]
        if request.continued:
            marked.append(prefixes[-1])
        sent = time.monotonic()
        try:
            completion = await self._send(replace(request, marks=frozenset(p.end for p in marked)))
        except CallError as error:
            if not error.transient and cache_marks.style(request.model) and _REFUSED.search(str(error)):
                error.rejected, error.fatal = frozenset({cache_marks.FEATURE}), False
            raise
        self._remember(marked, sent)
        return completion

    def _is_written(self, prefix: _Prefix) -> bool:
        sent = self._written.get(prefix.key)
        return sent is not None and time.monotonic() - sent < _KEPT_SECONDS

    def _remember(self, marked: list[_Prefix], sent: float) -> None:
        for prefix in marked:
            self._written[prefix.key] = sent
            self._written.move_to_end(prefix.key)
        with suppress(StopIteration):
            while sent - next(iter(self._written.values())) >= _KEPT_SECONDS:
                self._written.popitem(last=False)


def _prefixes(request: Request) -> list[_Prefix]:
    """Shortest first. Providers put the schema before the messages, so it is part of each."""
    model = request.model.model_copy(update={"max_tokens": None})  # A budget varies it.
    key, size = hash((repr(model), json.dumps(request.schema), request.without)), 0
    prefixes = []
    for number, blocks in enumerate(cache_marks.blocks(request.messages)):
        for end, text in blocks:
            key, size = hash((key, text)), size + len(text.encode(errors="replace"))
            prefixes.append(_Prefix((number, end), key, size))
    return prefixes
