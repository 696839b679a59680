"""The MCP server as a process, on standard input and output."""

import asyncio
import os
import signal
from types import FrameType

from consensus.config.options import Options
from consensus.integrations.mcp.runner import ToolRunner
from consensus.integrations.mcp.server import build_server

_STDOUT, _STDERR = 1, 2
_SIGNALLED = 128


def serve(options: Options) -> None:
    """Until standard input ends, or a signal comes."""
    try:
        asyncio.run(_serve(ToolRunner(options)))
    finally:
        # The SDK sends descriptor 1 to stderr only while it serves. Buffers and exit handlers write later.
        os.dup2(_STDERR, _STDOUT)


async def _serve(runner: ToolRunner) -> None:
    loop = asyncio.get_running_loop()
    signals: asyncio.Queue[int] = asyncio.Queue()

    def on_signal(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(signals.put_nowait, number)

    async def stop_on_signal() -> None:
        number = await signals.get()
        await runner.cancel_all()
        # An ordinary exit would wait for the SDK's thread, which is blocked reading standard input.
        os._exit(_SIGNALLED + number)

    previous = {number: signal.signal(number, on_signal) for number in (signal.SIGINT, signal.SIGTERM)}
    watcher = asyncio.create_task(stop_on_signal())
    try:
        await build_server(runner).run_stdio_async()
    finally:
        watcher.cancel()
        for number, handler in previous.items():
            signal.signal(number, handler)
