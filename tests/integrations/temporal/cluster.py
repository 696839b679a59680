"""One test's task queue on the dev server, its workers and its client."""

import asyncio
import json
import socket
import threading
import time
import zlib
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from consensus.integrations.temporal.connection import Server


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


class Cluster:
    def __init__(self, address, queue, project):
        self.server = Server(address, queue=queue)
        self.flags = ["--temporal", address, "--temporal-queue", queue]
        self.project = project

    @contextmanager
    def worker(self, config=None):
        """In a thread of this process, so that the fake backend answers it."""
        from consensus.integrations.temporal.worker import run_worker

        ready, stop = Future(), threading.Event()

        async def work():
            async with run_worker(self.server, config, jobs=4):
                ready.set_result(None)
                await asyncio.to_thread(stop.wait)

        with ThreadPoolExecutor(1) as thread:
            done = thread.submit(asyncio.run, work())
            try:
                wait_until(lambda: ready.done() or done.done())
                if not done.done():
                    yield
            finally:
                stop.set()
                done.result()

    def review(self, *args):
        """The results that the command prints."""
        done = self.project.run("review", *args, *self.flags, "--format", "json")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def refusal(self, *args):
        done = self.project.run("review", "runbook.md", *args, *self.flags)
        assert done.exit_code == 2
        return done.stderr

    async def histories(self):
        """Every event on this queue as bytes, followed by its payloads unpacked."""
        client, found = await self.server.connect(), []
        async for run in client.list_workflows(f"TaskQueue = '{self.server.queue}'"):
            async for event in client.get_workflow_handle(run.id, run_id=run.run_id).fetch_history_events():
                raw = event.SerializeToString()
                found += [raw, *(zlib.decompressobj().decompress(p) for p in raw.split(b"consensus 2\n")[1:])]
        return b"\n".join(found)
