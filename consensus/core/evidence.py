"""The files that a blocker rests on, and what follows when a later run has other files or lacks them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from consensus.core.ledger import SIBLINGS, Evidence, Ledger, LedgerEntry, updated
from consensus.core.lookups import Consulted, Query, QueryResult, consulted


def missing_evidence(entry: LedgerEntry, given: Sequence[Evidence]) -> list[str]:
    """The paths that the claim was raised on and that `given` lacks. A file may have changed or moved.

    An include that is gone was taken out by the author, unless one can no longer be read.
    """
    if entry.is_conflict:
        return [SIBLINGS] if entry.lacks_siblings else []
    contents = {file.sha256 for file in given}
    raised_on = {file.sha256 for file in entry.evidence}
    new = [file for file in given if file.sha256 not in raised_on]
    needed = ("context", "include") if any(file.kind == "unread" for file in new) else ("context",)
    sought = Counter(f.path for f in entry.evidence if f.kind in needed and f.sha256 not in contents)
    changed = Counter(file.path for file in new if file.kind != "unread")
    return sorted(sought - changed)


def expire_if_evidence_changed(
    entry: LedgerEntry, text_digest: str, given: Sequence[Evidence]
) -> LedgerEntry:
    """A ruling on this text that was made with other evidence is out of date, so it goes to a check."""
    if entry.judged_on != text_digest or entry.is_conflict:
        return entry
    if missing_evidence(entry, given):
        # A file that is left out may be as it was. One that is given shows whether it is.
        then = entry.judged_with or entry.evidence
        changed = {file.path for file in then} & {file.path for file in given if file not in then}
        return entry.model_copy(update={"judged_on": ""}) if changed else entry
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


def with_lookups(
    before: Ledger, after: Ledger, made: Sequence[tuple[str | None, Sequence[Consulted]]], text_digest: str
) -> Ledger:
    """Notes a step's look-ups on the entries that it ruled on. `made` has them by seat, or None for all."""
    noted = []
    for key, entry in after.items():
        old = before.get(key)
        known = old if old and old.judged_on == text_digest else None
        if entry.judged_on != text_digest or (known and known.history == entry.history):
            continue
        new = (each for seat, lookups in made if seat in (None, entry.holder) for each in lookups)
        kept = (known and known.consulted) or ()
        noted.append(entry.model_copy(update={"consulted": tuple(dict.fromkeys((*kept, *new)))}))
    return updated(after, noted)


def queries_of(entry: LedgerEntry, text_digest: str) -> list[Query]:
    """A ruling on another text goes to a check anyway, so its look-ups need not be made again."""
    if entry.is_conflict:
        return []
    made = entry.consulted if entry.judged_on == text_digest else None
    return [each.query for each in made or ()] + [c.query for c in entry.citations if not c.house_rule]


def expire_if_answers_changed(
    entry: LedgerEntry, text_digest: str, answers: Mapping[Query, QueryResult]
) -> LedgerEntry:
    """`answers` are today's, to `queries_of` it. Models are shown what it cites as that is now."""
    if entry.is_conflict:
        return entry
    citations = tuple(c if c.house_rule else answers[c.query].citation or c for c in entry.citations)
    lapsed = entry.judged_on == text_digest and (
        entry.consulted is None
        # A check that was shown the cited passage may have looked nothing up.
        or citations != entry.citations
        or any(each != consulted(each.query, answers[each.query]) for each in entry.consulted)
    )
    return entry.model_copy(update={"citations": citations, "judged_on": "" if lapsed else entry.judged_on})
