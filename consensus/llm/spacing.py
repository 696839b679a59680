"""Lets a crowd of answered calls go on one by one.

The event loop gives every ready task one step in turn. Documents that are answered together would therefore
finish together, and their successors ask together: the CPU would idle while the providers work, and the
reverse. Spaced out, each document's successor has its requests on the wire while the others still finish.
"""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")

_CROWD = 12
_TURNS_APART = 30
"""Of the event loop. Turns take microseconds when there is nothing else to do.

A timed pause in their place was measured, and gained nothing over having none.
"""


class Spacing:
    def __init__(self) -> None:
        self._inside = 0
        self._exit = asyncio.Lock()

    async def after(self, call: Awaitable[T]) -> T:
        self._inside += 1
        try:
            value = await call
            if self._inside > _CROWD:
                async with self._exit:
                    for _ in range(_TURNS_APART):
                        await asyncio.sleep(0)
            return value
        finally:
            self._inside -= 1
