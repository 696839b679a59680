"""A seat that a model holds."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from consensus.core.house_rules import SEAT, as_breach
from consensus.core.job import Job
from consensus.core.ledger import LedgerEntry, distinct
from consensus.core.panel import Seat
from consensus.core.replies import CheckReply, CitingReview, ReviewReply
from consensus.llm.ask import Answer
from consensus.prompts.messages import claim, messages, review_template
from consensus.reviewers.progress import describe_check, describe_review
from consensus.reviewers.protocol import Draft


@dataclass(frozen=True)
class ModelReviewer:
    """Made for one round. It is not given the loop's state, so no earlier round can reach a prompt."""

    seat: Seat
    job: Job
    ask: Callable[..., Awaitable[Answer[Any]]]
    """The loop's `Run.ask`."""
    round: int
    unchecked: Sequence[LedgerEntry] = ()
    """The seat's blockers that await a check. Never sent: they only rule out older journal entries."""

    @property
    def name(self) -> str:
        return self.seat.name

    @property
    def gate(self) -> str:
        return self.seat.gate

    async def review(self, draft: Draft) -> Answer[ReviewReply]:
        job = self.job
        rules = job.house_rules if self.name == SEAT else None
        prompt = messages(
            "review",
            job,
            draft.text,
            review_template(job, self.name),
            role=self.seat.role.text,
            focus=job.focus,
        )
        answer = await self.ask(
            # With an open repository, every review can cite.
            CitingReview if rules and not job.repository else ReviewReply,
            self.name,
            self.seat.models,
            prompt,
            round=self.round,
            text=draft.text,
            may_close=self.unchecked,
            describe=describe_review,
        )
        if rules is None:
            return answer
        found = answer.reply.objections if answer.reply else answer.salvaged
        breaches = [as_breach(each, rules, job.panel.policy.blocking_severity) for each in found]
        if answer.reply:
            return replace(answer, reply=ReviewReply(objections=breaches))
        return replace(answer, salvaged=breaches)

    async def check(self, draft: Draft, held: Sequence[LedgerEntry]) -> Answer[CheckReply]:
        """Asks whether each claim holds, without showing its history or triage's reasons."""
        entries = distinct(held)
        # Whether a claim is grave is asked only where triage doubted it. Else a seat could clear a raised
        # blocker by repeating its own low rating.
        doubted = {e.id for e in entries if (e.dismissal_pending or e.status == "withdrawn") and not e.breach}
        prompt = messages(
            "check",
            self.job,
            draft.text,
            claims=[claim(entry, self.job) for entry in entries if entry.id not in doubted],
            claims_to_weigh=[claim(entry, self.job) for entry in entries if entry.id in doubted],
        )
        return await self.ask(
            CheckReply,
            self.name,
            self.seat.models,
            prompt,
            round=self.round,
            ids=[entry.id for entry in entries],
            may_close=held,
            describe=lambda reply: describe_check(reply, len(entries)),
        )
