"""Whether another revision is worth making, and if not, why the run ends."""

from collections.abc import Collection, Mapping

from consensus.core.defects import defect_keys
from consensus.core.ledger import Ledger, LedgerEntry, standing
from consensus.core.result import StopReason

MAX_FIXES = 2


def fixable(ledger: Ledger, questioned: Collection[str]) -> list[LedgerEntry]:
    return [entry for entry in standing(ledger) if entry.status == "accepted" and entry.id not in questioned]


def with_duplicates(questions: Mapping[str, str], ledger: Ledger) -> dict[str, str]:
    """All the blockers of a defect wait for the answer to its first question."""
    keys = defect_keys(ledger.values())
    first = {keys[id]: question for id, question in reversed(list(questions.items()))}
    return {**questions, **{e.id: first[keys[e.id]] for e in standing(ledger) if keys[e.id] in first}}


def reason_to_stop(
    ledger: Ledger,
    *,
    complete: bool,
    may_revise: bool,
    rounds_left: int,
    questioned: Collection[str],
    fixes: Mapping[str, int],
) -> StopReason | None:
    """`complete` when every required seat has a result. `fixes` counts the revisions made for each id."""
    if not complete:
        return "incomplete"
    if not standing(ledger):
        return "converged"
    if any(entry.is_conflict for entry in standing(ledger)):
        # No edit at all, since one for another defect could choose the side.
        return "needs_human"
    if not may_revise:
        return "review_only"
    if all(entry.status in ("deferred", "disputed") or entry.id in questioned for entry in standing(ledger)):
        return "needs_human"
    to_fix = fixable(ledger, questioned)
    if not to_fix or any(fixes.get(entry.id, 0) >= MAX_FIXES for entry in to_fix):
        return "stalled"
    return None if rounds_left > 0 else "round_cap"
