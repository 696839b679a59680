"""Blockers that a document had before a change.

`inherited` is a view for one text in one run. Underneath, the blocker keeps its standing status, which is
what is stored, and what it returns to after a revision.
"""

from collections.abc import Iterable, Mapping

from consensus.core.ledger import BASE, Ledger, LedgerEntry, standing, updated
from consensus.core.objection import STANDING
from consensus.core.replies import Ruling


def awaiting_base_check(ledger: Ledger, text_digest: str) -> list[LedgerEntry]:
    """Only a blocker that was established on this text: the others leave their seat without a result."""
    return sorted((e for e in standing(ledger) if e.judged_on == text_digest), key=lambda e: e.key)


def inherit(
    ledger: Ledger, asked: Iterable[LedgerEntry], rulings: Mapping[tuple[str, str], Ruling], round: int
) -> Ledger:
    """`rulings` are by objection id and holder. A blocker without one stands."""
    ruled = ((entry, rulings.get((entry.id, entry.holder))) for entry in asked)
    return updated(ledger, (_ruled(entry, ruling, round) for entry, ruling in ruled if ruling))


def _ruled(entry: LedgerEntry, ruling: Ruling, round: int) -> LedgerEntry:
    if ruling.holds:
        return entry.moved("inherited", round=round, by=BASE, reason=ruling.reason)
    return entry.moved(entry.status, round=round, by=BASE, reason=f"New, or made worse: {ruling.reason}")


def standing_again(entry: LedgerEntry) -> LedgerEntry:
    if entry.status != "inherited":
        return entry
    earlier = (change.status for change in reversed(entry.history) if change.status in STANDING)
    return entry.model_copy(update={"status": next(earlier, "open")})


def without_inheritance(ledger: Ledger) -> Ledger:
    return {key: standing_again(entry) for key, entry in ledger.items()}
