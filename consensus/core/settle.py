"""What a round of cold reviews and checks does to the ledger."""

from collections.abc import Mapping, Sequence

from consensus.core.evidence import missing_evidence, with_evidence
from consensus.core.ledger import Evidence, Ledger, LedgerEntry, updated
from consensus.core.objection import Status, at_least, objection_id, rank
from consensus.core.panel import Seat, TriagePolicy
from consensus.core.replies import ObjectionReply, Ruling

Rulings = Mapping[tuple[str, str], Ruling]
"""By objection id and the seat that was asked."""


def awaiting_check(ledger: Ledger, text_digest: str) -> list[LedgerEntry]:
    """Required blockers last judged on another text. Closed ones too, since an edit can undo a fix."""
    return [entry for entry in ledger.values() if entry.awaits_check(text_digest)]


def rulings_of(seat: str, rulings: Sequence[Ruling]) -> Rulings:
    """Where a check rules twice on one id, the ruling that it holds wins."""
    return {(ruling.id, seat): ruling for ruling in sorted(rulings, key=lambda ruling: ruling.holds)}


def settle_round(
    ledger: Ledger,
    reviews: Sequence[tuple[Seat, Sequence[ObjectionReply]]],
    rulings: Rulings,
    *,
    policy: TriagePolicy,
    text_digest: str,
    round: int,
    evidence: Sequence[Evidence] = (),
    salvaged: Sequence[tuple[Seat, Sequence[ObjectionReply]]] = (),
) -> Ledger:
    """Closing takes both: a valid review that is silent, and a check. What is `salvaged` can only raise."""
    raised = {
        entry.key: entry
        for seat, findings in (*reviews, *salvaged)
        # Mildest first, so that of two findings with one id the graver is kept.
        for entry in _graver_last([_entry(seat, f, policy, text_digest, round) for f in findings])
    }
    reviewed = {seat.name for seat, _ in reviews}
    checked = []
    for entry in awaiting_check(ledger, text_digest):
        ruling = rulings.get((entry.id, entry.holder))
        repeated = (entry.id, entry.holder) in raised or entry.key in raised
        # A withdrawn blocker stays so when it is repeated word for word.
        may_close = entry.holder in reviewed and (not repeated or entry.status == "withdrawn")
        missing = missing_evidence(entry, evidence)
        if ruling and not missing and (ruling.holds or may_close):
            checked.append(_checked(entry, ruling, text_digest, round))
        elif entry.stands and repeated:
            checked.append(_repeated(entry, text_digest, round))
        elif missing and not entry.stands:
            reason = f"The text changed, and it cannot be checked without {', '.join(missing)}."
            checked.append(entry.moved("open", round=round, by="policy", reason=reason))
    after = updated(ledger, checked)
    after = updated(after, (_merged(after.get(key), entry, round) for key, entry in raised.items()))
    return {key: with_evidence(e, ledger.get(key), text_digest, evidence) for key, e in after.items()}


def _graver_last(entries: list[LedgerEntry]) -> list[LedgerEntry]:
    # The first copy keeps the reviewer's order; the second decides which finding is stored.
    return [*entries, *sorted(entries, key=lambda entry: -rank(entry.severity))]


def _entry(
    seat: Seat, finding: ObjectionReply, policy: TriagePolicy, text_digest: str, round: int
) -> LedgerEntry:
    return LedgerEntry(
        id=objection_id(finding.quote, finding.claim),
        seat=seat.name,
        holder=seat.name,
        required=seat.required,
        blocker=at_least(finding.severity, policy.blocking_severity),
        judged_on=text_digest,
        **finding.model_dump(),
    ).moved("open", round=round, by="review", reason=f"Raised as {finding.severity}.")


def _checked(entry: LedgerEntry, ruling: Ruling, text_digest: str, round: int) -> LedgerEntry:
    if not ruling.holds and not entry.stands:
        return entry.model_copy(update={"judged_on": text_digest})
    still: Status = "disputed" if entry.dismissal_pending else entry.status if entry.stands else "open"
    # One that another clone withdrew on this text stands here until it is checked, but nothing was mended.
    closed: Status = "withdrawn" if entry.previously == "withdrawn" and not entry.judged_on else "fixed"
    return entry.moved(
        still if ruling.holds else closed,
        round=round,
        by="check",
        reason=f"{'Holds' if ruling.holds else 'No longer holds'}: {ruling.reason}",
        judged_on=text_digest,
        dismissal_pending=False,
    )


def _repeated(entry: LedgerEntry, text_digest: str, round: int) -> LedgerEntry:
    return entry.moved(entry.status, round=round, by="review", reason="Raised again.", judged_on=text_digest)


def _merged(known: LedgerEntry | None, raised: LedgerEntry, round: int) -> LedgerEntry:
    if known is None:
        return raised
    if known.status == "withdrawn":
        return known
    if known.status == "waived":
        # When the waiver ends, no check may call it fixed on a text that it was raised on.
        return known.model_copy(update={"judged_on": raised.judged_on})
    known = known.model_copy(update={"citations": raised.citations or known.citations})
    graver = rank(raised.severity) < rank(known.severity)
    promoted = raised.binding and not known.binding
    if graver or promoted:
        # Triage and the checks must see the consequence for which it was rated so.
        fields = raised.model_dump(include={"severity", "category", "consequence"})
        if promoted:
            fields |= {"required": True, "holder": raised.holder}
        return known.moved(
            "accepted" if known.status == "accepted" else "open",
            round=round,
            by="review",
            reason=f"Raised again, as {raised.severity}.",
            blocker=known.blocker or raised.blocker,
            judged_on=raised.judged_on,
            dismissal_pending=False,
            **fields,
        )
    if known.status == "fixed":
        return known.moved(
            "open", round=round, by="review", reason="Raised again.", judged_on=raised.judged_on
        )
    # An advisory blocker counts only for the text on which it was last raised as one.
    counts = raised.blocker or not known.blocker or known.binding
    return known.model_copy(update={"judged_on": raised.judged_on}) if counts else known
