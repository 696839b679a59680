"""What a worker does: run a document's graph, and put one question to a model."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from temporalio import activity
from temporalio.client import Client
from temporalio.service import RPCError

from consensus.config.keys import require_keys
from consensus.core.ledger import LedgerEntry
from consensus.core.lookups import Query, QueryResult
from consensus.core.memory import Blockers
from consensus.core.replies import (
    WITH_LOOKUPS,
    CheckReply,
    Choice,
    CitingReview,
    Reply,
    ReviewReply,
    RevisionReply,
    TriageReply,
)
from consensus.errors import ConfigError, ConsensusError
from consensus.integrations.temporal.allowed_models import AllowedModels
from consensus.integrations.temporal.caller import DurableCaller
from consensus.integrations.temporal.payloads import (
    CallRequest,
    CallResponse,
    JobRequest,
    JobResponse,
    pack,
    unpack,
)
from consensus.integrations.temporal.workflows import CALL, HEARTBEAT_TIMEOUT, REVIEW
from consensus.llm.ask import Ask
from consensus.llm.caller import ModelCaller
from consensus.log import logger
from consensus.loop.graph import run_loop
from consensus.loop.run import Run

HEARTBEAT = HEARTBEAT_TIMEOUT / 5
_REPLIES: dict[str, type[Reply]] = {
    "review": ReviewReply,
    "triage": TriageReply,
    "check": CheckReply,
    "revise": RevisionReply,
    **{form.__name__: form for form in (CitingReview, Choice)},
    **{form.__name__: form for pair in WITH_LOOKUPS.items() for form in pair},
}


class _BlockersNeeded(Exception):
    """Holds the digest of a revision that the client has not been asked about."""


class _AnswersNeeded(Exception):
    """Holds the queries that the client has not answered."""


class _ClientRepository:
    def __init__(self, request: JobRequest) -> None:
        self._answered = dict(request.answered)

    def answer(self, queries: Sequence[Query]) -> list[QueryResult]:
        if missing := [query for query in dict.fromkeys(queries) if query not in self._answered]:
            raise _AnswersNeeded(*missing)
        return [self._answered[query] for query in queries]


class Activities:
    def __init__(self, client: Client, queue: str, policy: AllowedModels, caller: ModelCaller) -> None:
        self._client = client
        self._queue = queue
        self._policy = policy
        self._caller = caller

    @activity.defn(name=REVIEW)
    async def review(self, packed: bytes) -> bytes:
        try:
            async with _heartbeats():
                request = unpack(JobRequest, packed)
                return pack(await self._run_job(request), f"The result for {request.job.name}")
        except RPCError:
            raise  # Temporal tries the activity again.
        except Exception as error:
            cause = _log_error(error)
            return pack(
                JobResponse(refusal=cause, halt=cause if isinstance(error, ConfigError) else None), ""
            )

    @activity.defn(name=CALL)
    async def call(self, packed: bytes) -> bytes:
        try:
            async with _heartbeats():
                return pack(await self._call_model(unpack(CallRequest, packed)), "The model's reply")
        except Exception as error:
            return pack(CallResponse(error=_log_error(error)), "")

    async def _run_job(self, request: JobRequest) -> JobResponse:
        job = request.job
        self._policy.check(job.panel.models)
        try:
            require_keys(job.panel, revise=job.revise)
        except ConfigError as error:
            raise ConfigError(f"On the worker: {error}") from None

        def recall(digest: str) -> Sequence[LedgerEntry]:
            if digest not in request.recalled:
                raise _BlockersNeeded(digest)
            return request.recalled[digest]

        caller = DurableCaller(self._client, self._queue, request)
        found: dict[str, list[LedgerEntry]] = {}

        def keep(blockers: Blockers) -> None:
            found.update({text: list(entries) for text, entries in blockers.items()})

        try:
            repository = _ClientRepository(request) if job.repository else None
            outcome = await run_loop(Run(job, caller, recall=recall, keep=keep, repository=repository))
        except _AnswersNeeded as missing:
            return JobResponse(run=request.run, queries=missing.args, blockers=found)
        except _BlockersNeeded as missing:
            return JobResponse(run=request.run, recall=str(missing), blockers=found)
        logger().info("document reviewed", path=job.name, verdict=outcome.judgement.verdict)
        return JobResponse(run=request.run, outcome=outcome, halt=caller.halt)

    async def _call_model(self, question: CallRequest) -> CallResponse:
        # Again, because whoever can submit a review can submit a call.
        self._policy.check(question.models)
        asked = {name: value for name, value in question if name not in ("run", "form")}
        ask = Ask(reply=_REPLIES[question.form or question.step], notify=lambda _: None, **asked)
        answer = await self._caller.ask(ask)
        reply, decides = answer.reply, question.required and question.step == "review"
        return CallResponse(
            run=question.run,
            reusable=reply is not None and ask.is_answered_by(reply),
            after=question.after,
            reply=None if reply is None else reply.model_dump(),
            error=answer.error,
            salvaged=tuple(answer.salvaged),
            served_model=answer.served_model,
            substitutions=tuple(answer.substitutions),
            notes=tuple(answer.notes),
            spends=tuple(answer.spends),
            halt=self._caller.fatal_error(question.models) if decides and reply is None else None,
        )


def _log_error(error: Exception) -> str:
    """An unexpected error's own words can quote a request and its key, so they stay out of history."""
    if isinstance(error, ConsensusError):
        logger().warning("refused", cause=str(error))
        return str(error)
    logger().error("activity failed", error=repr(error))
    return f"A worker stopped unexpectedly ({type(error).__name__}). See its log."


@asynccontextmanager
async def _heartbeats() -> AsyncIterator[None]:
    async def beat() -> None:
        while True:
            activity.heartbeat()
            await asyncio.sleep(HEARTBEAT.total_seconds())

    beating = asyncio.create_task(beat())
    try:
        yield
    finally:
        beating.cancel()
