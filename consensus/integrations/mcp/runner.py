"""Runs the work of tool calls: the server's options, progress, cancellation and errors."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

import anyio
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError

from consensus import ConfigError, ConsensusError, Event, Result
from consensus.config.options import Options
from consensus.core.characters import one_line, visible
from consensus.files.document import printable_name
from consensus.integrations.mcp.consent import StartingConsent

Work = Callable[[Options], Awaitable[Result]]

_log = logging.getLogger(__name__)
_USER_SETS_THESE = (
    "Keys, options and the configuration are the user's to set, where the server is registered."
)


class ToolRunner:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._consent = StartingConsent(options)
        self._running: set[asyncio.Task[Result]] = set()
        # Each call would load its own copy of a local model.
        self._one_at_a_time = asyncio.Lock() if options.get("local") else nullcontext()

    async def run(self, ctx: Context, work: Work) -> Result:
        loop = asyncio.get_running_loop()
        events: asyncio.Queue[Event | None] = asyncio.Queue()

        def forward(event: Event | None) -> None:
            loop.call_soon_threadsafe(events.put_nowait, event)

        # A task of its own: the SDK cancels every await of a cancelled call, which would cut the clean-up
        # of connections and child processes short.
        task = asyncio.create_task(
            self._attempt(work, {**self._options, "record": True, "on_event": forward})
        )
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        task.add_done_callback(lambda _: forward(None))
        try:
            steps = itertools.count(1)
            while event := await events.get():
                await ctx.report_progress(next(steps), message=_progress_message(event))
        finally:
            await _cancel_and_wait({task})
        if task.cancelled():
            raise ToolError("The server is stopping. This is not a verdict.")
        return task.result()

    async def cancel_all(self) -> None:
        await _cancel_and_wait(set(self._running))

    async def _attempt(self, work: Work, options: Options) -> Result:
        try:
            async with self._one_at_a_time:
                return await work(self._consent.limit(options))
        except ConsensusError as error:
            hint = f"\n{_USER_SETS_THESE}" if isinstance(error, ConfigError) else ""
            raise ToolError(printable_name(visible(f"{error}{hint}"))) from None
        except (Exception, SystemExit) as error:
            # The error's own words can quote a request, so they go only to the log, which hides keys.
            _log.exception("A tool call stopped unexpectedly")
            raise ToolError(
                f"consensus stopped unexpectedly ({type(error).__name__}). This is not a verdict. "
                "The server's log has the traceback."
            ) from None


async def _cancel_and_wait(tasks: set[asyncio.Task[Result]]) -> None:
    """Cancels each task once, and waits for it to clean up."""
    for task in tasks:
        if not task.cancelling():
            task.cancel()
    with anyio.CancelScope(shield=True):
        await asyncio.gather(*tasks, return_exceptions=True)


def _progress_message(event: Event) -> str:
    state = event.detail if event.state == "note" else f"{event.state} {event.detail}"
    return one_line(f"round {event.round} {event.step}, {event.seat} ({event.model}): {state}")
