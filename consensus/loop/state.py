"""What changes during a run, and what can be read from it."""

from dataclasses import dataclass, field
from operator import add
from typing import Annotated, Any

from consensus.core.artifact import Splice
from consensus.core.evidence import missing_evidence
from consensus.core.job import Job, Outcome
from consensus.core.ledger import REPOSITORY, SIBLINGS, Ledger, LedgerEntry
from consensus.core.objection import digest
from consensus.core.panel import Seat
from consensus.core.person import AskedKey
from consensus.core.replies import CheckReply, ReviewReply
from consensus.core.result import StopReason
from consensus.core.revisions import AppliedEdit
from consensus.core.settle import awaiting_check
from consensus.core.waivers import Waiver
from consensus.llm.ask import Answer
from consensus.loop.stopping import reason_to_stop

Update = dict[str, Any]


@dataclass
class State:
    texts: Annotated[list[str], add]
    """Every version, in order. The last is under review."""
    revisions: Annotated[list[list[Splice]], add] = field(default_factory=list)
    edits: list[AppliedEdit] = field(default_factory=list)
    """All the revisions, as edits of the first text."""
    ledger: Ledger = field(default_factory=dict)
    reviews: dict[str, Answer[ReviewReply]] = field(default_factory=dict)
    checks: dict[str, Answer[CheckReply]] = field(default_factory=dict)
    """Like `reviews`: this round's, by seat."""
    answers: Annotated[list[Answer[Any]], add] = field(default_factory=list)
    warnings: Annotated[list[str], add] = field(default_factory=list)
    earlier_ledgers: Annotated[list[Ledger], add] = field(default_factory=list)
    """The ledger as it was for each version but the last."""
    questions: dict[str, str] = field(default_factory=dict)
    """What the reviser needs to know from the author, by objection id."""
    fixes: dict[str, int] = field(default_factory=dict)
    """How many revisions have tried to fix each objection."""
    waivers: list[Waiver] = field(default_factory=list)
    asked: Annotated[list[AskedKey], add] = field(default_factory=list)
    """What the person has been asked, so that nothing is asked twice."""
    stuck: bool = False
    """The reviser gave no usable edit."""
    outcome: Outcome | None = None

    @property
    def text(self) -> str:
        return self.texts[-1]

    @property
    def digest(self) -> str:
        return digest(self.text)

    @property
    def round(self) -> int:
        return len(self.texts)

    @property
    def waived_ids(self) -> set[str]:
        return {id for waiver in self.waivers for id in waiver.ids}

    def unchecked(self, seat: Seat) -> list[LedgerEntry]:
        """The seat's blockers that were last judged on another text."""
        return [entry for entry in awaiting_check(self.ledger, self.digest) if entry.holder == seat.name]

    def error_of(self, seat: Seat, job: Job) -> str | None:
        """Why the seat has no result: no review of this text, or a point of its own that was not judged."""
        if error := self.reviews[seat.name].error:
            return error
        if any(entry.holder == seat.name and entry.unexamined for entry in self.ledger.values()):
            return "Triage did not examine all of its points, and one could be a blocker. Run again."
        awaiting = self.unchecked(seat)
        if not awaiting:
            return None
        given = job.evidence
        if missing := sorted({path for entry in awaiting for path in missing_evidence(entry, given)}):
            if SIBLINGS in missing:
                return (
                    "A conflict with another document cannot be checked on this one alone. "
                    "Review their folder with --together, or waive the conflict."
                )
            ways = dict.fromkeys("--repo" if path == REPOSITORY.path else "--context" for path in missing)
            return (
                f"Its earlier blockers were raised with {', '.join(missing)}, and cannot be checked without. "
                f"Give each with {' or '.join(ways)}, or waive the blockers."
            )
        check = self.checks.get(seat.name)
        cause = check.error if check and check.error else "It skipped one. Run again."
        return f"The check of its earlier blockers failed. {cause}"

    def stop_reason(self, job: Job) -> StopReason | None:
        reason = reason_to_stop(
            self.ledger,
            complete=not any(self.error_of(seat, job) for seat in job.panel.required),
            may_revise=job.revise,
            rounds_left=job.panel.max_rounds - self.round,
            questioned=self.questions,
            fixes=self.fixes,
        )
        if reason != "converged" and any(answer.over_budget for answer in self.answers):
            return "budget"
        return reason or ("stalled" if self.stuck else None)
