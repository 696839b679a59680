"""A seat that a model holds."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from consensus.core.job import Job
from consensus.core.ledger import LedgerEntry, distinct
from consensus.core.panel import Seat
from consensus.core.replies import CheckReply, ReviewReply
from consensus.llm.ask import Answer
from consensus.prompts.messages import claim, messages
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
        prompt = messages("review", self.job, draft.text, role=self.seat.role.text, focus=self.job.focus)
        return await self.ask(
            ReviewReply,
            self.name,
            self.seat.models,
            prompt,
            round=self.round,
            text=draft.text,
            may_close=self.unchecked,
            describe=describe_review,
        )

    async def check(self, draft: Draft, held: Sequence[LedgerEntry]) -> Answer[CheckReply]:
        """Asks whether each claim holds, without showing its history or triage's reasons."""
        entries = distinct(held)
        # Whether a claim is grave is asked only where triage doubted it. Else a seat could clear a raised
        # blocker by repeating its own low rating.
        doubted = {entry.id for entry in entries if entry.dismissal_pending or entry.status == "withdrawn"}
        prompt = messages(
            "check",
            self.job,
            draft.text,
            claims=[claim(entry) for entry in entries if entry.id not in doubted],
            claims_to_weigh=[claim(entry) for entry in entries if entry.id in doubted],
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
