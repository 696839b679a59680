"""The client's side: an engine that hands each job to the workers."""

import asyncio
import hashlib
import time
import uuid
from collections.abc import Callable
from datetime import timedelta

from temporalio.api.enums.v1 import TaskQueueType
from temporalio.api.taskqueue.v1 import TaskQueue
from temporalio.api.workflowservice.v1 import DescribeTaskQueueRequest
from temporalio.client import Client, WorkflowFailureError
from temporalio.common import WorkflowIDConflictPolicy
from temporalio.service import RPCError

from consensus.core.events import Listener
from consensus.core.job import Job, Outcome
from consensus.core.lookups import Repository
from consensus.core.memory import Keep, Recall
from consensus.errors import ConfigError, ConsensusError
from consensus.integrations.temporal.connection import Server
from consensus.integrations.temporal.payloads import JobRequest, JobResponse, pack, unpack
from consensus.integrations.temporal.workflows import LIFETIME, REVIEW
from consensus.reviewers.guarded import Guarded

WATCH_SECONDS = 3.0
_POLL_SECONDS = 90
"""A live worker asks for work at least once a minute. Temporal lists a dead one for longer."""


class TemporalEngine:
    def __init__(self, server: Server, tell: Callable[[str], None], *, fresh: bool = False) -> None:
        self._server = server
        self._tell = tell
        self._fresh = fresh
        self._connecting: asyncio.Task[Client] | None = None
        self._watching: asyncio.Task[None] | None = None
        self._halted: str | None = None

    @property
    def halted(self) -> str | None:
        return self._halted

    async def run(
        self,
        job: Job,
        recall: Recall,
        listener: Listener | None,
        keep: Keep | None = None,
        reviewers: Guarded | None = None,
        repository: Repository | None = None,
    ) -> Outcome:
        """The worker comes back at each revision for its stored blockers, then replays its way there.

        It does the same for look-ups, since only the client has the repository.
        """
        if own := [seat.name for seat in job.panel.active if not seat.models]:
            raise ConfigError(
                f"Temporal's workers cannot run your own reviewers ({', '.join(own)}), which exist only in "
                "this process. Run without Temporal, or leave them out."
            )
        request = JobRequest(job=job, recalled={}, run=uuid.uuid4().hex, fresh=self._fresh)
        while True:
            try:
                response = await self._submit(request)
            except ConfigError as error:
                self._halted = self._halted or str(error)
                raise
            if response.refusal is None and response.run != request.run:
                # An earlier client's, which we waited for. Ours replays its answers and retries the rest.
                continue
            self._halted = self._halted or response.halt
            if response.outcome:
                return response.outcome
            if response.recall is None and not response.queries:
                raise ConsensusError(response.refusal)
            if keep and response.blockers:
                keep(response.blockers)
            if response.recall:
                recalled = {**request.recalled, response.recall: list(recall(response.recall))}
                request = request.model_copy(update={"recalled": recalled})
            elif repository:
                results = await asyncio.to_thread(repository.answer, response.queries)
                # A passage's hashes are of unmasked text, and stay on this machine.
                shown = (result.model_copy(update={"passages": ()}) for result in results)
                answered = (*request.answered, *zip(response.queries, shown, strict=True))
                request = request.model_copy(update={"answered": answered})
            else:
                raise ConsensusError("A worker asked for look-ups, but the repository is not open to it.")

    async def aclose(self) -> None:
        """Leaves the workflows running, for the next client to pick up."""
        tasks = [task for task in (self._connecting, self._watching) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _submit(self, request: JobRequest) -> JobResponse:
        name = request.job.name
        packed = pack(request, name)
        same_for_any_run = pack(request.model_copy(update={"run": request.run * request.fresh}), name)
        id = f"consensus-review-{hashlib.sha256(self._server.queue.encode() + same_for_any_run).hexdigest()}"
        client = await self._client()
        try:
            result = await client.execute_workflow(
                REVIEW,
                packed,
                id=id,
                task_queue=self._server.queue,
                result_type=bytes,
                execution_timeout=LIFETIME,
                id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
            )
        except RPCError as error:
            raise self._server.refusal(error) from None
        except WorkflowFailureError as error:
            raise ConsensusError(
                f"No worker finished {name} ({error.cause}). See the workflow {id}, and run again."
            ) from None
        return unpack(JobResponse, result)

    async def _client(self) -> Client:
        self._connecting = self._connecting or asyncio.create_task(self._server.connect())
        client = await asyncio.shield(self._connecting)
        self._watching = self._watching or asyncio.create_task(self._watch(client))
        return client

    async def _watch(self, client: Client) -> None:
        told = None
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            obstacle = await self._waiting_reason(client)
            if obstacle and obstacle != told:
                self._tell(obstacle)
            told = obstacle

    async def _waiting_reason(self, client: Client) -> str | None:
        server = self._server
        request = DescribeTaskQueueRequest(
            namespace=server.namespace,
            task_queue=TaskQueue(name=server.queue),
            task_queue_type=TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW,
        )
        try:
            queue = await client.workflow_service.describe_task_queue(request, timeout=timedelta(seconds=10))
        except RPCError:
            return f"Waiting: Temporal at {server.address} does not say whether it has workers."
        if any(time.time() - poller.last_access_time.seconds < _POLL_SECONDS for poller in queue.pollers):
            return None
        return (
            f"Waiting: no worker is polling the task queue {server.queue!r} in the namespace "
            f"{server.namespace!r}. Start one with: consensus worker --temporal {server.address}"
        )
