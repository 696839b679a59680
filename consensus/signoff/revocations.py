"""How a blocker goes into a committed revocation, and how a run on any machine takes it up.

Anyone can commit a file, so a revocation can only make a blocker stand. It never closes one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from consensus.core.ledger import LedgerEntry
from consensus.signoff.receipts import Claim, Receipt, TextRecords

_TEXT_FIELDS = {"quote", "claim", "consequence"}
_DISTINCTIVE_LENGTH = 16
_FORMAT_1_CLAIM = Claim(
    id="OBJ-00000000",
    seat="",
    severity="high",
    category="plan",
    quote="",
    claim="An earlier release committed this blocker without its claim.",
    consequence="",
    status="open",
    judged_on="",
)


class CommittedBlocker(NamedTuple):
    """A blocker of a revocation."""

    entry: LedgerEntry
    """Its history is the one step that names the revocation."""
    in_force: bool
    same_bytes: bool
    withdrawn: bool
    """A pass lifted it with nothing changed, so it was not fixed."""


def claim_of(entry: LedgerEntry, masked: Callable[[str], str]) -> Claim:
    words = {field: masked(text) for field, text in entry.model_dump(include=_TEXT_FIELDS).items()}
    return Claim(**entry.model_dump(include=set(Claim.model_fields) - _TEXT_FIELDS), **words)


def blockers_of(records: TextRecords, *, same_bytes: bool) -> Iterator[CommittedBlocker]:
    """A pass that only waived a blocker leaves it in force, for when the waiver ends."""
    for name, revocation in records.revocations.items():
        passes = [receipt for receipt in records.receipts if name in receipt.after]
        for claim in revocation.claims:
            in_force = all(any(waiver.id == claim.id for waiver in receipt.waivers) for receipt in passes)
            withdrawn = not in_force and all(_had_the_same_evidence(receipt, claim) for receipt in passes)
            yield CommittedBlocker(_entry(claim, name), in_force, same_bytes, withdrawn)


def _had_the_same_evidence(receipt: Receipt, claim: Claim) -> bool:
    """A repository may have changed in ways that neither records."""
    if receipt.repository or claim.consulted is not None or claim.compared_with is not None:
        return False
    then = claim.evidence if claim.judged_with is None else claim.judged_with
    same_files = {f.sha256 for f in receipt.evidence} == {f.sha256 for f in then if f.kind != "rules"}
    # A receipt names the house rules in its panel, by the start of their digest.
    rules = next((f.sha256[:16] for f in then if f.kind == "rules"), None)
    passed_with = receipt.panel.get("rules")
    return same_files and (f"text {rules} " in (passed_with or "") if rules else not passed_with)


def is_quoted_in(records: TextRecords, text: str) -> bool:
    """Whether the text has a passage that a blocker in force quotes, and so may be that document renamed."""
    claims = (claim for name in records.in_force for claim in records.revocations[name].claims)
    return any(len(claim.quote) >= _DISTINCTIVE_LENGTH and claim.quote in text for claim in claims)


def waivable_blockers(records: TextRecords) -> Iterator[list[LedgerEntry]]:
    """The blockers of each revocation. Of format 1 only the ids are known, which is enough to waive them."""
    for name, revocation in records.revocations.items():
        claims = revocation.claims or [
            _FORMAT_1_CLAIM.model_copy(update={"id": id}) for id in revocation.blockers
        ]
        yield [_entry(claim, name) for claim in claims]


def with_committed(
    earlier: Sequence[LedgerEntry], committed: Iterable[CommittedBlocker], text_digest: str
) -> list[LedgerEntry]:
    """What this machine knows, joined with what was committed.

    A blocker in force on this text holds as it was. One of another version, or one that a pass has lifted,
    goes to a check: an edit can undo a fix.
    """
    entries = {entry.key: entry for entry in earlier}
    for entry, in_force, same_bytes, withdrawn in sorted(committed, key=lambda each: not each.in_force):
        known, (step,) = entries.get(entry.key), entry.history
        same_text = same_bytes or entry.judged_on == text_digest
        if not (in_force and same_text):
            # Triage's ruling is kept while it is in force, or a blank line would buy another.
            unchecked = {"judged_on": "", "status": entry.status if in_force else "open"}
            kept = entries.setdefault(entry.key, entry.model_copy(update=unchecked))
            if withdrawn and same_text and not kept.judged_on:
                entries[entry.key] = kept.model_copy(update={"previously": "withdrawn"})
        elif known is None:
            entries[entry.key] = entry.model_copy(update={"judged_on": text_digest})
        elif known.judged_on != text_digest or all(step.reason != old.reason for old in known.history):
            # A ruling that was made without knowing of this FAIL does not answer it.
            status = known.status if known.stands else entry.status
            entries[entry.key] = known.moved(
                status,
                round=0,
                by=step.by,
                reason=step.reason,
                judged_on=text_digest,
                evidence=entry.evidence or known.evidence,
                judged_with=entry.judged_with,
                consulted=entry.consulted,
            )
    return list(entries.values())


def _entry(claim: Claim, name: str) -> LedgerEntry:
    entry = LedgerEntry(**claim.model_dump(), holder=claim.seat, required=True, blocker=True)
    return entry.moved(claim.status, round=0, by="policy", reason=f"Committed in the revocation {name}.")
