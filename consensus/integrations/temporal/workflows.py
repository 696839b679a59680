"""The two workflows. Each hands sealed bytes to one activity, so no release has anything else to replay."""

from datetime import timedelta

from temporalio import workflow
from temporalio.common import RetryPolicy

REVIEW = "consensus.review"
CALL = "consensus.call"
LIFETIME = timedelta(hours=24)
"""After it, work that no worker has finished is dropped."""
HEARTBEAT_TIMEOUT = timedelta(seconds=15)
"""A worker that sends no heartbeat for this long is taken for dead."""

_RETRY_POLICY = RetryPolicy(backoff_coefficient=1.5, maximum_attempts=10)


def calls_queue(queue: str) -> str:
    """Reviews wait for calls, so on one queue they could take every slot and wait for ever."""
    return f"{queue}.calls"


@workflow.defn(name=REVIEW, sandboxed=False)
class ReviewWorkflow:
    @workflow.run
    async def run(self, request: bytes) -> bytes:
        return await _activity(REVIEW, request, workflow.info().task_queue)


@workflow.defn(name=CALL, sandboxed=False)
class CallWorkflow:
    @workflow.run
    async def run(self, question: bytes) -> bytes:
        return await _activity(CALL, question, calls_queue(workflow.info().task_queue))


async def _activity(name: str, argument: bytes, queue: str) -> bytes:
    result: bytes = await workflow.execute_activity(
        name,
        argument,
        result_type=bytes,
        task_queue=queue,
        start_to_close_timeout=LIFETIME,
        heartbeat_timeout=HEARTBEAT_TIMEOUT,
        retry_policy=_RETRY_POLICY,
    )
    return result
