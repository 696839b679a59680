"""Answers a model's look-ups and asks it again, and then verifies what its objections cite."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

from consensus.core.artifact import PLACEHOLDER
from consensus.core.job import Job
from consensus.core.lookups import (
    LOOKUP_KINDS,
    Citation,
    Consulted,
    Query,
    QueryResult,
    Repository,
    consulted,
)
from consensus.core.objection import at_least, objection_id
from consensus.core.replies import (
    WITH_LOOKUPS,
    CitingObjection,
    Lookup,
    ObjectionReply,
    ReviewReply,
    VerifiedObjection,
    lookups_of,
)
from consensus.llm.ask import Answer, Ask, joined, still_asked
from consensus.llm.backend import Message
from consensus.llm.parsing import R
from consensus.prompts.messages import broken_links, lookup_answers
from consensus.reviewers.progress import counted

_MOST_CITATIONS = 5
_UNKNOWN_KIND = f"A look-up's kind is one of {', '.join(LOOKUP_KINDS)}."


@dataclass
class Inquiry:
    """One question to a model that can look into the repository."""

    job: Job
    repository: Repository
    call: Callable[[Ask[Any]], Awaitable[Answer[Any]]]
    _consulted: list[Consulted] = field(default_factory=list)

    async def ask(self, ask: Ask[R]) -> Answer[R]:
        steps, follow_ups = await self._converse(ask)
        answer = joined(steps)
        if lookups_of(answer.reply):
            model = answer.spends[-1].model
            answer.reply = None
            answer.error = f"{model} went on asking for look-ups and gave no answer. Raise evidence.batches."
        if issubclass(ask.reply, ReviewReply):
            await self._gather_objections(ask, steps, answer)
        return replace(answer, consulted=self._consulted, follow_ups=follow_ups)

    async def _converse(self, ask: Ask[R]) -> tuple[list[Answer[R]], tuple[Message, ...]]:
        """Each call's messages begin with all of the last one's, so a provider's cache has those."""
        assert self.job.repository
        access, models = self.job.repository, ask.models
        steps: list[Answer[R]] = []
        added: tuple[Message, ...] = ()
        for left in range(access.batches, -1, -1):
            masked = any(PLACEHOLDER.search(message["content"]) for message in added)
            step = await self.call(
                replace(
                    ask,
                    reply=cast(type[R], WITH_LOOKUPS[ask.reply]),
                    models=models,
                    messages=(*ask.messages, *added),
                    continued=left > 0,
                    masked=self.job.masked if masked else ask.masked,
                )
            )
            steps.append(step)
            lookups = lookups_of(step.reply)
            if step.reply is None or not (lookups and left):
                break
            taken = lookups[: access.batch_size]
            if not step.cached:
                ask.notify(f"Answering {counted(len(taken), 'look-up')}")
            answers = lookup_answers(
                await self._look_up(taken), unanswered=len(lookups) - len(taken), batches_left=left - 1
            )
            added = (*added, {"role": "assistant", "content": step.reply.model_dump_json()}, answers)
            models = still_asked(models, step)
        return steps, added

    async def _look_up(self, lookups: Sequence[Lookup]) -> list[str]:
        queries = {each: Query(**each.model_dump()) for each in lookups if each.kind in LOOKUP_KINDS}
        found = await self._query(list(queries.values()))
        return [found[queries[each]].text if each in queries else _UNKNOWN_KIND for each in lookups]

    async def _query(self, queries: Sequence[Query]) -> dict[Query, QueryResult]:
        results = await asyncio.to_thread(self.repository.answer, queries) if queries else []
        self._consulted += map(consulted, queries, results)
        return dict(zip(queries, results, strict=True))

    async def _gather_objections(self, ask: Ask[Any], steps: list[Answer[Any]], answer: Answer[Any]) -> None:
        """A blocker in a provisional reply stands until triage and a check say otherwise, like any other."""
        final = answer.reply.objections if answer.reply else answer.salvaged
        stated = [
            each for step in steps if lookups_of(step.reply) for each in cast(Any, step.reply).objections
        ]
        blockers = {_id(each): each for each in stated if at_least(each.severity, ask.blocking_severity)}
        restated = {_id(each) for each in final if at_least(each.severity, ask.blocking_severity)}
        objections = [*final, *(each for id, each in blockers.items() if id not in restated)]
        links = [Query(kind="link", target=link) for link in broken_links(self.job, ask.text)]
        found = await self._query([*links, *(cited.query for each in objections for cited in _cited(each))])
        verified = [_verified(each, found) for each in objections]
        if answer.reply:
            answer.reply = ReviewReply(objections=verified)
        else:
            answer.salvaged = verified


def _id(objection: ObjectionReply) -> str:
    return objection_id(objection.quote, objection.claim)


def _cited(objection: ObjectionReply) -> list[Citation]:
    cited = objection.evidence if isinstance(objection, CitingObjection) else []
    distinct = dict.fromkeys(Citation(**each.model_dump()) for each in cited if each.path.strip())
    return list(distinct)[:_MOST_CITATIONS]


def _verified(objection: ObjectionReply, found: dict[Query, QueryResult]) -> ObjectionReply:
    citations = tuple(found[cited.query].citation or cited for cited in _cited(objection))
    return VerifiedObjection(**objection.model_dump(exclude={"evidence"}), citations=citations)
