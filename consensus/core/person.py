"""What a person may decide in the middle of a run."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import NamedTuple

from consensus.core.defects import by_defect, defect_keys
from consensus.core.ledger import Ledger, LedgerEntry, standing, updated
from consensus.core.result import Objection
from consensus.core.waivers import Waiver


class Acceptance(NamedTuple):
    """The blocker is to be mended."""

    by: str
    answer: str | None = None
    """A fact or an instruction, which only the reviser is shown."""


class Dilemma(NamedTuple):
    objection: Objection
    may_revise: bool
    """False when this run has no revision left, so that an acceptance waits for the next."""
    text: str
    """The version under review, as the models see it."""
    revised: bool
    also: tuple[str, ...] = ()
    """The ids of the defect's other blockers, which the decision covers too."""
    others: tuple[Objection, ...] = ()
    """The defect's other objections, whose evidence is shown too."""


Person = Callable[[Dilemma], Awaitable[Acceptance | Waiver | None]]
"""None leaves the blocker as it is."""

AskedKey = tuple[str, str]
"""An objection's id, and the question or the status for which it was put to the person."""


def undecided(ledger: Ledger, questions: Mapping[str, str], put: Collection[AskedKey]) -> list[AskedKey]:
    """One for each defect."""
    waiting = [e for e in standing(ledger) if e.status in ("disputed", "deferred") or e.id in questions]
    defects = by_defect(sorted(waiting, key=lambda e: bool(e.duplicate_of)), defect_keys(ledger.values()))
    matters = ([(entry.id, questions.get(entry.id, entry.status)) for entry in group] for group in defects)
    return [group[0] for group in matters if not any(matter in put for matter in group)]


def accepted(ledger: Ledger, ids: Collection[str], acceptance: Acceptance, round: int) -> Ledger:
    reason = f"Answers: {acceptance.answer}" if acceptance.answer else "Accepted, to be mended."

    def moved(entry: LedgerEntry) -> LedgerEntry:
        answer = " ".join(filter(None, (entry.answer, acceptance.answer))) or None
        return entry.moved(
            "accepted", round=round, by=acceptance.by, reason=reason, answer=answer, dismissal_pending=False
        )

    return updated(ledger, (moved(entry) for entry in standing(ledger) if entry.id in ids))
