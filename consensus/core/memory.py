"""What a run leaves for the next one, and how that one takes it up."""

from collections.abc import Iterable, Sequence

from consensus.core.ledger import Entry, Ledger, updated
from consensus.core.objection import digest
from consensus.core.panel import Panel
from consensus.core.result import Result


def worth_keeping(ledger: Ledger) -> list[Entry]:
    """The required blockers, closed ones too: an edit can undo a fix."""
    return [_as_earlier(entry) for entry in ledger.values() if entry.binding]


def recorded(result: Result) -> list[Entry]:
    """What a run left for its final text, as far as its record tells: it may be from another machine."""
    required = {seat.name for seat in result.seats if seat.gate == "required"}
    judged_on = digest(result.texts.final)
    entries = (
        Entry(
            **objection.model_dump(include=set(Entry.model_fields)),
            seat=seat,
            holder=seat,
            # A blocker that the run left standing may never have been checked on that text.
            judged_on="" if objection.id in result.unresolved else judged_on,
        )
        for objection in result.objections
        for seat in [seat for seat in objection.seats if seat in required] or objection.seats[:1]
    )
    return worth_keeping(updated({}, entries))


def _as_earlier(entry: Entry) -> Entry:
    # The reviser is asked again in each run, so its questions would pile up.
    history = tuple(c.model_copy(update={"round": 0}) for c in entry.history if c.by != "reviser")
    return entry.model_copy(update={"history": history, "previously": None})


def inherited(own: Sequence[Entry], relatives: Iterable[Entry], *, fails_here: bool) -> list[Entry]:
    """What a run starts from: the text's own blockers, and those of the path's latest versions.

    A text that is known to fail at this path holds as it was, so that running again costs nothing.
    """
    if fails_here:
        return list(own)
    closed_first = sorted(relatives, key=lambda entry: entry.stands)
    others = {entry.key: entry for entry in closed_first}
    return [*own, *(others[key] for key in sorted(others.keys() - {entry.key for entry in own}))]


def resumed(ledger: Ledger, earlier: Iterable[Entry], text_digest: str, panel: Panel, round: int) -> Ledger:
    return updated(
        ledger, (_resumed(ledger.get(e.key), _seated(e, panel), text_digest, round) for e in earlier)
    )


def _seated(entry: Entry, panel: Panel) -> Entry:
    """Removing or demoting a seat must not clear what it found, so another answers for it."""
    required = [seat.name for seat in panel.required]
    holder = entry.seat if entry.seat in required else required[0]
    return entry.model_copy(update={"holder": holder, "previously": entry.status})


def _resumed(known: Entry | None, stored: Entry, text_digest: str, round: int) -> Entry:
    if known is None:
        return stored
    if not known.binding:
        return stored.model_copy(update={"history": (*stored.history, *known.history)})
    if stored.judged_on != text_digest or known.judged_on == text_digest or known.status == "waived":
        return known
    settled = {"judged_on": text_digest, "dismissal_pending": stored.dismissal_pending}
    if stored.status == known.status:
        return known.model_copy(update=settled)
    last = stored.history[-1]
    return known.moved(stored.status, round=round, by=last.by, reason=last.reason, **settled)
