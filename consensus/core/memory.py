"""What a run leaves for the next one, and how that one takes it up.

Each text that a run reviews has its required blockers stored against it. An entry's `judged_on` names the
text on which its status was established. Everything else follows from comparing that with the text in hand:

- If they are the same, the status holds, with no call. A FAIL stays a FAIL however often it is run.
- If they differ, the entry awaits a check, and its seat cannot pass until it has had one. This goes for
  closed entries too, since an edit can undo a fix.

So `inherited` picks the entries for a text, `resumed` puts them in the ledger, at the start and after each
revision, and `merged` decides what stays in the store when a run writes an entry that is already there.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence

from consensus.core.inheritance import standing_again
from consensus.core.ledger import BASE, Ledger, LedgerEntry, updated
from consensus.core.objection import STANDING, digest
from consensus.core.panel import Panel
from consensus.core.result import Result

Blockers = Mapping[str, Sequence[LedgerEntry]]
"""By the digest of each text of a run, from the submitted one to the latest."""
Recall = Callable[[str], Sequence[LedgerEntry]]
"""Gives what earlier runs left for the text with this digest."""
Keep = Callable[[Blockers], None]
"""Stores what a run has found so far."""


def blockers_by_text(texts: Sequence[str], ledgers: Sequence[Ledger]) -> dict[str, list[LedgerEntry]]:
    return {digest(text): blockers_to_store(ledger) for text, ledger in zip(texts, ledgers, strict=True)}


def blockers_to_store(ledger: Ledger) -> list[LedgerEntry]:
    """The required blockers, closed ones too: an edit can undo a fix."""
    return [_as_earlier(entry) for entry in ledger.values() if entry.binding]


def blockers_in_result(result: Result) -> list[LedgerEntry]:
    """What a run left for its final text, as far as its record tells: it may be from another machine."""
    required = {seat.name for seat in result.seats if seat.gate == "required"}
    judged_on = digest(result.texts.final)
    entries = (
        LedgerEntry(
            **objection.model_dump(include=set(LedgerEntry.model_fields) - {"evidence"}),
            citations=tuple(objection.evidence),
            seat=seat,
            holder=seat,
            # A blocker that the run left standing may never have been checked on that text.
            judged_on="" if objection.id in result.unresolved else judged_on,
        )
        for objection in result.objections
        for seat in [seat for seat in objection.seats if seat in required] or objection.seats[:1]
    )
    return blockers_to_store(updated({}, entries))


def _as_earlier(entry: LedgerEntry) -> LedgerEntry:
    # The reviser and the base are asked again in each run, so their answers would pile up.
    history = tuple(c.model_copy(update={"round": 0}) for c in entry.history if c.by not in ("reviser", BASE))
    return standing_again(entry).model_copy(update={"history": history, "previously": None})


def starting_blockers(
    own: Sequence[LedgerEntry], relatives: Iterable[LedgerEntry], *, fails_here: bool
) -> list[LedgerEntry]:
    """What a run starts from: the text's own blockers, and those of the path's latest versions.

    A text that is known to fail at this path holds as it was, so that running again costs nothing.
    """
    if fails_here:
        return list(own)
    closed_first = sorted(relatives, key=lambda entry: entry.stands)
    others = {entry.key: entry for entry in closed_first}
    return [*own, *(others[key] for key in sorted(others.keys() - {entry.key for entry in own}))]


def resume_blockers(
    ledger: Ledger, earlier: Iterable[LedgerEntry], text_digest: str, panel: Panel, round: int
) -> Ledger:
    """Adds the stored entries for a text to the ledger with which the run arrives at that text."""
    return updated(
        ledger,
        (_resume_entry(ledger.get(e.key), _with_holder(e, panel), text_digest, round) for e in earlier),
    )


def _with_holder(entry: LedgerEntry, panel: Panel) -> LedgerEntry:
    """Removing or demoting a seat must not clear what it found, so another answers for it."""
    required = [seat.name for seat in panel.required]
    holder = entry.seat if entry.seat in required else panel.required_models[0].name
    return entry.model_copy(update={"holder": holder, "previously": entry.previously or entry.status})


def _resume_entry(
    known: LedgerEntry | None, stored: LedgerEntry, text_digest: str, round: int
) -> LedgerEntry:
    """`known` is this run's entry for the same objection, from before the revision."""
    if known is None:
        return stored
    if not known.binding:
        # This run took it for a minor point. An earlier run's blocker outranks that.
        return stored.model_copy(update={"history": (*stored.history, *known.history)})
    if stored.judged_on != text_digest or known.judged_on == text_digest:
        # The store has no ruling on this text, or none is needed.
        return known
    # An earlier run reached this very revision and ruled on it. Its ruling holds, and saves the check.
    settled = {
        "judged_on": text_digest,
        "judged_with": stored.judged_with,
        "consulted": stored.consulted,
        "citations": stored.citations or known.citations,
        "evidence": stored.evidence or known.evidence,
        "dismissal_pending": stored.dismissal_pending,
    }
    if known.status == "waived":
        # That it stood on this text must outlast the waiver.
        stood = stored.stands or stored.status == "waived"
        return known.model_copy(update={**settled, "dismissal_pending": False}) if stood else known
    if stored.status == known.status:
        return known.model_copy(update=settled)
    last = stored.history[-1]
    return known.moved(stored.status, round=round, by=last.by, reason=last.reason, **settled)


def merge_stored(
    old: LedgerEntry, new: LedgerEntry, text_digest: str, seen: Container[LedgerEntry] = ()
) -> LedgerEntry:
    """What the store keeps for a text when a run writes `new` over `old`. The run has read `seen`."""
    if old.judged_on != text_digest:
        return new
    if new.status == "waived":
        # That it stood on this text must outlast the waiver, though this run may not have seen it here.
        stood = old.stands or old.status == "waived"
        return new.model_copy(update={"judged_on": text_digest}) if stood else new
    if new.judged_on != text_digest:
        return old
    if old in seen or _includes(new, old):
        return new
    # Neither run knew of the other's ruling, so the one that stands wins.
    if not new.stands:
        return old if old.stands else new
    # A run that only repeats what it read or wrote before must not undo a ruling made since.
    if _includes(old, new) and (old.stands or new in seen):
        return old
    firmer = min((e for e in (new, old) if e.stands), key=lambda e: STANDING.index(e.status))
    # With both histories, neither run can close it before reading it again.
    news = [change for change in new.history if change not in old.history] or new.history[-1:]
    return firmer.model_copy(
        update={"history": (*old.history, *news), "evidence": firmer.evidence or old.evidence or new.evidence}
    )


def supersedes(new: LedgerEntry, old: LedgerEntry) -> bool:
    """Whether `new`, of a later text, can take the place of `old` among the blockers of a path."""
    return new.stands or not old.stands or new.status == "waived" or _includes(new, old)


def _includes(entry: LedgerEntry, other: LedgerEntry) -> bool:
    return Counter(entry.history) >= Counter(other.history)
