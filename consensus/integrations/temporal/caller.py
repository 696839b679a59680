"""Each question to a model is a workflow named by its hash, so Temporal is the workers' shared journal."""

import hashlib
import json
from contextlib import suppress

from temporalio.client import Client, WorkflowFailureError
from temporalio.common import WorkflowIDConflictPolicy, WorkflowIDReusePolicy
from temporalio.exceptions import WorkflowAlreadyStartedError

from consensus.core.result import StepSpend
from consensus.integrations.temporal.payloads import CallRequest, CallResponse, JobRequest, pack, unpack
from consensus.integrations.temporal.workflows import CALL, LIFETIME
from consensus.llm.ask import Answer, Ask
from consensus.llm.journal import key_of
from consensus.llm.parsing import R

_ID_VERSION = 1
"""The version of the calls' names. It is not that of the payloads, so earlier answers are still found."""


class DurableCaller:
    """The `Caller` for one attempt at one request. It sends nothing to a model itself."""

    def __init__(self, client: Client, queue: str, request: JobRequest) -> None:
        self._client = client
        self._queue = queue
        self._request = request
        self._counted: set[str] = set()
        self.halt: str | None = None

    async def ask(self, ask: Ask[R]) -> Answer[R]:
        id = self._id(ask)
        asked = {name: getattr(ask, name) for name in CallRequest.model_fields.keys() - {"run", "form"}}
        request = CallRequest(run=self._request.run, form=ask.reply.__name__, **asked)
        question = pack(request, f"A request for {self._request.job.name}")
        response = await self._reuse_or_call(id, question, ask.after)
        self.halt = self.halt or response.halt
        spends = list(response.spends)
        if response.run != self._request.run or id in self._counted:
            answered = spends[-1:] if response.reply is not None else []
            spends = [StepSpend(step=s.step, seat=s.seat, model=s.model, cached_calls=1) for s in answered]
        self._counted.add(id)
        return Answer(
            reply=None if response.reply is None else ask.reply.model_validate(response.reply),
            error=response.error,
            salvaged=list(response.salvaged),
            served_model=response.served_model,
            substitutions=list(response.substitutions),
            notes=list(response.notes),
            spends=spends,
        )

    def _id(self, ask: Ask[R]) -> str:
        identity = [_ID_VERSION, self._queue, [key_of(ask, model) for model in ask.models]]
        return f"consensus-call-{hashlib.sha256(json.dumps(identity).encode()).hexdigest()}"

    async def _reuse_or_call(self, id: str, question: bytes, after: tuple[str, ...]) -> CallResponse:
        with suppress(WorkflowFailureError):
            latest = await self._run_workflow(id, question, WorkflowIDReusePolicy.REJECT_DUPLICATE)
            ours = latest.run == self._request.run
            if ours or (latest.reusable and not self._request.fresh and set(after) <= set(latest.after)):
                return latest
        try:
            return await self._run_workflow(id, question, WorkflowIDReusePolicy.ALLOW_DUPLICATE)
        except WorkflowFailureError:
            return CallResponse(error=f"No worker finished the call (workflow {id}). Run again.")

    async def _run_workflow(self, id: str, question: bytes, reuse: WorkflowIDReusePolicy) -> CallResponse:
        try:
            handle = await self._client.start_workflow(
                CALL,
                question,
                id=id,
                task_queue=self._queue,
                result_type=bytes,
                execution_timeout=LIFETIME,
                id_reuse_policy=reuse,
                id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
            )
        except WorkflowAlreadyStartedError:
            handle = self._client.get_workflow_handle(id, result_type=bytes)
        return unpack(CallResponse, await handle.result())
