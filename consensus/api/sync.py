"""Makes the sync form of an async function."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def make_sync(function: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, T]:
    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        if not _in_event_loop():
            return asyncio.run(function(*args, **kwargs))
        # As in a notebook, where this thread's loop is already running.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, function(*args, **kwargs)).result()

    wrapper.__name__ = wrapper.__qualname__ = function.__name__.removeprefix("a")
    return wrapper


def _in_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
