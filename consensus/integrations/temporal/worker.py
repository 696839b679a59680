"""A worker's life: connect, take documents and calls, and hand them back when told to stop."""

import time
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from datetime import timedelta
from pathlib import Path

from temporalio.worker import Worker

from consensus.config.load import load_config
from consensus.config.schema import Config
from consensus.config.setup import resolve
from consensus.integrations.temporal.activities import HEARTBEAT, Activities
from consensus.integrations.temporal.allowed_models import AllowedModels
from consensus.integrations.temporal.connection import Server
from consensus.integrations.temporal.workflows import CallWorkflow, ReviewWorkflow, calls_queue
from consensus.llm.ask import Answer, Ask
from consensus.llm.backends import router
from consensus.llm.caller import ModelCaller
from consensus.llm.parsing import R

GRACE = timedelta(seconds=25)
"""For calls in flight, within the 30 s that Kubernetes leaves between SIGTERM and SIGKILL."""
FORGET_SECONDS = 30.0
_CALLS_A_DOCUMENT = 8


class _WorkerCaller(ModelCaller):
    """A worker outlives an empty account or a revoked right, so it gives up on no model for good."""

    _last_reset = 0.0

    async def ask(self, ask: Ask[R]) -> Answer[R]:
        if time.monotonic() - self._last_reset >= FORGET_SECONDS:
            self._sender.fatal_errors.clear()
            self._last_reset = time.monotonic()
        return await super().ask(ask)


@asynccontextmanager
async def run_worker(
    server: Server, config: Path | None, *, jobs: int, local: bool = False
) -> AsyncIterator[None]:
    """Serves the queue until the block ends."""
    loaded = load_config(config)
    setup = resolve(loaded, local=local, check_keys=False)
    # A file that was merely found may be the reviewed repository's, so it opens nothing.
    trusted = resolve(loaded if config else Config(), local=local, check_keys=False)
    client = await server.connect()
    async with aclosing(router.open_backend(setup.calls)) as backend:
        activities = Activities(
            client, server.queue, AllowedModels(trusted.models), _WorkerCaller(backend, setup.calls)
        )
        reviews = Worker(
            client,
            task_queue=server.queue,
            workflows=[ReviewWorkflow, CallWorkflow],
            activities=[activities.review],
            max_concurrent_activities=jobs,
            max_heartbeat_throttle_interval=HEARTBEAT,
            # A cached workflow is tied to its worker, and would wait for a dead one.
            max_cached_workflows=0,
        )
        calls = Worker(
            client,
            task_queue=calls_queue(server.queue),
            activities=[activities.call],
            max_concurrent_activities=jobs * _CALLS_A_DOCUMENT,
            max_heartbeat_throttle_interval=HEARTBEAT,
            graceful_shutdown_timeout=GRACE,
        )
        async with calls, reviews:
            yield
