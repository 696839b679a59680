"""The files that a blocker rests on, and what follows when a later run has other files or lacks them."""

from collections import Counter
from collections.abc import Sequence

from consensus.core.ledger import Evidence, LedgerEntry


def missing_evidence(entry: LedgerEntry, given: Sequence[Evidence]) -> list[str]:
    """The paths that the claim was raised on and that `given` lacks. A file may have changed or moved."""
    contents = {file.sha256 for file in given}
    raised_on = {file.sha256 for file in entry.evidence}
    sought = Counter(file.path for file in entry.evidence if file.sha256 not in contents)
    changed = Counter(file.path for file in given if file.sha256 not in raised_on)
    return sorted(sought - changed)


def expire_if_evidence_changed(
    entry: LedgerEntry, text_digest: str, given: Sequence[Evidence]
) -> LedgerEntry:
    """A ruling on this text that was made with other evidence is out of date, so it goes to a check."""
    if entry.judged_on != text_digest or missing_evidence(entry, given):
        return entry
    contents = {file.sha256 for file in given}
    if entry.judged_with is None:
        same = contents >= {file.sha256 for file in entry.evidence}
    else:
        same = contents == {file.sha256 for file in entry.judged_with}
    return entry.model_copy(update={"judged_with": tuple(given)} if same else {"judged_on": ""})


def with_evidence(
    entry: LedgerEntry, before: LedgerEntry | None, text_digest: str, given: Sequence[Evidence]
) -> LedgerEntry:
    """Notes what the seats had before them in the round that turned `before` into `entry`."""
    if entry.judged_on != text_digest or missing_evidence(entry, given):
        return entry
    raised = before is None or not before.binding or (entry.stands and not before.stands)
    evidence = tuple(given) if raised else entry.evidence
    return entry.model_copy(update={"evidence": evidence, "judged_with": tuple(given)})
